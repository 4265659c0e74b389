from itertools import combinations

import numpy as np
import pytest

from games.core.cards.dealing import deal
from games.core.cards.kinds import rules_of
from games.core.cards.rounds import banners_for
from games.core.cards.rules import Setup
from games.core.cards.seeds import generator
from games.core.play.claims import find_card, judge, winning_calls
from games.core.play.patterns import as_numbered, names_for, pattern_for, prizes_for
from games.core.play.simulation import play, random_turns
from games.core.refusal import Refusal
from tests.harness import numbered_items

BALLS, TICKETS = deal(Setup("75"), 300, "seed"), deal(Setup("90"), 120, "seed")


def verdict(manifest, name, called, number=1):
    pattern = pattern_for(name, manifest.programme[0].rules)
    return judge(manifest, manifest.numbered([number]), pattern, [int(v) for v in called if v])


@pytest.mark.parametrize(
    ("name", "picture"),
    [
        ("line", "00000/11111/00000/00000/00000"),
        ("line", "00010/00010/00010/00010/00010"),
        ("line", "00001/00010/00100/01000/10000"),
        ("two-lines", "11111/10000/10000/10000/10000"),
        ("corners", "10001/00000/00000/00000/10001"),
        ("x", "10001/01010/00100/01010/10001"),
        ("frame", "11111/10001/10001/10001/11111"),
        ("full-house", "11111/11111/11111/11111/11111"),
        ("01010/00000/00000/10001/01110", "01010/00000/00000/10001/01110"),
    ],
)
def test_a_grid_wins_with_these_squares_and_no_fewer(name, picture):
    squares = [index for index, mark in enumerate(picture.replace("/", "")) if mark == "1"]
    called = [value for value in BALLS.cards.squares[0].flat[squares] if value]
    won, short = verdict(BALLS, name, called), verdict(BALLS, name, called[1:])
    assert (won.won_on_call, won.lit, won.missing) == (len(called), set(squares), [])
    assert (short.won, short.missing) == (False, called[:1])


@pytest.mark.parametrize(
    ("name", "numbers"),
    [
        ("line", range(5, 10)),
        ("two-lines", [*range(5), *range(10, 15)]),
        ("full-house", range(15)),
        ("early-five", [0, 3, 7, 8, 14]),
        ("top-row", range(5)),
        ("middle-row", range(5, 10)),
        ("bottom-row", range(10, 15)),
        ("corners", [0, 4, 10, 14]),
    ],
)
def test_a_ticket_wins_with_these_of_its_numbers_and_no_fewer(name, numbers):
    ticket = TICKETS.cards.squares[0]
    called = ticket[ticket > 0][list(numbers)].tolist()
    won, short = verdict(TICKETS, name, called), verdict(TICKETS, name, called[1:])
    assert (won.won_on_call, set(ticket.flat[list(won.lit)])) == (len(called), set(called))
    assert (short.won, short.needs) == (False, 1)
    assert len(short.missing) == (11 if name == "early-five" else 1)


def test_twelve_of_the_53130_first_five_calls_give_a_line():
    rules = rules_of(Setup(items=numbered_items(25), free=False))
    # Numbering a card's squares by their turn is the same as calling them in that order.
    cards = np.full((53_130, 25), 6, dtype=np.int16)
    np.put_along_axis(cards, np.array(list(combinations(range(25), 5))), np.arange(1, 6), axis=1)
    won_on = winning_calls(rules, cards, pattern_for("line", rules), [1, 2, 3, 4, 5])
    assert np.count_nonzero(won_on == 5) == 12


@pytest.mark.parametrize("manifest", [BALLS, TICKETS])
def test_the_simulation_and_the_claims_agree(manifest):
    rules, squares = manifest.programme[0].rules, manifest.cards.squares
    patterns = [pattern_for(name, rules) for name in names_for(bool(rules.strip))]
    turns = random_turns(len(rules.labels), 1_000, generator("seed", "test"))
    outcomes = play(as_numbered(squares, rules), patterns, turns)
    for game in range(0, 1_000, 25):
        for index, pattern in enumerate(patterns):
            won_on = winning_calls(rules, squares, pattern, turns[:, game].argsort()[1:].tolist())
            expected = (won_on.min(), np.count_nonzero(won_on == won_on.min()))
            assert (outcomes.calls[index, game], outcomes.winners[index, game]) == expected


def test_a_late_claim_shows_with_the_cards_that_tied_and_came_first():
    calls = BALLS.calls[0][:40].tolist()
    verdicts = [verdict(BALLS, "line", calls, number) for number in range(1, 301)]
    late = next(each for each in verdicts if each.won_on_call == 37)
    assert late.calls_late == 3
    assert late.ties == [v.number for v in verdicts if v.won_on_call == 37 and v is not late] != []
    assert late.earlier == [v.number for v in verdicts if v.won and v.won_on_call < 37] != []


def test_only_cards_of_the_same_round_tie():
    manifest = deal(Setup(items=numbered_items(8), grid=3), 3, "seed", banners_for(2))
    assert verdict(manifest, "full-house", range(1, 9), number=5).ties == [4, 6]


@pytest.mark.parametrize(
    "typed",
    ["12", " #12 ", "Card 12 · {}", "Book 3 · Ticket 12 · {}", "12-{}", "http://a.b/c/x9/12-{}"],
)
def test_a_card_is_found_however_it_is_entered(typed):
    card = find_card(BALLS, typed.format(BALLS.cards.codes[11].lower()))
    assert card.numbers.tolist() == [12]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "Enter the number"),
        ("Book 12", "Enter the number"),
        ("Strip 2", "Enter the number"),
        ("-1", "Enter the number"),
        ("0", "run from 1 to 300"),
        ("301", "no card 301"),
        ("1-AAAAAA", "another code"),
    ],
)
def test_a_card_that_is_not_ours_is_refused(typed, message):
    with pytest.raises(Refusal, match=message):
        find_card(BALLS, typed)


@pytest.mark.parametrize(
    ("manifest", "names", "message"),
    [
        (BALLS, ["early-five"], "Choose from line, two-lines, three-lines, corners, x, plus"),
        (TICKETS, ["x"], "Choose from early-five, line"),
        (BALLS, ["101/010/101"], "at that size"),
        (BALLS, ["00000/00000/00100/00000/00000"], "not free"),
        (BALLS, ["line", "line"], "twice"),
        (BALLS, [], "1 to 8 prizes"),
    ],
)
def test_bad_prizes_are_refused(manifest, names, message):
    with pytest.raises(Refusal, match=message):
        prizes_for(names, manifest.programme[0].rules)
