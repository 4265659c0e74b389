"""A design holds the choices that decide how cards look.

An option is defined here alone. The game's form, the API and `bingo make` are built from it.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Annotated, Any, Self, get_type_hints

from games.cards.rounds import check_colour
from games.formats import FIRST_FORMAT, require_known_format
from games.language import gettext as _
from games.language import gettext_noop
from games.printing.themes import THEMES
from games.refusal import Refusal

# Each is a name in `reportlab.lib.pagesizes`.
PAPERS = {name: name.capitalize() for name in ("a4", "letter", "a5", "a3", "legal")}
MOST_A_BOOK = 12


@dataclass(frozen=True)
class Option:
    """Says how one field of a design is offered to organisers."""

    label: str
    help: str = ""
    # This gives the label of each value, where only these values are allowed.
    choices: Mapping[str, str] = field(default_factory=dict)
    max_length: int | None = None


@dataclass(frozen=True)
class Design:
    title: Annotated[str, Option(gettext_noop("Title on the cards"), max_length=80)] = "BINGO"
    paper: Annotated[str, Option(gettext_noop("Paper"), choices=PAPERS)] = "a4"
    per_page: Annotated[
        int | None,
        Option(
            gettext_noop("Cards a page"),
            gettext_noop("1, 2, 3, 4 or 6; for 90-ball 6, 1, 3 or 12. The first is the usual."),
        ),
    ] = None
    cut_and_stack: Annotated[
        bool,
        Option(
            gettext_noop("Cut-and-stack order"),
            gettext_noop("Cut the whole pile at once, and the piles stack up in sequence."),
        ),
    ] = False
    theme: Annotated[
        str, Option(gettext_noop("Look"), choices={n: theme.label for n, theme in THEMES.items()})
    ] = "classic"
    accent: Annotated[
        str,
        Option(
            gettext_noop("Colour"),
            gettext_noop(
                "As #rrggbb. Left blank, the look keeps its own. Ink saver is always black."
            ),
        ),
    ] = ""
    subtitle: Annotated[str, Option(gettext_noop("Subtitle or instructions"), max_length=200)] = ""
    free_text: Annotated[str, Option(gettext_noop("Text of the free square"), max_length=80)] = (
        "FREE"
    )
    letters: Annotated[
        str,
        Option(
            gettext_noop("Column letters"),
            gettext_noop("One letter a column, such as PARTY, or headings with commas between."),
            max_length=120,
        ),
    ] = ""
    name_line: Annotated[bool, Option(gettext_noop("A line for the player’s name"))] = False
    sign_squares: Annotated[bool, Option(gettext_noop("Room to sign each square"))] = False
    captions: Annotated[bool, Option(gettext_noop("Captions under the pictures"))] = True
    # This is the name of a picture, which is uploaded and so has no Option.
    logo: str = ""
    logo_place: Annotated[
        str,
        Option(
            gettext_noop("Where the logo goes"),
            choices={
                "header": gettext_noop("Beside the title"),
                "free": gettext_noop("In the free square"),
            },
        ),
    ] = "header"
    qr_code: Annotated[bool, Option(gettext_noop("A QR code on each card, to check its claim"))] = (
        False
    )
    # A QR code holds this, followed by the card's number and code.
    claim_url: str = ""
    # A player's book holds so many cards of each round. With 0, cards print round by round.
    per_book: int = 0

    @classmethod
    def from_stored(cls, saved: Mapping[str, Any]) -> Self:
        """Reads a design that this or any earlier version stored."""
        require_known_format(saved, _("design"))
        return cls(**{name: saved.get(name, unstated) for name, unstated in _UNSTATED.items()})

    def to_stored(self) -> dict[str, Any]:
        return {"format": FIRST_FORMAT} | asdict(self)

    def with_choices(self, choices: Mapping[str, Any]) -> Self:
        """Returns a copy with those of the choices that are a design's."""
        chosen = {each.name: choices[each.name] for each in fields(self) if each.name in choices}
        for name, value in chosen.items():
            if value == "" and name in OPTIONS and OPTIONS[name].choices:
                chosen[name] = getattr(Design, name)
            elif isinstance(value, str) and name != "logo":
                chosen[name] = " ".join(value.split())
        return replace(self, **chosen)

    def with_blanks_filled(self) -> Self:
        """A game keeps a text blank where its owner left it so. Cards print the default there."""
        return replace(self, **{n: getattr(Design, n) for n, v in asdict(self).items() if v == ""})

    def check(self) -> None:
        for name, option in OPTIONS.items():
            value = getattr(self, name)
            if option.choices and value not in option.choices:
                message = _(
                    "There is no {option} “{chosen}”. Choose from {known}.",
                    option=name.replace("_", " "),
                    chosen=value,
                    known=", ".join(option.choices),
                )
                raise Refusal(name, message)
            if option.max_length and len(value) > option.max_length:
                message = _(
                    "“{text}…” is over {n} characters. Shorten it.",
                    text=value[:30],
                    n=option.max_length,
                )
                raise Refusal(name, message)
        check_colour("accent", self.accent)
        if not 0 <= self.per_book <= MOST_A_BOOK:
            message = _(
                "A book holds 1 to {n} cards of each round. Choose in that range.", n=MOST_A_BOOK
            )
            raise Refusal("per_book", message)


# A stored design that lacks a field means this value for it. An entry never changes, so that a new
# default alters no old order.
_UNSTATED: dict[str, Any] = {
    "title": "BINGO",
    "paper": "a4",
    "per_page": None,
    "cut_and_stack": False,
    "theme": "classic",
    "accent": "",
    "subtitle": "",
    "free_text": "FREE",
    "letters": "",
    "name_line": False,
    "sign_squares": False,
    "captions": True,
    "logo": "",
    "logo_place": "header",
    "qr_code": False,
    "claim_url": "",
    "per_book": 0,
}

TYPES: dict[str, Any] = get_type_hints(Design)
OPTIONS: dict[str, Option] = {
    name: hint.__metadata__[0]
    for name, hint in get_type_hints(Design, include_extras=True).items()
    if hint != TYPES[name]
}
