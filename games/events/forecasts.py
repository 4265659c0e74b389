"""A worker makes the large forecasts, so that pages stay quick.

A forecast can always be made again, so it lives in the cache. Whoever waits for one keeps asking,
which also replaces a lost message.
"""

import hashlib
from dataclasses import dataclass

from django.core.cache import cache

from games.cards.dealing import deal
from games.cards.kinds import rules_of
from games.cards.manifest import Manifest
from games.cards.rules import Setup
from games.jobs import dispatch
from games.models import Event
from games.models.event import NoCardsYet
from games.orders import manifests
from games.plan import Plan
from games.play.forecast import Forecast, advice_on, forecast
from games.play.patterns import pattern_for

# That is about half a second's work.
_MOST_CARDS_AT_ONCE, _MOST_ITEMS_AT_ONCE = 1_000, 500
_KEPT_SECONDS, _PATIENCE_SECONDS = 60 * 60, 60


@dataclass(frozen=True)
class Question:
    setup: Setup
    cards: int
    patterns: tuple[str, ...]
    # Real cards are named by their manifest's key and digest, and their round.
    manifest: tuple[str, str] | None = None
    round_index: int = 0

    @property
    def key(self) -> str:
        return f"forecast:{hashlib.sha256(repr(self).encode()).hexdigest()}"


@dataclass(frozen=True)
class ForecastReport:
    forecasts: list[Forecast]
    advice: list[str]


def for_plan(owner_id: object, plan: Plan, pattern: str = "") -> ForecastReport | None:
    """Forecasts every prize, or one pattern. It returns None while a worker is at it."""
    plan.check_dealing()
    question = Question(plan.setup, plan.cards, (pattern,) if pattern else plan.prizes)
    return _ask(owner_id, question, plan.one_winner)


def for_event(event: Event, round_number: int, pattern: str = "") -> ForecastReport | None:
    if not event.manifest_key:
        raise NoCardsYet
    manifest = manifests.load_cached(*(stored := (event.manifest_key, event.manifest_sha256)))
    index, patterns = manifest.round_index(round_number), (pattern,) if pattern else manifest.prizes
    question = Question(manifest.setup, len(manifest.rounds[index].cards), patterns, stored, index)
    return _ask(event.owner_id, question, manifest.one_winner)


def answer_waiting(slot: str) -> None:
    if question := cache.get(key := f"question:{slot}"):
        _answer(question)
        if cache.get(key) == question:
            cache.delete(key)


def _ask(owner_id: object, question: Question, one_winner: bool) -> ForecastReport | None:
    rules = rules_of(question.setup)
    for name in question.patterns:
        pattern_for(name, rules)
    if question.cards <= _MOST_CARDS_AT_ONCE and len(rules.labels) <= _MOST_ITEMS_AT_ONCE:
        found = _answer(question)
    elif not (found := cache.get(question.key)):
        # An account asks one at a time, so that forecasts cannot crowd out orders.
        if cache.add(f"question:{owner_id}", question, _PATIENCE_SECONDS):
            dispatch.publish(dispatch.FORECAST, [{"slot": str(owner_id)}])
        return None
    return ForecastReport(found, advice_on(found, rules, one_winner))


def _answer(question: Question) -> list[Forecast]:
    found: list[Forecast] | None = cache.get(question.key)
    if not found:
        manifest, index = _cards_for(question), question.round_index
        patterns = [pattern_for(name, manifest.rules) for name in question.patterns]
        found = forecast(manifest.rules, manifest.rounds[index].cards.squares, patterns)
        cache.set(question.key, found, _KEPT_SECONDS)
    return found


def _cards_for(question: Question) -> Manifest:
    if question.manifest:
        return manifests.load_cached(*question.manifest)
    return deal(question.setup, question.cards, "forecast")
