"""The files that an order makes, a step for each."""

import unicodedata

from games.models import Order, Step
from games.plan import Plan


def steps_for(order: Order, plan: Plan) -> list[Step]:
    """Weights are rough shares of the time, in cards, for the progress bar."""
    stem, volumes, kind = file_stem(plan.design.title), plan.volumes(), Step.Kind
    if order.original_id:
        stem += f"-{order.purpose}"
    steps = [
        Step(
            kind=kind.CARDS,
            volume=number,
            stage=1,
            weight=5 * sum(volume.runs),
            name=f"{stem}-cards{volume.suffix}.pdf",
        )
        for number, volume in enumerate(volumes, 1)
    ]
    if not plan.reprint:
        steps.insert(0, Step(kind=kind.MANIFEST, stage=0, weight=plan.total, name="manifest.npz"))
        steps.append(Step(kind=kind.CALLER, stage=1, weight=10, name=f"{stem}-caller.pdf"))
    if len(volumes) > 1:
        steps.append(Step(kind=kind.ZIP, stage=2, weight=plan.total, name=f"{stem}-cards.zip"))
    for step in steps:
        step.order = order
    return steps


def file_stem(title: str) -> str:
    """A title's words in any script. Django's slugify would drop the vowel signs of Hindi."""
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in title.lower())
    words = [word for word in kept.split() if any(c.isalnum() for c in word)]
    return "-".join(words)[:50].strip("-") or "bingo"
