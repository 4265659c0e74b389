"""In word bingo an item may stand in any square, or in any square of its column."""

from collections import Counter
from itertools import accumulate, pairwise

from games.core.cards.rules import Rules, Setup
from games.core.cards.sizes import SIDES, GridSize
from games.core.language import gettext as _
from games.core.refusal import Refusal

# These are the sides of the square grids.
GRIDS = tuple(SIDES)


def squares_needed(grid: int | str, free: bool) -> int:
    return GridSize.read(grid).items_needed(free)


def word_rules(setup: Setup) -> Rules:
    grid = GridSize.read(setup.grid)
    free = setup.free and grid.has_centre
    if len(set(labels := setup.labels)) < len(labels):
        raise Refusal("items", _("The list holds an item twice. Remove the repeat."))
    if setup.headings:
        columns = _column_ranges(setup, grid, free)
        letters, values = tuple(columns), tuple(columns.values())
    else:
        _require_enough_items(setup, grid)
        letters = tuple("BINGO" if grid.columns == 5 else "")
        values = (range(1, len(setup.items) + 1),) * grid.columns
    return Rules(
        labels,
        grid.rows,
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


def _column_ranges(setup: Setup, grid: GridSize, free: bool) -> dict[str, range]:
    """Returns each column's values by its heading. A column's items stand together in the list."""
    sizes = Counter(setup.headings)
    if len(sizes) != grid.columns:
        message = _(
            "This list has {n} columns. Choose the {n}×{n} grid, or another that is {n} across.",
            n=len(sizes),
        )
        raise Refusal("grid", message)
    for column, (heading, size) in enumerate(sizes.items()):
        has_free = free and column == grid.columns // 2
        if size < (needed := grid.rows - has_free):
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


def _require_enough_items(setup: Setup, grid: GridSize) -> None:
    found, needed = len(setup.items), grid.items_needed(setup.free)
    if found >= needed:
        return
    more = needed - found
    if found >= grid.items_needed(free=True):
        remedy = _("Add {more} more, or make the centre a free square.", more=more)
    elif fitting := [side for side in GRIDS if squares_needed(side, setup.free) <= found]:
        remedy = _("Add {more} more, or choose the {n}×{n} grid.", more=more, n=fitting[-1])
    else:
        remedy = _("Add {more} more.", more=more)
    cause = _(
        "A {grid} card needs {needed} different items and the list has {found}.",
        grid=grid,
        needed=needed,
        found=found,
    )
    raise Refusal("items", f"{cause} {remedy}")
