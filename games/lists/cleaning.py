"""Entries to items: tidy each, drop repeats, and hold to the limits."""

import re
import unicodedata
from collections.abc import Iterable

from games.language import gettext as _
from games.lists.limits import MAX_ITEM_LENGTH, MAX_ITEMS, check_rows
from games.lists.report import Reading, quote, quote_some
from games.refusal import Refusal

_INVISIBLE = re.compile(
    # A terminal's colour codes.
    "\x1b\\[[0-9;]*m|"
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u061c\u200b\u200e\u200f\u202a-\u202e"
    "\u2060-\u206f\u2800\u3164\ufeff\uffa0\ufff9-\ufffc]"
    # Emoji, Persian and Indic scripts need joiners. At the start or after Latin they are strays.
    "|(?<![^\x00-\u02ff])[\u200c\u200d]+"
)
_OTHER_WIDTH = re.compile("[\uff01-\uffee]+")
_GARBLED = re.compile("\ufffd|Ã[\x80-\xbf]|â€")


def tidy(entry: str) -> str:
    while (tidier := _tidy_once(entry)) != entry:
        entry = tidier
    return entry


def _tidy_once(entry: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", entry)).split())


def tidy_all(entries: Iterable[str], reading: Reading) -> list[str]:
    return [item for item in tidy_in_place(entries, reading) if item]


def tidy_in_place(entries: Iterable[str], reading: Reading) -> list[str]:
    """Blanks stay, so that the result lines up with the column beside it."""
    entries = list(entries)
    check_rows(len(entries))
    if any(re.search("[\ud800-\udfff]", entry) for entry in entries):
        raise Refusal("items", _("The list holds half of a character. Type or save it again."))
    # Before tidying, whose cost grows faster than an entry's length.
    for entry in entries:
        _check_length(" ".join(entry.split()), 10 * MAX_ITEM_LENGTH)
    if hiding := [tidy(entry) for entry in entries if _INVISIBLE.search(entry)]:
        where = quote_some([entry for entry in hiding if entry])
        reading.notes.append(
            _("Removed invisible characters from {items}.", items=where)
            if where
            else _("Removed invisible characters from empty lines.")
        )
    return [tidy(entry) for entry in entries]


def keep_distinct(items: list[str], keep_case: bool, reading: Reading) -> None:
    """The first spelling of each goes into the reading."""
    kept: dict[str, str] = {}
    repeats = []
    for item in items:
        _check_length(item, MAX_ITEM_LENGTH)
        key = sameness(item, keep_case)
        if key in kept:
            repeats.append(item)
        else:
            kept[key] = item
    if not kept:
        raise Refusal("items", _("The list is empty. Add some items, one a line."))
    if len(kept) > MAX_ITEMS:
        raise Refusal(
            "items",
            _(
                "A list holds up to {most:,} items, and this has {count:,}. Remove some.",
                most=MAX_ITEMS,
                count=len(kept),
            ),
        )
    reading.items = list(kept.values())
    if repeats:
        merged = quote_some(list(dict.fromkeys(repeats)))
        reading.notes.append(
            _("Merged 1 duplicate: {item}.", item=merged)
            if len(repeats) == 1
            else _("Merged {count:,} duplicates: {items}.", count=len(repeats), items=merged)
        )
    report_garbled(reading.items, reading)


def report_garbled(texts: Iterable[str], reading: Reading) -> None:
    if garbled := [text for text in texts if _GARBLED.search(text)]:
        reading.notes.append(
            _("These look garbled by an earlier save: {items}.", items=quote_some(garbled))
        )


def _check_length(item: str, longest: int) -> None:
    if len(item) > longest:
        raise Refusal(
            "items",
            _(
                "An item may have {most} characters, and {item} has {count:,}. "
                "Shorten it, or choose the separator if it is several items.",
                most=MAX_ITEM_LENGTH,
                item=quote(item),
                count=len(item),
            ),
        )


def sameness(item: str, keep_case: bool) -> str:
    """Folds width but not all of compatibility, which would merge x² with x2."""
    item = _OTHER_WIDTH.sub(lambda wide: unicodedata.normalize("NFKC", wide[0]), item)
    item = unicodedata.normalize("NFD", item.replace("\ufe0f", ""))
    return item if keep_case else unicodedata.normalize("NFD", item.casefold())
