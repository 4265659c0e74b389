"""Gives each file that an order makes a step and a name."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from games.core.cards.manifest import Cards
from games.core.cards.ranges import as_ranges, expand
from games.core.plan import Plan
from games.core.refusal import Refusal
from games.models import Order, Step
from games.web.file_names import name_in

_MOST_RANGES_IN_A_NAME = 3
Kind = Step.Kind


def steps_for(order: Order, plan: Plan) -> list[Step]:
    """Weights are rough shares of the time, in cards, for the progress bar."""
    steps = []
    if not plan.reprint:
        steps.append(Step(kind=Kind.MANIFEST, phase=0, weight=plan.total or 1, name="manifest.npz"))
    if not order.is_correction:
        steps += _printing(order, plan)
    elif order.made_edition:
        for source in sources_of(order):
            steps += _printing(source, source.plan, source=source)
    # More cards for phones outdate the sheet only where it promises one winner.
    is_for_more_phones = order.on_phones and order.purpose == Order.Purpose.TOP_UP
    if plan.has_sheet and not plan.reprint and (plan.one_winner or not is_for_more_phones):
        name = f"{_stem(order, plan, 'caller')}.pdf"
        steps.append(Step(kind=Kind.CALLER, phase=1, weight=10, name=name))
    for step in steps:
        step.order = order
    return sorted(steps, key=lambda step: step.phase)


def steps_in_place_of(old: Sequence[Step], order: Order) -> list[Step]:
    """Plans the order's PDFs anew. Names that have been in a link stay, if the volumes do."""
    steps = [step for step in steps_for(order, order.plan) if step.kind != Kind.MANIFEST]
    names = {(step.source_id, step.kind, step.volume): step.name for step in old}
    places = [(step.source_id, step.kind, step.volume) for step in steps]
    for step, place in zip(steps, places, strict=True):
        if order.ready_at and names.keys() == {*places}:
            step.name = names[place]
        elif step.kind != Kind.CALLER:
            step.name = ""
    return steps


def sources_of(correction: Order) -> list[Order]:
    """Returns the orders whose cards it prints: all that dealt any, and the reprints on offer."""
    deal = correction.deal
    dealing = [order for order in deal.dealing_orders() if order.prints_cards]
    reprints = list(deal.orders.filter(purpose=Order.Purpose.REPRINT, status=Order.Status.READY))
    for order in (*dealing, *reprints):
        order.deal, order.event = deal, correction.event
    return dealing + list(filter(can_print, reprints))


def can_print(reprint: Order) -> bool:
    """A correction is not refused because the paper of an old reprint no longer suits."""
    with suppress(Refusal):
        reprint.plan.check()
        return not reprint.has_withdrawn_cards
    return False


def count_what_it_prints(order: Order) -> None:
    """Brings its figures up to date with its steps and its edition."""
    if not order.is_correction:
        order.pages = order.plan.pages if order.prints_cards else 0
    elif order.made_edition:
        printed = {step.source_id for step in order.steps.all()}
        dealt = [each for each in order.deal.dealing_orders() if each.pk in printed]
        for each in dealt:
            each.deal, each.event = order.deal, order.event
        order.numbers = as_ranges((n for each in dealt for n in expand(each.numbers)), "-")
        order.cards, order.books = (sum(getattr(o, n) for o in dealt) for n in ("cards", "books"))
        order.pages, order.on_phones = sum(each.plan.pages for each in dealt), not dealt
    order.save(update_fields=["edition", "numbers", "cards", "books", "pages", "on_phones"])


def _printing(order: Order, plan: Plan, source: Order | None = None) -> list[Step]:
    stem, volumes = _stem(order, plan, "cards"), plan.volumes() if order.prints_cards else []
    steps = [
        Step(kind=Kind.CARDS, volume=n, phase=1, weight=5 * v.size, name=f"{stem}.pdf")
        for n, v in enumerate(volumes, 1)
    ]
    if len(volumes) > 1:
        steps.append(Step(kind=Kind.ZIP, phase=2, weight=plan.total, name=f"{stem}.zip"))
    for step in steps:
        step.source = source
    return steps


def name_volume(step: Step, cards: Cards) -> None:
    """Notes what a volume holds. A name that has been in a link stays as it is."""
    order, plan = step.of_order, step.of_order.plan
    held = np.unique(cards.places // plan.per_book + 1) if order.as_books else cards.numbers
    step.numbers = as_ranges(held.tolist(), "-")
    volume = ["volume", f"{step.volume:02}"] if len(plan.volumes()) > 1 else []
    what = ["books" if order.as_books else "cards", *_in_a_name(step.numbers)]
    if _may_rename(step):
        is_plain = order.is_first and not volume
        step.name = _stem(order, plan, *volume, *(["cards"] if is_plain else what)) + ".pdf"


def name_sheet(step: Step) -> None:
    """Later draws are told apart by name too."""
    if step.draw > 1 and _may_rename(step):
        step.name = _title(step.order, step.order.plan, "caller", "draw", step.draw) + ".pdf"


def name_zip(step: Step) -> None:
    order = step.of_order
    if _may_rename(step):
        numbers = [] if order.is_first else _in_a_name(order.numbers)
        step.name = _stem(order, order.plan, "cards", *numbers) + ".zip"


def _may_rename(step: Step) -> bool:
    return not (step.order.ready_at and step.name)


def _stem(order: Order, plan: Plan, *parts: str) -> str:
    is_whole = order.is_first or order.is_correction
    return _title(order, plan, *([] if is_whole else [order.purpose]), *parts)


def _title(order: Order, plan: Plan, *parts: str | int) -> str:
    """A file must not be taken for an outdated one that has been downloaded already."""
    counts = {"deal": order.deal.number, "edition": order.deal.edition}
    later = [part for what, n in counts.items() if n > 1 for part in (what, str(n))]
    return name_in(plan.language, plan.title, *later, *parts)


def _in_a_name(ranges: str) -> list[str]:
    if len(parts := ranges.split(", ")) <= _MOST_RANGES_IN_A_NAME:
        return ["_".join(parts)]
    return ["between", parts[0].split("-")[0], "and", parts[-1].split("-")[-1]]
