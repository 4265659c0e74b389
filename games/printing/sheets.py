"""Decides how cards share a page."""

from collections.abc import Sequence
from dataclasses import dataclass

from reportlab.lib import pagesizes

from games.cards.rules import Rules
from games.language import gettext as _
from games.printing.boxes import Box
from games.printing.card_layout import CardLayout, lay_out_card
from games.printing.design import Design
from games.printing.looks import RoundLook
from games.refusal import Refusal

MARGIN = 40
# Cards reach the paper's edge, so that all come out equal when cut; their padding covers what
# printers cannot reach. Tickets stand too close for that, and keep off the edge instead.
_CARD_PADDING, _TICKET_PADDING, _TICKET_EDGE = 20, 5, 18

# Each number of cards a page maps to its possible columns and rows. The first is the default.
_CARD_SPLITS = {1: [(1, 1)], 2: [(1, 2), (2, 1)], 4: [(2, 2)], 6: [(2, 3), (3, 2)]}
_TICKET_SPLITS = {6: [(1, 6)], 1: [(1, 1)], 3: [(1, 3)], 12: [(2, 6)]}


@dataclass(frozen=True)
class Sheet:
    page: Box
    # The tiles are filled in this order.
    tiles: list[Box]
    # The card is measured from the corner of its tile.
    card: CardLayout
    padding: float


def paper_size(design: Design) -> tuple[float, float]:
    size: tuple[float, float] = getattr(pagesizes, design.paper.upper())
    return size


def per_page_choices(in_strips: bool) -> list[int]:
    """Returns the numbers of cards that a page can hold, with the default first."""
    return list(_TICKET_SPLITS if in_strips else _CARD_SPLITS)


def cards_a_page(rules: Rules, design: Design) -> int:
    choices = per_page_choices(bool(rules.strip))
    if design.per_page is None:
        return choices[0]
    if design.per_page not in choices:
        *others, last = sorted(choices)
        message = _(
            "This game does not print {n} a page. Choose {others} or {last}.",
            n=design.per_page,
            others=", ".join(map(str, others)),
            last=last,
        )
        raise Refusal("per_page", message)
    return design.per_page


def plan_sheet(rules: Rules, design: Design) -> Sheet:
    """Returns the way to turn and divide the page that gives the largest squares."""
    splits = (_TICKET_SPLITS if rules.strip else _CARD_SPLITS)[cards_a_page(rules, design)]
    sheets = [
        _divide(page, *split, rules, design, as_tickets=bool(rules.strip))
        for page in _pages(design)
        for split in splits
    ]
    return max(sheets, key=lambda sheet: round(sheet.card.side, 1))


def plan_sheets(looks: Sequence[RoundLook]) -> list[Sheet]:
    """Returns each round's sheet. In books all have the same tiles, so that pages can be cut."""
    games = list(dict.fromkeys((look.rules, look.design) for look in looks))
    design = games[0][1]
    if not design.per_book or len(games) == 1:
        sheets = [plan_sheet(*game) for game in games]
    else:
        # Tickets fit on any card's tile, but not the other way round.
        host = min((rules for rules, _design in games), key=lambda rules: bool(rules.strip))
        splits = (_TICKET_SPLITS if host.strip else _CARD_SPLITS)[cards_a_page(host, design)]
        choices = [
            [_divide(page, *split, *game, as_tickets=bool(host.strip)) for game in games]
            for page in _pages(design)
            for split in splits
        ]
        sheets = max(choices, key=lambda each: round(min(sheet.card.side for sheet in each), 1))
    sheet_of = dict(zip(games, sheets, strict=True))
    return [sheet_of[look.rules, look.design] for look in looks]


def _pages(design: Design) -> list[Box]:
    width, height = paper_size(design)
    return [Box(0, 0, width, height), Box(0, 0, height, width)]


def _divide(
    page: Box, columns: int, rows: int, rules: Rules, design: Design, *, as_tickets: bool
) -> Sheet:
    alone = columns * rows == 1
    if alone:
        tiles, padding = [page], MARGIN
    elif as_tickets:
        strips = page.inset(_TICKET_EDGE).cells(columns)
        tiles, padding = (
            [tile for strip in strips for tile in strip.cells(1, rows)],
            _TICKET_PADDING,
        )
    else:
        tiles, padding = page.cells(columns, rows), _CARD_PADDING
    area = tiles[0]._replace(x=0, y=0).inset(padding)
    return Sheet(page, tiles, lay_out_card(area, rules, design, alone), padding)
