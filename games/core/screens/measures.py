"""Gives the measures of a card's design, under the names of their properties in the stylesheets."""

from games.core.printing.design import Design
from games.core.printing.themes.catalogue import THEMES

# These are the top, side and bottom, in hundredths of the card's short side.
_PLAIN_MARGINS, _ARTWORK_MARGINS = (3, 2, 1), (9, 7, 8)
# A phone cuts off no more than this of each side, and keeps no more than this clear of the grid.
_MOST_CUT_OFF, _MOST_CLEAR = 12, 55


def screen_measures(design: Design) -> dict[str, float]:
    theme = THEMES[design.theme]
    decor = None if design.background else theme.decor
    top, side, bottom = decor.margins if decor else _PLAIN_MARGINS
    measures: dict[str, float] = {}
    if design.background:
        top, side, bottom = _ARTWORK_MARGINS
        height = 100 * (design.background_height or 1) / (design.background_width or 1)
        measures["artwork-height"] = height
        if shares := design.grid_shares():
            _, above, across, down = shares
            side = min(50 * (1 - across), _MOST_CUT_OFF)
            measures["above-grid"] = min(above * height, _MOST_CLEAR)
            measures["below-grid"] = min((1 - above - down) * height, _MOST_CLEAR)
    has_lines = theme.line or design.line_colour or design.background
    return measures | {
        "top": top,
        "side": side,
        "bottom": bottom,
        "gap": theme.gap,
        "rounding": theme.rounding,
        "line-width": 1 if has_lines else 0,
        "frame": min(max(theme.borders, default=0), 2),
        "frame-gap": 3 if len(theme.borders) > 1 else 0,
        "title-width": decor.title_width if decor else 1,
        "title-weight": 700 if theme.bold_title else 400,
        "title-size": 1 if decor or design.title_font or design.background else 0.6,
    }
