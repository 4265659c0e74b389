import click


class BadInput(click.ClickException):
    """Ends the command with a message and no traceback."""

    exit_code = 2
