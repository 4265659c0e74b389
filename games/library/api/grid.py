"""A square grid is an integer, and an oblong one a string such as "4x3"."""

from itertools import permutations
from typing import Annotated

from pydantic import BeforeValidator, WithJsonSchema
from pydantic_core import PydanticCustomError

from games.core.cards.sizes import SIDES, GridSize
from games.core.refusal import Refusal


def _named(sent: int | str) -> int | str:
    try:
        return GridSize.read(sent).name
    except Refusal as refusal:
        # The answer adds its own full stop.
        cause = refusal.message.removesuffix(".")
        raise PydanticCustomError("enum", "{cause}", {"cause": cause}) from None


_SQUARE = {"type": "integer", "enum": list(SIDES)}
_OBLONG = {"type": "string", "enum": [GridSize(*sides).name for sides in permutations(SIDES, 2)]}

GridIn = Annotated[
    int | str, BeforeValidator(_named), WithJsonSchema({"anyOf": [_SQUARE, _OBLONG]})
]
