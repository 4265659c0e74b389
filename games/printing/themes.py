"""Defines the looks that a card can have. A new theme is a new entry in `THEMES`."""

from dataclasses import dataclass
from typing import Literal

from games.language import gettext_noop


@dataclass(frozen=True)
class Theme:
    label: str
    accent: str
    letters: Literal["band", "balls", "plain"] = "plain"
    bold_title: bool = True
    # A panel puts the accent colour behind the whole card.
    panel: bool = False
    # The lines between squares, and each line around the grid, are this many points thick.
    line: float = 0
    borders: tuple[float, ...] = ()
    # These two are shares of a square's side.
    gap: float = 0
    rounding: float = 0
    # The squares take this much accent in turn, from 0 for none to 1.
    tints: tuple[float, ...] = (0,)
    # This prints in black with no fills. Emoji keep their colours, which may be their meaning.
    saves_ink: bool = False


THEMES = {
    "classic": Theme(gettext_noop("Classic"), "#1f3a68", letters="band", line=0.8, borders=(2,)),
    "pebbles": Theme(
        gettext_noop("Pebbles"), "#0b7a75", letters="balls", gap=0.05, rounding=0.12, tints=(0.11,)
    ),
    "party": Theme(gettext_noop("Party"), "#c81e5b", panel=True, gap=0.05, rounding=0.07),
    "picnic": Theme(
        gettext_noop("Picnic"), "#3d7a2a", letters="band", borders=(2,), tints=(0.15, 0)
    ),
    "elegant": Theme(
        gettext_noop("Elegant"), "#80622a", bold_title=False, line=0.4, borders=(0.4, 1.4)
    ),
    "ink": Theme(gettext_noop("Ink saver"), "#000000", line=0.5, borders=(1,), saves_ink=True),
}
