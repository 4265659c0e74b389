"""A worker makes the large forecasts, so that pages stay quick.

A forecast can always be made again, so it lives in the cache. Whoever waits for one keeps asking,
which also replaces a lost message.
"""

import hashlib
from dataclasses import dataclass, replace

from django.core.cache import cache
from django.utils.translation import gettext as _

from games.core.cards.dealing import deal, rough_cards
from games.core.cards.programme import RoundGame
from games.core.cards.ranges import as_ranges, expand
from games.core.cards.rules import Values
from games.core.plan import Plan
from games.core.play.forecast import Forecast, Ties, advice_on, forecast, minutes_of_rounds, ties_in
from games.core.play.patterns import pattern_for
from games.core.play.screening import squares_in_play
from games.events import in_play
from games.jobs import dispatch
from games.models import Event
from games.models.workspace import share_of
from games.orders import manifests

# That is about half a second's work.
_MOST_CARDS_AT_ONCE, _MOST_ITEMS_AT_ONCE = 1_000, 500
_KEPT_SECONDS, _PATIENCE_SECONDS = 60 * 60, 60


@dataclass(frozen=True)
class Question:
    game: RoundGame
    cards: int
    patterns: tuple[str, ...]
    # Real cards are named by their manifest's key and digest, and their numbers.
    manifest: tuple[str, str] | None = None
    numbers: str = ""

    @property
    def key(self) -> str:
        return f"forecasts:{hashlib.sha256(repr(self).encode()).hexdigest()}"


@dataclass(frozen=True)
class ForecastReport:
    forecasts: list[Forecast]
    advice: list[str]


_NOTHING_TO_FORECAST = ForecastReport([], [])


def for_plan(
    workspace_id: int, plan: Plan, pattern: str = "", round_index: int = 0
) -> ForecastReport | None:
    """Forecasts every prize, or one pattern. It returns None while a worker is at it."""
    plan.check_dealing()
    if not (game := plan.programme[round_index]).is_called:
        return _NOTHING_TO_FORECAST
    question = Question(_bare(game), plan.cards, (pattern,) if pattern else game.patterns)
    ties = Ties.SEALED if plan.is_sealed else Ties.LEFT_TO_CHANCE
    return _ask(workspace_id, question, Ties.TO_BE_SCREENED if plan.one_winner else ties)


def for_event(event: Event, round_number: int, pattern: str = "") -> ForecastReport | None:
    """Forecasts a round with its cards in play."""
    manifest = manifests.cached(event.deal)
    round_, mask = (
        manifest.rounds[manifest.round_index(round_number)],
        in_play.mask_of(event, manifest.cards),
    )
    if not round_.game.is_called:
        return _NOTHING_TO_FORECAST
    numbers = (
        round_.cards.numbers
        if mask is None
        else round_.cards.numbers[mask[round_.cards.numbers - 1]]
    )
    if not len(numbers):
        return ForecastReport([], [_("No card of this round is in play yet.")])
    question = Question(
        _bare(round_.game),
        len(numbers),
        (pattern,) if pattern else round_.game.patterns,
        (event.deal.manifest_key, event.deal.manifest_sha256) if event.deal else None,
        as_ranges(numbers.tolist(), "-"),
    )
    ties = ties_in(manifest, round_number - 1, mask, event.one_winner)
    report = _ask(event.workspace_id, question, ties)
    return with_jackpots(report, event, round_number - 1)


def with_jackpots(report: ForecastReport | None, event: Event, index: int) -> ForecastReport | None:
    if not (report and (row := event.rounds.filter(index=index).only("stakes").first())):
        return report
    limited = [replace(each, within=row.stake_of(each.pattern).within) for each in report.forecasts]
    return replace(report, forecasts=limited)


def minutes_for_plan(plan: Plan) -> list[int]:
    """Estimates the length of each round. Their sum is the evening's, without its breaks."""
    plan.check_dealing()
    cards = {setup: rough_cards(setup, plan.cards) for setup in {g.setup for g in plan.programme}}
    return minutes_of_rounds([(game, cards[game.setup]) for game in plan.programme])


def minutes_for_event(event: Event) -> list[int]:
    manifest = manifests.cached(event.deal)
    mask = in_play.mask_of(event, manifest.cards)
    return minutes_of_rounds([(r.game, squares_in_play(r, mask)) for r in manifest.rounds])


def answer_waiting(slot: str) -> None:
    if question := cache.get(key := f"forecast-question:{slot}"):
        _answer(question)
        if cache.get(key) == question:
            cache.delete(key)


def _ask(workspace_id: int, question: Question, ties: Ties) -> ForecastReport | None:
    rules = question.game.rules
    for name in question.patterns:
        pattern_for(name, rules)
    if question.cards <= _MOST_CARDS_AT_ONCE and len(rules.labels) <= _MOST_ITEMS_AT_ONCE:
        found = _answer(question)
    elif not (found := cache.get(question.key)):
        # An account asks one at a time, so that forecasts cannot crowd out orders.
        slot = str(share_of(workspace_id).key)
        if cache.add(f"forecast-question:{slot}", question, _PATIENCE_SECONDS):
            dispatch.publish(dispatch.FORECAST, [{"slot": slot}])
        return None
    return ForecastReport(found, advice_on(found, rules, ties))


def _answer(question: Question) -> list[Forecast]:
    found: list[Forecast] | None = cache.get(question.key)
    if not found:
        patterns = [pattern_for(name, question.game.rules) for name in question.patterns]
        found = forecast(question.game, _squares_for(question), patterns)
        cache.set(question.key, found, _KEPT_SECONDS)
    return found


def _squares_for(question: Question) -> Values:
    if not question.manifest:
        return deal(question.game.setup, question.cards, "forecast").cards.squares
    cards = manifests.load_cached(*question.manifest).numbered(expand(question.numbers))
    return cards.cut_to(question.game.rules).squares


def _bare(game: RoundGame) -> RoundGame:
    """Leaves out what changes no forecast, so that more questions are the same."""
    return RoundGame(game.setup, skipped_columns=game.skipped_columns)
