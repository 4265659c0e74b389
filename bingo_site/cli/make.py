"""Declares `bingo make`. Its work and its slow imports are in `planning` and `making`."""

from pathlib import Path
from typing import Any

import click

from bingo_site.cli.errors import BadInput
from bingo_site.cli.game_options import PATH, game_options, listed
from bingo_site.cli.items import Decorator, with_options
from games.printing.design import OPTIONS, TYPES, Design

_EXAMPLES = """\b
Examples:
  bingo make words.txt --cards 500
  bingo make --game 90 --cards 400 --rounds 5 --books --json night.json
  bingo make --after night.json --cards 50 --out more.pdf --json night.json
  bingo make --reprint night.json --only 17,40-45 --out again.pdf
"""


def _design_option(name: str) -> Decorator:
    """Left out, an option is None, so that a manifest's own choice can stand."""
    option, flag, default = OPTIONS[name], name.replace("_", "-"), getattr(Design, name)
    explained = f"{option.label}. {option.help}".strip()
    if TYPES[name] is bool:
        names = f"--{flag}/--no-{flag}" if default else f"--{flag}"
        return click.option(names, is_flag=True, default=None, help=explained)
    return click.option(
        f"--{flag}",
        type=str if TYPES[name] is str else int,
        metavar="|".join(option.choices) or None,
        help=f"{explained}  [default: {default}]" if default else explained,
    )


@click.command(epilog=_EXAMPLES)
@game_options
@click.option("--out", type=PATH, help="[default: cards.pdf]")
@click.option("--json", "json_file", type=PATH, help="Write the manifest.")
@click.option("--rounds", type=int, metavar="N", help="--cards is then per round.  [default: 1]")
@click.option("--round-labels", type=listed, metavar="A,B…", help="[default: Round 1,Round 2…]")
@click.option("--round-colours", type=listed, metavar="#RRGGBB,…", help="[default: ten in turn]")
@click.option("--books", is_flag=True, default=None, help="Keep a player's rounds together.")
@click.option("--per-book", type=click.IntRange(1), metavar="N", help="Books of N cards a round.")
@click.option("--prizes", type=listed, metavar="PATTERN,…", help="[default: line,full-house]")
@click.option("--one-winner", type=listed, metavar="PATTERN,…", help="Prizes that must not tie.")
@click.option("--after", type=PATH, metavar="MANIFEST", help="Top up with --cards more a round.")
@click.option("--reprint", type=PATH, metavar="MANIFEST", help="Print its cards again.")
@click.option("--only", metavar="5,10-20", help="The cards to reprint.  [default: all]")
@with_options(*map(_design_option, OPTIONS))
@click.option("--logo", type=PATH, help="A PNG, JPEG or WebP file.")
def make(seed: str | None, out: Path | None, json_file: Path | None, **options: Any) -> None:
    """Deal and print cards, with no server.

    FILE is a list, or a folder of pictures. The caller's sheet goes beside the cards, as
    NAME-caller.pdf. With only --json, no PDF is made.
    """
    from bingo_site.cli import making, planning

    chosen = {name: value for name, value in options.items() if value is not None}
    if ("after" in chosen or "reprint" in chosen) and not (out or json_file):
        raise BadInput("That could replace the first cards. Name a new file with --out or --json.")
    plan, earlier = planning.plan_from(chosen)
    sources = [chosen[name] for name in ("file", "logo") if name in chosen]
    # A top-up's manifest may take the place of the one that it extends.
    sources += [
        p
        for p in map(chosen.get, ("after", "reprint"))
        if p and not (json_file and p.resolve() == json_file.resolve())
    ]
    pdf = out or (None if json_file else Path("cards.pdf"))
    making.make(plan, seed, earlier, making.Files(pdf, json_file, sources))
