"""Defines what the API's bodies and answers have in common."""

from collections.abc import Container, Iterable
from itertools import islice
from typing import Annotated, Any

from ninja import Schema
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    model_validator,
)
from pydantic_core import PydanticCustomError

from games.core.text import one_line
from games.models.owned import MAX_NAME_LENGTH

_READ_ONLY = (
    "id",
    "created_at",
    "changed_at",
    "notes",
    "share_url",
    "logo",
    "background",
    "sponsor",
)
MOST_ERRORS = 10

# Only the first wrong element is reported, since thousands may be wrong in the same way.
Texts = Annotated[list[str], Field(fail_fast=True)]


class Body(BaseModel):
    """A misspelt option is refused, since ignoring it would print the wrong cards."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def _drop_read_only(cls, body: Any) -> Any:
        return without_read_only(body, _READ_ONLY)

    @model_validator(mode="before")
    @classmethod
    def _keep_few_unknown_keys(cls, body: Any) -> Any:
        """Each is an error, and an answer lists only a few."""
        if not isinstance(body, dict):
            return body
        known = {field.alias or name for name, field in cls.model_fields.items()} | {*_READ_ONLY}
        kept = known.union(islice((key for key in body if key not in known), MOST_ERRORS + 1))
        return {key: value for key, value in body.items() if key in kept}

    def changes(self) -> dict[str, Any]:
        return self.model_dump(exclude_unset=True)


def without_read_only(body: Any, read_only: Container[str]) -> Any:
    """Lets a script change what it has read and send it back."""
    if isinstance(body, dict) and "id" in body:
        return {key: value for key, value in body.items() if key not in read_only}
    return body


def one_of(choices: Iterable[Any], *, or_blank: bool = False) -> tuple[Any, ...]:
    """Returns the annotations that document these choices and enforce them."""
    allowed = list(choices)

    def check(value: object) -> object:
        if value in allowed or (or_blank and value == ""):
            return value
        listed = ", ".join(map(str, allowed))
        raise PydanticCustomError("enum", "Choose one of: {listed}", {"listed": listed})

    return AfterValidator(check), Field(json_schema_extra={"enum": allowed})


def line(max_length: int | None) -> tuple[Any, ...]:
    """Returns the annotations for one line of plain text."""

    def tidied(value: object) -> object:
        """The schema's limit is on what is sent, so tidying must not bring a text within it."""
        if not isinstance(value, str) or (max_length and len(value) > max_length):
            return value
        return one_line(value)

    return Field(max_length=max_length), BeforeValidator(tidied)


Name = Annotated[str, *line(MAX_NAME_LENGTH)]


def example(**body: Any) -> ConfigDict:
    return ConfigDict(json_schema_extra={"examples": [body]})


class Problem(Schema):
    code: str = Field(examples=["invalid"])
    field: str | None = Field(examples=["cards"])
    cause: str = Field(examples=["An order needs at least 1 card. Enter 1 or more."])
    round: int | None = Field(None, description="In a programme, the round that it concerns.")


class Errors(Schema):
    errors: list[Problem]


def answers(success: dict[int, Any], *failures: int) -> dict[int, Any]:
    """Any call can lack a token, need another role, name someone else's thing, or be bad."""
    return success | dict.fromkeys((401, 403, 404, 413, 422, *failures), Errors)


def file_answer(*media_types: str) -> dict[str, Any]:
    content: dict[str, Any] = {media_type: {} for media_type in media_types}
    return {"responses": {200: {"description": "The file", "content": content}}}
