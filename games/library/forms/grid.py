"""Offers each square grid at one click, and any other as columns and rows."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.core.cards.sizes import SIDES, GridSize
from games.web.forms.fields import one_of, radios

_OBLONG = "oblong"


def grid_field(may_follow_words: bool = False) -> forms.Field:
    squares: dict[Any, Any] = {side: str(GridSize(side, side)) for side in SIDES}
    first: dict[Any, Any] = {"": _("To suit the words")} if may_follow_words else {}
    choices: dict[object, object] = {**first, **squares, _OBLONG: _("Oblong")}
    return radios(_("Grid"), choices, required=not may_follow_words)


def side_field(label: Any) -> forms.Field:
    sides = {side: side for side in SIDES}
    return forms.ChoiceField(
        label=label, choices=sides, required=False, error_messages=one_of(sides)
    )


def initial_grid(size: GridSize) -> dict[str, object]:
    grid = size.columns if size.is_square else _OBLONG
    return {"grid": grid, "grid_columns": size.columns, "grid_rows": size.rows}


def chosen_grid(chosen: Mapping[str, Any]) -> GridSize:
    if chosen["grid"] == _OBLONG:
        return GridSize.read(f"{chosen['grid_columns']}x{chosen['grid_rows']}")
    return GridSize.read(chosen["grid"])
