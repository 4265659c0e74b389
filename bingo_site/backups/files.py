"""Lists this site's stored files, and stores others under the keys that they had."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.files.storage import default_storage

from bingo_site.backups import disk
from games.files import storage


def folder() -> Path | None:
    """Returns where the files are, unless that is a bucket."""
    return None if storage.in_a_bucket() else Path(default_storage.path(""))


def keys_under(prefix: str) -> Iterator[str]:
    """Other sites may share the bucket, so it never looks outside the prefix."""
    if not prefix:
        return
    if root := folder():
        yield from (f"{prefix}/{name}" for name in disk.names_under(root / prefix))
    else:
        # Some servers list their folders too.
        yield from (key for key, _ in storage.listing(f"{prefix}/") if not key.endswith("/"))


def saved_mail() -> Iterator[Path]:
    mail = settings.BINGO_SAVED_MAIL
    # In the full configuration this may be in the home of another user.
    if mail and os.access(mail, os.R_OK):
        yield from (mail / name for name in disk.names_under(mail) if _is_mail(name))


def can_be_printed_again(key: str) -> bool:
    return storage.order_of(key) is not None and key.endswith((".pdf", ".zip"))


def prepare_storage() -> None:
    if root := folder():
        root.mkdir(exist_ok=True)
    else:
        from bingo_site import bucket

        bucket.create_if_missing(default_storage)


def put(key: str, file: IO[bytes]) -> int:
    """Stores the file and reads it back, unless it is there and whole. Returns its size."""
    wanted, size = _digest(file), file.tell()
    if storage.exists(key):
        if _stored_digest(key) == wanted:
            return size
        # On a disk, saving would choose another name.
        storage.delete(key)
    storage.save(key, file)
    if _stored_digest(key) != wanted:
        raise OSError("it reads back differently")
    return size


def put_saved_mail(source: Path) -> None:
    """A site with a bucket and a mail server keeps nothing in a data folder."""
    if (target := settings.BINGO_SAVED_MAIL) and (settings.BINGO_MAIL_FOLDER or folder()):
        for name in filter(_is_mail, disk.names_under(source)):
            target.mkdir(exist_ok=True)
            # It may be a hard link to the very file that is being copied.
            (target / name).unlink(missing_ok=True)
            shutil.copyfile(source / name, target / name)


def _is_mail(name: str) -> bool:
    return name.endswith(".eml") and "/" not in name


def _stored_digest(key: str) -> bytes:
    with storage.streamed(key) as (file, _):
        return _digest(file)


def _digest(file: IO[bytes]) -> bytes:
    digest = hashlib.sha256()
    while chunk := file.read(2**18):
        digest.update(chunk)
    return digest.digest()
