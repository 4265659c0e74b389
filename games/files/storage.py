"""Files are on disk or in a bucket. Every failure leaves here as an outage or as a lost file."""

import hashlib
import os
import secrets
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath
from typing import IO, Any, TypeVar, cast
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

from games.files.bulkhead import Bulkhead
from games.files.full_disk import is_disk_full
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
_REQUEST_SECONDS, _BRIEF_SECONDS = 3.0, 0.3

Result = TypeVar("Result")

_bulkhead: Bulkhead | None = None
_timeout = ContextVar("timeout", default=_REQUEST_SECONDS)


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


def use_request_timeouts() -> None:
    """From now on this process gives storage a few seconds. It is for those that serve requests."""
    global _bulkhead
    _bulkhead = Bulkhead(probe=_list_root)


@contextmanager
def short_timeout() -> Iterator[None]:
    """Within this, a request hardly waits for storage, since it can do without the answer."""
    token = _timeout.set(_BRIEF_SECONDS)
    try:
        yield
    finally:
        _timeout.reset(token)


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
        if is_disk_full(error):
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
        return StoredFile(_ask(lambda: default_storage.save(key, File(file))), size, sha256)
    except StorageDown:
        with suppress(StorageDown), short_timeout():
            delete(key)
        raise


def read(key: str, sha256: str = "") -> bytes:
    """Returns the whole file, checked against its digest if one is given."""
    data = _ask_for_file(key, _read_from_bucket if in_a_bucket() else _read_from_disk)
    if sha256 and hashlib.sha256(data).hexdigest() != sha256:
        raise FileDamaged(key)
    return data


@contextmanager
def streamed(key: str) -> Iterator[tuple[IO[bytes], int]]:
    """Yields a file to be read once from its start, and its size. It need not fit in memory."""
    file, size = _ask_for_file(key, _open_in_bucket if in_a_bucket() else _open_on_disk)
    with closing(file), _outages():
        yield file, size


def is_intact(key: str, sha256: str) -> bool:
    try:
        read(key, sha256)
    except FileLost:
        return False
    return True


def check() -> None:
    """Raises `StorageDown` unless the bucket or the folder is there and can be listed."""
    _ask(_list_root)


def exists(key: str) -> bool:
    return _ask(lambda: default_storage.exists(key))


def in_a_bucket() -> bool:
    return "downloads" in settings.STORAGES


def listing(folder: str) -> Iterator[tuple[str, datetime]]:
    """Lists a folder's keys, and when each was stored. Django's own needs a call for each."""
    pages = _pages_of(folder)
    while (page := _ask(lambda: next(pages, None))) is not None:
        yield from page


def delete(key: str) -> None:
    """Deletes a file, or with a closing slash an empty folder."""
    _ask(lambda: default_storage.delete(key))


def download(step: Step) -> HttpResponseBase:
    """Serves the file itself from disk, or a redirect to a short-lived address in the bucket."""
    file = _ask_for_file(step.key, default_storage.open)
    if not in_a_bucket():
        return FileResponse(file, as_attachment=True, filename=step.name)
    # Opening has only asked whether the bucket has the file.
    file.close()
    disposition = content_disposition_header(as_attachment=True, filename=step.name)
    bucket, parameters = (
        cast(Any, storages["downloads"]),
        {"ResponseContentDisposition": disposition},
    )
    return HttpResponseRedirect(_ask(lambda: bucket.url(step.key, parameters=parameters)))


def _list_root() -> None:
    default_storage.listdir("")


def _pages_of(folder: str) -> Iterator[list[tuple[str, datetime]]]:
    if in_a_bucket():
        for page in cast(Any, default_storage).bucket.objects.filter(Prefix=folder).pages():
            yield [(entry.key, entry.last_modified) for entry in page]
        return
    root = Path(default_storage.path(""))
    for path in sorted((root / folder).rglob("*.*")):
        with suppress(FileNotFoundError):
            stored_at = datetime.fromtimestamp(path.stat().st_mtime, UTC)
            yield [(path.relative_to(root).as_posix(), stored_at)]


def _read_from_disk(key: str) -> bytes:
    return Path(default_storage.path(key)).read_bytes()


def _open_on_disk(key: str) -> tuple[IO[bytes], int]:
    file = Path(default_storage.path(key)).open("rb")  # noqa: SIM115
    return file, os.fstat(file.fileno()).st_size


def _read_from_bucket(key: str) -> bytes:
    with closing(_open_in_bucket(key)[0]) as body:
        return body.read()


def _open_in_bucket(key: str) -> tuple[IO[bytes], int]:
    """This makes one request, where opening the file through Django would make three."""
    bucket = cast(Any, default_storage)
    try:
        answer = bucket.connection.meta.client.get_object(Bucket=bucket.bucket_name, Key=key)
    except ClientError as error:
        if error.response["ResponseMetadata"]["HTTPStatusCode"] == 404:
            raise FileNotFoundError(key) from error
        raise
    return answer["Body"], answer["ContentLength"]


def _ask_for_file(key: str, fetch: Callable[[str], Result]) -> Result:
    try:
        return _ask(lambda: fetch(key))
    except StorageDown as error:
        if not isinstance(error.__cause__, FileNotFoundError):
            raise
    # A bucket or a disk that has gone gives the same answer, and that is an outage.
    check()
    raise FileLost(key)


def _ask(call: Callable[[], Result]) -> Result:
    """Every use of storage goes through here. The call may run in another thread."""
    with _outages():
        return _bulkhead.run(call, _timeout.get()) if _bulkhead else call()


@contextmanager
def _outages() -> Iterator[None]:
    try:
        yield
    except _OUTAGES as error:
        raise StorageDown(str(error)) from error
