"""Finds the files of docs/, and gives each the name that it has in the site."""

from functools import cache
from pathlib import Path

_IN_A_WHEEL = Path(__file__).resolve().parent / "docs"
DOCS = _IN_A_WHEEL if _IN_A_WHEEL.is_dir() else _IN_A_WHEEL.parents[2] / "docs"
_MANUAL = DOCS / "organisers"
PICTURE_TYPES = {".png": "image/png", ".jpg": "image/jpeg"}


@cache
def files() -> dict[str, Path]:
    """A request can only choose from these, so its address never becomes a path."""
    kinds = {".md", *PICTURE_TYPES}
    return {name_of(file): file for file in DOCS.rglob("*") if file.suffix in kinds}


def name_of(file: Path) -> str:
    """The manual has the short names. The reference is served since the manual leads to it."""
    if file.is_relative_to(_MANUAL):
        name = file.relative_to(_MANUAL).as_posix()
    else:
        name = f"reference/{file.relative_to(DOCS).as_posix()}"
    return "" if name == "README.md" else name.removesuffix(".md")
