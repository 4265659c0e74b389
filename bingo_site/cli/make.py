"""`bingo make`: its options. The work, and the slow imports, are in `making`."""

from pathlib import Path
from typing import Any

import click

from bingo_site.cli.items import reading_options
from games.printing.themes import THEMES

_EXAMPLES = """\b
Examples:
  bingo make words.txt --cards 500
  bingo make --game 90 --cards 600 --json tickets.json
"""


@click.command(epilog=_EXAMPLES)
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option("--game", metavar="words|75|90|80|30", help="Words need FILE.  [default: words]")
@click.option("--cards", type=int, metavar="N", help="For 90-ball, tickets.  [default: 30]")
@click.option("--grid", type=int, metavar="3|4|5", help="For words.  [default: 5]")
@click.option("--free/--no-free", default=None, help="A free centre.  [default: free]")
@click.option("--first-column", metavar="1-9|1-10", help="For 90-ball.  [default: 1-9]")
@reading_options
@click.option("--seed", help="The same seed gives the same cards.  [default: random]")
@click.option("--out", type=click.Path(path_type=Path), help="[default: cards.pdf]")
@click.option("--json", "manifest", type=click.Path(path_type=Path), help="Write the manifest.")
@click.option("--title", help="[default: BINGO]")
@click.option("--subtitle", help="A line or two under the title.")
@click.option("--paper", metavar="a4|letter|a5|a3|legal", help="[default: a4]")
@click.option("--per-page", type=int, metavar="N", help="1, 2, 4 or 6; for 90-ball 6, 1, 3 or 12.")
@click.option(
    "--cut-and-stack", is_flag=True, help="Order cards so that cut piles are in sequence."
)
@click.option("--theme", metavar="|".join(THEMES), help="[default: classic]")
@click.option("--accent", metavar="#RRGGBB", help="Replaces the theme's colour.")
@click.option("--free-text", help="[default: FREE]")
@click.option("--letters", help="A letter a column, or headings with commas between.")
@click.option("--name-line", is_flag=True, help="Add a line for the player's name.")
@click.option("--sign-squares", is_flag=True, help="Leave room to sign each square.")
def make(
    file: Path | None, seed: str | None, out: Path | None, manifest: Path | None, **options: Any
) -> None:
    """Deal and print cards, with no server.

    The caller's sheet goes beside the cards, as NAME-caller.pdf. With only --json, no PDF is made.
    """
    from bingo_site.cli import making

    chosen = {name: value for name, value in options.items() if value is not None}
    plan = making.plan_from(file, chosen)
    making.make(plan, seed, file, out or (None if manifest else Path("cards.pdf")), manifest)
