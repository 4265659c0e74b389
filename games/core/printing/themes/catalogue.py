"""Defines the looks that a card can have. A new theme is a new entry in `THEMES`."""

from dataclasses import dataclass
from typing import Literal

from games.core.language import gettext_noop
from games.core.printing.text.typefaces import PLAIN_TYPEFACE


@dataclass(frozen=True)
class Decor:
    """Holds what a theme for an occasion adds, apart from the drawing in `ornaments`."""

    # The ornament keeps these margins: top, side and bottom, in hundredths of the short side.
    margins: tuple[float, float, float]
    # These are colours. Where one is blank, it is the accent.
    paper: str
    title: str
    text: str
    lines: str
    free: str
    # The squares take these colours in turn.
    squares: tuple[str, ...] = ("#ffffff",)
    # So do the balls or the band behind the column letters.
    letters: tuple[str, ...] = ("",)
    # The title may take this share of the grid's width, so that it clears the corners' ornaments.
    title_width: float = 1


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
    title_font: str = PLAIN_TYPEFACE
    font: str = PLAIN_TYPEFACE
    decor: Decor | None = None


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
    "wedding": Theme(
        gettext_noop("Wedding"),
        "#4a6350",
        line=0.6,
        borders=(0.6, 1.2),
        title_font="script",
        font="book",
        decor=Decor(
            (15, 10.5, 11), "#fdfbf5", "", "#33402f", "#b79a5b", "#e9efe2", title_width=0.8
        ),
    ),
    "blossom": Theme(
        gettext_noop("Blossom"),
        "#a53f62",
        line=0.7,
        gap=0.05,
        rounding=0.1,
        title_font="script",
        font="book",
        decor=Decor((19, 8, 12), "#fff6f4", "", "#4a2f38", "#e6b3bd", "#fbe1e3", title_width=0.9),
    ),
    "baby": Theme(
        gettext_noop("Baby"),
        "#3f6f8f",
        letters="balls",
        gap=0.06,
        rounding=0.2,
        title_font="brush",
        font="rounded",
        decor=Decor(
            (24, 7, 10),
            "#e3f0f5",
            "",
            "#364a59",
            "#b5d2df",
            "#fff1c2",
            letters=("#f5b8b0", "#f7d98b", "#b4dcc4", "#a9cfe6", "#cdbfe6"),
        ),
    ),
    "birthday": Theme(
        gettext_noop("Birthday"),
        "#d62f69",
        letters="balls",
        line=1.2,
        gap=0.06,
        rounding=0.14,
        title_font="brush",
        font="rounded",
        decor=Decor(
            (19, 8, 9),
            "#fffaf0",
            "",
            "#2d2a4a",
            "#f6c453",
            "#ffeab0",
            letters=("#d62f69", "#d9620f", "#12857c", "#2f74d0", "#7d4fc9"),
            title_width=0.74,
        ),
    ),
    "christmas": Theme(
        gettext_noop("Christmas"),
        "#b01e2a",
        letters="band",
        line=0.8,
        borders=(2,),
        title_font="poster",
        font="book",
        decor=Decor(
            (22, 8, 12),
            "#fdf8ee",
            "",
            "#1f3527",
            "#1f5a3c",
            "#fbe9e2",
            letters=("#1f5a3c",),
            title_width=0.78,
        ),
    ),
    "halloween": Theme(
        gettext_noop("Halloween"),
        "#2a1a45",
        letters="balls",
        gap=0.055,
        rounding=0.1,
        title_font="slab",
        font="rounded",
        decor=Decor(
            (19, 7, 17),
            "",
            "#ff9a2e",
            "#2a1a45",
            "#ff9a2e",
            "#ffdfb0",
            squares=("#fffaf0",),
            letters=("#ff9a2e",),
            title_width=0.76,
        ),
    ),
    "classroom": Theme(
        gettext_noop("Classroom"),
        "#1f5fa8",
        letters="balls",
        line=1.2,
        gap=0.05,
        rounding=0.1,
        title_font="rounded",
        font="school",
        decor=Decor(
            (16, 7, 11),
            "#ffffff",
            "",
            "#000000",
            "",
            "#fff2bf",
            letters=("#d6403a", "#c9650c", "#27854a", "#1f5fa8", "#7d4fc9"),
        ),
    ),
    "music": Theme(
        gettext_noop("Music"),
        "#171a3a",
        letters="balls",
        gap=0.05,
        rounding=0.08,
        title_font="condensed",
        font="condensed",
        decor=Decor(
            (15, 6.5, 15),
            "",
            "#ffd23f",
            "#000000",
            "#ff4f8b",
            "#ffe9a3",
            letters=("#ff6fa3", "#ff8c42", "#ffd23f", "#2ed3c6", "#9d8cff"),
            title_width=0.68,
        ),
    ),
    "pub": Theme(
        gettext_noop("Pub"),
        "#173b2e",
        gap=0.04,
        rounding=0.03,
        title_font="slab",
        font="book",
        decor=Decor(
            (21, 9, 9),
            "",
            "#f0c75e",
            "#000000",
            "#d9ad4a",
            "#f6dc9a",
            squares=("#fcf5e3",),
            title_width=0.92,
        ),
    ),
    "conference": Theme(
        gettext_noop("Conference"),
        "#1b2f5e",
        letters="band",
        gap=0.04,
        rounding=0.05,
        title_font="geometric",
        font="geometric",
        decor=Decor(
            (17, 6, 8), "#ffffff", "", "#16213d", "#b9c4dc", "#ffe2d9", squares=("#eef2f9",)
        ),
    ),
    "gala": Theme(
        gettext_noop("Gala"),
        "#14161f",
        gap=0.03,
        # PDFium snaps a sharp rectangle to whole pixels, which closes so thin a gap on screen.
        rounding=0.02,
        bold_title=False,
        title_font="serif",
        font="geometric",
        decor=Decor(
            (20, 10, 12),
            "",
            "#e6c878",
            "#000000",
            "#c9a653",
            "#f0dfae",
            squares=("#fbf8f0",),
            title_width=0.9,
        ),
    ),
    "seaside": Theme(
        gettext_noop("Seaside"),
        "#0b6b8f",
        letters="balls",
        gap=0.055,
        rounding=0.14,
        title_font="hand",
        font="rounded",
        decor=Decor(
            (15, 7, 17),
            "#dff3f8",
            "",
            "#12394d",
            "#8fcbdc",
            "#ffedb8",
            letters=("#d9503c", "#0b6b8f"),
            title_width=0.8,
        ),
    ),
    "lanterns": Theme(
        gettext_noop("Lanterns"),
        "#5c1230",
        gap=0.045,
        rounding=0.08,
        title_font="serif",
        font="book",
        decor=Decor(
            (25, 7.5, 9),
            "",
            "#ffd27a",
            "#3a0c1f",
            "#e9b44c",
            "#ffe3a8",
            squares=("#fff9ee",),
            title_width=0.8,
        ),
    ),
    "autumn": Theme(
        gettext_noop("Autumn"),
        "#9a3d14",
        line=0.7,
        gap=0.045,
        rounding=0.06,
        title_font="poster",
        font="book",
        decor=Decor((16, 8, 13), "#fdf4e3", "", "#3d2614", "#dcae74", "#fbe3b8", title_width=0.84),
    ),
}

OCCASION_THEMES = {name: theme for name, theme in THEMES.items() if theme.decor}
