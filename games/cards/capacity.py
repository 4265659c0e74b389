"""How many cards a game can make, and whether an order stays within that."""

from dataclasses import dataclass

from games.cards.kinds import kind_of, rules_of
from games.cards.rules import Setup
from games.refusal import Refusal

DEFAULT_CARDS = 30
MAX_CARDS = 100_000


@dataclass(frozen=True)
class Capacity:
    sets: int
    arrangements: int


def capacity_of(setup: Setup) -> Capacity:
    return Capacity(*kind_of(setup).count(rules_of(setup)))


def check_count(setup: Setup, count: int) -> None:
    if count < 1:
        raise Refusal("cards", "An order needs at least 1 card. Enter 1 or more.")
    if count > MAX_CARDS:
        raise Refusal(
            "cards",
            f"An order holds at most {MAX_CARDS:,} cards, and you asked for {count:,}. "
            "Order fewer.",
        )
    possible = capacity_of(setup).arrangements
    if count > possible:
        raise Refusal(
            "cards",
            f"These {len(setup.items)} items make only {possible:,} different cards, "
            f"and you asked for {count:,}. Add items or order fewer cards.",
        )
