"""`bingo doctor` tries each part of the site."""

import logging
import os
import sys
import textwrap

import click

from bingo_site import data_folder, environment

_COLOURS = {"fine": "green", "note": "yellow", "wrong": "red"}
_WIDTH, _INDENT = 100, 22


@click.command()
def doctor() -> None:
    """Try each part of the site, and say what to mend.

    Run it with the site's settings, while the site runs. It exits with 1 if anything is wrong.
    """
    from bingo_site import startup

    # Loading the settings would begin a new site there.
    if not environment.text("DATABASE_URL") and not any(data_folder.location().glob("*.sqlite3")):
        advice = "Check BINGO_DATA_DIR, and who runs this. For a new site, run `bingo serve`."
        _show("wrong", "Data folder", f"{data_folder.location()} holds no site. {advice}")
        sys.exit(1)
    if not environment.text("BINGO_BASE_URL") and (served := data_folder.served_address()):
        os.environ["BINGO_BASE_URL"] = served
    try:
        startup.load_django()
    except environment.BadSetting as error:
        _show("wrong", "Settings", str(error))
        sys.exit(1)
    from bingo_site.operating import checks

    # Each finding says what a log line would.
    logging.disable(logging.ERROR)
    faults = 0
    for finding in checks.findings():
        _show(finding.verdict, finding.part, finding.text, finding.detail)
        faults += finding.verdict == "wrong"
    click.echo(f"\n{faults} to mend." if faults else "\nNothing is wrong.")
    sys.exit(1 if faults else 0)


def _show(verdict: str, part: str, text: str, detail: str = "") -> None:
    lines = textwrap.wrap(text, _WIDTH - _INDENT, break_long_words=False, break_on_hyphens=False)
    words = ("\n" + " " * _INDENT).join([*lines, *([f"({detail})"] if detail else [])])
    click.echo(f"{click.style(f'{verdict:6}', _COLOURS[verdict])} {part:14} {words}")
