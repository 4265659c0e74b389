"""Reads and writes the backup file: a tar of a data folder, and then the SHA-256 of that tar.

Its first entry describes it. Nothing here needs Django, so a bad file is refused before a data
folder is even made.
"""

import hashlib
import io
import json
import os
import re
import shutil
import tarfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import IO, Any, cast

from bingo_site.backups import layout
from bingo_site.command_errors import BadInput, unreadable

FORMAT = 1

_LABEL = "bingo-press-backup.json"
_DIGEST_BYTES = 64
_CHUNK_BYTES = 2**20
# No part of a name may lead out of its folder, on any system.
_PART = r"(?!\.\.?(/|$))[^/\\:]+"
can_hold = re.compile(
    rf"{re.escape(_LABEL)}|{re.escape(layout.DATABASE)}|{layout.SECRET_KEY}"
    rf"|{layout.MAIL}/{_PART}|{layout.FILES}(/{_PART})+"
).fullmatch


class Writer:
    def __init__(self, tar: tarfile.TarFile) -> None:
        self._tar = tar

    def add(self, name: str, file: IO[bytes], size: int) -> None:
        entry = tarfile.TarInfo(name)
        entry.size, entry.mode, entry.mtime = size, 0o600, int(time.time())
        self._tar.addfile(entry, file)
        _forget_entries(self._tar)

    def add_path(self, name: str, path: Path) -> None:
        with path.open("rb") as file:
            self.add(name, file, os.fstat(file.fileno()).st_size)

    def add_text(self, name: str, text: str) -> None:
        self.add(name, io.BytesIO(text.encode()), len(text.encode()))


@contextmanager
def writing(path: Path, site: str) -> Iterator[Writer]:
    """`site` is the key prefix, which tells one site's backups from another's."""
    path.touch(0o600)
    with path.open("r+b") as file:
        with tarfile.open(fileobj=file, mode="w") as tar:
            label = {"format": FORMAT, "version": version("bingo-press"), "site": site}
            (writer := Writer(tar)).add_text(_LABEL, json.dumps(label))
            yield writer
        file.write(_digest(file, file.tell()))
        file.truncate()


def label_of(path: Path) -> dict[str, Any] | None:
    """Returns None unless the file begins as a backup does."""
    with path.open("rb") as file:
        header, body = file.read(tarfile.BLOCKSIZE), file.read(tarfile.BLOCKSIZE)
    try:
        label = json.loads(body.rstrip(b"\0")) if header.startswith(_LABEL.encode()) else None
    except ValueError:
        return None
    return label if isinstance(label, dict) and isinstance(label.get("format"), int) else None


class Archive:
    """Opening one checks every byte of it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._reading():
            self._as_checked = self._signature()
            self._require_our_format()
            with path.open("rb") as file:
                length = path.stat().st_size - _DIGEST_BYTES
                if _digest(file, length) != file.read():
                    raise tarfile.ReadError("its checksum does not match")
            self.file_count = sum(1 for _ in self.files())

    def unpack_in(self, work: Path) -> Path:
        """Puts the database there. Returns the folder that has the mail and the secret key."""
        (work / layout.MAIL).mkdir()
        for name, file in self._entries():
            if not name.startswith(f"{layout.FILES}/"):
                with (work / name).open("wb") as target:
                    shutil.copyfileobj(file, target)
        return work

    def files(self) -> Iterator[tuple[str, IO[bytes]]]:
        for name, file in self._entries():
            if name.startswith(f"{layout.FILES}/"):
                yield name.removeprefix(f"{layout.FILES}/"), file

    def require_unchanged(self) -> None:
        with self._reading():
            if self._signature() != self._as_checked:
                raise BadInput(f"{self.path} changed while it was being read. Run this again.")

    def _require_our_format(self) -> None:
        if not (label := label_of(self.path)):
            raise BadInput(
                f"{self.path} is not a file that `bingo backup` wrote, or its start is damaged. "
                "If it is a packed data folder, unpack it and name the folder. "
                "If `pg_dump` wrote it, use `pg_restore`."
            )
        if label["format"] > FORMAT:
            raise BadInput(
                f"{self.path} is from a newer Bingo Press, {label.get('version')}. "
                "Install that version here, and run this again."
            )

    def _entries(self) -> Iterator[tuple[str, IO[bytes]]]:
        with self._reading(), tarfile.open(self.path, "r:") as tar:
            while entry := tar.next():
                _forget_entries(tar)
                if not (entry.isfile() and can_hold(entry.name)):
                    raise tarfile.ReadError(f"it holds {entry.name!r}, which no backup does")
                yield entry.name, cast(IO[bytes], tar.extractfile(entry))

    def _signature(self) -> tuple[int, int]:
        status = self.path.stat()
        return status.st_size, status.st_mtime_ns

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except tarfile.TarError as error:
            raise BadInput(
                f"{self.path} is cut short or damaged ({error}). "
                "Copy it here again, or use another backup."
            ) from None
        except OSError as error:
            raise unreadable(self.path, error) from None


def _digest(file: IO[bytes], length: int) -> bytes:
    """Reads so many bytes from the start, and leaves the file just after them."""
    digest = hashlib.sha256()
    file.seek(0)
    for start in range(0, length, _CHUNK_BYTES):
        digest.update(file.read(min(_CHUNK_BYTES, length - start)))
    return digest.hexdigest().encode()


def _forget_entries(tar: tarfile.TarFile) -> None:
    """It would remember each one, and memory would grow with the site."""
    cast(Any, tar).members.clear()
