"""The `bingo` command. Each subcommand imports what it needs only when it runs."""

import os

import click

from bingo_site.cli import accounts, items, make, roles, serve
from bingo_site.cli.errors import ExplainingGroup


@click.group(cls=ExplainingGroup)
@click.version_option(package_name="bingo-press", message="Bingo Press %(version)s")
def main() -> None:
    """Print-ready bingo cards that are guaranteed to differ."""
    # Our matrices are small: NumPy's threads would only fight other processes for the cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


main.add_command(make.make)
main.add_command(items.items)
main.add_command(serve.serve)
main.add_command(roles.web)
main.add_command(roles.worker)
main.add_command(roles.beat)
main.add_command(roles.manage)
main.add_command(accounts.token)
main.add_command(accounts.operator)
