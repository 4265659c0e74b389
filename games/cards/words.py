"""Word bingo: any item of a list may stand in any square."""

from games.cards.rules import Rules, Setup
from games.refusal import Refusal

GRIDS = (3, 4, 5)


def squares_needed(grid: int, free: bool) -> int:
    return grid * grid - _has_free_centre(grid, free)


def word_rules(setup: Setup) -> Rules:
    if setup.grid not in GRIDS:
        raise Refusal("grid", f"There is no grid of size {setup.grid}. Choose 3, 4 or 5.")
    _require_enough_items(setup)
    if len(set(setup.items)) < len(setup.items):
        raise Refusal("items", "The list holds an item twice. Remove the repeat.")
    return Rules(
        labels=setup.items,
        rows=setup.grid,
        column_values=(range(1, len(setup.items) + 1),) * setup.grid,
        free=_has_free_centre(setup.grid, setup.free),
        letters="BINGO" if setup.grid == 5 else "",
    )


def _has_free_centre(grid: int, free: bool) -> bool:
    return free and grid % 2 == 1


def _require_enough_items(setup: Setup) -> None:
    found, needed = len(setup.items), squares_needed(setup.grid, setup.free)
    if found >= needed:
        return
    remedy = f"Add {needed - found} more"
    if found >= squares_needed(setup.grid, free=True):
        remedy += ", or make the centre a free square"
    elif fitting := [grid for grid in GRIDS if squares_needed(grid, setup.free) <= found]:
        remedy += f", or choose the {fitting[-1]}×{fitting[-1]} grid"
    raise Refusal(
        "items",
        f"A {setup.grid}×{setup.grid} card needs {needed} different items "
        f"and the list has {found}. {remedy}.",
    )
