"""A manifest is stored as a NumPy archive of a JSON header and the cards' arrays.

Every volume's worker loads the manifest. For the largest order this form is a few megabytes
and loads in milliseconds, where the JSON form takes seconds.
"""

import json
from dataclasses import fields
from typing import IO, Any

import numpy as np

from games.core.cards.manifest import Cards, Manifest
from games.core.formats import FORMAT, require_known_format
from games.core.language import gettext as _


def pack(manifest: Manifest, file: IO[bytes]) -> None:
    header = json.dumps({"format": FORMAT} | manifest.header()).encode()
    arrays: dict[str, Any] = {"header": np.frombuffer(header, np.uint8), "calls": manifest.calls}
    arrays |= manifest.cards.arrays()
    np.savez(file, **arrays)


def unpack(file: IO[bytes]) -> Manifest:
    with np.load(file) as arrays:
        header = json.loads(arrays["header"].tobytes())
        require_known_format(header, _("manifest"))
        cards = Cards(*(arrays[each.name] for each in fields(Cards)))
        return Manifest.from_header(header, cards, arrays["calls"])
