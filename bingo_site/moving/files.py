"""Copying files into this site's storage, under the keys that they had."""

import hashlib
from pathlib import Path

from boto3.exceptions import Boto3Error
from botocore.exceptions import BotoCoreError, ClientError
from django.core.files import File
from django.core.files.storage import default_storage

from bingo_site.cli.errors import BadInput


def copy(key: str, path: Path) -> None:
    """Stores the file and reads it back, unless an earlier run has stored it whole."""
    try:
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").digest()
            if default_storage.exists(key):
                if _stored_digest(key) == digest:
                    return
                # On a disk, saving would choose another name.
                default_storage.delete(key)
            file.seek(0)
            default_storage.save(key, File(file))
        if _stored_digest(key) != digest:
            raise OSError("it reads back differently")
    except (OSError, Boto3Error, BotoCoreError, ClientError) as error:
        raise BadInput(
            f"Cannot store {key} ({error}). No rows were moved. "
            "Check the new storage, and run this again."
        ) from None


def _stored_digest(key: str) -> bytes:
    digest = hashlib.sha256()
    with default_storage.open(key) as file:
        for chunk in file.chunks():
            digest.update(chunk)
    return digest.digest()
