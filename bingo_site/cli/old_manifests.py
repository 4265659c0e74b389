"""Judges a file that an output would replace, since it may be the only record of printed cards."""

import json
from pathlib import Path
from typing import Any

from games.core.cards.importing import from_json
from games.core.cards.manifest import Manifest
from games.core.printing.manifest_designs import with_todays_designs
from games.core.refusal import Refusal

# A top-up adds to the ends of these lists.
_GROWING = {"cards", "top_up_seeds"}
# These sum up the cards, so a top-up says them afresh.
_SUMMARIES = {"verified", "warnings", "messages", "one_winner", "uneven", "avoided", "repeats"}


def may_be_manifest(path: Path) -> bool:
    """A damaged manifest counts too, and so does one of a newer format."""
    with path.open("rb") as file:
        start = file.read(1_000).removeprefix(b"\xef\xbb\xbf").lstrip()
    is_named_so = path.suffix.lower() == ".json" and not start.startswith(b"%PDF")
    return start.startswith(b"{") or (is_named_so and bool(start))


def extends(new: Path, old: Path) -> bool:
    """Tells whether the new manifest holds all that the old file does, whatever that file is."""
    try:
        before, after = old.read_bytes(), new.read_bytes()
        is_held = before in (b"", after) or _holds_manifest(after, before)
        # Long manifests take seconds to compare, in which another run may have written its own.
        return is_held and old.read_bytes() == before
    except (OSError, ValueError, RecursionError, Refusal):
        return False


def _holds_manifest(after: bytes, before: bytes) -> bool:
    new, old = json.loads(after), json.loads(before)
    if not isinstance(old, dict):
        return False
    # The JSON itself is compared, since the reader skips any field that it does not know.
    if not _holds(new, {name: value for name, value in old.items() if name not in _SUMMARIES}):
        return False
    # A field that the old one lacks means something too, such as an older format's small text.
    return _games(from_json(after)) == _games(from_json(before))


def _games(manifest: Manifest) -> object:
    return with_todays_designs(manifest).programme, manifest.options


def _holds(new: Any, old: Any, name: str = "") -> bool:
    if new == old:
        return True
    if isinstance(new, dict) and isinstance(old, dict):
        return all(key in new and _holds(new[key], value, key) for key, value in old.items())
    if isinstance(new, list) and isinstance(old, list):
        fits = len(old) <= len(new) if name in _GROWING else len(old) == len(new)
        return fits and all(map(_holds, new, old))
    return name == "format" and old in range(1, new)
