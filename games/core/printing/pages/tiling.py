"""Decides how cards share a page."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.core.cards.rules import Rules
from games.core.language import gettext as _
from games.core.printing.boxes import Box
from games.core.printing.design import Design
from games.core.printing.looks import RoundLook
from games.core.printing.pages.card_layout import CardLayout, Place, lay_out_card
from games.core.printing.pages.placed_grid import placed_grid
from games.core.printing.pages.prizes import Prizes
from games.core.printing.papers import PAPERS, bleed_width, paper_size
from games.core.printing.themes.catalogue import THEMES, Decor
from games.core.refusal import Refusal

MARGIN = 40
# Large print goes as near the edge as an office printer can.
_LARGE_PRINT_MARGIN = 18
# Cards reach the paper's edge, so that all come out equal when cut; their padding covers what
# printers cannot reach. Tickets stand too close for that, and keep off the edge instead.
_CARD_PADDING, _TICKET_PADDING, _TICKET_EDGE = 20, 5, 18
# A margin of MARGIN suits paper this wide. None is narrower than what printers cannot reach.
_USUAL_PAPER, _UNPRINTED_EDGE = 595, 14
# A tile this many times as wide as high has no room for an ornament over and under the card.
_STRIP_SHAPE = 1.75
# Nor has one under this height, unless it is upright.
_LEAST_FOR_ORNAMENT = 290

# Each number of cards a page maps to its possible columns and rows. The first is the default.
_CARD_SPLITS = {1: [(1, 1)], 2: [(1, 2), (2, 1)], 3: [(1, 3)], 4: [(2, 2)], 6: [(2, 3), (3, 2)]}
_TICKET_SPLITS = {6: [(1, 6)], 1: [(1, 1)], 3: [(1, 3)], 12: [(2, 6)]}


class Game(NamedTuple):
    rules: Rules
    design: Design
    # Each of its rounds may have other prizes.
    prizes: Collection[Prizes] = ()


@dataclass(frozen=True)
class Sheet:
    page: Box
    # The tiles are filled in this order.
    tiles: list[Box]
    # The card is measured from the corner of its tile.
    card: CardLayout
    padding: float
    # A theme's paper colour and ornament fill this, which is measured as the card is.
    stage: Box
    bleed: float
    # In a pad, so many tiles in a row are one book's leaf, and are not cut apart.
    leaf: int

    @property
    def tile(self) -> Box:
        """Gives a tile as the card is measured."""
        return self.tiles[0]._replace(x=0, y=0)

    @property
    def leaves(self) -> list[Box]:
        """Returns the pieces that a sheet of a pad is cut into."""
        corners = zip(self.tiles[:: self.leaf], self.tiles[self.leaf - 1 :: self.leaf], strict=True)
        return [Box(a.x, z.y, z.right - a.x, a.top - z.y) for a, z in corners]

    def entering(self, box: Box) -> str:
        """Returns operators that move to the box, and let it bleed off the paper's edges alone."""
        move = f"1 0 0 1 {box.x:.2f} {box.y:.2f} cm"
        if not self.bleed:
            return move
        gaps = (box.x, box.y, self.page.right - box.right, self.page.top - box.top)
        left, bottom, right, top = (self.bleed if gap < 0.01 else 0 for gap in gaps)
        width, height = box.width + left + right, box.height + bottom + top
        return f"{move} {-left:.2f} {-bottom:.2f} {width:.2f} {height:.2f} re W n"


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


def leaf_of_pad(per_book: int, per_page: int, strip: int | None) -> int:
    """Keeps a strip whole, or else as much of a round as leaves room for a second book."""
    if strip and per_book % strip == per_page % strip == 0:
        return strip
    return next((n for n in (3, 2) if n < per_page and per_book % n == per_page % n == 0), 1)


def host_of(looks: Sequence[RoundLook]) -> RoundLook:
    """Returns a round whose tiles suit a whole book. Tickets fit on any card's tile."""
    return min(looks, key=lambda look: bool(look.rules.strip))


def ways_to_divide(host: Game, games: Sequence[Game]) -> list[list[Sheet]]:
    """Returns the games' sheets for each way to turn and divide the host's page."""
    as_tickets, per_page = bool(host.rules.strip), cards_a_page(host.rules, host.design)
    return [
        [_divide(page, columns, rows, *game, as_tickets=as_tickets) for game in games]
        for page in _pages(host.design)
        for columns, rows in (_TICKET_SPLITS if as_tickets else _CARD_SPLITS)[per_page]
    ]


def _pages(design: Design) -> list[Box]:
    width, height = paper_size(design.paper)
    # A size that was typed says which way up it is.
    turned = [Box(0, 0, height, width)] if design.paper in PAPERS else []
    return [Box(0, 0, width, height), *turned]


def _divide(
    page: Box,
    columns: int,
    rows: int,
    rules: Rules,
    design: Design,
    prizes: Collection[Prizes],
    *,
    as_tickets: bool,
) -> Sheet:
    alone, strip = columns * rows == 1, rules.strip if as_tickets else 0
    leaf = leaf_of_pad(design.per_book, columns * rows, strip) if design.in_pads else 1
    padding: float
    if alone:
        tiles, padding = [page], _margin(page, design)
    elif as_tickets:
        strips = page.inset(_TICKET_EDGE).cells(columns)
        tiles, padding = [tile for each in strips for tile in each.cells(1, rows)], _TICKET_PADDING
    else:
        tiles, padding = page.cells(columns, rows), _CARD_PADDING
        if columns % leaf:
            # A leaf that is no part of a row is a column.
            tiles.sort(key=lambda tile: tile.x)
    tile, bleed = tiles[0]._replace(x=0, y=0), bleed_width(design.bleed)
    area = tile.inset(padding)
    stage = tile if bleed else tile.inset(2 if as_tickets and not alone else _UNPRINTED_EDGE)
    place = Place(
        area, alone, is_wide=len(tiles) == 3 and not as_tickets, among_cards=not as_tickets
    )
    if design.large_print and alone:
        place = place._replace(area=tile.inset(_LARGE_PRINT_MARGIN), plain_area=area)
    if (decor := THEMES[design.theme].decor) and not design.background:
        title_width = 1 if is_strip(stage) else decor.title_width
        place = place._replace(
            area=within_ornament(stage, decor), plain_area=area, title_width=title_width
        )
    if grid := placed_grid(design, tile):
        limits = tile.inset(min(padding, _UNPRINTED_EDGE))
        place = place._replace(area=grid.within(limits), plain_area=area, limits=limits)
    card = lay_out_card(place, rules, design, prizes)
    return Sheet(page, tiles, card, padding, stage, bleed, leaf)


def is_strip(stage: Box) -> bool:
    is_low = stage.height < min(_LEAST_FOR_ORNAMENT, 1.15 * stage.width)
    return is_low or stage.width > _STRIP_SHAPE * stage.height


def within_ornament(stage: Box, decor: Decor) -> Box:
    """Returns the part of the stage that a theme's ornament leaves clear."""
    if is_strip(stage):
        return stage.inset(strip_end(stage), max(3, stage.height * 0.035))
    top, side, bottom = (share * min(stage[2:]) / 100 for share in decor.margins)
    return Box(
        stage.x + side, stage.y + bottom, stage.width - 2 * side, stage.height - top - bottom
    )


def strip_end(stage: Box) -> float:
    """A strip has a column of the theme's emblems at each end, which is this wide."""
    return min(0.26 * stage.height, 0.065 * stage.width)


def _margin(page: Box, design: Design) -> float:
    share = min(page.width, page.height) / _USUAL_PAPER
    if not design.grows_with_paper or 0.95 < share < 1.05:
        return MARGIN
    return max(_CARD_PADDING, MARGIN * share)
