"""Defines `bingo verify`."""

import sys
from pathlib import Path

import click

from games.core.proof_check import check_file


@click.command(epilog="\b\nExamples:\n  bingo verify fair-proof.json")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
def verify(file: Path) -> None:
    """Exit with 0 if the proof of a sealed draw holds, else with 1."""
    try:
        report = check_file(file.read_bytes())
    except OSError as error:
        message = f"Cannot read {file} ({error.strerror}). Check its name."
        raise click.ClickException(message) from None
    verdict = "The proof holds." if report.holds else "The proof does NOT hold."
    lines = [*report.findings, *report.problems, verdict]
    # A stranger's file must not be able to rewrite the verdict with a terminal's control codes.
    plain = ("".join(each if each.isprintable() else "?" for each in line) for line in lines)
    click.echo("\n".join(plain).encode())
    sys.exit(0 if report.holds else 1)
