"""The work of `bingo make`, through the code that the workers use."""

from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from bingo_site.cli.errors import BadInput
from bingo_site.cli.outputs import drafts_of
from games.cards.capacity import DEFAULT_CARDS
from games.cards.chance import choose_seed
from games.cards.checker import BadBatch
from games.cards.dealing import deal
from games.cards.export import as_json
from games.cards.kinds import kind_of
from games.cards.rules import Setup
from games.lists.reading import read_text
from games.plan import Plan
from games.printing.design import Design


def plan_from(file: Path | None, chosen: dict[str, Any]) -> Plan:
    def choices_for(part: type) -> dict[str, Any]:
        return {field.name: chosen[field.name] for field in fields(part) if field.name in chosen}

    kind = kind_of(Setup(**choices_for(Setup)))
    if "items" in kind.choices and file is None:
        raise BadInput("Word cards need a list. Name its FILE, or choose numbers with --game.")
    if "items" not in kind.choices and file is not None:
        raise BadInput(f"{kind.label} cards take no list. Leave out {file}, or leave out --game.")
    items = tuple(read_text(file.read_text(encoding="utf-8")).items) if file else ()
    setup = Setup(items=items, **choices_for(Setup))
    return Plan(setup, Design(**choices_for(Design)), chosen.get("cards", DEFAULT_CARDS))


def make(
    plan: Plan, seed: str | None, source: Path | None, pdf: Path | None, json: Path | None
) -> None:
    caller = pdf and pdf.with_stem(f"{pdf.stem}-caller")
    with drafts_of([path for path in (pdf, caller, json) if path], sparing=source) as drafts:
        try:
            manifest = deal(plan.setup, plan.cards, choose_seed(seed))
        except BadBatch as error:
            raise click.ClickException(f"The cards failed their check: {error}.") from None
        if pdf and caller:
            with drafts[pdf].open("wb") as cards, drafts[caller].open("wb") as sheet:
                plan.press().print_cards(manifest.rounds[0].cards, cards, lambda done: None)
                plan.press().print_caller_sheet(manifest, sheet)
        if json:
            with drafts[json].open("w", encoding="utf-8") as file:
                file.writelines(as_json(manifest))
    for warning in manifest.warnings:
        click.echo(f"Warning: {warning}", err=True)
