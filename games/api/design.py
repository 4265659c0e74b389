"""Makes a field of the API for each option of a design."""

from typing import Annotated, Any

from ninja import Schema
from pydantic import Field, StrictBool, StrictInt, create_model

from games.api.schemas import Body, line, one_of
from games.printing.design import OPTIONS, TYPES, Design

_STRICT: dict[Any, Any] = {bool: StrictBool, int | None: StrictInt | None}


def _input(name: str) -> Any:
    option = OPTIONS[name]
    # The first release took a blank for the logo's place, and for no other choice.
    choices = one_of(option.choices, or_blank=name == "logo_place")
    limits = choices if option.choices else line(option.max_length)
    described = Field(getattr(Design, name), description=f"{option.label}. {option.help}".strip())
    return _STRICT.get(TYPES[name], Annotated[str, *limits]), described


def _output(name: str) -> Any:
    return TYPES[name], Field(validation_alias=f"design.{name}")


DesignIn: Any = create_model("DesignIn", __base__=Body, **{name: _input(name) for name in OPTIONS})
DesignOut: Any = create_model(
    "DesignOut", __base__=Schema, **{name: _output(name) for name in [*OPTIONS, "logo"]}
)
