"""Copies files into this site's storage, under the keys that they had."""

import hashlib
from pathlib import Path

from bingo_site.command_errors import BadInput


def copy(key: str, path: Path) -> None:
    """Stores the file and reads it back, unless an earlier run has stored it whole."""
    # This needs Django's models, which are not loaded when this module is.
    from games.files import storage

    try:
        with path.open("rb") as file:
            if storage.exists(key):
                if storage.is_intact(key, hashlib.file_digest(file, "sha256").hexdigest()):
                    return
                # On a disk, saving would choose another name.
                storage.delete(key)
            stored = storage.save(key, file)
        if not storage.is_intact(key, stored.sha256):
            raise OSError("it reads back differently")
    except (OSError, storage.StorageDown) as error:
        raise BadInput(
            f"Cannot store {key} ({error}). No rows were moved. "
            "Check the new storage, and run this again."
        ) from None
