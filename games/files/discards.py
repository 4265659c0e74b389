"""Removes files from storage. The database alone never condemns a file by not knowing it."""

import logging
from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import groupby

from django.db import OperationalError, transaction
from django.db.models import QuerySet

from games.files import pauses, storage
from games.models import Discard, Step

_ORPHANS_SPARED_FOR = timedelta(days=7)
_MOST_A_SWEEP = 200

logger = logging.getLogger(__name__)


def discard(keys: Iterable[str]) -> None:
    """Deletes these once the surrounding transaction commits, or later if storage is down."""
    if ids := [row.pk for row in Discard.objects.bulk_create(Discard(key=key) for key in keys)]:
        transaction.on_commit(lambda: _delete_now(Discard.objects.filter(pk__in=ids)))


def retry_discards() -> None:
    # The order is random, so that files that cannot be deleted never keep the others waiting.
    _delete(Discard.objects.order_by("?")[:_MOST_A_SWEEP])


def remove_orphans(now: datetime) -> None:
    """Deletes old files that a killed worker stored but never recorded.

    Only in the folders of orders that this database has: a wrong database has none, and a restored
    one lacks the newest, whose files then stay as they are.
    """
    old = (
        key
        for key, stored_at in storage.listing(storage.orders_folder())
        if key.endswith((".pdf", ".zip", ".npz")) and stored_at < now - _ORPHANS_SPARED_FOR
    )
    for order_id, keys in groupby(old, storage.order_of):
        if order_id and (steps := Step.objects.filter(order=order_id)):
            orphans = set(keys).difference(step.key for step in steps)
            discard(k for k in orphans if not k.endswith(".npz") or _is_spare_copy(k, steps))


def _is_spare_copy(key: str, steps: Iterable[Step]) -> bool:
    """Any other manifest may be the only record of cards handed out after a backup was taken."""
    return any(
        storage.is_intact(key, step.sha256) and storage.is_intact(step.key, step.sha256)
        for step in steps
        if step.kind == Step.Kind.MANIFEST and step.key
    )


def _delete_now(rows: QuerySet[Discard]) -> None:
    """The change is saved, so its request neither waits nor fails for what the sweep can finish."""
    try:
        with storage.short_timeout():
            _delete(rows)
    except OperationalError as error:
        logger.warning("Unused files will be deleted once the database is back: %s", error)


def _delete(rows: QuerySet[Discard]) -> None:
    # The rows are read first, so a pause that is not seen here began after they were saved.
    if not rows or pauses.is_deleting_paused():
        return
    try:
        for row in rows:
            inside = [key for key, _ in storage.listing(row.key)] if row.key.endswith("/") else []
            left = [key for key in inside if not _deleted(key)]
            if not left and _deleted(row.key):
                row.delete()
    except storage.StorageDown as error:
        logger.warning("Unused files will be deleted once storage is back: %s", error)


def _deleted(key: str) -> bool:
    """Returns False if storage refuses this one key, and raises if storage is down altogether."""
    try:
        storage.delete(key)
    except storage.StorageDown as error:
        storage.check()
        logger.warning("%s cannot be deleted, and will be tried again: %s", key, error)
        return False
    return True
