"""Describes a programme for people, without loading the lists of its saved games."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import ngettext

from games.core.cards.kinds import rules_of
from games.core.cards.marking import CALLED
from games.core.cards.rounds import Banner
from games.core.cards.rules import Rules, Setup
from games.core.play.patterns import label_of, pattern_for
from games.core.play.stakes import Stake
from games.core.printing.looks import ShownPrize
from games.core.refusal import Refusal
from games.events.programmes import is_dealt
from games.models import Event, FrozenGame, Game, Round


@dataclass(frozen=True)
class RoundOutline:
    banner: Banner
    # This is None once the saved game has been deleted. The event may have a copy of its own.
    game: Game | None
    has_copy: bool
    prizes: list[ShownPrize]
    skips_unused: bool
    # Its cards will differ from its saved game by so many corrections.
    corrections: int
    is_called: bool


def saved_games(workspace_id: int) -> QuerySet[Game]:
    games = Game.objects.filter(workspace=workspace_id).select_related("word_list")
    return games.defer("word_list__entries", "word_list__search_text")


def blank_card(game: Game) -> Rules:
    """Returns rules that have the shape of the game's cards, with stand-ins for any items."""
    if "items" not in game.kind_details.choices:
        return rules_of(game.setup())
    grid = game.grid_for_list
    items = tuple(map(str, range(grid.items_needed(free=False))))
    return rules_of(Setup(game.kind, items, grid.name, game.free))


def frozen_cards(rounds: Iterable[Round]) -> dict[int | None, Rules]:
    frozen = FrozenGame.objects.filter(pk__in={each.game_id for each in rounds})
    return {game.pk: rules_of(game.setup) for game in frozen}


def picture_of(pattern: str, card: Rules | None) -> tuple[str, ...]:
    """A pattern that does not suit the card has no picture."""
    with suppress(Refusal):
        return tuple(pattern_for(pattern, card).picture) if card else ()
    return ()


def _with_money(name: str, event: Event, stake: Stake) -> str:
    amount = "" if stake.amount is None else event.money.brief(stake.amount)
    limit = ngettext("within %(n)d call", "within %(n)d calls", stake.within or 0)
    return " · ".join(
        filter(None, [name, amount, limit % {"n": stake.within} if stake.within else ""])
    )


def hopeless_jackpots(event: Event) -> list[str]:
    """Warns of each limit within which no card could have all its squares called."""
    rounds, warnings = list(event.rounds.exclude(stakes={})), []
    games = saved_games(event.workspace_id).in_bulk({each.saved_game_id for each in rounds})
    frozen = frozen_cards(rounds)
    for row in rounds:
        game = None if is_dealt(event) else games.get(row.saved_game_id)
        card = blank_card(game) if game else frozen.get(row.game_id)
        for name, stake in row.prize_stakes.items():
            if not (card and stake.within and picture_of(name, card)):
                continue
            fewest = min(map(len, pattern_for(name, card).groups)) - bool(card.free_cell)
            if stake.within < fewest:
                text = ngettext(
                    "Nobody can win “%(prize)s” within %(n)d call. It takes at least %(fewest)d.",
                    "Nobody can win “%(prize)s” within %(n)d calls. It takes at least %(fewest)d.",
                    stake.within,
                )
                warnings.append(
                    text % {"prize": label_of(name), "n": stake.within, "fewest": fewest}
                )
    return warnings


def outline_of(event: Event) -> list[RoundOutline]:
    rounds, dealt = list(event.rounds.all()), is_dealt(event)
    games = saved_games(event.workspace_id).in_bulk({each.saved_game_id for each in rounds})
    frozen = frozen_cards(each for each in rounds if dealt or not each.saved_game_id)
    banners = Round.banners(rounds, event.language)
    outline = []
    for each, banner in zip(rounds, banners, strict=False):
        game = games.get(each.saved_game_id)
        card = blank_card(game) if game and not dealt else frozen.get(each.game_id)
        prizes = [
            ShownPrize(
                label_of(pattern),
                _with_money(name, event, each.stake_of(pattern)),
                picture_of(pattern, card),
            )
            for pattern, name in each.named_prizes
        ]
        has_copy, corrections = bool(each.game_id), len(each.corrections) if game else 0
        is_called = game.design.is_called if game and not dealt else each.marking == CALLED
        outline.append(
            RoundOutline(banner, game, has_copy, prizes, each.skips_unused, corrections, is_called)
        )
    return outline
