"""Tidies texts, and says when two are the same."""

import re
import unicodedata
from collections.abc import Iterable

from games.core.language import gettext as _
from games.core.lists.limits import MAX_ITEM_LENGTH, check_rows
from games.core.lists.report import Reading, quote, quote_some
from games.core.refusal import Refusal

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
    while True:
        tidier = " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", entry)).split())
        if tidier == entry:
            return entry
        entry = tidier


def tidy_all(entries: Iterable[str], reading: Reading) -> list[str]:
    """Blanks stay, so that the result lines up with the column beside it."""
    entries = list(entries)
    if not any(entries):
        return entries
    check_rows(len(entries) - entries.count(""))
    everything = "\n".join(entries)
    if re.search("[\ud800-\udfff]", everything):
        raise Refusal("items", _("The list holds half of a character. Type or save it again."))
    # The cost of tidying grows faster than an entry's length.
    for entry in entries:
        if len(entry) > 10 * MAX_ITEM_LENGTH:
            check_length(" ".join(entry.split()), 10 * MAX_ITEM_LENGTH)
    if joined := [entry for entry in entries if "\n" in entry.strip()]:
        reading.note(_("Joined the lines within a cell: {items}.", items=quote_some(joined)))
    if _INVISIBLE.search(everything):
        where = quote_some([t for e in entries if _INVISIBLE.search(e) and (t := tidy(e))])
        reading.note(
            _("Removed invisible characters from {items}.", items=where)
            if where
            else _("Removed invisible characters from empty lines.")
        )
    elif unicodedata.is_normalized("NFC", everything):
        return [" ".join(entry.split()) for entry in entries]
    return [tidy(entry) for entry in entries]


def report_garbled(texts: Iterable[str], reading: Reading) -> None:
    if garbled := [text for text in texts if _GARBLED.search(text)]:
        reading.note(
            _("These look garbled by an earlier save: {items}.", items=quote_some(garbled))
        )


def check_length(item: str, longest: int = MAX_ITEM_LENGTH) -> None:
    if len(item) > longest:
        raise Refusal(
            "items",
            _(
                "An item or a clue may have {most} characters, and {item} has {count:,}. "
                "Shorten it, or choose the separator if it is several items.",
                most=MAX_ITEM_LENGTH,
                item=quote(item),
                count=len(item),
            ),
        )


def sameness(item: str, keep_case: bool) -> str:
    """Folds width but not all of compatibility, which would merge x² with x2.

    It lowers the case rather than folding it, which would merge Maße with Masse.
    """
    if item.isascii():
        return item if keep_case else item.lower()
    item = _OTHER_WIDTH.sub(lambda wide: unicodedata.normalize("NFKC", wide[0]), item)
    item = unicodedata.normalize("NFD", item.replace("\ufe0f", ""))
    return item if keep_case else unicodedata.normalize("NFD", item.lower().replace("ς", "σ"))
