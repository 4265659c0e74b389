"""The work of `bingo make`, through the code that the workers use."""

import sys
from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from bingo_site.cli.errors import BadInput
from bingo_site.cli.items import read_list
from bingo_site.cli.outputs import drafts_of
from games.cards.capacity import DEFAULT_CARDS
from games.cards.chance import choose_seed
from games.cards.checker import BadBatch
from games.cards.dealing import deal
from games.cards.export import as_json
from games.cards.kinds import kind_of
from games.cards.manifest import Manifest
from games.cards.rules import Setup
from games.plan import Plan
from games.printing.design import Design


def plan_from(file: Path | None, chosen: dict[str, Any]) -> Plan:
    rules = {field.name: chosen[field.name] for field in fields(Setup) if field.name in chosen}
    kind = kind_of(Setup(**rules))
    if "items" in kind.choices and file is None:
        raise BadInput("Word cards need a list. Name its FILE, or choose numbers with --game.")
    if "items" not in kind.choices and file is not None:
        raise BadInput(f"{kind.label} cards take no list. Leave out {file}, or leave out --game.")
    items = tuple(read_list(file, chosen)) if file else ()
    cards = chosen.get("cards", DEFAULT_CARDS)
    return Plan(Setup(items=items, **rules), Design.from_choices(chosen), cards)


def make(
    plan: Plan, seed: str | None, source: Path | None, pdf: Path | None, json: Path | None
) -> None:
    plan.design.check()
    pdfs, warnings = [], None
    if pdf:
        warnings = plan.check()
        suffixes = [*(volume.suffix for volume in plan.volumes()), "-caller"]
        pdfs = [pdf.parent / f"{pdf.stem}{suffix}{pdf.suffix}" for suffix in suffixes]
    with drafts_of([*pdfs, json] if json else pdfs, sparing=source) as drafts:
        try:
            manifest = deal(plan.setup, plan.cards, choose_seed(seed))
        except BadBatch as error:
            raise click.ClickException(f"The cards failed their check: {error}.") from None
        if pdfs:
            _print(plan, manifest, [drafts[path] for path in pdfs])
        if json:
            with drafts[json].open("w", encoding="utf-8") as file:
                file.writelines(as_json(manifest))
    for warning in warnings or manifest.warnings:
        click.echo(f"Warning: {warning}", err=True)
    if sys.stderr.isatty():
        click.echo(" ".join(manifest.verified), err=True)
        click.echo(f"Wrote {', '.join(map(str, drafts))}", err=True)


def _print(plan: Plan, manifest: Manifest, files: list[Path]) -> None:
    *volume_files, caller_file = files
    press, hidden = plan.press(), not sys.stderr.isatty()
    bar = click.progressbar(
        length=plan.cards, label="Printing", file=sys.stderr, hidden=hidden, update_min_steps=100
    )
    with bar:
        for volume, path in zip(plan.volumes(), volume_files, strict=True):
            with path.open("wb") as file:
                press.print_cards(manifest.rounds[0].cards[volume.cards], file, bar.update)
    with caller_file.open("wb") as file:
        press.print_caller_sheet(manifest, file)
