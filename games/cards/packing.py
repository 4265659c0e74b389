"""A manifest as it is stored: a NumPy archive of a JSON header and each round's arrays.

Every volume's worker loads the manifest. For the largest order this form is a few megabytes
and loads in milliseconds, where the JSON form takes seconds.
"""

import json
from dataclasses import asdict, fields
from typing import IO, Any

import numpy as np

from games.cards.manifest import Cards, Manifest, Round
from games.cards.rules import Setup

_FORMAT = 1
_CARD_ARRAYS = [field.name for field in fields(Cards)]


def pack(manifest: Manifest, file: IO[bytes]) -> None:
    header = {
        "format": _FORMAT,
        "setup": asdict(manifest.setup),
        "seed": manifest.seed,
        "warnings": manifest.warnings,
        "verified": manifest.verified,
        "rounds": len(manifest.rounds),
    }
    arrays: dict[str, Any] = {"header": np.frombuffer(json.dumps(header).encode(), np.uint8)}
    for index, round_ in enumerate(manifest.rounds):
        arrays[f"calls{index}"] = round_.calls
        arrays |= {f"{name}{index}": getattr(round_.cards, name) for name in _CARD_ARRAYS}
    np.savez(file, **arrays)


def unpack(file: IO[bytes]) -> Manifest:
    with np.load(file) as arrays:
        header = json.loads(arrays["header"].tobytes())
        rounds = tuple(
            Round(arrays[f"calls{index}"], Cards(*(arrays[f"{n}{index}"] for n in _CARD_ARRAYS)))
            for index in range(header["rounds"])
        )
    setup, seed = Setup.from_dict(header["setup"]), header["seed"]
    return Manifest(setup, seed, rounds, tuple(header["warnings"]), tuple(header["verified"]))
