"""Holds what the calls that read words and guests share."""

import json
from typing import Annotated

from pydantic import Field, WithJsonSchema

from games.core.lists.options import LONGEST_SEPARATOR, SEPARATORS
from games.core.lists.report import OptionValue

_NAME_OR_TEXT = [
    {"type": "string", "enum": list(SEPARATORS)},
    {"type": "string", "maxLength": LONGEST_SEPARATOR},
]
Separator = Annotated[
    str,
    Field(max_length=LONGEST_SEPARATOR, description="A name, or the text between the cells."),
    WithJsonSchema({"anyOf": _NAME_OR_TEXT}),
]


def as_field(option: str, value: OptionValue) -> str:
    return f"{option}: {json.dumps(value, ensure_ascii=False)}"
