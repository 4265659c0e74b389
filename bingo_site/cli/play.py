"""Declares the options of `bingo forecast` and `bingo check`. The work is in `playing`."""

import sys
from pathlib import Path
from typing import Any

import click

from bingo_site.cli.game_options import PATH, game_options, in_play_option

_pattern_option = click.option(
    "--pattern",
    default="line",
    show_default=True,
    help="Such as two-lines, corners, x or full-house; or drawn, as in 101/010/101.",
)


@click.command(epilog="\b\nExamples:\n  bingo forecast words.txt --cards 200")
@game_options
@click.option("--manifest", type=PATH, help="Use its cards, in place of the game options.")
@click.option("--round", "round_", type=int, default=1, metavar="N", help="Of the manifest.")
@_pattern_option
@in_play_option
@click.option("--json", "as_json", is_flag=True, help="Print every figure as JSON.")
def forecast(pattern: str, as_json: bool, round_: int, **options: Any) -> None:
    """Say how long a game will last, and how often it will tie."""
    from bingo_site.cli import playing

    chosen = {name: value for name, value in options.items() if value is not None}
    playing.report_forecast(chosen, round_, pattern, as_json)


@click.command(epilog="\b\nExamples:\n  bingo check night.json --card 17 --calls 23")
@click.argument("manifest", type=PATH)
@click.option("--card", required=True, metavar="N", help="Its number, or what its QR code holds.")
@click.option("--calls", required=True, type=int, metavar="K", help="How many have been made.")
@_pattern_option
@in_play_option
def check(manifest: Path, card: str, calls: int, pattern: str, in_play: str | None) -> None:
    """Exit with 0 if a card has won after the first K calls of its round, else with 1."""
    from bingo_site.cli import playing

    sys.exit(0 if playing.report_claim(manifest, card, calls, pattern, in_play) else 1)
