"""Finds the table in a sheet: the largest block of like rows. Words and guests share this step."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from games.core.lists.table import Row, are_not_items, cell_at, filled, is_figure

_TOTAL = re.compile(
    r"(?i)(grand |sub-?)?total(s|es)?:?|totaux|sum(me|a)?:?|(ins)?gesamt(summe)?:?|count:?"
)
_REMARK = re.compile(
    r"(?i)(exported|generated|printed|downloaded|created|erstellt|exportiert|gedruckt|généré"
    r"|exporté|imprimé|generado|exportado|impreso|report|stand)\b.*(\d|\bby\b)"
    r"|(source|notes?|total|quelle|hinweis|fuente|nota|remarque) ?: |copyright |confidential "
    r"|end of (report|list)|(page|seite|página) \d"
)
_RIGHTS = re.compile(r"(?i)© ?\w|copyright (©|\(c\)|\d{4})")
_SENTENCE = re.compile(r"\d{4}|\w[.!]$|(\S+ ){6}")
_SAMPLE, _WANTED_WEIGHT = 50, 20

IsHeader = Callable[[Row], bool]
IsWanted = Callable[[Row, Row], bool]


@dataclass
class _Block:
    indices: list[int]
    header: Row
    # These are its first rows, less any titles and the header.
    sample: list[Row]
    width: int
    is_remark: bool = False
    leads: set[str] = field(default_factory=set)


def table_rows(
    rows: Sequence[Row], is_header: IsHeader, is_wanted: IsWanted | None = None
) -> list[int]:
    """Returns the indices of the table's rows, with any title that touches it.

    A caller that knows its table by the header and the first row passes `is_wanted`. No entry then
    passes for a header, so another header starts another table.
    """
    is_sure = is_wanted is not None
    blocks: list[_Block] = []
    runs = list(_runs(rows, is_header if is_sure else None))
    for run in runs:
        new = _block_of(run, rows, is_header)
        new.is_remark |= not blocks and _is_summary(run, rows) and not _is_summary(runs[-1], rows)
        if old := next((old for old in blocks[:-4:-1] if _continues(old, new, is_sure)), None):
            old.indices += new.indices
            old.leads |= new.leads
            old.sample += new.sample[: _SAMPLE - len(old.sample)]
            old.width = max(old.width, new.width)
        else:
            blocks.append(new)
    if not blocks:
        return []

    def size(block: _Block) -> tuple[bool, int]:
        """A log repeats its people, so it counts for no more than the list above it."""
        wanted = is_wanted and block.sample and is_wanted(block.header, block.sample[0])
        weight = _WANTED_WEIGHT if wanted else 2 if block.header else 1
        return not block.is_remark, weight * len(block.leads)

    table = max(blocks, key=size)
    while len(table.indices) > 2 and _is_footer(rows[table.indices[-1]]):
        table.indices.pop()
    return table.indices


def stands_above_figures(row: Row, below: Sequence[Row]) -> bool:
    """A word above a column of numbers, dates or addresses is its heading, in any language."""
    for index, cell in enumerate(row[:100]):
        under = filled([cell_at(other, index) for other in below[:_SAMPLE]])
        enough = len(under) > (2 if any(map(str.isalpha, under)) else 1)
        if cell and enough and are_not_items(under, 1) and not is_figure(cell):
            return True
    return False


def _runs(rows: Sequence[Row], starts_a_run: IsHeader | None) -> Iterator[list[int]]:
    """Blank rows end a run, except in a double-spaced list."""
    indices = [index for index, row in enumerate(rows) if any(row)]
    gaps_count = any(b == a + 1 for a, b in pairwise(indices))
    run: list[int] = []
    for index in indices:
        if run and gaps_count and index > run[-1] + 1:
            yield run
            run = []
        elif run and starts_a_run and starts_a_run(rows[index]):
            title = [run.pop()] if _is_title(rows[run[-1]], rows[index]) else []
            yield from [run] * bool(run)
            run = title
        run.append(index)
    yield from [run] * bool(run)


def _is_title(row: Row, header: Row) -> bool:
    """It fills far fewer cells than the header below it."""
    count = len(filled(row))
    return count == 1 or (2 * count <= len(filled(header)) and "@" not in "".join(row))


def _is_summary(run: list[int], rows: Sequence[Row]) -> bool:
    """Each of its rows has a label and a value, such as "Venue:" and "Town Hall"."""
    found = (filled(rows[index]) for index in run)
    return all(len(row) == 2 and re.fullmatch(r"\D+:", row[0]) for row in found)


def _block_of(run: list[int], rows: Sequence[Row], is_header: IsHeader) -> _Block:
    own = [rows[index] for index in run]
    start = next((n for n, row in enumerate(own[:4]) if len(filled(row)) > 1), 0)
    for below in own[start + 1 : start + 2]:
        start += _is_title(own[start], below) and is_header(below)
    header = own[start] if is_header(own[start]) else ()
    body = own[start + 1 :] if header else own
    sample = body[:_SAMPLE] if header else own[start : start + _SAMPLE]
    width = max(max(i for i, cell in enumerate(row) if cell) for row in own[:_SAMPLE]) + 1
    leads = {next((cell for cell in row if cell and not is_figure(cell)), str(row)) for row in body}
    is_remark = not header and all(map(_is_footer, own))
    return _Block(run, header, sample, width, is_remark, leads)


def _continues(old: _Block, new: _Block, is_sure: bool) -> bool:
    """Any one difference may be chance, but two make another table."""
    if old.is_remark or new.is_remark:
        return False
    if new.header and (is_sure or filled(new.header) == filled(old.header)):
        return filled(new.header) == filled(old.header)
    leads = [filled(row)[0] for row in old.sample]
    if new.width == 1 < old.width and leads and not any(map(_SENTENCE.search, leads)):
        return not all(_SENTENCE.search(row[0]) for row in new.sample or [new.header])
    shared = range(min(old.width, new.width, _SAMPLE))
    kinds = {(_kind(old, index), _kind(new, index)) for index in shared}
    # No guest writes a count where the heading asks for an address.
    if old.header and ("address", "count") in kinds:
        return False
    clashes = any(a and b and (a == "word") != (b == "word") for a, b in kinds)
    has_header = new.header or stands_above_figures(new.sample[0], new.sample[1:])
    return bool(has_header) + (new.width != old.width) + clashes < 2


def _kind(block: _Block, index: int) -> str:
    """Says what a column holds below its first cell, which may be a heading that we do not know."""
    cells = filled([cell_at(row, index) for row in block.sample[:6]])
    cells = cells[1:] if len(cells) > 1 and not block.header else cells
    if not (cells and all(map(is_figure, cells))):
        return "word" * bool(cells)
    return "address" if "@" in cells[0] else "count" if len(max(cells, key=len)) < 7 else "figure"


def _is_footer(row: Row) -> bool:
    """Beside a word, "sum" is a word like any other."""
    first, *others = filled(row)
    if _RIGHTS.match(first):
        return True
    if not all(map(is_figure, others)):
        return False
    is_total = _TOTAL.fullmatch(first) and (others or not first.islower())
    return bool(is_total or _REMARK.match(" ".join([first, *others])[:200]))
