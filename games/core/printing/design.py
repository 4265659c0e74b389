"""A design holds the choices that decide how cards look, and how they are marked.

An option is defined here alone. The game's form, the API and `bingo make` are built from it.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Annotated, Any, Literal, Self, get_type_hints

from games.core.cards.marking import (
    BY_PLAYERS,
    CALLED,
    MARKINGS,
    NO_PROOF,
    PROOFS,
    instructions_for,
)
from games.core.cards.rounds import check_colour
from games.core.formats import FORMAT, require_known_format
from games.core.language import ENGLISH, LANGUAGES, gettext_noop, translated
from games.core.language import gettext as _
from games.core.printing.papers import PAPERS, bleed_width, paper_size, tidy_size
from games.core.printing.text.typefaces import (
    JOINED_TYPEFACES,
    LOW_VISION_TYPEFACE,
    TYPEFACES,
    is_font_file,
)
from games.core.printing.themes.catalogue import THEMES
from games.core.refusal import Refusal

MOST_A_BOOK = 12
FIT, SMALL = "fit", "small"
_SMALLEST_POINTS, _LARGEST_POINTS = 6, 400
# The grid takes at least this percentage of the card's width and of its height.
LEAST_GRID = 20
# These fields name files. The two of fonts may name a typeface instead.
PICTURE_FIELDS, FONT_FIELDS = ("logo", "background", "sponsor"), ("font", "title_font")
_BLACK_ON_WHITE: dict[str, Any] = {
    "theme": "ink",
    "title_font": LOW_VISION_TYPEFACE,
    **dict.fromkeys(["title_colour", "text_colour", "line_colour", "free_colour"], ""),
    **dict.fromkeys(["background", "grid_area"], ""),
    **dict.fromkeys(["background_width", "background_height"], 0),
}


@dataclass(frozen=True)
class Option:
    """Says how one field of a design is offered to organisers."""

    label: str
    help: str = ""
    # This gives the label of each value, where only these values are allowed.
    choices: Mapping[str, str] = field(default_factory=dict)
    max_length: int | None = None
    # This gives the label of each usual value, where others are allowed too.
    suggestions: Mapping[str, str] = field(default_factory=dict)
    kind: Literal["", "colour", "size", "typeface"] = ""


def _colour(label: str) -> Option:
    return Option(label, gettext_noop("As #rrggbb. Left blank, the look decides."), kind="colour")


def _typeface(label: str) -> Option:
    labels = {name: typeface.label for name, typeface in TYPEFACES.items()}
    hint = gettext_noop("Left blank, the look decides.")
    return Option(label, hint, suggestions=labels, kind="typeface")


@dataclass(frozen=True)
class Design:
    title: Annotated[str, Option(gettext_noop("Title on the cards"), max_length=80)] = "BINGO"
    paper: Annotated[
        str,
        Option(
            gettext_noop("Paper"),
            gettext_noop("A name, or any size such as 5x7in or 120x170mm."),
            suggestions=PAPERS,
            kind="size",
        ),
    ] = "a4"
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
    pads: Annotated[
        bool,
        Option(
            gettext_noop("Pads, for a print shop"),
            gettext_noop("Each sheet holds one round of several books, to be glued and then cut."),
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
            kind="colour",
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
    font: Annotated[str, _typeface(gettext_noop("Typeface of the squares"))] = ""
    title_font: Annotated[str, _typeface(gettext_noop("Typeface of the title"))] = ""
    text_size: Annotated[
        str,
        Option(
            gettext_noop("Size of the text"),
            gettext_noop("As large as fits, small, or a number for the largest size in points."),
            suggestions={
                FIT: gettext_noop("As large as fits"),
                SMALL: gettext_noop("Small (up to 20 pt)"),
            },
            kind="size",
        ),
    ] = FIT
    stack_fractions: Annotated[
        bool, Option(gettext_noop("Stacked fractions"), gettext_noop("3/4 prints as 3 over 4."))
    ] = False
    show_title: Annotated[
        bool,
        Option(
            gettext_noop("Print the title"),
            gettext_noop("Turn it off if your artwork has its own."),
        ),
    ] = True
    fill_page: Annotated[bool, Option(gettext_noop("Stretch the squares to fill the card"))] = False
    title_colour: Annotated[str, _colour(gettext_noop("Colour of the title"))] = ""
    text_colour: Annotated[str, _colour(gettext_noop("Colour of the text"))] = ""
    line_colour: Annotated[str, _colour(gettext_noop("Colour of the lines"))] = ""
    free_colour: Annotated[str, _colour(gettext_noop("Colour of the free square"))] = ""
    darken_title: Annotated[
        bool,
        Option(gettext_noop("Darken the look’s colour in the title, if it is too pale to read")),
    ] = False
    # This is the name of the picture behind the whole card, and its size in pixels.
    background: str = ""
    background_width: int = 0
    background_height: int = 0
    grid_area: Annotated[
        str,
        Option(
            gettext_noop("Place of the grid"),
            gettext_noop(
                "Left, top, width and height, as percentages of the card, such as 10,30,80,55."
            ),
        ),
    ] = ""
    square_opacity: Annotated[
        int,
        Option(
            gettext_noop("How much the squares hide your artwork"),
            gettext_noop("From 0 for clear squares to 100 for solid ones."),
        ),
    ] = 85
    # This is the name of the picture in a strip at the foot of the card.
    sponsor: str = ""
    sponsor_text: Annotated[
        str, Option(gettext_noop("A sponsor’s message, at the foot of the card"), max_length=200)
    ] = ""
    bleed: Annotated[
        str,
        Option(
            gettext_noop("Bleed, for a print shop"),
            gettext_noop("Such as 3mm or 0.125in. The page grows by it, and gains crop marks."),
            kind="size",
        ),
    ] = ""
    cut_marks: Annotated[
        str,
        Option(
            gettext_noop("Marks between cards"),
            choices={
                "long": gettext_noop("Long ticks"),
                "short": gettext_noop("Short ticks"),
                "dashed": gettext_noop("Dashed lines"),
                "none": gettext_noop("None"),
            },
        ),
    ] = "long"
    language: Annotated[
        str,
        Option(
            gettext_noop("Language of the cards"),
            gettext_noop("It is used for the words that we add, on cards and on sheets."),
            choices=LANGUAGES,
        ),
    ] = ENGLISH
    marking: Annotated[str, Option(gettext_noop("How are squares marked?"), choices=MARKINGS)] = (
        CALLED
    )
    proof: Annotated[str, Option(gettext_noop("Proof for each square"), choices=PROOFS)] = NO_PROOF
    # A QR code holds this, followed by the card's number and code.
    claim_url: str = ""
    # A player's book holds so many cards of each round. With 0, cards print round by round.
    per_book: int = 0
    # On a shared page, captions then get more room, and a look's typeface can give way to a
    # narrower one. Cards that were dealt without this reprint without it.
    fits_small_squares: bool = True
    # The cards then print in black on white whatever their look, with all the room for the squares.
    large_print: bool = False

    @classmethod
    def from_stored(cls, saved: Mapping[str, Any]) -> Self:
        """Reads a design that this or any earlier version stored."""
        require_known_format(saved, _("design"))
        return cls(**{name: saved.get(name, unstated) for name, unstated in _UNSTATED.items()})

    def to_stored(self) -> dict[str, Any]:
        return {"format": FORMAT} | vars(self)

    @property
    def is_called(self) -> bool:
        return self.marking == CALLED

    @property
    def in_pads(self) -> bool:
        """A game can ask for pads, and still be ordered without books."""
        return self.pads and bool(self.per_book)

    def on_paper(self) -> Self:
        """Returns the design as it prints. Phones and screens show it as it is."""
        return (replace(self, **_BLACK_ON_WHITE) if self.large_print else self)._explained()

    def _explained(self) -> Self:
        """With no caller to explain it, a card says how to play, and players have room to write."""
        if self.is_called:
            return self
        usual = translated(instructions_for(self.marking, self.proof), self.language)
        has_room = self.sign_squares or self.marking == BY_PLAYERS
        return replace(self, subtitle=self.subtitle or usual, sign_squares=has_room, proof=NO_PROOF)

    @property
    def squares_typeface(self) -> str:
        return self.font or THEMES[self.theme].font

    @property
    def title_typeface(self) -> str:
        return self.title_font or THEMES[self.theme].title_font

    @property
    def shown_title(self) -> str:
        """The usual title is in capitals, which are hard to read in a joined typeface."""
        is_joined = self.title_typeface in JOINED_TYPEFACES and self.title == Design.title
        return self.title.capitalize() if is_joined else self.title

    @property
    def free_square_text(self) -> str:
        """The usual text follows the language. An organiser's own stays as it is."""
        is_usual = self.free_text in ("", Design.free_text)
        return translated(_("FREE"), self.language) if is_usual else self.free_text

    @property
    def grows_with_paper(self) -> bool:
        """The plain page has the same margins and type on all the named papers."""
        return self.text_size != SMALL or self.paper not in PAPERS

    @property
    def pictures(self) -> set[str]:
        return {getattr(self, name) for name in PICTURE_FIELDS} - {""}

    @property
    def font_files(self) -> set[str]:
        return set(filter(is_font_file, [self.font, self.title_font]))

    @property
    def files(self) -> set[str]:
        """Names every file that must be kept for these cards to print."""
        return self.pictures | self.font_files

    def largest_size(self) -> float | None:
        """Returns the size in points that the text may not pass, if one was chosen."""
        if self.text_size in (FIT, SMALL):
            return None
        found = re.fullmatch(r"(\d{1,3}(?:\.\d{1,2})?)(?:pt)?", self.text_size)
        if not found or not _SMALLEST_POINTS <= float(found[1]) <= _LARGEST_POINTS:
            message = _(
                "“{chosen}” is no size of text. Give fit, small, or {least} to {most} points.",
                chosen=self.text_size[:40],
                least=_SMALLEST_POINTS,
                most=_LARGEST_POINTS,
            )
            raise Refusal("text_size", message)
        return float(found[1])

    def grid_shares(self) -> tuple[float, ...]:
        """Returns the grid's left, top, width and height as shares of the card, or nothing."""
        if not self.grid_area:
            return ()
        parts = re.split(r"[\s,;%]+", self.grid_area.strip("%"))
        if len(parts) == 4 and all(re.fullmatch(r"\d{1,3}(\.\d{1,6})?", part) for part in parts):
            left, top, width, height = map(float, parts)
            if min(width, height) >= LEAST_GRID and max(left + width, top + height) <= 100.01:
                return left / 100, top / 100, width / 100, height / 100
        message = _(
            "“{chosen}” is no place for the grid. Give left, top, width and height as percentages, "
            "such as 10,30,80,55. It must lie on the card, and take {least} per cent or more "
            "each way.",
            chosen=self.grid_area[:40],
            least=LEAST_GRID,
        )
        raise Refusal("grid_area", message)

    def with_choices(self, choices: Mapping[str, Any]) -> Self:
        """Returns a copy with those of the choices that are a design's."""
        chosen = {each.name: choices[each.name] for each in fields(self) if each.name in choices}
        for name, value in chosen.items():
            if isinstance(value, str) and name not in PICTURE_FIELDS:
                chosen[name] = _tidied(name, value)
        return replace(self, **chosen)

    def with_blanks_filled(self) -> Self:
        """A game keeps a text blank where its owner left it so. Cards print the default there."""
        return replace(self, **{n: getattr(Design, n) for n, v in vars(self).items() if v == ""})

    def check(self) -> None:
        for name, option in OPTIONS.items():
            value = getattr(self, name)
            is_named = option.kind == "typeface" and value and not is_font_file(value)
            known = option.suggestions if is_named else option.choices
            if known and value not in known:
                message = _(
                    "There is no {option} “{chosen}”. Choose from {known}.",
                    option=name.replace("_", " "),
                    chosen=value[:40],
                    known=", ".join(known),
                )
                raise Refusal(name, message)
            if option.max_length and len(value) > option.max_length:
                message = _(
                    "“{text}…” is over {n} characters. Shorten it.",
                    text=value[:30],
                    n=option.max_length,
                )
                raise Refusal(name, message)
            if option.kind == "colour":
                check_colour(name, value)
        if self.proof != NO_PROOF and self.marking != BY_PLAYERS:
            message = _("Proof is for games in which players tick their own squares. Leave it out.")
            raise Refusal("proof", message)
        paper_size(self.paper)
        bleed_width(self.bleed)
        self.largest_size()
        self.grid_shares()
        if not 0 <= self.square_opacity <= 100:
            message = _("Squares hide 0 to 100 per cent of the artwork. Choose in that range.")
            raise Refusal("square_opacity", message)
        if not 0 <= self.per_book <= MOST_A_BOOK:
            message = _(
                "A book holds 1 to {n} cards of each round. Choose in that range.", n=MOST_A_BOOK
            )
            raise Refusal("per_book", message)


def _tidied(name: str, typed: str) -> str:
    option = OPTIONS.get(name, Option(name))
    if option.kind == "typeface":
        return typed if is_font_file(typed) else "-".join(typed.lower().split())
    if option.kind == "colour" and re.fullmatch("#[0-9a-fA-F]{3}", typed := typed.strip()):
        return "#" + "".join(2 * digit for digit in typed[1:])
    if name == "language":
        typed = re.sub(r"[-_]\w*$", "", typed.strip().lower())
    text = tidy_size(typed) if option.kind == "size" else " ".join(typed.split())
    return text or (getattr(Design, name) if option.choices or option.suggestions else "")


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
    "font": "",
    "title_font": "",
    "text_size": "small",
    "stack_fractions": False,
    "show_title": True,
    "fill_page": False,
    "title_colour": "",
    "text_colour": "",
    "line_colour": "",
    "free_colour": "",
    "darken_title": True,
    "background": "",
    "background_width": 0,
    "background_height": 0,
    "grid_area": "",
    "square_opacity": 85,
    "sponsor": "",
    "sponsor_text": "",
    "bleed": "",
    "cut_marks": "short",
    "language": "en",
    "marking": "called",
    "proof": "none",
    "pads": False,
    "fits_small_squares": False,
    "large_print": False,
}

TYPES: dict[str, Any] = get_type_hints(Design)
OPTIONS: dict[str, Option] = {
    name: hint.__metadata__[0]
    for name, hint in get_type_hints(Design, include_extras=True).items()
    if hint != TYPES[name]
}
