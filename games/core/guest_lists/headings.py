"""Says what a guest list's heading means, in English, German, Spanish and French.

A heading is taken apart into what the column holds and whose it is: "Partner's first name".
"""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from games.core.guest_lists.choices import Part
from games.core.lists.headings import is_heading
from games.core.lists.table import Row, filled, is_figure


def _any_of(text: str) -> re.Pattern[str]:
    """They match whole words, since Ismail is a guest. A dot stands for a space, or for none."""
    return re.compile(rf"\b(?:{'|'.join(text.split()).replace('.', ' ?')})\b")


# Longer phrases come first, since each is taken out of the heading as it is found.
_HOLDS = {
    Part.EMAIL: _any_of(
        "(e.)?mail(s|.address(es)?|.adresse|.adres)? correos?(.electronico)? courriel mel"
    ),
    Part.LAST_NAME: _any_of(
        """(last|family|sur|long|l).names? (nach|familien|zu|lang)namen? apellidos? achternaam
        nom.de.famille nom.d.usage cognome sobrenome nazwisko (name.)?suffix name.last ^last$"""
    ),
    Part.FIRST_NAME: _any_of(
        """(first|given|fore|christian|middle|additional|f).names? (vor|ruf)namen? prenoms? imie
        nombre.de.pila voornaam tussenvoegsel namenszusatz middle(.initial)? name.first first vor"""
    ),
    Part.NAME: _any_of("(full.)?names? namen noms? nombres? naam nome"),
}
_GROUPS = [
    _any_of("table tisch mesa team mannschaft equipo equipe class klasse clase classe"),
    _any_of("groups? gruppe grupo groupe form homeroom house section cohort kurs curso unidad"),
    _any_of("department dept abteilung departamento service office division"),
]
_PERSON = _any_of(
    """(attendee|participant|student|pupil|player|employee|member|invitee|registrant|learner)s?
    person people staff teilnehmer(in|innen)? teilnehmende schuler(in|innen|s)? spieler(in)?
    mitarbeiter(in)? mitglied(er)? alumn[oa]s? estudiantes? (participante|asistente|miembro)s?
    jugador(es)? emplead[oa]s? eleves? etudiant(e|s)? (joueur|membre|inscrit)s?"""
)
# Alone, these are the guest. Beside another name, they are somebody who comes along.
_GUEST = _any_of(
    "guests? gast(es)? gaste invitad[oa]s? invitee?s? child(ren)? kind(er|es)? enfants? hij[oa]s?"
)
_COMPANION = _any_of(
    """partner(in|s)? spouse companions? significant.other plus.(ones?|1) conjointe?
    (additional|extra|other).guests? begleit(ung|er|person(en)?) ehepartner acompanantes?
    pareja conyuge accompagna(nt|teur)s? partenaire"""
)
_FILLERS = _any_of(
    """s a and or of the your my what is are you in which please enter full original contact
    primary preferred value required optional bringing will be und des der dein ihr ihre deine
    vollstandiger zweiter innen y de del la el tu su completo primer segundo et du d l votre complet
    address adresse direccion work home personal display anzeige real profile"""
)
# Most cells hold none of these words, and need not be taken apart.
_TELLING = _any_of(
    " ".join(
        each.pattern.replace(" ?", ".")
        for each in (*_HOLDS.values(), *_GROUPS, _PERSON, _GUEST, _COMPANION)
    )
)
_PLAIN = re.compile(r"[A-Z]?[a-z]++(?> [A-Z]?[a-z]++)*+")
_NUMBER_WORDS = _any_of("names? no nr number nummer numero assignment assigned")
_BRACKETED = re.compile(r"(?<=\w) *[(\[][^()\[\]]*[)\]]$")
_TITLE_WORDS = _any_of(
    """(guest)?list lista \\w*liste roster party wedding bingo staff export report meeting quiz
    \\w*feier hochzeit fiesta boda fete mariage soiree guests attendees participants students
    gaste teilnehmer invitados alumnos invites eleves"""
)
_A_GROUP = re.compile(
    r"(table|tisch|mesa|team|equipo|equipe|class|klasse|clase|classe|group|gruppe|grupo|groupe)"
    r"( \w+){1,3}|(\w+ ){1,2}(table|team)"
)


class Heading(NamedTuple):
    part: Part
    # This is what else the heading says, such as "event". It is empty for the guest's own.
    whose: str = ""
    number: int = 0
    # It says only who, as "Student" does, and not what.
    is_role: bool = False

    @property
    def is_companions(self) -> bool:
        return bool(_COMPANION.fullmatch(self.whose))

    @property
    def may_be_either(self) -> bool:
        return bool(_GUEST.fullmatch(self.whose))


def plain_words(cell: str) -> str:
    """Gives the words in lower case, without accents or signs."""
    if _PLAIN.fullmatch(cell := cell[:100]):
        return cell.lower()
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", cell).replace("+", " plus ")
    letters = unicodedata.normalize("NFKD", spaced.replace("#", " no ").casefold())
    return " ".join(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters)))


@lru_cache(maxsize=1_000)
def heading_in(cell: str) -> Heading | None:
    """Returns what this cell would mean as a heading."""
    if "@" in cell or not _TELLING.search(words := plain_words(cell)):
        return None
    found = _heading_of(words)
    # A form adds its advice in brackets, as in "Name (as it should be printed)".
    shorter = found and found.whose and _heading_of(plain_words(_BRACKETED.sub("", cell[:100])))
    return shorter if found and shorter and not (shorter.whose or found.is_companions) else found


def _heading_of(words: str) -> Heading | None:
    rest, held = words, []
    for part, said in _HOLDS.items():
        rest, count = said.subn("", rest)
        held += [part] * bool(count)
    rest = re.sub(r"\bplus 1\b", "plus one", rest)
    number = int((re.findall(r"\b\d{1,2}\b", rest) or [0])[0])
    is_person = bool(_PERSON.search(rest))
    whose = " ".join(_FILLERS.sub("", _PERSON.sub("", re.sub(r"\d", "", rest))).split())
    if group_rank(words) is not None and not {*held} - {Part.NAME}:
        return Heading(Part.GROUP, number=number)
    if not held:
        bare = Heading(Part.NAME, whose, number, is_role=True)
        return (
            bare if (is_person and not whose) or bare.is_companions or bare.may_be_either else None
        )
    if held[0] == Part.EMAIL:
        return Heading(Part.EMAIL, whose, number)
    if "first" in words.split() and "name" not in words and whose:
        return None
    # "First and last name" and "Apellido 2" are both about one person.
    return Heading(
        held[0] if len(held) == 1 else Part.NAME, whose, number * ("apellido" not in words)
    )


def group_rank(cell: str) -> int | None:
    """A table or a class sorts the cards better than a department, and so ranks lower."""
    words = _FILLERS.sub("", _NUMBER_WORDS.sub("", re.sub(r"\d", "", plain_words(cell)))).strip()
    return next((rank for rank, said in enumerate(_GROUPS) if said.fullmatch(words)), None)


def names_a_group(cell: str) -> bool:
    """Finds "Table 4", "Team Red" and "Top table", but not María Mesa."""
    return "," not in cell and bool(_A_GROUP.fullmatch(plain_words(cell)))


def mentions_a_companion(cell: str) -> bool:
    return bool(_COMPANION.search(plain_words(cell)))


def says_who(cell: str) -> bool:
    return bool(_PERSON.search(plain_words(cell)))


def reads_as_title(line: str) -> bool:
    return bool(_TITLE_WORDS.search(plain_words(line)))


def is_header(row: Row) -> bool:
    """The word "name" is enough. A role or "Email" could be an entry, and needs other headings."""
    cells = filled(row[:200])
    if "@" in "".join(cells) or (len(cells) == 2 and is_figure(cells[1])):
        return False
    # "Guest 1" and "Table 4" are entries, unless they are numbered on along the row.
    found = [
        each
        for each in map(heading_in, cells)
        if each and not (each.number and each.part == Part.GROUP)
    ]
    naming = [each for each in found if each.part != Part.GROUP]
    if any(
        not (each.whose or each.is_role or each.number)
        for each in naming
        if each.part != Part.EMAIL
    ):
        return True
    if not naming or any(map(is_figure, cells[:1])):
        return False
    if (first := heading_in(cells[0])) in naming and first and (first.is_role or not first.whose):
        return not first.number or first.part == Part.EMAIL or len(found) > 1
    is_named_twice = len(found) > 1 and any(
        not each.is_role and each.part != Part.EMAIL for each in found
    )
    return is_named_twice or (is_heading(cells[0]) and len(cells) > 1)
