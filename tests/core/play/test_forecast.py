import math

import pytest

from games.core.cards.dealing import deal
from games.core.cards.rules import Setup
from games.core.play.forecast import advice_on, forecast
from games.core.play.patterns import pattern_for
from tests.harness import numbered_items


def words(items, **options):
    return Setup(items=numbered_items(items), **options)


def forecast_of(setup, cards, name="line"):
    manifest = deal(setup, cards, "seed")
    (result,) = forecast(
        manifest.programme[0],
        manifest.cards.squares,
        [pattern_for(name, manifest.programme[0].rules)],
    )
    return result, advice_on([result], manifest.programme[0].rules)


@pytest.mark.parametrize(
    ("game", "name", "mean"),
    [
        ("75", "line", 41.37),
        ("75", "corners", 60.8),
        ("75", "full-house", 72.96),
        ("90", "full-house", 85.3125),
        # The fifth of 15 numbers among 90.
        ("90", "early-five", 5 * 91 / 16),
    ],
)
def test_one_card_takes_the_exact_mean(game, name, mean):
    result, _ = forecast_of(Setup(game), 1, name)
    assert result.mean_calls == pytest.approx(mean, rel=0.003)
    assert result.tie_chance == 0


def test_the_curve_is_the_exact_one():
    curve = forecast_of(Setup("75"), 1, "corners")[0].win_by_call
    exact = [math.comb(calls, 4) / math.comb(75, 4) for calls in range(1, 76)]
    assert curve == pytest.approx(exact, abs=0.006)
    early = forecast_of(words(25, free=False), 1)[0].win_by_call
    assert early[:5] == [0, 0, 0, 0, pytest.approx(12 / 53_130, rel=0.45)]


@pytest.mark.parametrize(
    ("items", "cards", "ties"), [(30, 30, 0.22), (50, 200, 0.2), (75, 30, 0.08)]
)
def test_tied_lines(items, cards, ties):
    assert forecast_of(words(items), cards)[0].tie_chance == pytest.approx(ties, abs=0.02)


@pytest.mark.parametrize(("items", "cards", "calls", "ties"), [(24, 2, 24, 1), (25, 25, 24, 0)])
def test_full_houses_that_always_and_never_tie(items, cards, calls, ties):
    result, _ = forecast_of(words(items), cards, "full-house")
    assert (result.mean_calls, result.tie_chance) == (calls, ties)


def test_following_the_advice_gives_a_longer_or_shorter_game():
    short, advice = forecast_of(words(50), 200)
    assert (short.fewest_calls, short.median_calls, short.most_calls) == (7, 10, 12)
    assert advice[0] == "Add 25 items for a longer game."
    assert "one winner" in advice[1]
    assert forecast_of(words(75), 200)[0].minutes == 5

    long, advice = forecast_of(words(300), 30, "full-house")
    assert long.minutes > 80
    assert forecast_of(words(300 - int(advice[0].split()[1])), 30, "full-house")[0].minutes <= 41
