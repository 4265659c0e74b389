"""Finds the folder where the embedded configuration keeps everything."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from bingo_site.environment import BadSetting


def location() -> Path:
    chosen = os.environ.get("BINGO_DATA_DIR")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("bingo-press", False)


def path_to(name: str) -> Path:
    """Returns a path in the folder, which is made only now: the full configuration needs none."""
    folder = location()
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise BadSetting(
            "BINGO_DATA_DIR", f"a folder that can be written to, which {folder} is not"
        )
    return folder / name


def secret_key() -> str:
    file = path_to("secret-key")
    if not file.exists() or not file.stat().st_size:
        file.touch(mode=0o600)
        # Each process appends and the first line counts, so those that start together agree.
        with file.open("a") as keys:
            keys.write(secrets.token_urlsafe(50) + "\n")
    return file.read_text().splitlines()[0]


def note_served_address(address: str) -> None:
    """Lets `bingo doctor` find a site whose address came from the options of `bingo serve`."""
    with suppress(OSError, RuntimeError):
        (location() / "served-address").write_text(address)


def served_address() -> str:
    with suppress(OSError, RuntimeError):
        return (location() / "served-address").read_text()
    return ""
