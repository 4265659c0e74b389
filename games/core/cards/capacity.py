"""Counts the cards that a game can make, and checks that an order stays within that."""

import math
from dataclasses import dataclass

from games.core.cards.arrangements import count_arrangements
from games.core.cards.kinds import kind_of, rules_of
from games.core.cards.programme import Programme, blamed_on_round, decks_of
from games.core.cards.rules import Rules, Setup
from games.core.language import gettext as _
from games.core.language import joined
from games.core.refusal import Refusal

DEFAULT_CARDS = 30
MAX_CARDS = 100_000
_MOST_WITH_TOP_UPS = 200_000


@dataclass(frozen=True)
class Capacity:
    # This many cards can differ in what they hold.
    sets: int
    # This many can be dealt, since word cards may also differ by arrangement alone.
    cards: int


def capacity_of(setup: Setup) -> Capacity:
    rules = rules_of(setup)
    sets = kind_of(setup).count_sets(rules)
    return Capacity(sets, sets if rules.has_numbers else sets * count_arrangements(rules.pools))


def check_counts(programme: Programme, count: int, dealt: int = 0) -> None:
    """Refuses `count` cards a round if, with those `dealt` already, they pass a limit."""
    _check_total(count, len(programme), dealt)
    for deck in (decks := decks_of(programme)):
        game = programme[deck[0]]
        with blamed_on_round(deck[0], game.banner.label, wanted=len(decks) > 1):
            _check_capacity(game.setup, (count + dealt // len(programme)) * len(deck))


def _check_total(count: int, rounds: int, dealt: int) -> None:
    asked = count * rounds
    if count < 1:
        raise Refusal("cards", _("An order needs at least 1 card. Enter 1 or more."))
    if asked > MAX_CARDS:
        message = _(
            "An order holds at most {most:,} cards, and you asked for {asked:,}. Order fewer.",
            most=MAX_CARDS,
            asked=asked,
        )
        raise Refusal("cards", message)
    if dealt + asked > _MOST_WITH_TOP_UPS:
        message = _(
            "With its top-ups, an order holds at most {most:,} cards, and this one has {dealt:,}. "
            "Order fewer, or start a new order.",
            most=_MOST_WITH_TOP_UPS,
            dealt=dealt,
        )
        raise Refusal("cards", message)


def _check_capacity(setup: Setup, asked: int) -> None:
    if asked > (possible := capacity_of(setup).cards):
        message = _(
            "These {items} items make only {possible:,} different cards, and you asked for "
            "{asked:,} in all. Add items or order fewer cards.",
            items=len(setup.items),
            possible=possible,
            asked=asked,
        )
        raise Refusal("cards", message)


def warnings_for(setup: Setup, count: int, rounds: int = 1, twins: bool = False) -> list[str]:
    """Warns of a list that is too short. `twins` says that two cards of a round share a set."""
    rules = rules_of(setup)
    if rules.has_numbers or count * rounds == 1:
        return []
    warnings, sets = [], capacity_of(setup).sets
    if count * rounds > sets:
        cause = _sets_repeat(rules, sets, twins or count > sets)
        warnings.append(joined([cause, _more_sets(rules, count * rounds)]))
    if len(rules.labels) < 2 * rules.squares:
        warnings.append(
            _(
                "Cards will feel alike: two drawn at random from so short a list share "
                "{shared:.3g} of their {squares} squares on average. "
                "Use {enough} items or more for variety.",
                shared=sum(pool.squares**2 / len(pool.values) for pool in rules.pools),
                squares=rules.squares,
                enough=2 * rules.squares,
            )
        )
    return warnings


def _sets_repeat(rules: Rules, sets: int, within_a_round: bool) -> str:
    facts = {"items": len(rules.labels), "sets": sets}
    if sets == 1:
        return _(
            "Every card holds the same {items} items in a different order, and full-card games "
            "will tie.",
            **facts,
        )
    if not within_a_round:
        return _(
            "These {items} items make only {sets:,} different sets, so later rounds hold some of "
            "them again, in a different order.",
            **facts,
        )
    return _(
        "These {items} items make only {sets:,} different sets, so some cards hold the same items "
        "in a different order, and full-card games will tie.",
        **facts,
    )


def _more_sets(rules: Rules, cards: int) -> str:
    if len(rules.pools) > 1:
        return _("Add items to the columns to give every card its own set.")
    items = len(rules.labels)
    more = next(n for n in range(cards) if math.comb(items + n, rules.squares) >= cards)
    return _("Add {more} more to give every card its own set.", more=more)
