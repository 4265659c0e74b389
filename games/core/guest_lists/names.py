"""Finds the people in a cell."""

import re

from games.core.guest_lists.headings import names_a_group, plain_words
from games.core.language import gettext as _
from games.core.lists.table import is_figure

_MOST_COMPANIONS, _LONGEST_CELL = 10, 5_000
_MAY_BE_SEVERAL = re.compile(r"[;\n/|&+,]| (and|und|et|y|plus) ")
SUFFIX = re.compile(r"(?i)(jr|sr|ii|iii|iv|ph\.? ?d|m\.?d|esq|mba|dds|rn|cpa|[omc]be|[bm]sc)\.?")
# Nothing divides a remark in brackets, such as "(Sales & Marketing)".
_OUTSIDE = r"(?![^(<\[]{0,60}[)>\]])"
_APART = re.compile(rf"(?:[;\n]| [/|] ){_OUTSIDE}")
# Spanish joins two surnames as it joins two people, but then only one word follows.
_AND = re.compile(rf"(?: ?& ?(?<= )| \+ ?| (?:and|und|et|y(?= \S+ \S)) ){_OUTSIDE}")
# A firm or a household gets one card.
_ONE_BODY = re.compile(
    r"(?i)\b(ltd|llc|llp|inc|plc|gmbh|sarl|s\.[al])\.?$|(&| and| und| et| [ye]) "
    r"(co|company|cie|sons?|daughters|partners|associates|friends|family"
    r"|s[oö]hne?|familie|fils|famille|hijos|familia)\.?$"
)
_PLUS = re.compile(r" \(\+ ?(\w+)\)$| plus (one|\d|guest)$")
_UNNAMED = re.compile(
    r"(\d )?(guests?|plus (one|1)|partner(in)?|gast|begleitung|acompanante|invitad[oa]"
    r"|invitee?|conjointe?)|one|tb[acd]|yes|y|true|ja|si|oui|x"
)
_NOBODY = re.compile(r"|no|n|none|n ?a|false|nein|keine?|non|aucun|ninguno|0")
# These may lead a sheet's own row, where any other word before "Total" is a first name.
_QUALIFIER = re.compile(
    r"grand?|sub|overall|running|final|class|course|group|section|team|table|event|order|tickets?"
    r"|guests?|total|average|max|min|\w*imum|possible|available|\w*(bare|liche|imale|est)|not[ae]"
)
_NO_PERSON = re.compile(
    r"\b((sub)?totals?|totales|totaux|summe|(ins)?gesamt\w*|anzahl|averages?|median|\w*durchschnitt"
    r"|mittelwert|promedio|moyenne|points|punkte|\w*punktzahl|puntos|score|maximum|headcount)\b"
    r"|^(count|sum|mean|media|highest|lowest|bareme|(due )?date|out of"
    r"|test student|student test|slackbot|(open ended )?response)$"
    r"|^(\d+|number of) (guests|people|attendees|participants|students|gaste|personen|invit\w+"
    r"|records|rows|contacts|members|eintrage|registros|lignes)\b"
)


def is_no_person(name: str) -> bool:
    """Finds the rows that a spreadsheet keeps among its people, such as "Points Possible"."""
    words = plain_words(name)
    if not _NO_PERSON.search(words):
        return not any(map(str.isalpha, words))
    surname, comma, given = name.partition(", ")
    first = plain_words(given if comma else surname).partition(" ")[0]
    is_spelt_as_a_name = " " in name and name.istitle() and not re.search(r"[\d:]", name)
    return not is_spelt_as_a_name or any(
        (_QUALIFIER.fullmatch(first), _NO_PERSON.search(first), _NO_PERSON.fullmatch(words))
    )


def could_be_a_name(cell: str) -> bool:
    return not (is_figure(cell) or re.search(r"[\d@]", cell) or names_a_group(cell))


def people_in(cell: str, commas_divide: bool) -> list[str]:
    """Reads "Ann Lee; Bo Kim" and "Ann & Bo Lee". A companion with no name is a blank."""
    if len(cell) > _LONGEST_CELL or not _MAY_BE_SEVERAL.search(cell):
        return [cell]
    people: list[str] = []
    # A name that wraps in its cell leaves a lone word on some line.
    if not all(" " in line.strip() for line in cell.strip().split("\n")):
        cell = cell.replace("\n", " ")
    for listed in filter(None, map(str.strip, _APART.split(_PLUS.sub(r" + \1\2", cell)))):
        people += [listed] if _ONE_BODY.search(listed) else _named_together(listed, commas_divide)
    return people


def _named_together(text: str, commas_divide: bool) -> list[str]:
    """Those who are named by one word share the surname that the others have."""
    pieces, names = _between_commas(text, commas_divide), list[str]()
    for piece in pieces:
        first, *others = (name.strip(" ,") for name in _AND.split(piece))
        names += [first, *(name for other in others for name in companions_in(other))]
    if len(pieces) > 1 and (not _AND.search(text) or any(" " in name for name in names[:-1])):
        return names
    family, comma, _given = names[0].partition(", ")
    surname = _surname(names[-1], is_spanish=" y " in text)
    return [
        name
        if " " in name or not name
        else f"{family}, {name}"
        if comma
        else f"{name} {surname}".strip()
        for name in names
    ]


def do_commas_divide(cells: list[str]) -> bool:
    """If most names hold one comma, or any is "Lee, Ann", then "García López, Ana María" is one."""
    pairs = [cell.split(",") for cell in cells if cell.count(",") == 1]
    pairs = [p for p in pairs if not (SUFFIX.fullmatch(p[1].strip()) or _ends_a_list(p[1]))]
    return 3 * len(pairs) <= 2 * len(cells) and all(" " in last.strip() for last, _first in pairs)


def _ends_a_list(text: str) -> bool:
    """Finds the end of "Ann, Bo and Cy Lee", but not that of "Lee, Ann and Bo"."""
    *before, last = _AND.split(text)
    return bool(before) and " " in last.strip()


def companions_in(cell: str) -> list[str]:
    """A cell may name a companion, or only say that there is one, or how many."""
    words = plain_words(cell).removeprefix("plus ")
    if _NOBODY.fullmatch(words):
        return []
    if _UNNAMED.fullmatch(words) or words.isdecimal():
        return [""] * min(int((re.findall(r"\d+", words) or ["1"])[0]), _MOST_COMPANIONS)
    return [cell]


def guest_of(name: str) -> str:
    return _("Guest of {name}", name=name[:60])


def _surname(name: str, is_spanish: bool) -> str:
    """It starts at a word such as "van", and is otherwise the last word, or in Spanish two."""
    words = name.partition(" (")[0].split()[1:]
    start = next((n for n, word in enumerate(words) if word.islower()), -2 if is_spanish else -1)
    return " ".join(words[start:])


def _between_commas(text: str, commas_divide: bool) -> list[str]:
    """ "Lee, Ann" and "Bo Kim, Jr." are one person each."""
    pieces: list[str] = []
    for piece in filter(None, map(str.strip, re.split(f",{_OUTSIDE}", text))):
        if pieces and SUFFIX.fullmatch(piece):
            pieces[-1] += f", {piece}"
        else:
            pieces.append(re.sub(r"^(and|&) ", "", piece))
    are_several = len(pieces) > 2 or all(" " in piece for piece in pieces) or _ends_a_list(text)
    return pieces if commas_divide and are_several and pieces[1:] else [text]
