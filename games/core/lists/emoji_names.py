"""Turns the `emoji` package's codes, such as ":roter_apfel:", into captions fit to print.

The package has Unicode's names, but in lower case for every language except English.
"""

import re

from icu import Locale

_FIRST_REGION_LETTER = ord("🇦")
_WORD = re.compile(r"[^\W\d_]+")
_PROPER_NOUNS = {
    "es": "áfrica américa asia australia david europa fuji japón libertad navidad noel tokio",
    "fr": "afrique amériques asie australie david europe fuji japon liberté noël tokyo",
}
# In German it is shorter to say which words are no nouns.
_GERMAN_SMALL_WORD = re.compile(
    r"""aber|acht|als|an|auf|aus|ausatmet|beim|bekommt|bilden|das|de[mnr]|die|drei|durch|eine[rs]?
    |extrafett|frites|für|gegen|gibt|halten|hinten|hinter|hoch|im|in|kein|links|lila|mit|nach|nicht
    |oben|oder|ohne|rechts|runter|über|und|unten|von|vor|vorne|zu[mr]|zurück|zurückhält|r
    |anwenden|ausgießen|dimmen|überqueren|verboten|wälzen|wiederholen|geöffnet
    |(?!hände)\w{2,}(end|elnd|ernd|isch|förmig)e[mnrs]?
    |(blau|blond|dekorativ|eingerollt|erhoben|erleichtert|gekreuzt|gering|geschlossen|gespreizt
    |groß|herausgestreckt|hochgezogen|hoh|klein|lockig|manuell|mehrer|mittelgroß|mittler|offen
    |orangefarben|orang|rot|schräg|schwarz|weiß|zugekniffen|zusammengekniffen)e[mnrs]?|blond""",
    re.VERBOSE,
)


def plain_name(code: str) -> str:
    """Commas go, since they would split the item when the list is read."""
    return " ".join(re.sub("[_,:]", " ", code).split())


def caption_for(emoji: str, code: str, language: str) -> str:
    if region := _region_of(emoji):
        return plain_name(Locale("", region).getDisplayCountry(Locale(language)))
    name = _WORD.sub(lambda word: _cased(word[0], language), plain_name(code))
    return name[0].upper() + name[1:]


def _region_of(emoji: str) -> str:
    """A country's flag is its two-letter code, in an alphabet kept for the purpose."""
    letters = [ord(character) - _FIRST_REGION_LETTER for character in emoji]
    return "".join(chr(ord("A") + letter) for letter in letters if 0 <= letter < 26)


def _cased(word: str, language: str) -> str:
    if language == "de":
        return word if _GERMAN_SMALL_WORD.fullmatch(word) else word.capitalize()
    return word.capitalize() if word in _PROPER_NOUNS.get(language, "").split() else word
