"""These options tell `bingo make` and `bingo forecast` which game is meant."""

from pathlib import Path

import click

from bingo_site.cli.items import READING_OPTIONS, with_options
from games.core.cards.sizes import GridSize
from games.core.refusal import Refusal

PATH = click.Path(path_type=Path)


def _grid(typed: str) -> int | str:
    try:
        return GridSize.read(typed).name
    except Refusal as refusal:
        raise click.BadParameter(refusal.message) from None


game_options = with_options(
    click.argument("file", required=False, type=PATH),
    click.option(
        "--game",
        metavar="KIND",
        help="words, from FILE; or balls, as in 75 or 90.  [default: words]",
    ),
    click.option("--cards", type=int, metavar="N", help="For 90-ball, tickets.  [default: 30]"),
    click.option(
        "--grid",
        type=_grid,
        metavar="SIZE",
        help="For words: 3 to 7, or columns by rows, as in 4x3.  [default: 5]",
    ),
    click.option("--free/--no-free", default=None, help="A free centre.  [default: free]"),
    click.option("--first-column", metavar="1-9|1-10", help="For 90-ball.  [default: 1-9]"),
    *READING_OPTIONS,
    click.option("--seed", help="The same seed gives the same cards.  [default: random]"),
)


def listed(text: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in text.split(","))


in_play_option = click.option(
    "--in-play", metavar="NUMBERS", help="The cards that were sold, as in 1-310 or books 1-310."
)
