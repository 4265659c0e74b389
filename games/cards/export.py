"""Writes a manifest as JSON or CSV for other programs, in chunks, since orders can be huge."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from typing import Any

import numpy as np

from games.cards.manifest import Cards, Manifest
from games.spreadsheets import BYTE_ORDER_MARK, csv_lines

_CHUNK_SIZE = 1_000

_json = partial(json.dumps, ensure_ascii=False)


def as_json(manifest: Manifest) -> Iterator[str]:
    """Yields the manifest as JSON, with one card a line."""
    header = {"format": manifest.setup.format, "game": manifest.setup.game} | manifest.header()
    del header["banners"]
    yield _json(header).removesuffix("}") + ',\n"rounds": ['
    rules = manifest.rules
    for index, round_ in enumerate(manifest.rounds):
        order = (round_.calls - 1).tolist()
        facts = asdict(round_.banner) | {"calls": [rules.labels[n] for n in order]}
        if rules.clues:
            facts["clues"] = [manifest.clue(n + 1, index) for n in order]
        yield f'{"," if index else ""}\n{_json(facts).removesuffix("}")},\n"cards": [\n'
        for place, chunk in enumerate(_chunks(manifest, round_.cards)):
            yield (",\n" if place else "") + ",\n".join(map(_json, chunk))
        yield "]}"
    yield "]}\n"


def as_csv(manifest: Manifest) -> Iterator[str]:
    """Yields the manifest as CSV, with one card a row and its squares in reading order."""
    rules = manifest.rules
    facts = ["number", "code", *(["strip"] if rules.strip else [])]
    several = len(manifest.rounds) > 1
    squares = [
        f"row {r + 1} column {c + 1}" for r in range(rules.rows) for c in range(rules.columns)
    ]
    yield BYTE_ORDER_MARK + csv_lines([facts + ["round"] * several + squares])
    for round_ in manifest.rounds:
        label = [round_.banner.label] * several
        for chunk in _chunks(manifest, round_.cards):
            yield csv_lines(
                [card[fact] for fact in facts] + label + [s for row in card["rows"] for s in row]
                for card in chunk
            )


def _chunks(manifest: Manifest, cards: Cards) -> Iterator[list[dict[str, Any]]]:
    labels = np.array([None, *manifest.rules.labels], dtype=object)
    for start in range(0, len(cards), _CHUNK_SIZE):
        chunk = cards[start : start + _CHUNK_SIZE]
        arrays = (chunk.numbers, chunk.codes, chunk.strips, labels[chunk.squares])
        yield [
            {"number": number, "code": code} | ({"strip": strip} if strip else {}) | {"rows": rows}
            for number, code, strip, rows in zip(*(array.tolist() for array in arrays), strict=True)
        ]
