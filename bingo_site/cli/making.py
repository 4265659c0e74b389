"""Does the work of `bingo make`, through the code that the workers use."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from bingo_site.cli.inputs import Chosen, cards_in_play, read_manifest
from bingo_site.cli.outputs import drafts_of
from bingo_site.command_errors import BadInput
from games.core.cards.checker import BadBatch
from games.core.cards.export import as_json
from games.core.cards.manifest import Manifest, Names
from games.core.cards.marking import NobodyCalls
from games.core.cards.seeds import choose_seed
from games.core.plan import Plan
from games.core.play.screening import redraw
from games.core.printing.manifest_designs import with_todays_designs
from games.core.printing.press import Pictures

if TYPE_CHECKING:
    from games.core.printing.sheets.calling_cards import CallingCardSize

_ABOUT_THE_HAT = (
    "Drawing the calling cards from a hat replaces the prepared calling order. Check a claim "
    "against the cards drawn: the caller's sheet and `bingo check` follow the prepared order."
)


class Files(NamedTuple):
    pdf: Path | None
    json: Path | None
    # These are read, and so must not be replaced.
    sources: list[Path]
    calling_cards: Path | None
    calling_card_size: "CallingCardSize"


def make(
    plan: Plan,
    seed: str | None,
    earlier: Manifest | None,
    files: Files,
    avoid: Sequence[Path],
    names: Names,
    is_corrected: bool = False,
) -> None:
    pdf, json, sources = files.pdf, files.json, files.sources
    # The last that was named is taken to be the latest.
    avoided = [read_manifest(path) for path in reversed(avoid)]
    plan.check_dealing(len(earlier.cards) if earlier else 0)
    pdfs, warnings = [], []
    pictures: Pictures = {}
    if pdf:
        warnings, pictures = plan.printing_warnings(), _pictures_of(plan)
        warnings += plan.warnings_on_artwork(pictures)
        has_sheet = plan.has_sheet and (is_corrected or not plan.reprint)
        suffixes = [volume.suffix for volume in plan.volumes()] + ["-caller"] * has_sheet
        pdfs = [pdf.parent / f"{pdf.stem}{suffix}{pdf.suffix}" for suffix in suffixes]
    targets = [*pdfs, *filter(None, [files.calling_cards, json])]
    with drafts_of(targets, manifest=json, sparing=sources) as drafts:
        try:
            manifest = (
                earlier
                if earlier and plan.reprint
                else plan.deal(choose_seed(seed), earlier, avoided)
            )
        except BadBatch as error:
            raise click.ClickException(f"The cards failed their check: {error}.") from None
        if pdfs:
            _print(plan, manifest, pictures, [drafts[path] for path in pdfs], names)
        _write_calling_cards(plan, manifest, files, drafts, pictures)
        if json:
            _write_json(manifest, names, drafts[json])
    if not plan.reprint:
        warnings = [*manifest.warnings, *warnings]
        if earlier and not json:
            warnings.append("No manifest has the new cards, so none can check them. Add --json.")
    for warning in warnings:
        click.echo(f"Warning: {warning}", err=True)
    if sys.stderr.isatty():
        click.echo(" ".join(manifest.verified), err=True)
        click.echo(f"Wrote {', '.join(map(str, drafts))}", err=True)


def reshuffle(
    plan: Plan, seed: str | None, earlier: Manifest, files: Files, chosen: Chosen, names: Names
) -> None:
    """Writes a new caller's sheet for the same cards."""
    if not plan.has_calls:
        raise NobodyCalls
    if not files.json:
        raise BadInput("Claims are checked against the new calls. Name their manifest with --json.")
    manifest = redraw(
        earlier,
        choose_seed(seed),
        range(earlier.round_index(chosen.get("from_round", 1)), len(earlier.rounds)),
        cards_in_play(chosen.get("in_play"), earlier),
        earlier.screened or "one_winner" in chosen,
    )
    targets = [*filter(None, [files.pdf, files.calling_cards, files.json])]
    with drafts_of(targets, manifest=files.json, sparing=files.sources) as drafts:
        _write_json(manifest, names, drafts[files.json])
        if files.pdf:
            with drafts[files.pdf].open("wb") as file:
                plan.press().print_caller_sheet(manifest, _pictures_of(plan), file)
        _write_calling_cards(plan, manifest, files, drafts, {})


def _pictures_of(plan: Plan) -> Pictures:
    if not plan.pictures:
        return {}
    # It is imported late, since most cards have no picture.
    from bingo_site.cli.pictures import load_pictures

    return load_pictures(plan)


def _write_calling_cards(
    plan: Plan, manifest: Manifest, files: Files, drafts: dict[Path, Path], loaded: Pictures
) -> None:
    if not files.calling_cards:
        return
    from games.core.printing.sheets.calling_cards import print_calling_cards
    from games.core.printing.sheets.calling_decks import calling_decks

    decks, pictures = calling_decks(manifest, plan.looks), loaded or _pictures_of(plan)
    with drafts[files.calling_cards].open("wb") as file:
        print_calling_cards(decks, plan.title, files.calling_card_size, pictures, file)
    if manifest.one_winner:
        click.echo(f"Warning: {_ABOUT_THE_HAT} From a hat, prizes can tie.", err=True)
    elif sys.stderr.isatty():
        click.echo(_ABOUT_THE_HAT, err=True)


def _write_json(manifest: Manifest, names: Names, path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(as_json(with_todays_designs(manifest), names))


def _print(
    plan: Plan, manifest: Manifest, pictures: Pictures, files: list[Path], names: Names
) -> None:
    hidden = not sys.stderr.isatty()
    bar = click.progressbar(
        length=sum(v.size for v in plan.volumes()),
        label="Printing",
        file=sys.stderr,
        hidden=hidden,
        update_min_steps=100,
    )
    with bar:
        for volume, path in zip(plan.volumes(), files, strict=False):
            with path.open("wb") as file:
                plan.print_volume(volume, manifest, pictures, file, bar.update, names)
    if len(files) > len(plan.volumes()):
        with files[-1].open("wb") as file:
            plan.press().print_caller_sheet(manifest, pictures, file)
