"""Files, on disk or in a bucket."""

import hashlib
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath
from typing import IO, Any, cast
from uuid import UUID

from boto3.exceptions import Boto3Error
from botocore.exceptions import BotoCoreError, ClientError
from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage, storages
from django.http import FileResponse, HttpResponseBase, HttpResponseRedirect
from django.utils.http import content_disposition_header

from games.models import Installation, Step


class StorageDown(Exception):
    """Storage is unreachable, full or refusing. Waiting may help."""


class FileLost(Exception):
    """Storage answers, but lacks a file that the database names."""


@dataclass(frozen=True)
class StoredFile:
    key: str
    bytes: int
    sha256: str


def orders_folder() -> str:
    return f"{Installation.current()}/orders/"


def folder_of(order_id: UUID) -> str:
    return f"{orders_folder()}{order_id}/"


def store(step: Step, file: IO[bytes]) -> StoredFile:
    """Save under a key of this attempt alone, so that a late worker overwrites nothing."""
    name = f"{step.kind}-{step.volume}-{secrets.token_hex(6)}{PurePosixPath(step.name).suffix}"
    return save(folder_of(step.order_id) + name, file)


def save(key: str, file: IO[bytes]) -> StoredFile:
    file.seek(0)
    sha256, size = hashlib.sha256(), 0
    while chunk := file.read(1 << 20):
        sha256.update(chunk)
        size += len(chunk)
    try:
        with _translated_errors():
            return StoredFile(default_storage.save(key, File(file)), size, sha256.hexdigest())
    except StorageDown:
        with suppress(StorageDown):
            delete(key)
        raise


def read(key: str) -> bytes:
    """For small files. Django's own way would ask a bucket twice, and start threads."""
    with _translated_errors():
        if not in_a_bucket():
            return Path(default_storage.path(key)).read_bytes()
        bucket = cast(Any, default_storage).bucket
        try:
            return bytes(bucket.meta.client.get_object(Bucket=bucket.name, Key=key)["Body"].read())
        except bucket.meta.client.exceptions.NoSuchKey:
            raise FileLost(key) from None


def fetch(key: str, into: IO[bytes]) -> None:
    with _translated_errors(), default_storage.open(key) as file:
        shutil.copyfileobj(file, into)


def exists(key: str) -> bool:
    with _translated_errors():
        return default_storage.exists(key)


def in_a_bucket() -> bool:
    return "downloads" in settings.STORAGES


def listing(folder: str) -> Iterator[tuple[str, datetime]]:
    """Every key under a folder, with when it was stored. Django's own needs a call for each."""
    with _translated_errors():
        if in_a_bucket():
            for entry in cast(Any, default_storage).bucket.objects.filter(Prefix=folder):
                yield entry.key, entry.last_modified
            return
        root = Path(default_storage.path(""))
        for path in sorted((root / folder).rglob("*.*")):
            with suppress(FileNotFoundError):
                stored_at = datetime.fromtimestamp(path.stat().st_mtime, UTC)
                yield path.relative_to(root).as_posix(), stored_at


def delete(key: str) -> None:
    """A file, or with a closing slash a folder."""
    with _translated_errors():
        if key.endswith("/"):
            for inside, _stored_at in list(listing(key)):
                default_storage.delete(inside)
        default_storage.delete(key)


def download(step: Step) -> HttpResponseBase:
    """The file itself from disk, or a redirect to a short-lived address in the bucket."""
    if in_a_bucket():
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
