"""Reads a game from a command's options and its list, or from a manifest's file."""

from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import numpy as np

from bingo_site.cli.items import read_list
from bingo_site.command_errors import BadInput, unreadable
from games.core.cards.importing import from_json
from games.core.cards.kinds import kind_of
from games.core.cards.manifest import CardMask, Manifest
from games.core.cards.ranges import expand, select_cards
from games.core.cards.rules import Setup
from games.core.refusal import Refusal

# These are the options that were given, by name.
Chosen = dict[str, Any]


def setup_from(chosen: Chosen) -> Setup:
    setup = Setup(**{f.name: chosen[f.name] for f in fields(Setup) if f.name in chosen})
    kind, file = kind_of(setup), chosen.get("file")
    if "items" in kind.choices and file is None:
        raise BadInput("Word cards need a list. Name its FILE, or choose numbers with --game.")
    if "items" not in kind.choices and file is not None:
        raise BadInput(f"{kind.label} cards take no list. Leave out {file}, or leave out --game.")
    if file is None:
        return setup
    if file.is_dir():
        if chosen.keys() & {"column", "clue_column"}:
            raise BadInput(
                f"{file} is a folder, and has no columns. Leave out --column and --clues."
            )
        from bingo_site.cli.pictures import pictures_in

        pictures = pictures_in(file)
        return replace(setup, items=tuple(pictures), pictures=tuple(pictures.values()))
    contents = read_list(file, chosen).contents
    grid = chosen.get("grid", contents.columns or setup.grid)
    return contents.applied_to(replace(setup, grid=grid))


def read_manifest(path: Path) -> Manifest:
    try:
        return from_json(path.read_bytes())
    except OSError as error:
        raise unreadable(path, error) from None
    except Refusal as refusal:
        raise BadInput(f"{path}: {refusal}") from None


def cards_in_play(typed: str | None, manifest: Manifest) -> CardMask | None:
    if not typed:
        return None
    sold = expand(select_cards(typed, manifest, to_print=False).ranges)
    return np.isin(np.arange(1, manifest.cards.numbers[-1] + 1), sold)
