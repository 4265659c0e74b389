"""What the API's bodies and answers have in common."""

from collections.abc import Iterable
from typing import Any

from ninja import Schema
from pydantic import BaseModel, ConfigDict, Field, model_validator

_READ_ONLY = ("id", "created_at", "notes", "share_url", "logo")


class Body(BaseModel):
    """A misspelt option is refused, since ignoring it would print the wrong cards."""

    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)

    @model_validator(mode="before")
    @classmethod
    def _drop_read_only(cls, body: Any) -> Any:
        """Lets a script change what it has read and send it back."""
        if isinstance(body, dict) and "id" in body:
            return {k: v for k, v in body.items() if k not in _READ_ONLY}
        return body

    def changes(self) -> dict[str, Any]:
        return self.model_dump(exclude_unset=True)


def one_of(default: Any, choices: Iterable[Any]) -> Any:
    """Documents the choices. Checking them is left to the forms, and their messages."""
    return Field(default, json_schema_extra={"enum": list(choices)})


def example(**body: Any) -> ConfigDict:
    return ConfigDict(json_schema_extra={"examples": [body]})


class Problem(Schema):
    field: str | None = Field(examples=["cards"])
    cause: str = Field(examples=["An order needs at least 1 card. Enter 1 or more."])


class Errors(Schema):
    errors: list[Problem]


def answers(success: dict[int, Any], *failures: int) -> dict[int, Any]:
    """Any call can lack a token, name someone else's thing, or be bad or too large."""
    return success | dict.fromkeys((401, 404, 413, 422, *failures), Errors)


def file_answer(*media_types: str) -> dict[str, Any]:
    content: dict[str, Any] = {media_type: {} for media_type in media_types}
    return {"responses": {200: {"description": "The file", "content": content}}}
