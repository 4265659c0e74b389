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
from games.cards.ranges import describe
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
    plan = Plan.of_game(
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
    named = setup_from(chosen)
    moved = dict(zip(named.items, named.pictures, strict=False))
    same = [set(game.setup.labels) == set(named.labels) for game in earlier.programme]
    if not any(same):
        raise BadInput(f"{chosen['file']} is not the list of {path}. Leave it out.")
    programme = tuple(
        replace(game, setup=replace(game.setup, pictures=tuple(moved[i] for i in game.setup.items)))
        if is_same and moved and game.setup.pictures
        else game
        for game, is_same in zip(earlier.programme, same, strict=True)
    )
    return replace(earlier, programme=programme)


def _following(earlier: Manifest, path: Path, chosen: Chosen) -> Plan:
    try:
        verify(earlier, len(earlier.rounds[0].cards))
    except BadBatch as error:
        raise BadInput(f"{path} has been changed ({error}). Use it as it was written.") from None
    first = earlier.programme[0]
    fixed = asdict(first.setup) | {
        "rounds": len(earlier.banners),
        "round_labels": tuple(banner.label for banner in earlier.banners),
        "round_colours": tuple(banner.colour for banner in earlier.banners),
        "per_book": earlier.per_book,
        "books": bool(earlier.per_book),
        "prizes": first.patterns,
        "one_winner": first.patterns if earlier.screened else (),
    }
    for name in fixed.keys() & chosen.keys():
        if chosen[name] != fixed[name]:
            raise BadInput(f"{path} settles --{name.replace('_', '-')} otherwise. Leave it out.")
    plan = Plan.of_manifest(earlier, chosen.get("cards", DEFAULT_CARDS))
    designs = {each.design: _design(each.design, chosen) for each in plan.rounds}
    plan = replace(plan, rounds=tuple(replace(r, design=designs[r.design]) for r in plan.rounds))
    if "reprint" not in chosen:
        return plan
    if "cards" in chosen:
        raise BadInput("A reprint takes no --cards. Pick the cards with --only, as in 5,10-20.")
    plan = plan.reprinting(chosen.get("only", f"1-{len(earlier.cards)}"), earlier)
    if sys.stderr.isatty():
        click.echo(f"Reprinting {describe(plan.reprint or '')}.", err=True)
    return plan
