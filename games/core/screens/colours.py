"""Turns a card's palette into the colours of a screen.

Paper prints a chosen colour as chosen. A screen has no proof to check first, so here text is
darkened or lightened until it can be read.
"""

from dataclasses import replace

from games.core.cards.rounds import Banner
from games.core.printing.colours import BLACK, WHITE, Colour
from games.core.printing.design import Design
from games.core.printing.pages.palette import Palette, palette_of
from games.core.printing.themes.catalogue import THEMES

# WCAG 2 asks for 4.5, and browsers round as they blend.
_TEXT_CONTRAST, _STEPS = 4.6, 40
# Over artwork, whatever stands behind text hides at least this percentage of it.
_LEAST_OPACITY, _LABEL_OPACITY = 85, 94
_MOST_COLUMNS = 7
_NIGHT, _NIGHT_SQUARE = Colour.from_hex("#161412"), Colour.from_hex("#26221f")


def screen_colours(design: Design, banner: Banner, in_the_dark: bool = False) -> dict[str, str]:
    """Returns each colour in hex, under the name of its property in the stylesheets."""
    palette = palette_of(design, banner)
    if in_the_dark and _is_plain_white(design, palette):
        palette = _darkened(palette)
    paper, squares = palette.paper, palette.squares
    on_paper, on_squares = [paper], list(squares)
    if design.background:
        on_paper, on_squares = (
            [*each, each[0].mixed_with(BLACK, 1 - _LEAST_OPACITY / 100)]
            for each in (on_paper, on_squares)
        )
    title, mark = legible(palette.title, *on_paper), legible(palette.accent, *on_squares)
    is_dark = opposite(paper) == WHITE
    # On the board, called squares are those that stand out from the paper.
    is_lit = is_dark and opposite(squares[0]) == BLACK
    called = legible(squares[0], paper) if is_lit else title
    # This leans away from the text on it, unless the paper leaves contrast to spare.
    has_room = opposite(paper).contrast_with(paper) > 7
    uncalled = paper.mixed_with(called if has_room else opposite(opposite(paper)), 0.08)
    ink = legible(squares[0] if is_lit else palette.text, *on_paper, uncalled)
    colours = {
        "page": paper,
        "ink": ink,
        "muted": legible(ink.mixed_with(paper, 0.35), *on_paper, uncalled),
        "accent": title,
        "on-accent": legible(paper if has_room else opposite(title), title),
        "sunken": uncalled,
        "line": paper.mixed_with(ink, 0.22),
        "called": called,
        "on-called": legible(paper if has_room else opposite(called), called),
        "square": squares[0],
        "other-square": squares[-1],
        "text": legible(palette.text, *on_squares),
        "second-line": legible(palette.second_line, *on_squares),
        "lines": palette.lines,
        "blank": palette.blank,
        "free": palette.free,
        "on-free": legible(palette.free_text, palette.free),
        "mark": mark,
        # On dark paper a mark would look like a hole without the title's colour.
        "on-mark": legible(title if is_lit else squares[0], mark),
        "label": paper,
    }
    for column in range(_MOST_COLUMNS):
        is_band = THEMES[design.theme].letters == "band"
        behind = palette.letters[0 if is_band else column % len(palette.letters)]
        letter = behind.contrasting()
        colours[f"letter-{column + 1}"] = legible(behind, letter)
        colours[f"on-letter-{column + 1}"] = letter
    in_hex = {name: colour.hex for name, colour in colours.items()}
    if design.background:
        for name in ("square", "other-square", "blank", "label"):
            opacity = (
                _LABEL_OPACITY if name == "label" else max(design.square_opacity, _LEAST_OPACITY)
            )
            in_hex[name] += f"{round(2.55 * opacity):02x}"
    return in_hex


def _is_plain_white(design: Design, palette: Palette) -> bool:
    """Any other card is a picture that somebody chose, and looks the same by day and by night."""
    is_dressed = THEMES[design.theme].decor or design.background or design.text_colour
    return palette.paper == WHITE and not is_dressed


def _darkened(palette: Palette) -> Palette:
    return replace(
        palette,
        paper=_NIGHT,
        accent=palette.accent.tint(0.45),
        title=palette.title.tint(0.45),
        text=WHITE,
        second_line=BLACK.tint(0.25),
        lines=palette.lines.tint(0.7),
        squares=tuple(
            _NIGHT_SQUARE if each == WHITE else _NIGHT_SQUARE.mixed_with(palette.accent, 0.2)
            for each in palette.squares
        ),
        free=_NIGHT_SQUARE.mixed_with(palette.free, 0.15),
        blank=_NIGHT,
    )


def opposite(colour: Colour) -> Colour:
    return max(BLACK, WHITE, key=colour.contrast_with)


def legible(colour: Colour, *behind: Colour) -> Colour:
    """Returns the nearest shade of the colour that can be read on all of those behind it."""
    extreme = opposite(behind[0])
    for step in range(_STEPS):
        shade = Colour.from_hex(colour.mixed_with(extreme, step / _STEPS).hex)
        if min(map(shade.contrast_with, behind)) >= _TEXT_CONTRAST:
            return shade
    return extreme
