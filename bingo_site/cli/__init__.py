"""Defines the `bingo` command. Each subcommand imports what it needs only when it runs."""

import os
import signal
import sys
from collections import UserDict
from importlib import import_module
from typing import Any

import click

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
# These are the modules of this package that define commands, each with its commands.
_COMMANDS = {
    "make": ["make"],
    "play": ["forecast", "check"],
    "verify": ["verify"],
    "items": ["items"],
    "guests": ["guests"],
    "serve": ["serve"],
    "doctor": ["doctor"],
    "roles": ["web", "worker", "manage"],
    "backups": ["backup", "restore", "go-back"],
    "move": ["move"],
    "accounts": ["token", "operator", "rename"],
}


class _LazyCommands(UserDict[str, Any]):
    """Holds the module of each command, and imports it when the command is asked for."""

    def __getitem__(self, name: str) -> Any:
        return getattr(import_module(f"{__name__}.{self.data[name]}"), name.replace("-", "_"))


@click.group(
    cls=ErrorHandlingGroup,
    commands=_LazyCommands({name: module for module in _COMMANDS for name in _COMMANDS[module]}),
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
