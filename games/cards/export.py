"""A manifest for other programs, as JSON or CSV. Both come in pieces, as orders can be huge."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from typing import Any

import numpy as np

from games.cards.manifest import Cards, Manifest
from games.spreadsheets import BYTE_ORDER_MARK, csv_lines

_FORMAT = 1
_CARDS_A_PIECE = 1_000

_json = partial(json.dumps, ensure_ascii=False)


def as_json(manifest: Manifest) -> Iterator[str]:
    """One card a line."""
    header = {
        "format": _FORMAT,
        "game": manifest.setup.game,
        "seed": manifest.seed,
        "warnings": manifest.warnings,
        "verified": manifest.verified,
        "setup": asdict(manifest.setup),
    }
    yield _json(header).removesuffix("}") + ',\n"rounds": ['
    for index, round_ in enumerate(manifest.rounds):
        calls = [manifest.rules.labels[value - 1] for value in round_.calls.tolist()]
        yield f'{"," if index else ""}\n{{"calls": {_json(calls)},\n"cards": [\n'
        for place, piece in enumerate(_pieces(manifest, round_.cards)):
            yield (",\n" if place else "") + ",\n".join(map(_json, piece))
        yield "]}"
    yield "]}\n"


def as_csv(manifest: Manifest) -> Iterator[str]:
    """One card a row, with its squares in reading order."""
    rules = manifest.rules
    facts = ["number", "code", *(["strip"] if rules.strip else [])]
    squares = [
        f"row {r + 1} column {c + 1}" for r in range(rules.rows) for c in range(rules.columns)
    ]
    yield BYTE_ORDER_MARK + csv_lines([facts + squares])
    for round_ in manifest.rounds:
        for piece in _pieces(manifest, round_.cards):
            yield csv_lines(
                [card[fact] for fact in facts] + [square for row in card["rows"] for square in row]
                for card in piece
            )


def _pieces(manifest: Manifest, cards: Cards) -> Iterator[list[dict[str, Any]]]:
    labels, strip = np.array([None, *manifest.rules.labels], dtype=object), manifest.rules.strip
    for start in range(0, len(cards), _CARDS_A_PIECE):
        piece = cards[start : start + _CARDS_A_PIECE]
        described = zip(
            piece.numbers.tolist(),
            piece.codes.tolist(),
            labels[piece.squares].tolist(),
            strict=True,
        )
        yield [
            {"number": number, "code": code}
            | ({"strip": (number - 1) // strip + 1} if strip else {})
            | {"rows": rows}
            for number, code, rows in described
        ]
