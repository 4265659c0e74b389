"""The choices that decide how cards look."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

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

    @classmethod
    def from_choices(cls, choices: Mapping[str, Any]) -> "Design":
        """Takes the choices that are a Design's. Blank and missing ones get the defaults."""
        given = {field.name: choices.get(field.name) for field in fields(cls)}
        tidy = {k: " ".join(v.split()) if isinstance(v, str) else v for k, v in given.items()}
        chosen: dict[str, Any] = {k: v for k, v in tidy.items() if v not in ("", None)}
        return cls(**chosen)

    def check(self) -> None:
        for field, known in (("paper", PAPERS), ("theme", THEMES)):
            if (chosen := getattr(self, field)) not in known:
                raise Refusal(
                    field, f"There is no {field} “{chosen}”. Choose from {', '.join(known)}."
                )
        if not re.fullmatch(r"(#[0-9a-fA-F]{6})?", self.accent):
            raise Refusal("accent", f"“{self.accent}” is not a colour. Write it like #1f6feb.")
        for field, longest in LONGEST.items():
            if len(text := getattr(self, field)) > longest:
                raise Refusal(field, f"“{text[:30]}…” is over {longest} characters. Shorten it.")
