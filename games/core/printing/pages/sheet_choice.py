"""Chooses which way each round's page is turned and divided."""

from collections.abc import Collection, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from operator import itemgetter
from typing import NamedTuple

from games.core.cards.programme import blamed_on_round
from games.core.cards.rules import Rules
from games.core.language import gettext as _
from games.core.printing.design import Design
from games.core.printing.looks import RoundLook, rounds_by_game
from games.core.printing.pages.card_text import CardText
from games.core.printing.pages.prizes import Prizes, height_of
from games.core.printing.pages.tiling import Game, Sheet, host_of, ways_to_divide
from games.core.printing.themes.catalogue import THEMES
from games.core.refusal import Refusal

# Prizes may not leave squares smaller than this.
_LEAST_SQUARE = 13
# Nothing at all can be printed in a square smaller than this.
_NO_ROOM = 6

# A way to turn and divide the page has a sheet for each game that shares it.
Way = list[Sheet]


class _Sizes(NamedTuple):
    # These are the sizes of every item, emoji and picture.
    parts: list[float]
    # So many items have a word broken.
    broken: int
    # This adds up the usual size of each game's text.
    text: float


def plan_sheets(looks: Sequence[RoundLook]) -> list[Sheet]:
    """Returns each round's sheet. In books all have the same tiles, so that pages can be cut."""
    rounds_of = rounds_by_game(looks)
    # Measuring refuses a name that cannot be printed, here where its round is known.
    needs = [_prize_need(looks, index) for index in range(len(looks))]
    games = [
        Game(*game, {looks[index].prizes for index in rounds} - {()})
        for game, rounds in rounds_of.items()
    ]
    if not looks[0].design.per_book or len(games) == 1:
        sheets = []
        for game, rounds in zip(games, rounds_of.values(), strict=True):
            with _at_round(looks, rounds[0]):
                sheets.append(plan_sheet(*game))
    else:
        host = host_of(looks)
        ways = ways_to_divide(Game(host.rules, host.design), games)
        sheets = _for_large_print(ways, games) or _roomiest_for_all(ways)
    sheet_of = {}
    for sheet, rounds in zip(sheets, rounds_of.values(), strict=True):
        sheet_of.update(dict.fromkeys(rounds, sheet))
        neediest = max(rounds, key=needs.__getitem__)
        if needs[neediest] and sheet.card.side < _LEAST_SQUARE:
            message = _(
                "Its prizes leave too little room for the squares. Shorten their names, "
                "have fewer, or make more room with larger paper or fewer cards a page."
            )
            with _at_round(looks, neediest):
                raise Refusal("prizes", message)
        if sheet.card.side < _NO_ROOM:
            message = _(
                "There is no room for the squares. Choose larger paper or fewer cards a page."
            )
            with _at_round(looks, rounds[0]):
                raise Refusal("per_page", message)
    return [sheet_of[index] for index in range(len(looks))]


def plan_sheet(rules: Rules, design: Design, prizes: Collection[Prizes] = ()) -> Sheet:
    """Returns the way to turn and divide the page that gives the largest squares."""
    ways = ways_to_divide(game := Game(rules, design, prizes), [game])
    roomiest = max(
        ways, key=lambda way: (_suits_artwork(way[0], design), _roominess(way[0], design))
    )
    return (_for_large_print(ways, [game]) or roomiest)[0]


def _roominess(sheet: Sheet, design: Design) -> float:
    """Themes stretch their squares, and there a word gains more from width than from height."""
    square = sheet.card.squares[0]
    is_themed = THEMES[design.theme].decor and len(sheet.tiles) > 4
    return round(min(square.width, 1.5 * square.height) if is_themed else sheet.card.side, 1)


def _suits_artwork(sheet: Sheet, design: Design) -> bool:
    """Cards are upright if their artwork is, even where the other way gives larger squares."""
    is_upright = design.background_height > design.background_width
    is_square = design.background_height == design.background_width
    return is_square or is_upright == (sheet.tile.height > sheet.tile.width)


def _roomiest_for_all(ways: Sequence[Way]) -> Way:
    return max(ways, key=lambda way: round(min(sheet.card.side for sheet in way), 1))


def _for_large_print(ways: Sequence[Way], games: Sequence[Game]) -> Way | None:
    """Returns the way with the largest text, of those that shrink nothing, or else least.

    Long words gain from wide squares, which only typesetting can show. Nothing is returned for
    ordinary print, nor for cards that fit no way, since the press says what is wrong with those.
    """
    if not any(game.design.large_print for game in games):
        return None
    usual = [game._replace(design=replace(game.design, large_print=False)) for game in games]
    host = min(usual, key=lambda game: bool(game.rules.strip))
    floor = _sizes(_roomiest_for_all(ways_to_divide(host, usual)), usual)

    def merit(sizes: _Sizes) -> tuple[float, int, float]:
        pairs = zip(sizes.parts, (floor or sizes).parts, strict=True)
        kept = min((size / least for size, least in pairs if size < least), default=1)
        return kept, -sizes.broken, sizes.text

    merits = [(merit(sizes), way) for way in ways if (sizes := _sizes(way, games))]
    return max(merits, key=itemgetter(0))[1] if merits else None


def _sizes(way: Way, games: Sequence[Game]) -> _Sizes | None:
    """A long list is judged by a part, so that its preview and its order lie the same way."""
    parts, broken, text = list[float](), 0, 0.0
    for sheet, (rules, design, _prizes) in zip(way, games, strict=True):
        if sheet.card.side < _NO_ROOM:
            return None
        try:
            card = CardText(rules, design, sheet, (), quick=True)
        except Refusal:
            return None
        for stack in card.words.checked if card.words else card.items:
            parts += [stack.size, stack.emoji.size if stack.emoji else 0]
        parts.append(min(card.picture_box[2:]) if rules.pictures else 0)
        broken += len(card.words.broken) if card.words else 0
        text += card.usual_size
    return _Sizes(parts, broken, text)


def _at_round(looks: Sequence[RoundLook], index: int) -> AbstractContextManager[None]:
    return blamed_on_round(index, looks[index].banner.label, bool(looks[index].prizes))


def _prize_need(looks: Sequence[RoundLook], index: int) -> float:
    """Returns a measure by which to compare the room that rounds' prizes take."""
    with _at_round(looks, index):
        return height_of(looks[index].prizes, 15, 1) if looks[index].prizes else 0
