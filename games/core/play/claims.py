"""Judges whether a card has won, from the calls made so far, so that no later call leaks."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from games.core.cards.draw_methods import NoPreparedCalls
from games.core.cards.manifest import CardMask, Cards, Manifest
from games.core.cards.marking import NobodyCalls
from games.core.cards.ranges import with_english_words
from games.core.cards.rules import BLANK, Rules, Values
from games.core.language import gettext as _
from games.core.language import gettext_noop
from games.core.play.patterns import Pattern, as_numbered
from games.core.refusal import Refusal

_MOST_NAMED, _MOST_WAYS_COMPARED = 12, 5_000_000
_NOT_CALLED = np.iinfo(np.int16).max
# This matches "412", a card's whole printed line, or its QR code, which ends in "412-K7C2M9".
_TYPED = re.compile(
    r"(?i)(?:.*/|.*\b(?:card|ticket)\W*|no\W*|#)?(\d{1,9})(?:[\W_]+([0-9a-z]{6}))?\W*"
)
_BOOK = re.compile(r"(?i)book\W*(\d{1,9})")


@dataclass(frozen=True)
class Verdict:
    number: int
    code: str
    pattern: Pattern
    calls_made: int
    # This call, counted from 1, completed the pattern.
    won_on_call: int | None
    # These squares, numbered in reading order, form the pattern that is complete or nearest.
    lit: frozenset[int]
    # These values of theirs have not been called.
    missing: list[int]
    # The card needs this many more calls, which for an early five is fewer than are missing.
    needs: int
    # These other cards completed the pattern on the same call, and on an earlier one.
    ties: list[int]
    earlier: list[int]
    # This is None while nobody has said which cards are in play.
    in_play: bool | None = None

    @property
    def won(self) -> bool:
        return self.won_on_call is not None

    @property
    def calls_late(self) -> int:
        return self.calls_made - self.won_on_call if self.won_on_call else 0


def find_card(manifest: Manifest, typed: str, round_index: int | None = None) -> Cards:
    """Finds a card by its number, or by its book in the given round. A typed code must match."""
    typed = with_english_words(typed.strip()[-200:], only=("card", "book"))
    if (book := _BOOK.fullmatch(typed)) and round_index is not None and manifest.per_book == 1:
        cards = manifest.rounds[round_index].cards
        if not 1 <= int(book[1]) <= len(cards):
            raise Refusal("card", _("These books run from 1 to {last}.", last=len(cards)))
        return cards[[int(book[1]) - 1]]
    match = _TYPED.fullmatch(typed)
    if not match:
        raise Refusal("card", _("Enter the number that is printed after “Card” or “Ticket”."))
    card = manifest.numbered([int(match[1])])
    if match[2] and match[2].upper() != card.codes[0]:
        message = _(
            "Card {number} of this order has another code. Check the typing; if it is right, "
            "the card is from another order.",
            number=card.numbers[0],
        )
        raise Refusal("card", message)
    return card.cut_to(manifest.round_of(card).rules)


def first_calls(manifest: Manifest, card: Cards, count: int) -> list[int]:
    """Returns the first `count` calls of the card's round, in the printed order."""
    if not manifest.round_of(card).game.is_called:
        raise NobodyCalls
    if manifest.seal:
        raise NoPreparedCalls
    calls: list[int] = manifest.round_of(card).calls.tolist()
    if not 0 <= count <= len(calls):
        raise Refusal("calls", _("This game has {n} calls. Give 0 to {n}.", n=len(calls)))
    return calls[:count]


def name_of(number: int, rules: Rules) -> str:
    return _("Ticket {n}", n=number) if rules.strip else _("Card {n}", n=number)


def explain(
    verdict: Verdict, rules: Rules, is_called: bool = True, named: Callable[[int], str] = str
) -> list[str]:
    """Returns the answer, then whatever else the host should know. Other cards are `named`."""
    facts = {"card": name_of(verdict.number, rules), "prize": verdict.pattern.title}
    if verdict.in_play is False:
        return [
            _("{card} is not in play", **facts),
            _("It was not sold or taken. If it was, add it to the cards in play."),
        ]
    if not verdict.won:
        # An artist's name often holds commas.
        missing = ("; " if rules.second_lines else ", ").join(
            rules.lines(value).name for value in verdict.missing
        )
        return [
            _("{card} has not won: {prize}", **facts),
            _("Still missing: {missing}.", missing=missing)
            if verdict.needs == len(verdict.missing)
            else _("It needs any {n} more.", n=verdict.needs),
        ]
    lines = [_("{card} has won: {prize}", **facts)]
    if not is_called:
        rivals = _abbreviated_list(sorted(verdict.earlier + verdict.ties), named)
        others = _("Others that had it as soon or sooner, if in play: {cards}.", cards=rivals)
        return lines + [others] * bool(rivals)
    if verdict.calls_late:
        lines.append(
            _(
                "A late claim: it won on call {n}, and call {last} has been made.",
                n=verdict.won_on_call,
                last=verdict.calls_made,
            )
        )
    else:
        lines.append(_("It won on call {n}, the latest.", n=verdict.won_on_call))
    if verdict.in_play:
        tied = gettext_noop("Others that won on the same call: {cards}.")
        earlier = gettext_noop("Others that won earlier: {cards}.")
    else:
        tied = gettext_noop("Others that won on the same call, if in play: {cards}.")
        earlier = gettext_noop("Others that won earlier, if in play: {cards}.")
    for text, numbers in [(tied, verdict.ties), (earlier, verdict.earlier)]:
        lines += [_(text, cards=_abbreviated_list(numbers, named))] if numbers else []
    return lines


def _abbreviated_list(numbers: list[int], name: Callable[[int], str]) -> str:
    named = ", ".join(map(name, numbers[:_MOST_NAMED]))
    more = len(numbers[_MOST_NAMED:])
    return _("{some} and {more:,} more", some=named, more=more) if more else named


def judge(
    manifest: Manifest,
    card: Cards,
    pattern: Pattern,
    called: Sequence[int],
    in_play: CardMask | None = None,
) -> Verdict:
    """Returns the verdict on a card, given the values `called` so far in its own round."""
    rules, rivals = manifest.round_of(card).rules, manifest.round_of(card).cards
    turn_of = _turns(rules, called)
    won_on = winning_calls(rules, rivals.squares, pattern, called)
    if in_play is not None:
        won_on[~in_play[rivals.numbers - 1]] = _NOT_CALLED
    own = int(won_on[card.places[0]])
    won, others = own != _NOT_CALLED, rivals.numbers != card.numbers[0]

    values = card.squares.ravel()
    places = np.flatnonzero(values != BLANK) if rules.per_row else np.arange(len(values))
    lit = sorted(places[list(_nearest(pattern, turn_of[values[places]]))].tolist())
    missing = [int(value) for value in values[lit] if turn_of[value] == _NOT_CALLED]
    needs = len(missing)
    if missing and len(pattern.groups) > 1 and all(len(group) == 1 for group in pattern.groups):
        lit = [square for square in lit if turn_of[values[square]] != _NOT_CALLED]
        wanted = values[places[[square for (square,) in pattern.groups]]]
        missing = wanted[turn_of[wanted] == _NOT_CALLED].tolist()
    return Verdict(
        number=int(card.numbers[0]),
        code=str(card.codes[0]),
        pattern=pattern,
        calls_made=len(called),
        won_on_call=own if won else None,
        lit=frozenset(lit),
        missing=missing,
        needs=needs,
        ties=rivals.numbers[others & (won_on == own)].tolist() if won else [],
        earlier=rivals.numbers[won_on < own].tolist() if won else [],
        in_play=None if in_play is None else bool(in_play[card.numbers[0] - 1]),
    )


def winning_calls(
    rules: Rules, squares: Values, pattern: Pattern, called: Sequence[int]
) -> NDArray[np.int16]:
    """Returns the call on which each card wins.

    It shares no code with the simulation, so that each can check the other.
    """
    turns = _turns(rules, called)[as_numbered(squares, rules)]
    complete = np.array([turns[:, group].max(axis=1) for group in pattern.groups])
    won_on: NDArray[np.int16] = np.sort(complete, axis=0)[pattern.needed - 1]
    return won_on


def _turns(rules: Rules, called: Sequence[int]) -> NDArray[np.int16]:
    turns = np.full(len(rules.labels) + 1, _NOT_CALLED, dtype=np.int16)
    turns[[BLANK, *called]] = range(len(called) + 1)
    return turns


def _nearest(pattern: Pattern, turns: NDArray[np.int16]) -> set[int]:
    """Returns the way to win that lacks fewest squares, or else that was completed first."""

    def distance(squares: set[int]) -> tuple[int, int]:
        marked = [turn_of[square] for square in squares]
        return marked.count(_NOT_CALLED), max(marked)

    turn_of = turns.tolist()
    ways = combinations(map(set, pattern.groups), pattern.needed)
    return min((set.union(*way) for way in ways), key=distance)


def count_one_away(
    rules: Rules, squares: Values, pattern: Pattern, called: Sequence[int]
) -> int | None:
    """Counts the cards that one more call could make winners, unless that would take too long."""
    ways = [
        set[int]().union(*way) for way in combinations(map(set, pattern.groups), pattern.needed)
    ]
    if not len(squares) or len(squares) * len(ways) > _MOST_WAYS_COMPARED:
        return None
    uncalled = (_turns(rules, called)[as_numbered(squares, rules)] == _NOT_CALLED).astype(
        np.float32
    )
    needs = np.array([[square in way for way in ways] for square in range(uncalled.shape[1])])
    return int(np.count_nonzero((uncalled @ needs.astype(np.float32)).min(axis=1) == 1))
