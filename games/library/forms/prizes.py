"""Offers a game's prizes as a row of menus and a grid to draw on."""

from collections.abc import Collection, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.core.cards.sizes import SIDES, GridSize
from games.core.play.patterns import DEFAULT_PRIZES, MAX_PRIZES, SHAPES, Shape, is_drawn, label_of
from games.web.forms.fields import several

# This stands for the grid's pattern until the card's size is known.
DRAWN = "drawn"


def _drawn_name(squares: Collection[str], size: int) -> str:
    rows = (
        "".join("01"[f"{row}{column}" in squares] for column in range(size)) for row in range(size)
    )
    return "/".join(rows)


def _needs_of(shape: Shape) -> list[str]:
    """The page's script offers a pattern only for cards that these flags allow."""
    flags = {
        "grids": shape.on_grids,
        "tickets": shape.on_tickets,
        "needs-centre": shape.needs_centre,
        "needs-diagonals": shape.needs_diagonals,
    }
    return [flag for flag, is_set in flags.items() if is_set]


class _PrizesInput(forms.Widget):
    template_name = "library/games/prizes.html"
    use_fieldset = True

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> list[str]:
        drawn = _drawn_name(several(data, DRAWN), max(SIDES))
        return [f"{DRAWN}:{drawn}" if p == DRAWN else p for p in several(data, name) if p]

    def value_omitted_from_data(self, data: Mapping[str, Any], files: Any, name: str) -> bool:
        return False

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        names = [prize.removeprefix(f"{DRAWN}:") for prize in value or DEFAULT_PRIZES]
        picture = next(filter(is_drawn, names), "").split("/")
        chosen = [DRAWN if is_drawn(prize) else prize for prize in names]
        options = [(each, label_of(each), _needs_of(shape)) for each, shape in SHAPES.items()]
        marked = {
            (r, c) for r, row in enumerate(picture) for c, mark in enumerate(row) if mark == "1"
        }
        side = range(max(SIDES))
        return {
            "name": name,
            "chosen": chosen + [""] * (MAX_PRIZES - len(chosen)),
            "options": [*options, (DRAWN, _("Drawn pattern"), ["grids"])],
            "squares": [
                [(row, column, (row, column) in marked) for column in side] for row in side
            ],
        }


class PrizesField(forms.Field):
    widget = _PrizesInput

    def to_python(self, value: Any) -> list[str]:
        return list(value or DEFAULT_PRIZES)


def cut_to_size(prizes: list[str], size: GridSize) -> list[str]:
    """The page's grid is the largest card's, with the squares that this card lacks hidden."""

    def cut(picture: str) -> str:
        return "/".join(row[: size.columns] for row in picture.split("/")[: size.rows])

    mark = f"{DRAWN}:"
    return [cut(p.removeprefix(mark)) if p.startswith(mark) else p for p in prizes]
