"""Seals a deal's first cards, and publishes the commitments."""

from collections.abc import Callable
from functools import partial

from games.core.cards.manifest import Manifest
from games.core.play import sealing
from games.models import Order, Seal
from games.models.owned import JustDeleted
from games.models.seal import KEY_LENGTH


def sealed_for(order: Order, manifest: Manifest) -> tuple[Manifest, Callable[[], object]]:
    """Returns the manifest to store, and what to call as its cards come into force."""
    if not (order.is_first and order.deal.is_sealed):
        return manifest, lambda: None
    rows = Seal.objects.filter(deal=order.deal_id)
    if (seal := rows.first()) is None:
        raise JustDeleted
    manifest, terms = sealing.sealed(manifest, seal.roots)
    public = {"digest": manifest.seal, "key": manifest.seal[:KEY_LENGTH], "terms": terms}
    return manifest, partial(rows.update, commitments=manifest.commitments, **public)
