"""Defines how the API takes money: as a decimal string, which no float can round."""

import re
from decimal import Decimal
from typing import Annotated

from pydantic import BeforeValidator, Field, WithJsonSchema
from pydantic_core import PydanticCustomError

from games.core.money import DIGITS, PLACES

_PATTERN = rf"[0-9]{{1,{DIGITS - PLACES}}}(\.[0-9]{{1,{PLACES}}})?"


def _read(sent: object) -> Decimal:
    if type(sent) not in (str, int) or not re.fullmatch(_PATTERN, str(sent)):
        raise PydanticCustomError("amount", 'Write money as a string of figures, such as "7.50"')
    return Decimal(str(sent))


Amount = Annotated[
    Decimal,
    BeforeValidator(_read),
    WithJsonSchema({"type": "string", "pattern": f"^{_PATTERN}$", "examples": ["7.50"]}),
]
Currency = Annotated[str, Field(max_length=3, description="A code of ISO 4217, such as GBP.")]
