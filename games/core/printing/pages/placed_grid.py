"""Finds where the organiser put the grid, and says why if it cannot stand there."""

import math

from games.core.language import gettext as _
from games.core.printing.boxes import Box
from games.core.printing.design import Design

# The grid is dragged in steps of this share of the card, so a smaller shift goes unremarked.
_STEP = 0.005


def placed_grid(design: Design, tile: Box) -> Box | None:
    if not (shares := design.grid_shares()):
        return None
    left, top, width, height = shares
    return Box(
        left * tile.width,
        (1 - top - height) * tile.height,
        width * tile.width,
        height * tile.height,
    )


def placing_warnings(design: Design, tile: Box, grid: Box) -> list[str]:
    """Takes the grid as it prints."""
    if not (wanted := placed_grid(design, tile)):
        return []
    warnings = []
    if wanted.top - grid.top > _STEP * tile.height:
        warnings.append(
            _(
                "The grid starts lower than you placed it, to leave room above for the paper’s "
                "edge and any title, subtitle or column letters. Start it {top} per cent from "
                "the top, or print less above it.",
                top=math.ceil(100 * (tile.top - grid.top) / tile.height),
            )
        )
    if grid.y - wanted.y > _STEP * tile.height:
        warnings.append(
            _(
                "The grid ends higher than you placed it, to leave room below for the card’s "
                "number and any prizes, name line, sponsor or QR code. End it {bottom} per cent "
                "from the foot, or print less below it.",
                bottom=math.ceil(100 * (grid.y - tile.y) / tile.height),
            )
        )
    if max(grid.x - wanted.x, wanted.right - grid.right) > _STEP * tile.width:
        warnings.append(
            _(
                "The grid is narrower than you made it, to keep clear of the paper’s edge and any "
                "prizes or QR code beside it. Move it away from the edge, or print fewer cards a "
                "page."
            )
        )
    return warnings
