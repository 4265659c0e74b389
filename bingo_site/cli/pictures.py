"""Reads pictures from disk. A picture's name, in a plan and a manifest, is its file's path."""

from collections.abc import Iterable
from pathlib import Path

import click

from bingo_site.cli.errors import BadInput
from games.lists import pictures
from games.lists.report import quote_some

_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")


def pictures_in(folder: Path) -> dict[str, str]:
    """Returns the path of each picture in the folder, by its caption."""
    try:
        files = sorted(f for f in folder.iterdir() if f.is_file() and not f.name.startswith("."))
    except OSError as error:
        raise BadInput(f"Cannot read {folder} ({error.strerror}). Check its name.") from None
    found = [file for file in files if file.suffix.lower() in _SUFFIXES]
    if not found:
        raise BadInput(f"{folder} is a folder with no PNG, JPEG or WebP files. Name a list's file.")
    if others := [file.name for file in files if file not in found]:
        click.echo(f"Left out what is not PNG, JPEG or WebP: {quote_some(others)}.", err=True)
    pictures.check_count(len(found))
    captions = pictures.distinct_captions([pictures.caption_for(file.name) for file in found])
    return {caption: str(file.resolve()) for caption, file in zip(captions, found, strict=True)}


def load_pictures(names: Iterable[str]) -> dict[str, bytes]:
    return {name: _load(Path(name)) for name in sorted(names)}


def _load(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return pictures.prepare(path.name, file.read(pictures.MAX_PICTURE_BYTES + 1))
    except OSError as error:
        raise BadInput(
            f"Cannot read the picture {path} ({error.strerror}). "
            "Name the folder of pictures as FILE, and the logo with --logo."
        ) from None
