"""Makes a field of the API for each option of a design."""

from typing import Annotated, Any

from ninja import Schema
from pydantic import BeforeValidator, Field, StrictBool, StrictInt, create_model

from games.core.printing.design import OPTIONS, PICTURE_FIELDS, TYPES, Design
from games.web.api.schemas import Body, line, one_of

_STRICT: dict[Any, Any] = {bool: StrictBool, int: StrictInt, int | None: StrictInt | None}
# No size, colour or name of a font is longer.
_LONGEST_SETTING = 100


def _size_as_text(size: object) -> object:
    return f"{size:.6g}" if type(size) is float else str(size) if type(size) is int else size


def _size_as_given(size: str) -> str | int | float:
    if (points := Design(text_size=str(size)).largest_size()) is None:
        return size
    return int(points) if points.is_integer() else points


def _input(name: str) -> Any:
    option = OPTIONS[name]
    longest = option.max_length or _LONGEST_SETTING
    limits = one_of(option.choices) if option.choices else line(longest)
    if name == "paper":
        named_or_typed: Any = [{"enum": list(option.suggestions)}, {"description": "Any size."}]
        limits = (Field(min_length=1, json_schema_extra={"anyOf": named_or_typed}), *limits)
    if name == "text_size":
        limits += (BeforeValidator(_size_as_text, json_schema_input_type=str | float),)
    described = Field(
        getattr(Design, name),
        description=f"{option.label}. {option.help}".strip(),
        examples=list(option.suggestions) or None,
    )
    return _STRICT.get(TYPES[name], Annotated[str, *limits]), described


def _output(name: str) -> Any:
    size = Annotated[str | int | float, BeforeValidator(_size_as_given)]
    return size if name == "text_size" else TYPES[name], Field(validation_alias=f"design.{name}")


DesignIn: Any = create_model("DesignIn", __base__=Body, **{name: _input(name) for name in OPTIONS})
DesignOut: Any = create_model(
    "DesignOut", __base__=Schema, **{name: _output(name) for name in [*OPTIONS, *PICTURE_FIELDS]}
)
