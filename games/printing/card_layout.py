"""Decides where each part of a card goes, within the area that the page gives it."""

import math
from dataclasses import dataclass
from unicodedata import east_asian_width

from games.cards.rules import Rules
from games.printing.boxes import Box
from games.printing.design import Design

# These heights suit a card with a page to itself. Smaller cards scale them down, to a limit.
_TITLE, _SUBTITLE, _LETTERS, _NAME_LINE, _SERIAL = 40, 34, 30, 34, 26
_LEAST_STRIP = 13
# Phones read a smaller QR code only from very close.
_QR_CODE, _LEAST_QR_CODE = 56, 42
_TITLE_WITH_LOGO, _LEAST_LOGO, _WIDEST_LOGO = 60, 22, 1.7
_FULL_CARD, _FULL_TICKET = (515, 625), (700, 300)
_WIDEST_TICKET_SQUARE = 1.7
# This many ems fit the longest ticket number and code, and the longest strip or book number.
_SERIAL_WIDTH, _STRIP_NUMBER_WIDTH = 13.5, 7
_LEAST_WIDTH_FOR_STRIP_NUMBER = 250


@dataclass(frozen=True)
class CardLayout:
    """A part that the card does not have is an empty box."""

    scale: float
    # The small print has this size, in points.
    small: float
    whole: Box
    logo: Box
    title: Box
    subtitle: Box
    letters: Box
    grid: Box
    name_line: Box
    # The card's number and code go here.
    serial: Box
    qr_code: Box
    names_its_strip: bool
    squares: list[Box]

    @property
    def side(self) -> float:
        return min(self.squares[0].width, self.squares[0].height)


def lay_out_card(area: Box, rules: Rules, design: Design, alone: bool) -> CardLayout:
    ticket = bool(rules.strip)
    full_width, full_height = _FULL_TICKET if ticket else _FULL_CARD
    scale = max(0.36 if ticket else 0.5, min(area.width / full_width, area.height / full_height))
    scale = 1 if alone else min(1, scale)

    def strip(wanted: object, full: float, least: float = _LEAST_STRIP) -> float:
        return max(least, full * scale) if wanted else 0

    has_logo = bool(design.logo) and design.logo_place == "header"
    qr_side = strip(design.qr_code, _QR_CODE, _LEAST_QR_CODE)
    # A ticket has height to spare least, so its QR code stands beside it.
    beside = qr_side + 4 if ticket and qr_side else 0
    across = (area.width - beside) / rules.columns
    above = [
        strip(True, _TITLE_WITH_LOGO, _LEAST_LOGO) if has_logo else strip(True, _TITLE),
        strip(design.subtitle, _SUBTITLE, _subtitle_height(design.subtitle, area.width)),
        strip(design.letters or rules.letters, _LETTERS),
    ]
    foot = 0 if ticket else qr_side + 4 if qr_side else strip(True, _SERIAL)
    below = [strip(design.name_line, _NAME_LINE), foot]
    height = min(across, (area.height - sum(above + below)) / rules.rows)
    width = min(across, height * (_WIDEST_TICKET_SQUARE if ticket else 1))
    heights = [*above, height * rules.rows, *below]

    whole = rest = area.centred(width * rules.columns + beside, sum(heights))
    parts = []
    for part_height in heights:
        part, rest = rest.split_top(part_height)
        parts.append(part)
    title, subtitle, letters, grid, name_line, serial = parts
    letters, grid = (part._replace(width=width * rules.columns) for part in (letters, grid))
    qr_code = Box(whole.right - qr_side, grid.y if ticket else serial.y, qr_side, qr_side)
    title, _ = title.split_top(title.height * 0.88)
    logo, title = title.split_left(has_logo * min(title.height * _WIDEST_LOGO, title.width / 5))
    if has_logo:
        # On a card the title stays in the middle.
        title = title._replace(width=title.width - (0 if ticket else logo.width)).inset(4, 0)
    small = max(6, min(10, 16 * scale, whole.width / 36))
    names_strip = ticket and whole.width >= _LEAST_WIDTH_FOR_STRIP_NUMBER
    if ticket:
        ems = _SERIAL_WIDTH + _STRIP_NUMBER_WIDTH * bool(names_strip or design.per_book)
        title, serial = title.split_left(title.width - small * ems)
    elif qr_side:
        serial = serial._replace(width=serial.width - foot, height=qr_side)
    return CardLayout(
        scale=scale,
        small=small,
        whole=whole,
        logo=logo,
        title=title,
        subtitle=subtitle,
        letters=letters,
        grid=grid,
        name_line=name_line,
        serial=serial,
        qr_code=qr_code,
        names_its_strip=names_strip,
        squares=grid.cells(rules.columns, rules.rows),
    )


def _subtitle_height(subtitle: str, width: float) -> float:
    """Estimates the height in small type, generously, as a card may be narrower than its area."""
    ems = sum(1 if east_asian_width(character) == "W" else 0.55 for character in subtitle)
    return max(_LEAST_STRIP, 2 + 8.5 * math.ceil(7 * ems / (0.8 * width)))
