from collections import Counter
from dataclasses import replace

import pytest

from games.core.cards.dealing import deal
from games.core.cards.rounds import banners_for
from games.core.cards.rules import Setup
from games.core.play.patterns import prizes_for
from games.core.play.screening import check_possible, screen, top_up_screened
from games.core.refusal import Refusal
from tests.harness import numbered_items
from tests.harness.manifests import with_rounds


def dealt(setup, cards, prizes=("line", "full-house"), rounds=1):
    return with_rounds(deal(setup, cards, "seed", banners_for(rounds)), prizes=prizes)


def first_winners(round_, prize):
    """By playing the game, call by call."""

    def ways(card):
        if prize == "full-house":
            return [card.ravel()]
        return (
            card
            if card.shape == (3, 9)
            else [*card, *card.T, card.diagonal(), card[::-1].diagonal()]
        )

    needs = [[set(way.tolist()) for way in ways(card)] for card in round_.cards.squares]
    called = {0}
    for call in round_.calls.tolist():
        called.add(call)
        if won := [n for n, card in enumerate(needs) if any(way <= called for way in card)]:
            return won
    raise AssertionError


def is_untied(manifest):
    return all(
        len(first_winners(r, p)) == 1
        for r in manifest.rounds
        for p in manifest.programme[0].patterns
    )


@pytest.mark.parametrize("setup", [Setup(items=numbered_items(28)), Setup("75"), Setup("90")])
def test_every_prize_of_every_round_has_one_winner(setup):
    plain = dealt(setup, 60, rounds=8)
    screened = screen(plain)
    assert (is_untied(plain), is_untied(screened), screened.one_winner) == (False, True, True)
    assert screened.cards is plain.cards
    assert "screened for ties" in screened.verified[-1]


def test_no_card_is_favoured():
    manifest = dealt(Setup(items=numbered_items(40)), 6, ("line",))
    orders = (screen(replace(manifest, seed=str(seed))) for seed in range(600))
    wins = Counter(first_winners(each.rounds[0], "line")[0] for each in orders)
    assert sorted(wins.values()) == pytest.approx([100] * 6, abs=30)


def test_what_cannot_succeed_is_refused_or_fails_with_the_remedy():
    manifest = dealt(Setup(items=numbered_items(25)), 26)
    with pytest.raises(Refusal, match=r"“Full house” cannot have one winner.* Add items"):
        check_possible(
            manifest.programme[0].setup,
            26,
            prizes_for(manifest.programme[0].patterns, manifest.programme[0].rules),
        )
    with pytest.raises(Refusal, match=r"None of 20,000 draws.* Add items"):
        screen(dealt(Setup(items=numbered_items(8), grid=3), 500, ("line",)))


def test_a_top_up_keeps_one_winner_where_it_can():
    first = screen(dealt(Setup("90"), 60, rounds=5))
    topped_up = top_up_screened(first, 60, "more")
    assert topped_up.one_winner
    assert is_untied(topped_up)
    assert (topped_up.calls == first.calls).all()


def test_a_top_up_that_must_tie_says_so():
    first = screen(dealt(Setup(items=numbered_items(25)), 25, ("full-house",)))
    topped_up = top_up_screened(first, 25, "more")
    assert not topped_up.one_winner
    assert "no longer give each prize one winner" in topped_up.warnings[-1]
    assert "screened" not in " ".join(topped_up.verified)
