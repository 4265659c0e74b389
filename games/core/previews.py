"""Shows what a plan will print, with real cards from the press."""

from dataclasses import replace

from games.core.cards.dealing import deal_programme
from games.core.cards.manifest import Cards
from games.core.plan import Plan
from games.core.printing.pages.volumes import Run, in_books
from games.core.printing.press import Pictures, press_for
from games.core.printing.sample import AS_DEALT, PIXELS_ACROSS, Sample, sample_pages


def first_page(
    plan: Plan,
    pictures: Pictures,
    trimmed: bool = False,
    item: int | None = None,
    pixels_across: int = PIXELS_ACROSS,
) -> Sample:
    """Shows the item with this index, or without one the item that prints smallest."""
    return _samples(plan, pictures, 1, trimmed, item, pixels_across)[0]


def pages(plan: Plan, pictures: Pictures, most: int = 4) -> list[Sample]:
    """Shows the first pages of book 1, or without books the first page of each of the first rounds.

    A book is shown in the order in which it is read, also where it prints for cut and stack.
    In a pad it has other books beside it.
    """
    return _samples(plan, pictures, most, trimmed=False)


def alone(plan: Plan, index: int) -> Plan:
    """Plans one round, with a page for each card."""
    one_round = replace(plan, rounds=(plan.rounds[index],))
    return one_round.with_design({"per_page": 1, "per_book": 0, "bleed": ""})


def card_alone(
    plan: Plan, card: Cards, pictures: Pictures, pixels_across: int = PIXELS_ACROSS
) -> Sample:
    """Shows one card that was dealt."""
    plan, card = alone(plan, int(card.rounds[0])), replace(card, rounds=0 * card.rounds)
    press = press_for(plan.looks, plan.options, quick=True)
    return sample_pages(press, card, [Run(1, 1, 1)], pictures, 1, True, AS_DEALT, pixels_across)[0]


def _samples(
    plan: Plan,
    pictures: Pictures,
    most: int,
    trimmed: bool,
    item: int | None = None,
    pixels_across: int = PIXELS_ACROSS,
) -> list[Sample]:
    press = press_for(plan.looks, plan.options, quick=True)
    sizes = [len(plate.sheet.tiles) for plate in press.plates[:most]]
    if plan.per_book:
        per_page, book = sizes[0], plan.book
        together = book.leaf if book.in_pads else per_page
        books = max(1, per_page // (book.leaf if book.in_pads else len(book.tiles)))
        # A cover takes its number from a card, so one page more is laid out than is shown.
        book = book.first((most + 1) * together)
        dealt = _dealt(plan, -(-book.cards // plan.per_book), books * plan.per_book)
        cards = in_books(dealt, plan.per_book)[: books * book.cards]
        runs = [Run(len(cards), per_page, together, book)]
    else:
        dealt = _dealt(plan, len(sizes), max(sizes))
        cards = dealt[dealt.places < [sizes[index] for index in dealt.rounds]]
        runs = [Run(size, size, size) for size in sizes]
    return sample_pages(press, cards, runs, pictures, most, trimmed, item, pixels_across)


def _dealt(plan: Plan, rounds: int, count: int) -> Cards:
    """Deals a few cards of the first rounds, and numbers them as the order will."""
    cards = deal_programme(plan.programme[:rounds], count, "sample").cards
    return replace(cards, numbers=cards.rounds * max(plan.cards, count) + cards.places + 1)
