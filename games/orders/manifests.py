"""Each top-up stores a new manifest, which holds all the cards before it too.

A correction changes no card, so it is laid over whichever manifest the deal has.
"""

import io
import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath

import cachetools

from games.core.cards.manifest import Manifest
from games.core.cards.packing import unpack
from games.core.printing.manifest_designs import with_todays_designs
from games.files import storage
from games.models import Deal, Order
from games.models.event import NoCardsYet
from games.models.owned import JustDeleted


def current(deal: Deal | None) -> Manifest:
    """Returns the manifest of every card that has been dealt."""
    if not (deal and deal.manifest_key):
        raise NoCardsYet
    try:
        return _in_edition(load(deal.manifest_key, deal.manifest_sha256), deal)
    except storage.FileLost:
        # The latest top-up may have been deleted since the deal was read.
        if (latest := Deal.objects.filter(pk=deal.pk).first()) is None:
            raise JustDeleted from None
        if latest.manifest_key == deal.manifest_key:
            raise
        return current(latest)


def to_print(order: Order) -> Manifest:
    """Returns a manifest whose last card is the order's last."""
    manifest = current(order.deal)
    return replace(manifest, cards=manifest.cards[: order.last_card])


def load(key: str, sha256: str) -> Manifest:
    return with_todays_designs(unpack(io.BytesIO(_read(key, sha256))))


def _bytes_in(manifest: Manifest) -> int:
    """This is rough. Its cards are held twice, once whole and once by round."""
    cards = 2 * sum(array.nbytes for array in manifest.cards.arrays().values())
    return 2**16 + cards + 300 * sum(len(game.setup.items) for game in manifest.programme)


# A stored manifest never changes. Games under way need it for every call, claim and tap, and must
# go on while storage is down, so there is room for a thousand ordinary ones.
_kept = cachetools.cached(
    cachetools.LRUCache[object, Manifest](256 * 2**20, _bytes_in),
    lock=threading.Lock(),
)
load_cached = _kept(load)


def version_of(deal: Deal) -> tuple[str, int]:
    """A deal's manifest is the same for as long as this is."""
    return deal.manifest_key, deal.edition


@_kept
def _cached_edition(deal: Deal, version: tuple[str, int]) -> Manifest:
    return _in_edition(load_cached(deal.manifest_key, deal.manifest_sha256), deal)


def _in_edition(manifest: Manifest, deal: Deal) -> Manifest:
    if manifest.edition == deal.edition:
        return manifest
    return replace(
        manifest,
        programme=deal.plan.programme,
        options=deal.plan.options,
        edition=deal.edition,
        renamed=tuple((old, new) for old, new in deal.renamed),
    )


def cached(deal: Deal | None) -> Manifest:
    """Returns the manifest that the deal named when it was read."""
    if not (deal and deal.manifest_key):
        raise NoCardsYet
    try:
        if deal.edition == 1:
            return load_cached(deal.manifest_key, deal.manifest_sha256)
        return _cached_edition(deal, version_of(deal))
    except storage.FileLost:
        if not Deal.objects.filter(pk=deal.pk, manifest_key=deal.manifest_key).exists():
            raise JustDeleted from None
        raise


def is_lost(deal: Deal) -> bool:
    try:
        if deal.manifest_key:
            _read(deal.manifest_key, deal.manifest_sha256)
    except storage.FileLost:
        return True
    return False


def _read(key: str, sha256: str) -> bytes:
    try:
        return storage.read(key, sha256)
    except storage.FileLost:
        # A sweep under a restored database may have kept another attempt's copy in its place.
        for other, _stored_at in storage.listing(f"{PurePosixPath(key).parent}/"):
            if other.endswith(".npz") and other != key:
                with suppress(storage.FileLost):
                    return storage.read(other, sha256)
        raise
