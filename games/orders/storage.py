"""An order's files, on disk or in a bucket."""

import hashlib
import io
import logging
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import IO

from boto3.exceptions import Boto3Error
from botocore.exceptions import BotoCoreError, ClientError
from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage, storages
from django.http import FileResponse, HttpResponseBase, HttpResponseRedirect
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from games.cards.manifest import Manifest
from games.cards.packing import unpack
from games.models import Installation, Order, Step
from games.refusal import Refusal

logger = logging.getLogger(__name__)


class StorageDown(Exception):
    """Storage is unreachable, full or refusing. Waiting may help."""


class FileLost(Exception):
    """Storage answers, but lacks a file that the database names."""


@dataclass(frozen=True)
class StoredFile:
    key: str
    bytes: int
    sha256: str


def store(step: Step, file: IO[bytes]) -> StoredFile:
    """Save under a key of this attempt alone, so that a late worker overwrites nothing."""
    folder = f"{Installation.current()}/orders/{step.order_id}"
    name = f"{step.kind}-{step.volume}-{secrets.token_hex(6)}{PurePosixPath(step.name).suffix}"
    key = f"{folder}/{name}"
    file.seek(0)
    sha256, size = hashlib.sha256(), 0
    while chunk := file.read(1 << 20):
        sha256.update(chunk)
        size += len(chunk)
    try:
        with _translated_errors():
            return StoredFile(default_storage.save(key, File(file)), size, sha256.hexdigest())
    except StorageDown:
        discard([key])
        raise


def fetch(key: str, into: IO[bytes]) -> None:
    with _translated_errors(), default_storage.open(key) as file:
        shutil.copyfileobj(file, into)


def exists(key: str) -> bool:
    with _translated_errors():
        return default_storage.exists(key)


def load_manifest(order: Order) -> Manifest:
    dealt = order.steps.filter(kind=Step.Kind.MANIFEST, state=Step.State.DONE).first()
    if dealt is None:
        raise Refusal("status", _("This order has no cards yet. Ask again once it is ready."))
    packed = io.BytesIO()
    fetch(dealt.key, packed)
    packed.seek(0)
    return unpack(packed)


def discard(keys: Iterable[str]) -> None:
    """Delete files that no row names any more. Failing to only wastes space."""
    try:
        with _translated_errors():
            for key in keys:
                default_storage.delete(key)
    except StorageDown as error:
        logger.warning("Some unused files could not be deleted: %s", error)


def download(step: Step) -> HttpResponseBase:
    """The file itself from disk, or a redirect to a short-lived address in the bucket."""
    if "downloads" in settings.STORAGES:
        if not exists(step.key):
            raise FileLost(step.key)
        disposition = content_disposition_header(as_attachment=True, filename=step.name)
        address = storages["downloads"].url(  # type: ignore[call-arg]
            step.key, parameters={"ResponseContentDisposition": disposition}
        )
        return HttpResponseRedirect(address)
    with _translated_errors():
        return FileResponse(default_storage.open(step.key), as_attachment=True, filename=step.name)


@contextmanager
def _translated_errors() -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        raise FileLost(str(error)) from error
    except (OSError, Boto3Error, BotoCoreError, ClientError) as error:
        raise StorageDown(str(error)) from error
