"""Removing files from storage. The database alone never condemns a file by not knowing it."""

import logging
from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import groupby
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from games.models import Discard, Order, Step
from games.orders import storage

_ORPHANS_SPARED_FOR = timedelta(days=7)
_MOST_A_SWEEP = 200

logger = logging.getLogger(__name__)


def discard(keys: Iterable[str]) -> None:
    """Delete these once the surrounding transaction commits, or later if storage is down."""
    if ids := [row.pk for row in Discard.objects.bulk_create(Discard(key=key) for key in keys)]:
        transaction.on_commit(lambda: _delete(Discard.objects.filter(pk__in=ids)))


def retry_discards() -> None:
    _delete(Discard.objects.order_by("pk")[:_MOST_A_SWEEP])


def remove_orphans(now: datetime) -> None:
    """Delete old PDFs and ZIPs that a killed worker stored but never recorded.

    Only in the folders of orders that this database has: a wrong database has none, and a restored
    one lacks the newest, whose files then stay as they are.
    """
    old = (
        key
        for key, stored_at in storage.listing(storage.orders_folder())
        if key.endswith((".pdf", ".zip")) and stored_at < now - _ORPHANS_SPARED_FOR
    )
    for folder, keys in groupby(old, lambda key: key.split("/")[-2]):
        try:
            order_id = UUID(folder)
        except ValueError:
            continue
        if Order.objects.filter(pk=order_id).exists():
            in_use = Step.objects.filter(order=order_id).values_list("key", flat=True)
            discard(set(keys).difference(in_use))


def _delete(rows: QuerySet[Discard]) -> None:
    try:
        for row in rows:
            storage.delete(row.key)
            row.delete()
    except storage.StorageDown as error:
        logger.warning("Unused files will be deleted once storage is back: %s", error)
