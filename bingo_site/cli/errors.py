from collections.abc import Iterator
from contextlib import contextmanager

import click

from games.refusal import Refusal


class BadInput(click.ClickException):
    """Ends the command with a message and no traceback."""

    exit_code = 2


@contextmanager
def refusals_as_bad_input() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise BadInput(refusal.message) from None
