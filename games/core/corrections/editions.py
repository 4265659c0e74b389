"""Puts a corrected plan's words and look on the cards that were dealt."""

from dataclasses import replace

import numpy as np

from games.core.cards.checker import BadBatch, verify
from games.core.cards.manifest import CardMask, Manifest
from games.core.cards.rules import Rules
from games.core.language import gettext as _
from games.core.plan import Plan
from games.core.refusal import Refusal


def next_edition(manifest: Manifest, plan: Plan) -> Manifest:
    """Returns a verified manifest with the same cards and calls."""
    renamed = (
        (str(old), str(new))
        for was, now in zip(manifest.programme, plan.programme, strict=True)
        for old, new in zip(was.rules.labels, now.rules.labels, strict=True)
        if old != new
    )
    edition = replace(
        manifest,
        programme=plan.programme,
        options=plan.options,
        edition=manifest.edition + 1,
        renamed=_chained(manifest.renamed, dict.fromkeys(renamed)),
    )
    try:
        verified = verify(edition, len(manifest.rounds[0].cards))
    except BadBatch:
        message = _(
            "With this correction, some cards would no longer differ as promised. "
            "Make it in every round that has the list, choose other words, or deal again."
        )
        raise Refusal("items", message) from None
    return replace(edition, verified=(*verified, *manifest.promises))


def changed_cards(manifest: Manifest, old: Plan, new: Plan) -> CardMask:
    """Marks the cards that print differently. A new cover changes every card of its book."""
    cards = manifest.cards
    changed = np.full(len(cards), old.options.has_cover and old.options != new.options)
    for index, (was, now) in enumerate(zip(old.looks, new.looks, strict=True)):
        own = cards.rounds == index
        if replace(was, rules=now.rules) != now or was.rules.letters != now.rules.letters:
            changed |= own
        elif was.rules != now.rules:
            pairs = zip(_squares_of(was.rules), _squares_of(now.rules), strict=True)
            differs = np.array([False, *(before != after for before, after in pairs)])
            changed[own] |= differs[cards.squares[own]].any(axis=(1, 2))
    return changed


def _squares_of(rules: Rules) -> list[tuple[object, str]]:
    return list(zip(rules.labels, rules.pictures or [""] * len(rules.labels), strict=True))


def _chained(
    earlier: tuple[tuple[str, str], ...], latest: dict[tuple[str, str], None]
) -> tuple[tuple[str, str], ...]:
    """Every earlier wording of an item leads straight to its present one."""
    now_called = dict(list(latest))
    pairs = [*((old, now_called.get(new, new)) for old, new in earlier), *latest]
    return tuple(dict.fromkeys((old, new) for old, new in pairs if old != new))
