"""How many cards a game can make, and whether an order stays within that."""

import math
from dataclasses import dataclass

from games.cards.arrangements import count_arrangements
from games.cards.kinds import kind_of, rules_of
from games.cards.rules import Setup
from games.refusal import Refusal

DEFAULT_CARDS = 30
MAX_CARDS = 100_000


@dataclass(frozen=True)
class Capacity:
    # Cards that differ in what they hold.
    sets: int
    # The most cards that can be dealt: word cards may also differ by arrangement alone.
    cards: int


def capacity_of(setup: Setup) -> Capacity:
    rules = rules_of(setup)
    sets = kind_of(setup).count_sets(rules)
    return Capacity(sets, sets if rules.has_numbers else sets * count_arrangements(rules.pools))


def check_count(setup: Setup, count: int) -> None:
    if count < 1:
        raise Refusal("cards", "An order needs at least 1 card. Enter 1 or more.")
    if count > MAX_CARDS:
        raise Refusal(
            "cards",
            f"An order holds at most {MAX_CARDS:,} cards, and you asked for {count:,}. "
            "Order fewer.",
        )
    possible = capacity_of(setup).cards
    if count > possible:
        raise Refusal(
            "cards",
            f"These {len(setup.items)} items make only {possible:,} different cards, "
            f"and you asked for {count:,}. Add items or order fewer cards.",
        )


def warnings_for(setup: Setup, count: int) -> list[str]:
    rules = rules_of(setup)
    if rules.has_numbers or count == 1:
        return []
    items, squares, warnings = len(rules.labels), rules.squares, []
    sets = capacity_of(setup).sets
    if count > sets:
        enough = next(n for n in range(items, items + count) if math.comb(n, squares) >= count)
        cause = (
            f"Every card holds the same {items} items"
            if sets == 1
            else f"These {items} items make only {sets:,} different sets, so some cards hold the "
            "same items"
        )
        warnings.append(
            f"{cause} in a different order, and full-card games will tie. "
            f"Add {enough - items} more to give every card its own set."
        )
    if items < 2 * squares:
        warnings.append(
            f"Cards will feel alike: two drawn at random from so short a list share "
            f"{squares**2 / items:.3g} of their {squares} squares on average. "
            f"Use {2 * squares} items or more for variety."
        )
    return warnings
