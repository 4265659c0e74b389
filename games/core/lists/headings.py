"""Knows the words that mark a row as a header, and a column as the one to use."""

import re
from collections.abc import Sequence


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These name a column of items and hardly ever are an item, in several languages.
_ITEMS = _words(
    """word words item items term terms phrase phrases entry entries vocabulary vocab
    wort wörter begriff begriffe mot mots palabra palabras parola parole palavra palavras woord
    woorden ord sana słowo słowa слово слова kelime 単語 单词 單詞 词语 단어 كلمة الكلمة מילה शब्द"""
)
_TITLES = _words(
    "track tracks song songs title titles titel titre título titulo titolo lied chanson canción"
)
_NAMES = _words("name names nom nombre naam nome")
_ARTISTS = _words(
    """artist artists artiste artistes artista artistas interpret interprète künstler performer
    performed singer band"""
)
# These name a column of items, best first, but could be an item too.
_ANSWERS = _words(
    """answer answers solution result response antwort antworten lösung ergebnis respuesta
    respuestas solución resultado réponse réponses résultat"""
)
_CORRECT = _words("correct right richtige richtig korrekte correcta correcto bonne correcte")
_CONTENT = (
    _ANSWERS | _words("square squares text prompt prompts goal goals label caption value content"),
    _TITLES,
    _NAMES,
)
_CLUES = _words(
    """question questions clue clues definition definitions meaning meanings hint frage fragen
    bedeutung hinweis erklärung pregunta preguntas significado definición pista définition
    signification sens indice"""
)
# Whatever these hold, it is beside the point of a square.
_ASIDES = _words(
    """note notes comment comments description example category categories type group topic theme
    level tag tags difficulty status notiz notizen bemerkung beispiel kategorie thema nota notas
    ejemplo categoría tema remarque remarques exemple catégorie thème"""
)
_OTHER = _words(
    """# no nr id number index row column col first last full country capital state
    city reading kanji pinyin symbol element formula file filename picture
    plural singular opposite synonym abbreviation
    translation odds weight points score count quantity qty price rank order position option
    punkte anzahl puntos cantidad nummer número numéro datum fecha expression
    done date time year day added created updated release duration length composer
    album genre playlist uri url link isrc image email phone front back source target language
    english spanish french german italian portuguese dutch finnish swedish norwegian danish polish
    russian greek turkish arabic hebrew hindi chinese japanese korean latin welsh irish deutsch
    englisch español inglés français anglais italiano português nederlands suomi svenska
    französisch spanisch alemán francés allemand espagnol übersetzung traducción traduction
    land hauptstadt país pays capitale beschreibung descripción"""
)
_STARTS = _words("start starts begin beginn anfang startzeit inicio comienzo début debut")
_LENGTHS = _words("length duration länge dauer duración duracion durée duree longueur")
_OF_A_TIME = _words("time clip s sec secs seconds sekunden segundos secondes at in")
_KNOWN = _ITEMS.union(*_CONTENT, _ARTISTS, _CORRECT, _CLUES, _ASIDES, _OTHER)
_FILLERS = _words("list bingo the of and s ms by at on")
_QUALIFIERS = _words("bingo list the s")


def _parts(cell: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell[:60])
    return re.findall(r"[^\s\d_\-()（）./:*]+", spaced.casefold())


def is_heading(cell: str) -> bool:
    parts = set(_parts(cell)) - _FILLERS
    return bool(parts) and _KNOWN.issuperset(parts)


def preference(cell: str) -> int | None:
    """Ranks a heading that may name the items. The lowest is best, and 0 is sure."""
    parts = set(_parts(cell)) - _QUALIFIERS
    if names_correct_answer(cell):
        return -1
    ranked = enumerate([_ITEMS, *_CONTENT])
    if not parts <= _ITEMS.union(*_CONTENT):
        return None
    return next((rank for rank, names in ranked if parts & names), None)


def names_items(cell: str) -> bool:
    """It is false for "Word 1", which starts a list of "Word 2" and so on."""
    return preference(cell) == 0 and not re.search(r"\d", cell)


def names_correct_answer(cell: str) -> bool:
    parts = set(_parts(cell.partition(" - ")[0])) - _QUALIFIERS
    return (
        bool(parts & _CORRECT) and parts != {"right"} and parts <= _CORRECT | _ANSWERS | {"option"}
    )


def names_clues(cell: str) -> bool:
    cell = cell.partition(" - ")[0]
    parts = set(_parts(cell)) - {"text"}
    return (
        bool(parts & _CLUES)
        and is_heading(cell)
        and parts.isdisjoint(_ASIDES | {"#", "no", "id", "number"})
    )


def names_an_aside(cell: str) -> bool:
    return not _ASIDES.isdisjoint(_parts(cell))


def names_title(cell: str) -> bool:
    """Apple Music heads its titles "Name"."""
    parts = set(_parts(cell))
    return bool(parts) and parts <= _TITLES | _NAMES


def names_artist(cell: str) -> bool:
    parts = set(_parts(cell)) - {"s", "by", "album", "track"} - _NAMES
    return bool(parts) and parts <= _ARTISTS


def names_start(cell: str) -> bool:
    return bool(parts := set(_parts(cell)) - _OF_A_TIME) and parts <= _STARTS


def names_length(cell: str) -> bool:
    return bool(parts := set(_parts(cell)) - _OF_A_TIME) and parts <= _LENGTHS


def spells_bingo(cells: Sequence[str]) -> bool:
    """A row of letter bingo does not count, since it has other single letters too."""
    return sorted(cell.upper() for cell in cells if len(cell) == 1) == sorted("BINGO")


def reads_as_header(cells: Sequence[str]) -> bool:
    """Takes a row of several cells. The first hundred are evidence enough."""
    cells = cells[:100]
    known = [cell for cell in cells if is_heading(cell)]
    # One such word among several unknown ones may be chance, unless it leads or has a capital.
    naming = [cell for cell in cells if names_items(cell)]
    named = naming and (len(cells) == 2 or naming[0] == cells[0] or not naming[0].islower())
    is_quiz = names_clues(cells[0]) and not cells[0].islower() if cells else False
    has_clips = all(any(map(names, cells)) for names in (names_title, names_start, names_length))
    is_known = bool(named) or is_quiz or has_clips or 2 * len(known) > len(cells)
    return spells_bingo(cells) or is_known


def reads_as_title(line: str) -> bool:
    return bool(
        re.search(r"(?i)^# |\b(list|words|vocabulary|export(ed)?|report|sheet)\b|bingo$", line)
    )


def reads_as_preamble(line: str) -> bool:
    """Finds a title, or a line such as "Class: 4B", either of which may stand above a header."""
    return reads_as_title(line) or bool(re.match(r"\w+:( |$)", line))
