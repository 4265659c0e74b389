"""Decides whether two requests under one Idempotency-Key are the same request."""

import json
from string import Formatter
from typing import Annotated

from ninja import Header
from pydantic import BaseModel

IdempotencyKey = Annotated[
    str,
    Header(
        "",
        alias="Idempotency-Key",
        description="A repeat with the same key and body returns the same order.",
    ),
]

# Stored orders hold digests of exactly these texts, so they can never change.
ORDER = (
    "{{'game_id': UUID('{game_id}'), 'cards': {cards}, 'rounds': {rounds}, "
    "'round_labels': {round_labels}, 'round_colours': {round_colours}, 'per_book': {per_book}, "
    "'one_winner': {one_winner}, 'seed': {seed!r}}}"
)
TOP_UP = "top up {id} TopUpIn(cards={cards})"
REPRINT = "reprint {id} ReprintIn(numbers={numbers!r}, paper={paper!r}, per_page={per_page})"


def fingerprint(template: str, body: BaseModel, **path: object) -> str:
    """A field that the template lacks counts only when it is set, so adding one breaks no key."""
    named = {name for _, name, _, _ in Formatter().parse(template) if name}
    others = body.model_dump(mode="json", exclude=named, exclude_defaults=True)
    return template.format(**dict(body), **path) + (
        json.dumps(others, sort_keys=True) if others else ""
    )
