"""Reads the taps that a player's page or a program sends."""

import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from pydantic import BaseModel, Field, ValidationError

from games.live.ticking.proofs import Offered


class Reply(NamedTuple):
    status: int
    body: dict[str, Any]


class OneSquare(NamedTuple):
    row: int
    column: int
    is_marked: bool
    offered: Offered = Offered()


class Taps(NamedTuple):
    """They are single changes, so that two devices can mark one card."""

    token: str
    card: int
    # A page says which attempt it shows. A program means the present one, and gives one square.
    attempt: int | None
    changes: Mapping[int, bool]
    square: OneSquare | None = None
    offers: Mapping[int, Offered] = MappingProxyType({})


class _Mark(BaseModel):
    card: int = Field(ge=1, lt=2**31)
    row: int = Field(ge=0)
    column: int = Field(ge=0)
    marked: bool
    note: str | None = None
    person: str | None = None
    attempt: int | None = Field(None, ge=0, lt=2**31)

    def taps(self, token: str) -> Taps:
        square = OneSquare(
            self.row, self.column, self.marked, Offered(self.note, self.person or "")
        )
        return Taps(token, self.card, self.attempt, {}, square)


def refusal(status: int, code: str, message: str, **more: str) -> Reply:
    """It has `errors` too, so that a program can read it as it reads the API's refusals."""
    errors = [{"code": code, "field": None, "cause": message}]
    return Reply(status, {"code": code, "message": message, "errors": errors, **more})


NOT_YOURS = refusal(404, "not_found", "This link does not hold that card.")
UNAVAILABLE = refusal(503, "unavailable", "It was not saved. Send it again.")


def invalid(message: str, **more: str) -> Reply:
    return refusal(422, "invalid", message, **more)


def read_form(token: str, fields: Mapping[str, str]) -> Taps | Reply:
    """Reads what a player's page sends."""
    if not (key := re.fullmatch(r"(\d{1,9})-(\d{1,9})", fields.get("card", ""), re.ASCII)):
        return NOT_YOURS
    changes = {
        int(square): name == "on"
        for name in ("on", "off")
        for square in re.findall(r"\b[0-9]{1,2}\b", fields.get(name, ""))
    }
    offers = {
        n: Offered(
            fields.get(f"note-{n}"), fields.get(f"person-{n}", ""), seen_note=fields.get(f"was-{n}")
        )
        for n in changes
    }
    return Taps(token, int(key[1]), int(key[2]), changes, offers=offers)


def read_encoded_form(token: str, body: bytes) -> Taps | Reply:
    return read_form(token, dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True)))


def read_json(token: str, body: bytes) -> Taps | Reply:
    try:
        return _Mark.model_validate_json(body, strict=True).taps(token)
    except ValidationError as error:
        return _refused(error, "Send JSON with card, row, column and marked.")


def read_multipart(token: str, fields: Mapping[str, str]) -> Taps | Reply:
    """The photo is added once the rest is known to be right."""
    try:
        return _Mark.model_validate({"marked": True, **fields}).taps(token)
    except ValidationError as error:
        return _refused(error, "Send card, row and column with the photo.")


def _refused(error: ValidationError, remedy: str) -> Reply:
    fault = error.errors()[0]
    cause = ": ".join(filter(None, [*map(str, fault["loc"]), fault["msg"]]))
    return invalid(f"{cause}. {remedy}")
