"""Estimates how long a game will last and how often it will tie, by playing it many times."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

from games.core.cards.manifest import CardMask, Manifest
from games.core.cards.programme import RoundGame
from games.core.cards.rules import Rules, Values
from games.core.cards.seeds import generator
from games.core.language import gettext as _
from games.core.play.patterns import Pattern, label_of, prizes_of, unused_columns
from games.core.play.screening import tied_rounds
from games.core.play.simulation import held_by, play, random_turns

# With the fewest games, a standard error is 0.5 points of tie chance and under 0.4% of the mean.
_FEWEST_GAMES, _MOST_GAMES, _GAMES_PER_BATCH = 10_000, 200_000, 1_000
# Work is counted in squares looked at.
_WORK = 400_000_000
_SECONDS_A_NUMBER, _SECONDS_AN_ITEM = 10, 20
_SHORT_MINUTES, _LONG_MINUTES, _OFTEN, _HOPELESS = 5, 40, 0.1, 0.0005


@dataclass(frozen=True)
class Forecast:
    pattern: str
    mean_calls: float
    median_calls: int
    # Eight games in ten, or more, are won within these.
    fewest_calls: int
    most_calls: int
    tie_chance: float
    # Element i is the chance that someone has won within i + 1 calls.
    win_by_call: list[float]
    seconds_a_call: int
    games: int
    # As a jackpot, it must be won within so many calls.
    within: int | None = None

    @property
    def jackpot_chance(self) -> float | None:
        return self.win_by_call[: self.within][-1] if self.within else None

    @property
    def jackpot_percent(self) -> float:
        percent = 100 * (self.jackpot_chance or 0)
        return round(percent, 1 if percent < 10 else 0)

    @property
    def label(self) -> str:
        return label_of(self.pattern)

    @property
    def minutes(self) -> int:
        return max(1, round(self.median_calls * self.seconds_a_call / 60))


def forecast(game: RoundGame, squares: Values, patterns: Sequence[Pattern]) -> list[Forecast]:
    """The real calling order plays no part, so a forecast gives no winner away."""
    if any(set(game.skipped_columns) - {*unused_columns([p], game.rules)} for p in patterns):
        # A pattern that is no prize of the round may need the values that the round skips.
        game = replace(game, skipped_columns=())
    held, values, rng = held_by(game, squares), len(game.called_values), generator("", "forecast")
    affordable = _WORK // (held.size + values)
    batches = min(max(affordable, _FEWEST_GAMES), _MOST_GAMES) // _GAMES_PER_BATCH
    # Renaming the values gives new games for far less than shuffling each one. Any two games are
    # still independent, which is all that the accuracy of an average depends on.
    turns = random_turns(values, _GAMES_PER_BATCH, rng)
    renamings = (np.append(0, rng.permutation(values) + 1) for _batch in range(batches))
    played = [play(held, patterns, turns[renaming]) for renaming in renamings]
    calls, winners = map(np.hstack, zip(*played, strict=True))
    return [_summary(game, *each) for each in zip(patterns, calls, winners, strict=True)]


def minutes_of_rounds(rounds: Sequence[tuple[RoundGame, Values]]) -> list[int]:
    """Estimates each round's length, from few enough games that the longest programme is quick."""
    work = sum(squares.size + 20 * len(game.rules.labels) for game, squares in rounds)
    games, minutes = max(25, min(_GAMES_PER_BATCH, _WORK // 4 // work)), []
    for game, squares in rounds:
        turns = random_turns(len(game.called_values), games, generator("", "evening"))
        calls = play(held_by(game, squares), prizes_of(game), turns).calls if len(squares) else None
        seconds = 0 if calls is None else np.median(calls.max(axis=0)) * _seconds_a_call(game.rules)
        minutes.append(max(1, round(seconds / 60)) if seconds else 0)
    return minutes


def _seconds_a_call(rules: Rules) -> int:
    return _SECONDS_A_NUMBER if rules.has_numbers else _SECONDS_AN_ITEM


class Ties(Enum):
    """Says what has been done about them, which decides the advice."""

    LEFT_TO_CHANCE = auto()
    # Nothing can be done about those of a sealed draw.
    SEALED = auto()
    TO_BE_SCREENED = auto()
    SCREENED = auto()
    # One winner was chosen, but these calls tie among the cards in play.
    CERTAIN = auto()


def ties_in(
    manifest: Manifest, index: int, in_play: CardMask | None, one_winner: bool = False
) -> Ties:
    """One winner can be chosen after the draw, which has then not been screened."""
    if manifest.screened or one_winner:
        return Ties.CERTAIN if tied_rounds(manifest, [index], in_play) else Ties.SCREENED
    return Ties.SEALED if manifest.seal else Ties.LEFT_TO_CHANCE


def advice_on(
    forecasts: Sequence[Forecast], rules: Rules, ties: Ties = Ties.LEFT_TO_CHANCE
) -> list[str]:
    advice, longest = [], max(forecasts, key=lambda each: each.mean_calls)
    shortest = min(forecasts, key=lambda each: each.mean_calls)
    items = len(rules.labels)

    def scaled_to(minutes: int, game: Forecast) -> int:
        """A game's length grows roughly in step with its list."""
        return round(items * minutes * 60 / game.seconds_a_call / game.median_calls)

    if longest.minutes > _LONG_MINUTES and items > 3 * rules.squares and not rules.has_numbers:
        fewer = items - max(scaled_to(_LONG_MINUTES, longest), 3 * rules.squares)
        advice.append(_("Remove {n:,} items for a shorter game.", n=_round_to_five(fewer)))
    elif shortest.minutes < _SHORT_MINUTES and not rules.has_numbers:
        more = min(scaled_to(_SHORT_MINUTES, shortest) - items, items)
        advice.append(_("Add {n:,} items for a longer game.", n=_round_to_five(more)))
    if (
        ties is Ties.TO_BE_SCREENED
        and math.prod(1 - each.tie_chance for each in forecasts) < _HOPELESS
    ):
        advice.append(
            _("Nearly every draw ties, so one winner may not be found. Order fewer cards.")
        )
    elif ties in (Ties.TO_BE_SCREENED, Ties.SCREENED):
        advice.append(_("Those ties are for chance alone: your draw is one that has none."))
    elif ties is Ties.CERTAIN:
        advice.append(_("With the cards now in play, these calls bring a tie. Draw new calls."))
    elif ties is Ties.LEFT_TO_CHANCE and any(each.tie_chance >= _OFTEN for each in forecasts):
        advice.append(_("Have a spare prize ready for a tie, or choose one winner per prize."))
    return advice


def _round_to_five(count: int) -> int:
    return 5 * max(1, round(count / 5))


def _summary(
    game: RoundGame, pattern: Pattern, calls: NDArray[np.int64], winners: NDArray[np.int64]
) -> Forecast:
    won = np.bincount(calls, minlength=len(game.called_values) + 1)[1:].cumsum() / len(calls)
    fewest, median, most = (won.searchsorted([0.1, 0.5, 0.9]) + 1).tolist()
    return Forecast(
        pattern=pattern.name,
        mean_calls=round(float(calls.mean()), 2),
        median_calls=median,
        fewest_calls=fewest,
        most_calls=most,
        tie_chance=round(float((winners > 1).mean()), 4),
        win_by_call=won.round(6).tolist(),
        seconds_a_call=_seconds_a_call(game.rules),
        games=len(calls),
    )
