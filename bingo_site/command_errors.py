from pathlib import Path

import click

from bingo_site.environment import BadSetting
from games.core.refusal import Refusal


class BadInput(click.ClickException):
    """Ends the command with a message and no traceback."""

    exit_code = 2


class ErrorHandlingGroup(click.Group):
    """Turns refused input and wrong settings, from any subcommand, into `BadInput`."""

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (Refusal, BadSetting) as error:
            raise BadInput(str(error)) from None


def unreadable(path: Path, error: OSError) -> BadInput:
    return BadInput(f"Cannot read {path} ({error.strerror}). Check its name.")
