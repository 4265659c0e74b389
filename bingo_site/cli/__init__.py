"""Defines the `bingo` command. Each subcommand imports what it needs only when it runs."""

import os
import signal
import sys

import click

from bingo_site.cli import (
    accounts,
    backups,
    doctor,
    guests,
    items,
    make,
    move,
    play,
    roles,
    serve,
    verify,
)
from bingo_site.command_errors import ErrorHandlingGroup

_EXAMPLES = """\b
Examples:
  bingo serve                        Run the site on this machine
  bingo make words.txt --cards 500   Print cards with no server
  bingo make --game 90 --cards 600   Print 100 strips of 90-ball tickets
  bingo forecast words.txt           See how long a game lasts, and how often it ties
  bingo items words.xlsx             See how a list is read
  bingo guests staff.csv             See how a guest list is read
  bingo verify proof.json            Check a sealed draw
  bingo backup site.backup           Save the whole site in one file
  bingo token you@example.org        Get a token for the API
"""


@click.group(
    cls=ErrorHandlingGroup,
    epilog=_EXAMPLES,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="bingo-press", message="Bingo Press %(version)s")
def main() -> None:
    """Print-ready bingo cards that are guaranteed to differ."""
    # Our matrices are small: NumPy's threads would only fight other processes for the cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # An orderly exit clears away half-written files and helper processes.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))


main.add_command(make.make)
main.add_command(play.forecast)
main.add_command(play.check)
main.add_command(verify.verify)
main.add_command(items.items)
main.add_command(guests.guests)
main.add_command(serve.serve)
main.add_command(doctor.doctor)
main.add_command(roles.web)
main.add_command(roles.worker)
main.add_command(roles.manage)
main.add_command(backups.backup)
main.add_command(backups.restore)
main.add_command(backups.go_back)
main.add_command(move.move)
main.add_command(accounts.token)
main.add_command(accounts.operator)
main.add_command(accounts.rename)
