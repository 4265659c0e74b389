"""Reads pictures from disk. A picture's name, in a plan and a manifest, is its file's path."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

import click

from bingo_site.command_errors import BadInput, unreadable
from games.core.lists import artwork, pictures
from games.core.lists.report import quote_some
from games.core.plan import Plan

_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
# A PDF is slow to draw, and a background is needed twice: for its size, and to print.
_PREPARE: dict[str, Callable[[str, bytes], bytes]] = {
    "background": lru_cache(maxsize=8)(artwork.prepare_background),
    "sponsor": artwork.prepare_sponsor,
}


def pictures_in(folder: Path) -> dict[str, str]:
    """Returns the path of each picture in the folder, by its caption."""
    try:
        files = sorted(f for f in folder.iterdir() if f.is_file() and not f.name.startswith("."))
    except OSError as error:
        raise unreadable(folder, error) from None
    found = [file for file in files if file.suffix.lower() in _SUFFIXES]
    if not found:
        raise BadInput(f"{folder} is a folder with no PNG, JPEG or WebP files. Name a list's file.")
    if others := [file.name for file in files if file not in found]:
        click.echo(f"Left out what is not PNG, JPEG or WebP: {quote_some(others)}.", err=True)
    pictures.check_count(len(found))
    captions = pictures.distinct_captions([pictures.caption_for(file.name) for file in found])
    return {caption: str(file.resolve()) for caption, file in zip(captions, found, strict=True)}


def load_pictures(plan: Plan) -> dict[str, bytes]:
    """A file that has two uses is prepared for the larger."""
    uses = {getattr(r.design, use): use for use in ("sponsor", "background") for r in plan.rounds}
    return {name: load_picture(Path(name), uses.get(name, "")) for name in sorted(plan.pictures)}


def load_picture(path: Path, use: str) -> bytes:
    """`use` is the field of a design that names the picture, if one does."""
    try:
        with path.open("rb") as file:
            data = file.read(artwork.MAX_ARTWORK_BYTES + 1)
    except OSError as error:
        remedy = "Name the folder of pictures as FILE, and the logo with --logo."
        raise BadInput(
            f"Cannot read the picture {path} ({error.strerror}). "
            + (f"Name it with --{use}." if use in _PREPARE else remedy)
        ) from None
    return _PREPARE.get(use, pictures.prepare)(path.name, data)
