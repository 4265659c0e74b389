"""In word bingo an item may stand in any square, or in any square of its column."""

from collections import Counter
from itertools import accumulate, pairwise

from games.cards.rules import Rules, Setup
from games.language import gettext as _
from games.refusal import Refusal

GRIDS = (3, 4, 5)


def squares_needed(grid: int, free: bool) -> int:
    return grid * grid - _has_free_centre(grid, free)


def word_rules(setup: Setup) -> Rules:
    if setup.grid not in GRIDS:
        raise Refusal("grid", _("There is no grid of size {n}. Choose 3, 4 or 5.", n=setup.grid))
    if len(set(labels := setup.labels)) < len(labels):
        raise Refusal("items", _("The list holds an item twice. Remove the repeat."))
    if setup.headings:
        columns = _column_ranges(setup)
        letters, values = tuple(columns), tuple(columns.values())
    else:
        _require_enough_items(setup)
        letters = tuple("BINGO" if setup.grid == 5 else "")
        values = (range(1, len(setup.items) + 1),) * setup.grid
    free = _has_free_centre(setup.grid, setup.free)
    return Rules(
        labels,
        setup.grid,
        values,
        free,
        letters,
        clues=_clues(setup),
        pictures=setup.pictures,
        second_lines=setup.second_lines,
    )


def _clues(setup: Setup) -> tuple[tuple[str, ...], ...]:
    pairs = zip(setup.clues, setup.more_clues or [()] * len(setup.clues), strict=True)
    return tuple((first, *more) if first else () for first, more in pairs)


def _has_free_centre(grid: int, free: bool) -> bool:
    return free and grid % 2 == 1


def _column_ranges(setup: Setup) -> dict[str, range]:
    """Returns each column's values by its heading. A column's items stand together in the list."""
    sizes = Counter(setup.headings)
    if len(sizes) != setup.grid:
        message = _("This list has {n} columns. Choose the {n}×{n} grid.", n=len(sizes))
        raise Refusal("grid", message)
    for column, (heading, size) in enumerate(sizes.items()):
        has_free = column == setup.grid // 2 and _has_free_centre(setup.grid, setup.free)
        if size < (needed := setup.grid - has_free):
            message = _(
                "The column “{heading}” needs {needed} items and has {size}. Add {more} more.",
                heading=heading,
                needed=needed,
                size=size,
                more=needed - size,
            )
            raise Refusal("items", message)
    edges = pairwise(accumulate(sizes.values(), initial=1))
    return {heading: range(*edge) for heading, edge in zip(sizes, edges, strict=True)}


def _require_enough_items(setup: Setup) -> None:
    found, needed = len(setup.items), squares_needed(setup.grid, setup.free)
    if found >= needed:
        return
    more = needed - found
    if found >= squares_needed(setup.grid, free=True):
        remedy = _("Add {more} more, or make the centre a free square.", more=more)
    elif fitting := [grid for grid in GRIDS if squares_needed(grid, setup.free) <= found]:
        remedy = _("Add {more} more, or choose the {n}×{n} grid.", more=more, n=fitting[-1])
    else:
        remedy = _("Add {more} more.", more=more)
    cause = _(
        "A {n}×{n} card needs {needed} different items and the list has {found}.",
        n=setup.grid,
        needed=needed,
        found=found,
    )
    raise Refusal("items", f"{cause} {remedy}")
