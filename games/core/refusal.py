"""A refusal is raised when a request cannot be granted. The site, API and commands show it."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """The input cannot be accepted. The message names the cause and the remedy.

    `field` is the option at fault, so that a form can show the message beside it. `code` is what
    a program can rely on, and never changes once it is released.
    """

    code = "invalid"
    http_status = 422
    # In a programme, this is the round that it concerns, counted from 1.
    round: int | None = None

    def __init__(self, field: str | None, message: str) -> None:
        super().__init__(field, message)
        self.field = field
        self.message = message

    def __str__(self) -> str:
        return self.message


class Conflict(Refusal):
    """The request is well formed, but the present state of things does not allow it."""

    http_status = 409

    def __init__(self, code: str, message: str) -> None:
        super().__init__("status", message)
        self.code = code


@contextmanager
def blamed_on(field: str, *instead_of: str) -> Iterator[None]:
    """Lets a caller say which of its own inputs held what a deeper layer refused."""
    try:
        yield
    except Refusal as refusal:
        if refusal.field in instead_of:
            refusal.field = field
        raise
