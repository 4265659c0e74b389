"""List numbering, bullets, tick boxes and headings: the parts of a line that are not the item."""

import re
from collections.abc import Sequence
from itertools import pairwise

from games.lists.report import Reading, quote, quote_some

# Never the start of an item. The private-use ones are Word's bullets.
_BULLET = r"(?:[•◦▪▫‣⁃∙☐☑☒❑❏➢➤\uf0a7\uf0b7\uf0d8\uf0fc\uf076]\ufe0f?\s*|(?:[-*+] )?\[[ xX✓]?\]\s+)"
# Markers only if most lines have one.
_DASH = r"(?:[-*+–—·>●○■□◆✓✔✅⬜→]\ufe0f?\s+|[・●○■□])"
_AFTER_NUMBER = r"(?:[.):）．、]\s+|[.)）．、](?=[^\W\d])|\s[-–]\s(?=[^\W\d]))"
_NUMBER = rf"(?:[(#（]?(\d{{1,4}}){_AFTER_NUMBER}|#(\d{{1,4}})\s+)"
_LETTER = r"\(?([a-zA-Z])[.)]\s+"

_SURE = re.compile(rf"(?:{_BULLET})+(?=\S)")
_LIKELY = re.compile(rf"{_DASH}(?=\S)")
_COUNTED = re.compile(rf"(?:{_NUMBER}|{_LETTER})(?=\S)")
_HEADING = re.compile(r"#{1,6} \D.*|.*[^\W\d].*[:：]\**")


def detach_from_separators(text: str) -> str:
    """Word puts a tab after a marker, and Japanese numbers with a comma. Neither divides cells."""
    marker = rf"(?:{_BULLET}|[-*+–·●○■□]|\(?(?:\d{{1,4}}|[a-zA-Z])[.)])"
    text = re.sub(rf"(?m)^[ \t]*+({marker}) *\t *(?=\S)", r"\1 ", text)
    text = re.sub(r"(?m)^[ \t]++o\t(?=\S)", "• ", text)
    return re.sub(r"(?m)^(\d{1,4})、(?=[^\d\s、]+$)", r"\1. ", text)


def is_heading_line(line: str) -> bool:
    return len(line) < 200 and bool(_HEADING.fullmatch(line))


def mostly_marked(lines: Sequence[str]) -> bool:
    marked = sum(bare != line for bare, line in zip(_unmarked(lines), lines, strict=True))
    return 2 * marked > len(lines)


def remove_markers(entries: list[str], reading: Reading, *, headings_too: bool) -> list[str]:
    bare = _unmarked(entries)
    marked = [entry for entry, item in zip(entries, bare, strict=True) if entry != item]
    if marked:
        kind = "numbering" if _COUNTED.match(marked[0]) else "bullets or tick boxes"
        reading.notes.append(f"Removed the {kind}, as in {quote(marked[0])}.")
    if headings_too:
        headings = {entry for entry in entries if is_heading_line(entry)} - set(marked)
        if len(marked) == len(entries) - 1 > 1 and bare[0] == entries[0]:
            headings.add(entries[0])
        if headings and 3 * len(headings) <= len(entries):
            skipped = [entry for entry in entries if entry in headings]
            reading.notes.append(f"Skipped as headings: {quote_some(skipped)}.")
            bare = [
                item for item, entry in zip(bare, entries, strict=True) if entry not in headings
            ]
    plain = [re.sub(r"\A\*\*([^*]+)\*\*\Z", r"\1", item) for item in bare]
    if plain != bare:
        reading.notes.append("Removed the ** that marks bold text.")
    return plain


def _unmarked(entries: Sequence[str]) -> list[str]:
    patterns = [_COUNTED] if _counts_up(entries) else []
    marked = sum(any(p.match(entry) for p in (*patterns, _SURE, _LIKELY)) for entry in entries)
    # Not where numbers follow: "+ 3" and "- 4" are sums.
    worded = sum(bool(re.search(r"[^\W\d]", entry)) for entry in entries)
    patterns += (
        [_SURE, _LIKELY] if marked > 1 and 2 * min(marked, worded) >= len(entries) else [_SURE]
    )
    bare = list(entries)
    for pattern in patterns:
        bare = [
            entry[match.end() :] if (match := pattern.match(entry)) else entry for entry in bare
        ]
    return bare


def _counts_up(entries: Sequence[str]) -> bool:
    """Unlike "1. Mai, 3. Oktober" or "A. Lincoln, J. Adams"."""
    matches = [match for entry in entries if (match := _COUNTED.match(entry))]
    places = [
        int(m[1] or m[2]) if m[3] is None else ord(m[3].lower()) - ord("a") + 1 for m in matches
    ]
    if len(places) < 2 or 2 * len(places) < len(entries):
        return False
    steps = sum(after == before + 1 for before, after in pairwise(places))
    # Markdown lets every number be 1, and sorting a numbered list shuffles the numbers.
    ones = len(places) > 3 and set(places) == {1}
    return ones or 2 * steps >= len(places) - 1 or sorted(places) == list(range(1, len(places) + 1))
