"""Declares `bingo make`. Its work and its slow imports are in `planning` and `making`."""

import atexit
import gc
from pathlib import Path
from typing import Any

import click

from bingo_site.cli.game_options import PATH, game_options, in_play_option, listed
from bingo_site.cli.guests import guest_options
from bingo_site.cli.items import Decorator, with_options
from bingo_site.command_errors import BadInput
from games.core.printing.design import OPTIONS, TYPES, Design
from games.core.printing.text.typefaces import is_font_file

_EXAMPLES = """\b
Examples:
  bingo make words.txt --cards 500
  bingo make words.txt --background art.pdf --font serif --paper 5x7in --bleed 3mm
  bingo make --game 90 --cards 400 --rounds 5 --books --json night.json
  bingo make --after night.json --cards 50 --out more.pdf --json night.json
  bingo make --reprint night.json --only 17,40-45 --out again.pdf
  bingo make --reprint night.json --replace Recieve Receive --out new.pdf --json night.json
  bingo make --programme night.toml --cards 400 --books --cover

\b
A programme has a table for each round, which takes any option of a game:
  [[round]]
  label = "The eighties"
  list = "eighties.csv"
  prizes = [{ pattern = "line", name = "A round of drinks" }]
"""


_METAVARS = {
    "paper": "NAME|SIZE",
    "text_size": "fit|POINTS",
    "bleed": "SIZE",
    "grid_area": "L,T,W,H",
    "square_opacity": "0-100",
}
_METAVARS_BY_KIND = {"colour": "#RRGGBB", "typeface": "NAME|FILE"}


def _name_or_file(typed: str) -> str | Path:
    return Path(typed) if is_font_file(typed) or Path(typed).name != typed else typed


def _design_option(name: str) -> Decorator:
    """Left out, an option is None, so that a manifest's own choice can stand."""
    option, flag, default = OPTIONS[name], name.replace("_", "-"), getattr(Design, name)
    explained = f"{option.label}. {option.help}".strip()
    if TYPES[name] is bool:
        names = f"--{flag}/--no-{flag}" if default else f"--{flag}"
        return click.option(names, is_flag=True, default=None, help=explained)
    if option.suggestions and name != "text_size":
        explained += f" Names: {', '.join(option.suggestions)}."
    # A long row of choices would push every option's help to the right.
    choices = "|".join(option.choices)
    if len(choices) > 30:
        choices, explained = "NAME", f"{explained} Names: {', '.join(option.choices)}."
    kind = str if TYPES[name] is str else int
    return click.option(
        f"--{flag}",
        type=_name_or_file if option.kind == "typeface" else kind,
        metavar=choices or _METAVARS.get(name) or _METAVARS_BY_KIND.get(option.kind),
        help=f"{explained}  [default: {default}]" if default else explained,
    )


@click.command(epilog=_EXAMPLES)
@game_options
@click.option("--out", type=PATH, help="[default: cards.pdf]")
@click.option("--json", "json_file", type=PATH, help="Write the manifest.")
@click.option("--calling-cards", type=PATH, metavar="FILE.pdf", help="Every call, for a hat.")
@click.option(
    "--calling-card-size", type=click.Choice(["small", "flashcard"]), help="[default: small]"
)
@click.option("--programme", type=PATH, metavar="FILE.toml", help="A different game each round.")
@click.option("--players", type=PATH, metavar="FILE", help="A named card or book for each.")
@guest_options("players-")
@click.option("--rounds", type=int, metavar="N", help="--cards is then per round.  [default: 1]")
@click.option("--round-labels", type=listed, metavar="A,B…", help="[default: Round 1,Round 2…]")
@click.option("--round-colours", type=listed, metavar="#RRGGBB,…", help="[default: ten in turn]")
@click.option("--books", is_flag=True, default=None, help="Keep a player's rounds together.")
@click.option("--per-book", type=click.IntRange(1), metavar="N", help="Books of N cards a round.")
@click.option("--cover", is_flag=True, default=None, help="A cover on each book of a programme.")
@click.option("--prizes", type=listed, metavar="PATTERN,…", help="[default: line,full-house]")
@click.option(
    "--one-winner",
    type=listed,
    is_flag=False,
    flag_value="",
    metavar="[PATTERN,…]",
    help="Prizes that must not tie.  [default: each round's own]",
)
@click.option("--avoid", type=PATH, multiple=True, metavar="MANIFEST", help="Repeat no card of it.")
@click.option("--after", type=PATH, metavar="MANIFEST", help="Top up with --cards more a round.")
@click.option("--reprint", type=PATH, metavar="MANIFEST", help="Print its cards again.")
@click.option("--only", metavar="5,10-20", help="The cards to reprint.  [default: all]")
@click.option(
    "--replace",
    nargs=2,
    multiple=True,
    metavar="OLD NEW",
    help="Correct an item in a reprint. --only changed then picks the cards that differ.",
)
@click.option("--reshuffle", type=PATH, metavar="MANIFEST", help="Draw a new calling order.")
@click.option("--from-round", type=int, metavar="N", help="Earlier rounds keep their calls.")
@in_play_option
@with_options(*map(_design_option, OPTIONS))
@click.option("--logo", type=PATH, help="A PNG, JPEG or WebP file.")
@click.option(
    "--background", type=PATH, metavar="FILE", help="Artwork: a picture, or a PDF's first page."
)
@click.option("--sponsor", type=PATH, metavar="FILE", help="A picture for the foot of the card.")
@click.option(
    "--large-print", is_flag=True, default=None, help="The largest, clearest text; one card a page."
)
def make(seed: str | None, out: Path | None, json_file: Path | None, **options: Any) -> None:
    """Deal and print cards, with no server.

    FILE is a list, or a folder of pictures. The caller's sheet goes beside the cards, as
    NAME-caller.pdf. With only --json, no PDF is made. A manifest that the new one does not
    extend is kept, as NAME.1.json.
    """
    # The command is short-lived, and searching for garbage would take a tenth of its time.
    gc.set_threshold(200_000)
    # Python searches once more as it exits, but passes over what is frozen.
    atexit.register(gc.freeze)
    from bingo_site.cli import making, planning
    from bingo_site.cli.players import with_players

    chosen = {name: value for name, value in options.items() if value not in (None, ())}
    extended = [chosen[name] for name in planning.FOLLOWING if name in chosen]
    calling_cards = chosen.get("calling_cards")
    # A reprint that names only the calling cards makes only those.
    only_calling_cards = calling_cards and "reprint" in chosen
    if extended and not (out or json_file or only_calling_cards):
        raise BadInput("That could replace the first cards. Name a new file with --out or --json.")
    if "replace" in chosen and "reprint" in chosen and not json_file:
        raise BadInput("Later cards must follow the correction. Name its manifest with --json.")
    plan, earlier, sources = planning.plan_from(chosen)
    sources += planning.files_named(chosen)
    sources += [chosen[name] for name in ("programme", "players") if name in chosen]
    sources += chosen.get("avoid", ())
    # A top-up's or a new draw's manifest may take the place of the one that it follows.
    sources += [p for p in extended if not (json_file and p.resolve() == json_file.resolve())]
    pdf = out or (None if json_file or only_calling_cards else Path("cards.pdf"))
    size = chosen.get("calling_card_size", "small")
    files = making.Files(pdf, json_file, sources, calling_cards, size)
    plan, names = with_players(plan, earlier, chosen)
    if earlier and "reshuffle" in chosen:
        making.reshuffle(plan, seed, earlier, files, chosen, names)
    else:
        making.make(plan, seed, earlier, files, chosen.get("avoid", ()), names, "replace" in chosen)
