"""Decides where each part of a card goes, within the area that the page gives it."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple
from unicodedata import east_asian_width

from games.core.cards.rules import Rules
from games.core.language import ENGLISH
from games.core.printing.boxes import Box
from games.core.printing.design import Design
from games.core.printing.pages.prizes import SMALLEST_PRIZE, Prizes, height_of
from games.core.printing.themes.catalogue import THEMES

# These heights suit a card with a page to itself. Smaller cards scale them down, to a limit.
_TITLE, _SUBTITLE, _LETTERS, _NAME_LINE, _SERIAL = 40, 34, 30, 34, 26
_LEAST_STRIP = 13
_TITLE_SIZE, _LETTER_SIZE = 28, 20
# A theme for an occasion has a larger title and letters, and its squares stretch a little.
_DISPLAY_TITLE, _DISPLAY_TITLE_SIZE, _DISPLAY_LETTERS, _DISPLAY_LETTER_SIZE = 84, 68, 50, 32
_TALLEST_THEMED_SQUARE, _WIDEST_THEMED_SQUARE = 1.45, 2
# Its subtitle stands this far clear of the letters or the grid.
_UNDER_SUBTITLE = 7
# A border around its grid takes this much room from what stands below.
_UNDER_BORDER = 5
# Large print gives the title's room to the squares, and enlarges what a player has to read out.
_LARGE_TITLE, _LARGE_TITLE_SIZE, _LARGE_LETTERS, _LARGE_LETTER_SIZE = 44, 34, 36, 32
_LARGE_SMALL_PRINT = 14
# Without its title, a card still has room for the name of its round.
_ROUND_LABEL, _SPONSOR_PICTURE, _SPONSOR_TEXT = 24, 70, 38
# A title gives way to a grid that the organiser has placed, down to this height.
_TITLE_OVER_PLACED_GRID = 30
# Phones read a smaller QR code only from very close.
_QR_CODE, _LEAST_QR_CODE = 56, 42
_TITLE_WITH_LOGO, _LEAST_LOGO, _WIDEST_LOGO = 60, 22, 1.7
_FULL_CARD, _FULL_TICKET = (515, 625), (700, 300)
_WIDEST_TICKET_SQUARE = 1.7
# This many ems fit the longest ticket number and code, and the longest strip or book number.
_SERIAL_WIDTH, _STRIP_NUMBER_WIDTH = 13.5, 7
_LEAST_WIDTH_FOR_STRIP_NUMBER = 250
# Other languages' words for those take up to this many times the room.
_LONGER_WORDS = 1.12
# Three a page, squares of numbers and of items may be this many times as wide as high.
_WIDEST_NUMBER_SQUARE, _WIDEST_ITEM_SQUARE = 2.2, 3
_TALLEST_TICKET_SQUARE = 1.4
_LARGEST_PRIZE, _USUAL_LEAST_PRIZE = 12, 6.5
# This many ems are clear around the prizes.
PRIZE_PADDING = 0.5
# Prizes take one of these shares of the width. They shrink to let squares keep the last share.
_SHARES_BELOW, _SHARES_BESIDE, _SHARE_KEPT = (0.6, 0.8, 1), (0.24, 0.33, 0.45), 0.8


class Place(NamedTuple):
    """Says what kind of tile a card stands on."""

    area: Box
    alone: bool = False
    # The tile is a third of a page, and much wider than high.
    is_wide: bool = False
    # The tile is in a book that holds cards, which a ticket then has to match.
    among_cards: bool = False
    # The type is scaled to this, which is the area before an ornament or a placed grid narrows it.
    plain_area: Box | None = None
    # The area is then the grid's alone, and the rest of the card must stay within this.
    limits: Box | None = None
    # The title may take this share of the card's width.
    title_width: float = 1


class _PrizeRoom(NamedTuple):
    """Its size includes the padding."""

    width: float = 0
    height: float = 0
    size: float = 0
    beside: bool = False


@dataclass(frozen=True)
class CardLayout:
    """A part that the card does not have is an empty box."""

    scale: float
    # The small print has this size, in points.
    small: float
    title_size: float
    letter_size: float
    whole: Box
    logo: Box
    title: Box
    subtitle: Box
    letters: Box
    grid: Box
    name_line: Box
    sponsor: Box
    # The card's number and code go here.
    serial: Box
    # The number and code take up at most this part of it.
    serial_label: Box
    qr_code: Box
    names_its_strip: bool
    squares: list[Box]
    # The title then stands on the left, and the card's number on the same line.
    is_flat: bool
    prizes: Box
    prize_size: float
    has_prizes_beside: bool

    @property
    def side(self) -> float:
        return min(self.squares[0].width, self.squares[0].height)


def lay_out_card(
    place: Place, rules: Rules, design: Design, prizes: Collection[Prizes] = ()
) -> CardLayout:
    """Takes the prizes of each round of the game, and leaves room for whichever need most."""
    best = plain = _lay_out(place, rules, design, _PrizeRoom())
    if not prizes:
        return plain
    usual = max(_USUAL_LEAST_PRIZE, min(_LARGEST_PRIZE, 16 * plain.scale, place.area.width / 34))
    for size in (usual, max(0.8 * usual, SMALLEST_PRIZE + 1), SMALLEST_PRIZE + 0.5):
        rooms = _prize_rooms(prizes, place.area, size, place.is_wide)
        cards = ((room, _lay_out(place, rules, design, room)) for room in rooms)
        least = 2 * PRIZE_PADDING * size + 0.01
        fitting = (card for room, card in cards if card.prizes.height + least >= room.height)
        best = max(fitting, key=lambda card: round(card.side))
        if best.side >= _SHARE_KEPT * plain.side:
            break
    return best


def _prize_rooms(
    prizes: Collection[Prizes], area: Box, size: float, is_wide: bool
) -> Iterator[_PrizeRoom]:
    """Yields the rooms to try. Of those that leave equal squares, the first is best."""
    choices = [(share, False) for share in _SHARES_BELOW]
    if area.width > 1.3 * area.height:
        beside = [(share, True) for share in _SHARES_BESIDE]
        choices = [*beside, choices[-1]] if is_wide else [*choices, *beside]
    for share, is_beside in choices:
        width, padding = share * area.width, 2 * PRIZE_PADDING * size
        height = max(height_of(each, width - padding, size) for each in prizes)
        yield _PrizeRoom(width, height + padding, size, is_beside)


def _lay_out(place: Place, rules: Rules, design: Design, room: _PrizeRoom) -> CardLayout:
    area, ticket = place.area, bool(rules.strip)
    own_tile = ticket and not place.among_cards
    flat = own_tile or place.is_wide
    scale, themed = _scale(place, design, own_tile), bool(THEMES[design.theme].decor)
    display = not flat and (
        themed or bool(design.title_font or design.background or design.fill_page)
    )

    def strip(wanted: object, full: float, least: float = _LEAST_STRIP) -> float:
        return max(least, full * scale) if wanted else 0

    has_logo = bool(design.logo) and design.logo_place == "header"
    qr_side = strip(design.qr_code, _QR_CODE, _LEAST_QR_CODE)
    # A flat card has height to spare least, so its QR code stands beside it.
    prize_gap = 0.8 * room.size
    beside = (qr_side + 4 if flat and qr_side else 0) + room.beside * (room.width + prize_gap)
    across = (area.width - beside) / rules.columns
    title_height = _ROUND_LABEL if not design.show_title else _DISPLAY_TITLE if display else _TITLE
    title_size = _DISPLAY_TITLE_SIZE if display else _TITLE_SIZE
    big_letters = themed and not flat
    letters_height, letter_size = (
        (_DISPLAY_LETTERS, _DISPLAY_LETTER_SIZE) if big_letters else (_LETTERS, _LETTER_SIZE)
    )
    if design.large_print and not flat:
        title_height, title_size = min(title_height, _LARGE_TITLE), _LARGE_TITLE_SIZE
        letters_height, letter_size = _LARGE_LETTERS, _LARGE_LETTER_SIZE
    clearance = strip(design.subtitle and big_letters, _UNDER_SUBTITLE, 0)
    above = [
        max(strip(has_logo, _TITLE_WITH_LOGO, _LEAST_LOGO), strip(True, title_height)),
        strip(design.subtitle, _SUBTITLE, _subtitle_height(design.subtitle, area.width))
        + clearance,
        strip(design.letters or rules.letters, letters_height),
    ]
    foot = 0 if flat else qr_side + 4 if qr_side else strip(True, _SERIAL)
    under = 0 if room.beside else room.height + prize_gap
    under += strip(big_letters and THEMES[design.theme].borders, _UNDER_BORDER, 0)
    advert = max(strip(design.sponsor, _SPONSOR_PICTURE), strip(design.sponsor_text, _SPONSOR_TEXT))
    below = [under, strip(design.name_line, _NAME_LINE), advert, foot]
    tallest = _TALLEST_TICKET_SQUARE if ticket and place.among_cards else 1
    widest = _widest_square(rules, place)
    if themed:
        tallest, widest = max(tallest, _TALLEST_THEMED_SQUARE), max(widest, _WIDEST_THEMED_SQUARE)
    if design.fill_page or place.limits:
        tallest = widest = 100
    if place.limits:
        spare = place.limits.top - area.top - sum(above[1:])
        least = strip(design.show_title or has_logo, _TITLE_OVER_PLACED_GRID)
        above[0] = min(above[0], max(spare, least, _LEAST_LOGO if has_logo else _LEAST_STRIP))
        area = _around_grid(area, sum(above), sum(below), place.limits)
    height = min(across * tallest, (area.height - sum(above + below)) / rules.rows)
    width = min(across, height * widest)
    if not room.beside:
        width = min(across, max(width, (room.width - beside) / rules.columns))
    heights = [*above, height * rules.rows, *below]

    column = area.centred(width * rules.columns + beside, area.height)
    whole = column.centred(column.width, sum(heights))
    title, subtitle, letters, grid, prizes, name_line, sponsor, serial = column.stacked(heights)
    letters, grid = (part._replace(width=width * rules.columns) for part in (letters, grid))
    if room.beside:
        prizes = Box(grid.right + prize_gap, grid.y, room.width, letters.top - grid.y)
    else:
        prizes = prizes._replace(height=room.height)
    qr_code = Box(whole.right - qr_side, grid.y if flat else serial.y, qr_side, qr_side)
    title, _ = title.split_top(title.height * 0.88)
    if clearance:
        subtitle, _ = subtitle.split_top(subtitle.height - clearance)
    title, subtitle = (
        part.centred(min(part.width, area.width * place.title_width), part.height)
        for part in (title, subtitle)
    )
    logo, title = title.split_left(has_logo * min(title.height * _WIDEST_LOGO, title.width / 5))
    if has_logo:
        # On a card the title stays in the middle.
        title = title._replace(width=title.width - (0 if flat else logo.width)).inset(4, 0)
    usual_small = _LARGE_SMALL_PRINT if design.large_print and place.alone else 10
    small = max(6, min(usual_small * max(1, scale), 16 * scale, whole.width / 36))
    names_strip = ticket and whole.width >= _LEAST_WIDTH_FOR_STRIP_NUMBER
    ems = _SERIAL_WIDTH + _STRIP_NUMBER_WIDTH * bool(names_strip or design.per_book)
    ems *= 1 if design.language == ENGLISH else _LONGER_WORDS
    if flat:
        title, serial = title.split_left(title.width - small * ems)
    elif qr_side:
        serial = serial._replace(width=serial.width - foot, height=qr_side)
    label = serial.centred(small * (ems + 1), small * 1.6)
    if flat or qr_side:
        label = label._replace(x=serial.right + small / 2 - label.width)
    return CardLayout(
        scale=scale,
        small=small,
        title_size=title_size * scale,
        letter_size=letter_size * scale,
        whole=whole,
        logo=logo,
        title=title,
        subtitle=subtitle,
        letters=letters,
        grid=grid,
        name_line=name_line,
        sponsor=sponsor._replace(height=sponsor.height * 0.86),
        serial=serial,
        serial_label=label,
        qr_code=qr_code,
        names_its_strip=names_strip,
        squares=grid.cells(rules.columns, rules.rows),
        is_flat=flat,
        prizes=prizes.inset(PRIZE_PADDING * room.size),
        prize_size=room.size,
        has_prizes_beside=room.beside,
    )


def _scale(place: Place, design: Design, is_ticket_tile: bool) -> float:
    area = place.plain_area or place.area
    full_width, full_height = _FULL_TICKET if is_ticket_tile else _FULL_CARD
    scale = min(area.width / full_width, area.height / full_height)
    least = 0.36 if is_ticket_tile else 0.5
    if not design.grows_with_paper:
        return 1 if place.alone else min(1, max(least, scale))
    # A4 and Letter, either way up, count as one size.
    return 1 if place.alone and 0.8 < scale < 1.1 else max(least, scale)


def _around_grid(grid: Box, above: float, below: float, limits: Box) -> Box:
    """Returns the grid with the strips over and under it, moved or shrunk to stay on the card."""
    height = min(grid.height + above + below, limits.height)
    y = min(max(grid.y - below, limits.y), limits.top - height)
    return grid._replace(y=y, height=height)


def _widest_square(rules: Rules, place: Place) -> float:
    if rules.strip:
        return _WIDEST_TICKET_SQUARE
    if place.is_wide:
        return _WIDEST_NUMBER_SQUARE if rules.has_numbers else _WIDEST_ITEM_SQUARE
    return 1


def _subtitle_height(subtitle: str, width: float) -> float:
    """Estimates the height in small type, generously, as a card may be narrower than its area."""
    ems = sum(1 if east_asian_width(character) == "W" else 0.55 for character in subtitle)
    return max(_LEAST_STRIP, 2 + 8.5 * math.ceil(7 * ems / (0.8 * width)))
