"""Turns a command's options into a plan."""

import sys
from dataclasses import asdict, replace
from pathlib import Path

import click

from bingo_site.cli.errors import BadInput
from bingo_site.cli.inputs import Chosen, read_manifest, setup_from
from bingo_site.cli.pictures import load_pictures
from games.cards.capacity import DEFAULT_CARDS
from games.cards.checker import BadBatch, verify
from games.cards.manifest import Manifest
from games.cards.ranges import describe, select_cards
from games.cards.rounds import banners_for
from games.plan import Plan
from games.play.patterns import DEFAULT_PRIZES
from games.printing.design import Design


def plan_from(chosen: Chosen) -> tuple[Plan, Manifest | None]:
    """Returns the plan, with the manifest that it tops up or reprints, if any."""
    if "only" in chosen and "reprint" not in chosen:
        raise BadInput("--only picks cards to reprint. Name their manifest with --reprint.")
    if "after" in chosen and "reprint" in chosen:
        raise BadInput("--after deals new cards and --reprint prints old ones. Use one of them.")
    prizes = chosen.get("one_winner") or chosen.get("prizes")
    if chosen.get("prizes", prizes) != prizes:
        raise BadInput("--one-winner names the prizes itself. Leave out --prizes.")
    if path := chosen.get("after") or chosen.get("reprint"):
        earlier = _with_pictures_found(read_manifest(path), path, chosen)
        return _following(earlier, path, chosen), earlier
    labels, colours = chosen.get("round_labels", ()), chosen.get("round_colours", ())
    plan = Plan(
        setup_from(chosen),
        _design(Design(), chosen),
        chosen.get("cards", DEFAULT_CARDS),
        banners_for(chosen.get("rounds", len(labels) or 1), labels, colours),
        prizes or DEFAULT_PRIZES,
        one_winner="one_winner" in chosen,
    )
    return plan, None


def _design(base: Design, chosen: Chosen) -> Design:
    given = dict(chosen)
    if "logo" in chosen:
        given["logo"] = str(chosen["logo"].resolve())
        load_pictures([given["logo"]])
    if "books" in chosen:
        given.setdefault("per_book", base.per_book or 1)
    return base.with_choices(given).with_blanks_filled()


def _with_pictures_found(earlier: Manifest, path: Path, chosen: Chosen) -> Manifest:
    """FILE, if it is named again, must be the same list. Its pictures may have moved."""
    if "file" not in chosen:
        return earlier
    setup, named = earlier.setup, setup_from(chosen)
    if set(named.labels) != set(setup.labels):
        raise BadInput(f"{chosen['file']} is not the list of {path}. Leave it out.")
    if not (setup.pictures and named.pictures):
        return earlier
    moved = dict(zip(named.items, named.pictures, strict=True))
    return replace(
        earlier, setup=replace(setup, pictures=tuple(map(moved.__getitem__, setup.items)))
    )


def _following(earlier: Manifest, path: Path, chosen: Chosen) -> Plan:
    try:
        verify(earlier, len(earlier.rounds[0].cards))
    except BadBatch as error:
        raise BadInput(f"{path} has been changed ({error}). Use it as it was written.") from None
    setup = earlier.setup
    fixed = asdict(setup) | {
        "rounds": len(earlier.banners),
        "round_labels": tuple(banner.label for banner in earlier.banners),
        "round_colours": tuple(banner.colour for banner in earlier.banners),
        "per_book": earlier.per_book,
        "books": bool(earlier.per_book),
        "prizes": earlier.prizes,
        "one_winner": earlier.prizes if earlier.screened else (),
    }
    for name in fixed.keys() & chosen.keys():
        if chosen[name] != fixed[name]:
            raise BadInput(f"{path} settles --{name.replace('_', '-')} otherwise. Leave it out.")
    design = _design(Design.from_stored(earlier.design), chosen)
    cards, prizes = chosen.get("cards", DEFAULT_CARDS), earlier.prizes or DEFAULT_PRIZES
    plan = Plan(setup, design, cards, earlier.banners, prizes, earlier.one_winner)
    if "reprint" not in chosen:
        return plan
    if "cards" in chosen:
        raise BadInput("A reprint takes no --cards. Pick the cards with --only, as in 5,10-20.")
    ranges, whole_books = select_cards(chosen.get("only", f"1-{len(earlier.cards)}"), earlier)
    if sys.stderr.isatty():
        click.echo(f"Reprinting {describe(ranges)}.", err=True)
    return replace(plan, reprint=ranges, whole_books=whole_books)
