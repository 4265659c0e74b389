"""Runs the commands that need no database in this process, which saves starting Python."""

import gc
import signal
from contextlib import chdir
from subprocess import CompletedProcess

from click.testing import CliRunner

from bingo_site.cli import main


def bingo(*arguments, cwd=None):
    """Answers as `processes.bingo` does. Use that one where the process itself is under test."""
    # The command changes these for the rest of its process.
    threshold, on_stop = gc.get_threshold(), signal.getsignal(signal.SIGTERM)
    try:
        with chdir(cwd or "."):
            result = CliRunner().invoke(
                main, [*map(str, arguments)], prog_name="bingo", catch_exceptions=False
            )
    finally:
        gc.set_threshold(*threshold)
        signal.signal(signal.SIGTERM, on_stop)
    return CompletedProcess(arguments, result.exit_code, result.stdout, result.stderr)
