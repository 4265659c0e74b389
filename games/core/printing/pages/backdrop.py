"""Draws what lies behind a card: the organiser's artwork, or a theme's paper and ornament."""

from games.core.language import gettext as _
from games.core.printing.boxes import Box
from games.core.printing.colours import Colour
from games.core.printing.design import Design
from games.core.printing.pages.tiling import Sheet, is_strip, strip_end
from games.core.printing.pdf.drawing import Drawing
from games.core.printing.themes.ornaments import emblem, ornament

# Below this many pixels an inch, a picture looks soft at arm's length. The second is a shop's aim.
_LEAST_SHARP, _SHARP = 150, 300
# Artwork that loses more than this share to the card's shape is worth a warning.
_MOST_CUT_OFF = 0.12


def draw_ornament(drawing: Drawing, theme: str, paper: Colour, stage: Box, bleed: float) -> None:
    with drawing.clipped(stage.inset(-bleed)):
        drawing.fill(stage.inset(-bleed), paper)
        if not is_strip(stage):
            drawing.add(ornament(theme, stage, paper))
            return
        end = strip_end(stage)
        count = max(1, round(stage.height / end / 1.25))
        for x in (stage.x, stage.right - end):
            for cell in Box(x, stage.y, end, stage.height).inset(end * 0.17).cells(1, count):
                drawing.add(emblem(theme, cell, paper))


def artwork_warnings(design: Design, sheet: Sheet) -> list[str]:
    if not (design.background and design.background_width and design.background_height):
        return []
    width, height = (side / 72 for side in sheet.tile.inset(-sheet.bleed)[2:])
    least, most = sorted([design.background_width / width, design.background_height / height])
    warnings = []
    if round(least) < _LEAST_SHARP:
        warnings.append(
            _(
                "The artwork has {dpi} pixels an inch at this size, and will print blurred. "
                "Use a picture of about {width:,} by {height:,} pixels, or print smaller cards.",
                dpi=round(least),
                width=round(width * _SHARP),
                height=round(height * _SHARP),
            )
        )
    if (lost := 1 - least / most) > _MOST_CUT_OFF:
        warnings.append(
            _(
                "The artwork has another shape than the card, so {lost} per cent of it is cut off. "
                "To keep it all, make it {width:,} by {height:,} pixels.",
                lost=round(100 * lost),
                width=round(width * _SHARP),
                height=round(height * _SHARP),
            )
        )
    return warnings
