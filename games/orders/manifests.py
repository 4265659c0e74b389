"""Each top-up stores a new manifest, which holds all the cards before it too."""

import io
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import PurePosixPath

from games.cards.manifest import Manifest
from games.cards.packing import unpack
from games.files import storage
from games.models import Event, Order
from games.models.event import NoCardsYet
from games.models.owned import JustDeleted
from games.printing.manifest_designs import with_todays_designs


def current(event: Event) -> Manifest:
    """Returns the manifest of every card in play."""
    if not event.manifest_key:
        raise NoCardsYet
    try:
        return load(event.manifest_key, event.manifest_sha256)
    except storage.FileLost:
        # The latest top-up may have been deleted since the event was read.
        latest = Event.still_there(event.workspace_id, event.pk)
        if latest.manifest_key == event.manifest_key:
            raise
        return current(latest)


def to_print(order: Order) -> Manifest:
    """Returns a manifest whose last card is the order's last."""
    manifest = current(order.event)
    return replace(manifest, cards=manifest.cards[: order.last_card])


def load(key: str, sha256: str) -> Manifest:
    return with_todays_designs(unpack(io.BytesIO(_read(key, sha256))))


# A stored manifest never changes, and a game asks for it with every call and claim.
load_cached = lru_cache(maxsize=16)(load)


def cached(event: Event) -> Manifest:
    """Returns the manifest that the event named when it was read. It must have one."""
    try:
        return load_cached(event.manifest_key, event.manifest_sha256)
    except storage.FileLost:
        if not Event.objects.filter(pk=event.pk, manifest_key=event.manifest_key).exists():
            raise JustDeleted from None
        raise


def is_lost(event: Event) -> bool:
    try:
        if event.manifest_key:
            _read(event.manifest_key, event.manifest_sha256)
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
