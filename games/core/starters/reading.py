"""Reads the file of a ready-made list. docs/contributing.md describes the format."""

import re
import tomllib
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from games.core.cards.rules import Setup
from games.core.cards.sizes import GridSize
from games.core.lists.contents import Contents
from games.core.printing.design import OPTIONS, Design
from games.core.refusal import Refusal
from games.core.starters.starter import SUBJECTS, Starter


class StarterFileError(Exception):
    """The file of a ready-made list is wrong. The message names the file and the fault."""


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)

    name: str = Field(min_length=1)
    title: str
    subject: str
    theme: str
    keywords: str = ""
    featured: int | None = Field(None, ge=1)
    grid: int | str = Setup.grid
    marking: str = Design.marking
    pictures: bool = False
    items: list[str] = []
    clues: dict[str, str] = {}
    design: dict[str, Any] = {}


_DESIGN = TypeAdapter(Design)
# A file gives the first three at its top, and its folder the language. The paper is the reader's.
_DESIGN_OPTIONS = OPTIONS.keys() - {"title", "theme", "marking", "language", "paper"}


def read_starter(path: Path) -> Starter:
    """The file's name gives the slug, and its folder's name the language."""
    try:
        file = _File.model_validate(tomllib.loads(path.read_text(encoding="utf-8-sig")))
        return _starter(file, path.stem, path.parent.name)
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
        raise StarterFileError(f"{path}: {'; '.join(faults)}") from None
    except (ValueError, Refusal) as error:
        raise StarterFileError(f"{path}: {error}") from None


def _starter(file: _File, slug: str, language: str) -> Starter:
    if not re.fullmatch(r"[a-z][a-z0-9-]*", slug):
        raise ValueError("Name the file with a to z, digits and hyphens, starting with a letter.")
    if file.subject not in SUBJECTS:
        raise ValueError(f"There is no subject “{file.subject}”. Use {', '.join(SUBJECTS)}.")
    if bool(file.items) == bool(file.clues):
        raise ValueError("Give either items or [clues], and not both.")
    if unknown := sorted(file.design.keys() - _DESIGN_OPTIONS):
        raise ValueError(f"[design] cannot hold {', '.join(unknown)}.")
    named = {
        "title": file.title,
        "theme": file.theme,
        "marking": file.marking,
        "language": language,
    }
    design = _DESIGN.validate_python(file.design | named)
    design.check()
    items, grid = file.items or list(file.clues), GridSize.read(file.grid)
    if len(items) < (needed := grid.items_needed(free=True)):
        raise ValueError(f"A {grid} grid needs {needed} items, and there are {len(items)}.")
    return Starter(
        slug=slug,
        name=file.name,
        subject=file.subject,
        keywords=file.keywords,
        contents=Contents.from_arrays(items, clues=list(file.clues.values())),
        grid=grid,
        design=design,
        featured=file.featured,
        has_pictures=file.pictures,
    )
