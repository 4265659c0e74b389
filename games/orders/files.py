"""Gives each file that an order makes a step and a name."""

import numpy as np

from games.core.cards.manifest import Cards
from games.core.cards.ranges import as_ranges
from games.core.plan import Plan
from games.core.text import file_stem
from games.models import Order, Step

_MOST_RANGES_IN_A_NAME = 3


def steps_for(order: Order, plan: Plan) -> list[Step]:
    """Weights are rough shares of the time, in cards, for the progress bar."""
    stem, volumes, kind = (
        _stem(order, plan),
        plan.volumes() if order.prints_cards else [],
        Step.Kind,
    )
    steps = [
        Step(kind=kind.CARDS, volume=n, phase=1, weight=5 * v.size, name=f"{stem}-cards.pdf")
        for n, v in enumerate(volumes, 1)
    ]
    if not plan.reprint:
        steps.insert(
            0, Step(kind=kind.MANIFEST, phase=0, weight=plan.total or 1, name="manifest.npz")
        )
    # More cards for phones outdate the sheet only where it promises one winner.
    if not plan.reprint and (order.is_first or plan.one_winner or not order.on_phones):
        steps.append(Step(kind=kind.CALLER, phase=1, weight=10, name=f"{stem}-caller.pdf"))
    if len(volumes) > 1:
        steps.append(Step(kind=kind.ZIP, phase=2, weight=plan.total, name=f"{stem}-cards.zip"))
    for step in steps:
        step.order = order
    return steps


def name_volume(step: Step, cards: Cards) -> None:
    """Notes what a volume holds. A name that has been in a link stays as it is."""
    order, plan = step.order, step.order.plan
    held = np.unique(cards.places // plan.per_book + 1) if order.as_books else cards.numbers
    step.numbers = as_ranges(held.tolist(), "-")
    volume = f"-volume-{step.volume:02}" if len(plan.volumes()) > 1 else ""
    if not order.ready_at and (volume or not order.is_first):
        noun = "books" if order.as_books else "cards"
        step.name = f"{_stem(order, plan)}{volume}-{noun}-{_in_a_name(step.numbers)}.pdf"


def name_sheet(step: Step) -> None:
    """Later draws are told apart by name too, unless the name has been in a link."""
    if step.draw > 1 and not step.order.ready_at:
        step.name = f"{file_stem(step.order.plan.title)}-caller-draw-{step.draw}.pdf"


def name_zip(step: Step) -> None:
    order = step.order
    if not order.ready_at and not order.is_first:
        step.name = f"{_stem(order, order.plan)}-cards-{_in_a_name(order.numbers)}.zip"


def _stem(order: Order, plan: Plan) -> str:
    return file_stem(plan.title) + ("" if order.is_first else f"-{order.purpose}")


def _in_a_name(ranges: str) -> str:
    if len(parts := ranges.split(", ")) <= _MOST_RANGES_IN_A_NAME:
        return "_".join(parts)
    return f"between-{parts[0].split('-')[0]}-and-{parts[-1].split('-')[-1]}"
