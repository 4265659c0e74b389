"""The choices that decide how cards look."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from games.cards.rounds import check_colour
from games.language import gettext as _
from games.printing.themes import THEMES
from games.refusal import Refusal

_MM, _INCH = 72 / 25.4, 72

PAPERS = {
    "a4": (210 * _MM, 297 * _MM),
    "letter": (8.5 * _INCH, 11 * _INCH),
    "a5": (148 * _MM, 210 * _MM),
    "a3": (297 * _MM, 420 * _MM),
    "legal": (8.5 * _INCH, 14 * _INCH),
}
LOGO_PLACES = ("header", "free")
MOST_A_BOOK = 12
LONGEST = {"title": 80, "subtitle": 200, "free_text": 80, "letters": 120}


@dataclass(frozen=True)
class Design:
    title: str = "BINGO"
    paper: str = "a4"
    # None is the usual number for the game.
    per_page: int | None = None
    cut_and_stack: bool = False
    theme: str = "classic"
    # As #rrggbb. Blank is the theme's own.
    accent: str = ""
    subtitle: str = ""
    free_text: str = "FREE"
    # One letter a column, or headings with commas between. Blank is the game's own.
    letters: str = ""
    name_line: bool = False
    sign_squares: bool = False
    # Whether a picture has its item's text under it.
    captions: bool = True
    # The name of a picture.
    logo: str = ""
    logo_place: str = "header"
    qr_code: bool = False
    # What a QR code holds before the card's number and code.
    claim_url: str = ""
    # How many cards of each round a player's book holds. 0 prints round by round.
    per_book: int = 0

    @classmethod
    def from_choices(cls, choices: Mapping[str, Any]) -> "Design":
        """Takes the choices that are a Design's. Blank and missing ones get the defaults."""
        given = {field.name: choices.get(field.name) for field in fields(cls)}
        tidy = {k: " ".join(v.split()) if isinstance(v, str) else v for k, v in given.items()}
        chosen: dict[str, Any] = {k: v for k, v in tidy.items() if v not in ("", None)}
        return cls(**chosen)

    def check(self) -> None:
        for field, known in (("paper", PAPERS), ("theme", THEMES), ("logo_place", LOGO_PLACES)):
            if (chosen := getattr(self, field)) not in known:
                message = _(
                    "There is no {option} “{chosen}”. Choose from {known}.",
                    option=field.replace("_", " "),
                    chosen=chosen,
                    known=", ".join(known),
                )
                raise Refusal(field, message)
        check_colour("accent", self.accent)
        for field, longest in LONGEST.items():
            if len(text := getattr(self, field)) > longest:
                message = _(
                    "“{text}…” is over {n} characters. Shorten it.", text=text[:30], n=longest
                )
                raise Refusal(field, message)
        if not 0 <= self.per_book <= MOST_A_BOOK:
            message = _(
                "A book holds 1 to {n} cards of each round. Choose in that range.", n=MOST_A_BOOK
            )
            raise Refusal("per_book", message)
