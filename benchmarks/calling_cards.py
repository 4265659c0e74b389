"""Times one deck of calling cards, for lists up to the longest that can be saved."""

import io
import random
import time

from games.core.cards.rules import Setup
from games.core.plan import Plan
from games.core.printing.design import Design
from games.core.printing.sheets.calling_cards import print_calling_cards
from games.core.printing.sheets.calling_decks import calling_decks

WORDS = ["the", "garden", "remembers", "a", "quiet", "river", "under", "seven", "bridges", "today"]


def texts(count: int, length: int) -> tuple[str, ...]:
    chance = random.Random(length)
    return tuple(
        f"{n} {' '.join(chance.choices(WORDS, k=length))}"[:length].strip() for n in range(count)
    )


def main() -> None:
    for count, length, clue_length in [
        (500, 25, 0),
        (5000, 25, 0),
        (5000, 25, 60),
        (5000, 150, 300),
    ]:
        clues = texts(count, clue_length) if clue_length else ()
        plan = Plan.of_game(Setup(items=texts(count, length), clues=clues), Design(), 1)
        decks = calling_decks(plan.deal("benchmark"), plan.looks)
        for size in ("small", "flashcard"):
            file, start = io.BytesIO(), time.process_time()
            print_calling_cards(decks, plan.title, size, {}, file)
            seconds = time.process_time() - start
            print(
                f"{count} items of {length} characters, clues of {clue_length}, {size}: "
                f"{seconds:.1f} s, {file.tell() / 1e6:.1f} MB"
            )


if __name__ == "__main__":
    main()
