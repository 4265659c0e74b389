"""Files are on disk or in a bucket. Every failure leaves here as an outage or as a lost file."""

import errno
import hashlib
import os
import secrets
import tempfile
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
from s3transfer.exceptions import RetriesExceededError, S3DownloadFailedError
from urllib3.exceptions import HTTPError

from games.models import Installation, Step

# These share no base class. botocore lets urllib3's through when TLS fails in mid-download.
_OUTAGES = (
    OSError,
    Boto3Error,
    BotoCoreError,
    ClientError,
    RetriesExceededError,
    S3DownloadFailedError,
    HTTPError,
)
_DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class StorageDown(Exception):
    """Storage is unreachable, full or refusing. Waiting may help."""


class FileLost(Exception):
    """Storage answers, but lacks a file that the database names. Waiting will not help."""

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self.key = key


class FileDamaged(FileLost):
    """The file is there, but is not what was stored."""


@dataclass(frozen=True)
class StoredFile:
    key: str
    bytes: int
    sha256: str


def orders_folder() -> str:
    return f"{Installation.current()}/orders/"


def folder_of(order_id: UUID) -> str:
    return f"{orders_folder()}{order_id}/"


def order_of(key: str) -> UUID | None:
    """Returns the order whose folder holds this key."""
    try:
        return UUID(PurePosixPath(key).parent.name)
    except ValueError:
        return None


@contextmanager
def temporary_file() -> Iterator[IO[bytes]]:
    """Yields a file to build in before storing. A full temporary folder is an outage too."""
    with _outages():
        file = tempfile.TemporaryFile()  # noqa: SIM115
    try:
        with file:
            yield file
    except OSError as error:
        if error.errno in _DISK_FULL:
            raise StorageDown(str(error)) from error
        raise


def store(step: Step, file: IO[bytes]) -> StoredFile:
    """Saves under a key of this attempt alone, so that a late worker overwrites nothing."""
    name = f"{step.kind}-{step.volume}-{secrets.token_hex(6)}{PurePosixPath(step.name).suffix}"
    return save(folder_of(step.order_id) + name, file)


def save(key: str, file: IO[bytes]) -> StoredFile:
    file.seek(0)
    sha256 = hashlib.file_digest(cast(Any, file), "sha256").hexdigest()
    size = file.seek(0, os.SEEK_END)
    try:
        with _outages():
            return StoredFile(default_storage.save(key, File(file)), size, sha256)
    except StorageDown:
        with suppress(StorageDown):
            delete(key)
        raise


def read(key: str, sha256: str = "") -> bytes:
    """Returns the whole file, checked against its digest if one is given."""
    with _outages(), _open(key) as file:
        data: bytes = file.read()
    if sha256 and hashlib.sha256(data).hexdigest() != sha256:
        raise FileDamaged(key)
    return data


def is_intact(key: str, sha256: str) -> bool:
    try:
        read(key, sha256)
    except FileLost:
        return False
    return True


def check() -> None:
    """Raises `StorageDown` unless the bucket or the folder is there and can be listed."""
    with _outages():
        default_storage.listdir("")


def exists(key: str) -> bool:
    with _outages():
        return default_storage.exists(key)


def in_a_bucket() -> bool:
    return "downloads" in settings.STORAGES


def listing(folder: str) -> Iterator[tuple[str, datetime]]:
    """Lists a folder's keys, and when each was stored. Django's own needs a call for each."""
    with _outages():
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
    """Deletes a file, or with a closing slash an empty folder."""
    with _outages():
        default_storage.delete(key)


def download(step: Step) -> HttpResponseBase:
    """Serves the file itself from disk, or a redirect to a short-lived address in the bucket."""
    with _outages():
        file = _open(step.key)
        if not in_a_bucket():
            return FileResponse(file, as_attachment=True, filename=step.name)
        # Opening has only asked whether the bucket has the file.
        file.close()
        disposition = content_disposition_header(as_attachment=True, filename=step.name)
        address = storages["downloads"].url(  # type: ignore[call-arg]
            step.key, parameters={"ResponseContentDisposition": disposition}
        )
        return HttpResponseRedirect(address)


def _open(key: str) -> "File[bytes]":
    try:
        return default_storage.open(key)
    except FileNotFoundError:
        # A bucket or a disk that has gone gives the same answer, and that is an outage.
        check()
        raise FileLost(key) from None


@contextmanager
def _outages() -> Iterator[None]:
    try:
        yield
    except _OUTAGES as error:
        raise StorageDown(str(error)) from error
