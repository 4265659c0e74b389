"""Pasted text to items."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from games.refusal import Refusal

MAX_ITEMS = 5_000
MAX_ITEM_LENGTH = 300


@dataclass(frozen=True)
class Reading:
    """The items that were read, and whatever was merged, dropped or assumed on the way."""

    items: list[str]
    notes: list[str]


def read_text(text: str, separator: str = "auto") -> Reading:
    lines = [line for line in text.splitlines() if line.strip()]
    if separator == "comma" or (separator == "auto" and all("," in line for line in lines)):
        return read_items(re.split(r"[,\n]", "\n".join(lines)))
    return read_items(lines)


def read_items(entries: Iterable[str]) -> Reading:
    kept: dict[str, str] = {}
    repeats = []
    for entry in entries:
        item = " ".join(unicodedata.normalize("NFC", entry.replace("\0", "")).split())
        if len(item) > MAX_ITEM_LENGTH:
            raise Refusal(
                "items", f"“{item[:30]}…” is over {MAX_ITEM_LENGTH} characters. Shorten it."
            )
        if item.casefold() in kept:
            repeats.append(f"“{item}”")
        elif item:
            kept[item.casefold()] = item
    if not kept:
        raise Refusal("items", "The list is empty. Add some items, one a line.")
    if len(kept) > MAX_ITEMS:
        raise Refusal("items", f"A list holds at most {MAX_ITEMS:,} items. Remove some.")
    notes = [f"Dropped as repeats: {', '.join(repeats)}."] if repeats else []
    return Reading(list(kept.values()), notes)
