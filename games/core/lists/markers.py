"""Removes what is not an item from a list: numbering, bullets, tick boxes and headings."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from games.core.language import gettext as _
from games.core.lists.report import Notes, quote, quote_some

# Never the start of an item. The private-use ones are Word's bullets.
_BULLET = r"(?:[•◦▪▫‣⁃∙☐☑☒❑❏➢➤\uf0a7\uf0b7\uf0d8\uf0fc\uf076]\ufe0f?\s*|(?:[-*+] )?\[[ xX✓]?\]\s+)"
# Markers only if most lines have one.
_DASH = r"(?:[-*+–—·>●○■□◆✓✔✅⬜→]\ufe0f?\s+|[・●○■□])"
_AFTER_NUMBER = r"(?:[.):）．、]\s+|[.)）．、](?=[^\W\d])|\s[-–]\s(?=[^\W\d])|\ufe0f?\u20e3\s*)"
_COUNTER = (
    rf"[(#（]?(\d{{1,4}}){_AFTER_NUMBER}|#(\d{{1,4}})\s+|([①-⑳])\s*"
    r"|\(?([a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})[.)]\s+"
)
_UNITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
_ROMAN = ["x" * tens + units for tens in range(4) for units in _UNITS]

_SURE = re.compile(rf"(?:{_BULLET})+(?=\S)")
_LIKELY = re.compile(rf"{_DASH}(?=\S)")
_COUNTED = re.compile(rf"(?:{_COUNTER})(?=\S)")
_HEADING = re.compile(r"#{1,6} \D.*|.*[^\W\d].*[:：]\**")
_FURNITURE = re.compile(r"(?i)[-=_*]{3,}|page \d+( of \d+)?|(name|date|class): ?_{3,}.*")
_BARE_MARKER = re.compile(rf"{_BULLET}|[-*]|\d+[.)]")
BOLD = re.compile(r"\*\*([^\W\d][^*]*)\*\*")
_SIGNED = re.compile(r"\d*\s*[-+*–·>:]\s")
_WORD = re.compile(r"[^\W\d]{2}|[^\W\d\x00-\u03ff]")
# German and its neighbours write a date as "3. Oktober".
_MONTH = re.compile(r"(?i)(jan|feb|mär|mar|apr|ma[ij]|jun|jul|aug|sep|okt|nov|de[zc])\w*( \d+)?")


def detach_from_separators(text: str) -> str:
    """Word puts a tab after a marker, and Japanese numbers with a comma. Neither divides cells."""
    marker = rf"(?:{_BULLET}|[-*+–·●○■□]|\(?(?:\d{{1,4}}|[a-zA-Z]|[ivx]{{2,5}})[.)])"
    text = re.sub(rf"(?m)^[ \t]*+({marker}) *+\t *+(?=\S)", r"\1 ", text)
    text = re.sub(r"(?<=\t)(\d{1,4}[.)])\t(?=\S)", r"\1 ", text)
    text = re.sub(r"(?m)^[ \t]++o\t(?=\S)", "• ", text)
    return re.sub(r"(?m)^(\d{1,4})、(?=[^\d\s、]+$)", r"\1. ", text)


def is_heading_line(line: str) -> bool:
    return len(line) < 200 and bool(_HEADING.fullmatch(line))


def mostly_marked(lines: Sequence[str]) -> bool:
    marked = sum(bare != line for bare, line in zip(_unmarked(lines), lines, strict=True))
    return 2 * marked > len(lines)


def remove_markers(
    cells: list[str],
    reading: Notes,
    *,
    keep: bool = False,
    headings_too: bool = False,
    may_be_sums: bool = False,
) -> list[str]:
    """Blanks stay, and a heading becomes one, so that the result lines up with other columns."""
    entries = [cell for cell in cells if cell]
    if may_be_sums:
        # The signs of sums such as "1 - x" are no markers.
        sums = sum(bool(_SIGNED.match(entry)) and not _WORD.search(entry) for entry in entries)
        if 2 * sums >= len(entries):
            return cells
    bare = _unmarked(entries)
    marked = [index for index, entry in enumerate(entries) if entry != bare[index]]
    if keep:
        bare = entries
    elif marked:
        example = entries[marked[0]]
        note = (
            _("Removed the numbering, as in {item}.", item=quote(example))
            if _COUNTED.match(example)
            else _("Removed the bullets or tick boxes, as in {item}.", item=quote(example))
        )
        reading.note(note, keep_markers=True)
    if headings_too and (others := _not_items(entries, marked)):
        skipped = quote_some([entries[index] for index in sorted(others)])
        reading.note(_("Skipped as headings or remarks: {lines}.", lines=skipped), keep_all=True)
        bare = ["" if index in others else item for index, item in enumerate(bare)]
    # Only a list with markers is Markdown, as a chat writes it. Elsewhere stars are text.
    if marked and not keep and (plain := [BOLD.sub(r"\1", item) for item in bare]) != bare:
        reading.note(_("Removed the ** that marks bold text."), keep_markers=True)
        bare = plain
    kept = iter(bare)
    return [next(kept) if cell else "" for cell in cells]


def _not_items(entries: list[str], marked: list[int]) -> set[int]:
    unmarked = set(range(len(entries))) - set(marked)
    found = {i for i in unmarked if is_heading_line(entries[i]) or _FURNITURE.fullmatch(entries[i])}
    if len(marked) < 2:
        return found if 3 * len(found) <= len(entries) else set()
    # Where items carry markers, a line without one stands out.
    found |= {
        i for i in unmarked if BOLD.fullmatch(entries[i]) or _BARE_MARKER.fullmatch(entries[i])
    }
    if all(marked[0] > index or index > marked[-1] for index in unmarked - found):
        found |= {index for index in unmarked if index < marked[0] <= 2}
        found |= {index for index in unmarked if entries[index][-1] in ".!?"}
    return found if len(found) <= 2 * len(marked) else set()


def _unmarked(entries: Sequence[str]) -> list[str]:
    patterns = [_COUNTED] if _is_numbered(entries) else []
    marked = sum(any(p.match(entry) for p in (*patterns, _SURE, _LIKELY)) for entry in entries)
    # Not where numbers follow: "+ 3" and "- 4" are sums.
    worded = sum(bool(re.search(r"[^\W\d]", entry)) for entry in entries)
    patterns.append(_SURE)
    if marked > 1 and 2 * min(marked, worded) >= len(entries):
        patterns.append(_LIKELY)
    bare = list(entries)
    for pattern in patterns:
        bare = [e[match.end() :] if (match := pattern.match(e)) else e for e in bare]
    return bare


def _is_numbered(entries: Sequence[str]) -> bool:
    """Dates and initials, as in "1. Mai, 3. Oktober" or "A. Lincoln, J. Adams", do not count."""
    matches = [match for entry in entries if (match := _COUNTED.match(entry))]
    rests = [match.string[match.end() :] for match in matches]
    if len(set(rests)) < 2 or 2 * len(matches) < len(entries):
        return False
    counters = [match[match.lastindex or 0].lower() for match in matches]
    if counters == _ROMAN[1 : len(counters) + 1]:
        return True
    places = [_place(counter) for counter in counters]
    # In any order, since sorting a numbered list shuffles its numbers.
    if sorted(places) == list(range(1, len(places) + 1)):
        return True
    steps = [after - before for before, after in pairwise(places)]
    if all(counter.isalpha() for counter in counters):
        return all(step == 1 or after == 1 for step, after in zip(steps, places[1:], strict=True))
    if all(map(_MONTH.fullmatch, rests)):
        return False
    # Up with gaps, down, or all 1 as Markdown allows.
    one_way = min(steps) > 0 or set(steps) == {-1} or (set(places) == {1} and len(places) > 2)
    return one_way or 2 * steps.count(1) >= len(steps)


def _place(counter: str) -> int:
    if counter.isalpha():
        return ord(counter[0]) - ord("a") + 1
    return int(unicodedata.normalize("NFKC", counter))
