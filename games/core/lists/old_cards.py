"""Leaves out the free square of a card that is used as a list."""

import re
from dataclasses import replace

from games.core.language import gettext as _
from games.core.lists.layout import Layout
from games.core.lists.report import Reading, quote_some
from games.core.lists.table import columns_of

_FREE = re.compile(
    r"(?i)\W*+(?:free|frei|libre|gratis|gratuit|(free\s*(?:space|square)|freies\s+feld|freifeld"
    r"|(?:espacio|casilla|case)\s+(?:libre|gratis|gratuite)))\W*+"
)


def without_free_square(layout: Layout, squares: list[int], reading: Reading) -> Layout:
    """Alone, "free" is just a word, unless it shouts in a grid or stands in the middle."""
    rows, is_grid = len(layout.body), len(squares) > 2

    def is_free(number: int, index: int, cell: str) -> bool:
        if not (found := _FREE.fullmatch(cell)) or index not in squares:
            return False
        is_central = number == rows // 2 and index == squares[len(squares) // 2]
        if is_grid:
            return bool(found[1]) or is_central or (cell.isupper() and not are_capitals)
        return bool(found[1]) or (is_central and cell.isupper() and rows in (9, 25, 49))

    are_capitals = all(cell.isupper() for cell in layout.columns.get(squares[0], []))
    free = {
        (number, index): cell
        for number, row in enumerate(layout.body)
        for index, cell in enumerate(row)
        if 3 < len(cell) < 30 and is_free(number, index, cell)
    }
    if not free:
        return layout
    names = quote_some(list(dict.fromkeys(free.values())))
    reading.note(_("Left out the free square: {squares}.", squares=names), keep_all=True)
    body = [
        ["" if (number, index) in free else cell for index, cell in enumerate(row)]
        for number, row in enumerate(layout.body)
    ]
    columns = {index: list[str]() for index in layout.columns} | columns_of(body)
    return replace(layout, body=[row for row in body if any(row)], columns=columns)
