"""Decides whether two requests under one Idempotency-Key are the same request."""

import json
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


def fingerprint(path: str, body: BaseModel) -> str:
    """A field counts only when it differs from its default, so adding one breaks no key."""
    return json.dumps([path, body.model_dump(mode="json", exclude_defaults=True)], sort_keys=True)
