"""Turns a command's options into a plan."""

import os
import sys
from dataclasses import asdict, replace
from pathlib import Path
from typing import NamedTuple

import click

from bingo_site.cli.inputs import Chosen, read_manifest, setup_from
from bingo_site.command_errors import BadInput
from games.core.cards.capacity import DEFAULT_CARDS
from games.core.cards.checker import BadBatch, verify
from games.core.cards.manifest import Manifest
from games.core.cards.programme import PrintOptions, Prize, blamed_on_round
from games.core.cards.ranges import describe
from games.core.cards.rounds import banners_for
from games.core.language import card_language
from games.core.plan import LARGE_PRINT, Plan, PlannedRound
from games.core.play.patterns import DEFAULT_PRIZES
from games.core.printing.design import FONT_FIELDS, PICTURE_FIELDS, Design
from games.core.printing.text.font_files import read_font
from games.core.refusal import Refusal
from games.core.text import one_line

# Each of these options names a manifest, which settles the game.
FOLLOWING = ("after", "reprint", "reshuffle")
_NEEDS = {
    "only": ("reprint", "--only picks cards to reprint. Name their manifest with --reprint."),
    "replace": ("reprint", "--replace corrects cards. Name their manifest with --reprint."),
    "in_play": ("reshuffle", "--in-play goes with a new calling order. Add --reshuffle."),
    "from_round": ("reshuffle", "--from-round goes with a new calling order. Add --reshuffle."),
    "calling_card_size": ("calling_cards", "Name the calling cards' file with --calling-cards."),
    "cover": ("programme", "A cover lists a programme. Name one with --programme."),
}


class Planned(NamedTuple):
    plan: Plan
    # This is the manifest that the plan tops up, reprints or draws new calls for.
    earlier: Manifest | None
    # These files were read, beyond those that the options name.
    sources: list[Path]


def files_named(chosen: Chosen) -> list[Path]:
    """Returns the list, pictures and fonts that these options name."""
    named = (chosen.get(name) for name in ("file", *PICTURE_FIELDS, *FONT_FIELDS))
    return [path for path in named if isinstance(path, Path)]


def plan_from(chosen: Chosen) -> Planned:
    for option, (needed, message) in _NEEDS.items():
        if option in chosen and needed not in chosen:
            raise BadInput(message)
    if len(modes := [name for name in (*FOLLOWING, "programme") if name in chosen]) > 1:
        raise BadInput(f"--{modes[0]} and --{modes[1]} do different things. Use one of them.")
    if prizes := tuple(filter(None, chosen.get("one_winner", ()))):
        if chosen.get("prizes", prizes) != prizes:
            raise BadInput("--one-winner names the prizes itself. Leave out --prizes.")
    else:
        prizes = chosen.get("prizes", DEFAULT_PRIZES)
    if modes == ["programme"]:
        return _from_programme(chosen, prizes)
    if modes:
        earlier = _with_pictures_found(read_manifest(path := chosen[modes[0]]), path, chosen)
        plan = _following(earlier, path, chosen)
        if "replace" in chosen:
            from bingo_site.cli.correcting import corrected

            plan, earlier = corrected(earlier, path, plan, chosen)
        return Planned(plan, earlier, [])
    labels, colours = chosen.get("round_labels", ()), chosen.get("round_colours", ())
    plan = Plan.of_game(
        setup_from(chosen),
        design := _design(_usual_design(), chosen),
        chosen.get("cards", DEFAULT_CARDS),
        banners_for(chosen.get("rounds", len(labels) or 1), labels, colours, design.language),
        prizes,
        one_winner="one_winner" in chosen,
    )
    return Planned(plan, None, [])


def _from_programme(chosen: Chosen, usual_prizes: tuple[str, ...]) -> Planned:
    """The command's own options hold for every round that does not say otherwise."""
    from bingo_site.cli.programme_file import options_of, read_programme
    from games.core.books import with_book_layout

    if own := chosen.keys() & {"file", "rounds", "round_labels", "round_colours"}:
        name = "FILE" if "file" in own else f"--{min(own).replace('_', '-')}"
        raise BadInput(f"The programme settles each round. Leave out {name}.")
    path, sources = chosen["programme"], []
    file = read_programme(path)
    tables = file.rounds
    usual = _usual_design().with_choices({"language": file.language} if file.language else {})
    language = usual.with_choices({"language": chosen.get("language", usual.language)}).language
    labels, colours = [t.label for t in tables], [t.colour for t in tables]
    banners = banners_for(len(tables), labels, colours, language)
    rounds = []
    for index, (table, banner) in enumerate(zip(tables, banners, strict=True)):
        with blamed_on_round(index, banner.label):
            try:
                options = chosen | options_of(table, path.parent)
                setup, design = setup_from(options), _design(usual, options)
            except BadInput as error:
                raise Refusal(None, error.message) from None
        sources += files_named(options)
        prizes = tuple(
            Prize(p) if isinstance(p, str) else Prize(p.pattern, one_line(p.name))
            for p in table.prizes or usual_prizes
        )
        rounds.append(PlannedRound(setup, design, banner, prizes, table.skip_unused))
    logos = [file.logo and str((path.parent / file.logo).resolve())]
    logo = next(filter(None, logos + [each.design.logo for each in rounds]), "")
    printed = PrintOptions.of_programme(
        one_line(file.name or chosen.get("title") or path.stem),
        file.date.isoformat() if file.date else "",
        logo if "cover" in chosen else "",
        has_cover="cover" in chosen,
    )
    one_winner = file.one_winner or "one_winner" in chosen
    plan = Plan(tuple(rounds), chosen.get("cards", DEFAULT_CARDS), one_winner, printed)
    per_book = chosen.get("per_book", int(not chosen.keys().isdisjoint(["books", "cover", "pads"])))
    per_page = chosen.get("per_page", LARGE_PRINT["per_page"] if "large_print" in chosen else None)
    whole_book = (chosen.get("paper", ""), per_page) if per_book else ("", None)
    return Planned(with_book_layout(plan, per_book, *whole_book), None, sources)


def _usual_design() -> Design:
    return Design(language=card_language(os.environ.get("BINGO_LANGUAGE", "")))


def _design(base: Design, chosen: Chosen) -> Design:
    given = (LARGE_PRINT if chosen.get("large_print") else {}) | dict(chosen)
    for name in (*PICTURE_FIELDS, *FONT_FIELDS):
        if not isinstance(path := chosen.get(name), Path):
            continue
        # They are imported late, since most designs name no file.
        from bingo_site.cli.pictures import load_picture
        from games.core.lists.artwork import size_of

        given[name] = str(path := path.resolve())
        # Each file is read now, so that a bad one is refused even if no PDF is made.
        data = read_font(str(path)) if name in FONT_FIELDS else load_picture(path, name)
        if name == "background":
            given["background_width"], given["background_height"] = size_of(data)
    if "books" in chosen or "pads" in chosen:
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
    if "reshuffle" in chosen and not any(chosen.get("one_winner", ())):
        del fixed["one_winner"]
    for name in fixed.keys() & chosen.keys():
        if chosen[name] != fixed[name]:
            raise BadInput(f"{path} settles --{name.replace('_', '-')} otherwise. Leave it out.")
    if "pads" in chosen and not earlier.per_book:
        raise BadInput(f"A pad is made of books, and {path} has none. Leave out --pads.")
    plan = Plan.of_manifest(earlier, chosen.get("cards", DEFAULT_CARDS))
    designs = {each.design: _design(each.design, chosen) for each in plan.rounds}
    plan = replace(plan, rounds=tuple(replace(r, design=designs[r.design]) for r in plan.rounds))
    if "reprint" not in chosen:
        return plan
    if "cards" in chosen:
        raise BadInput("A reprint takes no --cards. Pick the cards with --only, as in 5,10-20.")
    if "replace" in chosen:
        return plan
    plan = plan.reprinting(chosen.get("only", f"1-{len(earlier.cards)}"), earlier)
    if sys.stderr.isatty():
        click.echo(f"Reprinting {describe(plan.reprint or '')}.", err=True)
    return plan
