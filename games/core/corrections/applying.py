"""Makes changes to a plan, or refuses them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar

from games.core.cards.marking import BY_PLAYERS
from games.core.cards.programme import Prize
from games.core.cards.rounds import banners_for, is_usual_label, usual_label
from games.core.cards.rules import Lines, Setup
from games.core.corrections.changes import (
    Change,
    entries_of,
    is_another_song,
    key_of,
    option_of,
    with_entries,
    with_option,
)
from games.core.language import gettext as _
from games.core.lists.cleaning import sameness
from games.core.lists.contents import Entry
from games.core.lists.report import quote
from games.core.plan import Plan, PlannedRound
from games.core.printing.design import Design
from games.core.refusal import Conflict, Refusal, blamed_on

# A book is printed and cut as one, so all its rounds have these in common.
OF_A_WHOLE_BOOK = ("paper", "per_page", "cut_and_stack", "pads", "bleed", "cut_marks")
Value = TypeVar("Value")


class CorrectedMeanwhile(Conflict):
    def __init__(self) -> None:
        message = _(
            "Another correction has changed the same thing, so this one was not made. "
            "Look at the cards as they are now, and correct them again if need be."
        )
        super().__init__("changed_meanwhile", message)


def applied(plan: Plan, changes: Sequence[Change]) -> Plan:
    """The plan may have been corrected since the changes were chosen, if in other ways."""
    corrected_list = cache(_corrected_list)

    def corrected(index: int, round_: PlannedRound) -> PlannedRound:
        own = [change for change in changes if index in change.rounds]
        design, label = round_.design, round_.banner.label
        names = dict(round_.prizes)
        for change in own:
            if change.kind == "design":
                value = merged(option_of(design, change.name), change.before, change.after)
                design = with_option(design, change.name, value)
            elif change.kind == "label":
                label = merged(label, change.before, change.after)
            elif change.kind == "prize":
                names[change.name] = merged(names[change.name], change.before, change.after)
        if design.marking != round_.design.marking:
            message = _(
                "How squares are marked cannot be corrected. Edit the game, and deal again."
            )
            raise Refusal("marking", message)
        if design.language != round_.design.language and is_usual_label(label, index):
            label = usual_label(index, design.language)
        of_the_list = tuple(change for change in own if change.kind in ("item", "heading"))
        return replace(
            round_,
            setup=corrected_list(round_.setup, of_the_list) if of_the_list else round_.setup,
            design=design,
            banner=replace(round_.banner, label=label),
            prizes=tuple(map(Prize, names, names.values())),
        )

    rounds = [corrected(index, each) for index, each in enumerate(plan.rounds)]
    return _alike_in_books(replace(plan, rounds=_with_checked_labels(rounds)), changes)


def with_those_that_fit(
    setup: Setup, design: Design, changes: Sequence[Change]
) -> tuple[Setup, Design]:
    """Makes earlier corrections to a saved game again. Whatever has been edited since wins."""
    for change in changes:
        if change.kind != "design" or (change.name == "proof" and design.marking != BY_PLAYERS):
            continue
        if option_of(design, change.name) == change.before:
            design = with_option(design, change.name, change.after)
    entries = entries_of(setup) if changes else []
    places = {key_of(entry): place for place, entry in enumerate(entries)}
    listed = {entry._replace(heading="", clip=None) for entry in entries}
    fitting = [
        each
        for each in changes
        if each.kind == "item"
        and key_of(each.before) in places
        # Two items that were swapped are both still there once the list has the swap itself.
        and (each.before.as_printed in listed or each.after.as_printed not in listed)
    ]
    # A list that has gained the new item itself must not hold it twice.
    while clashing := _clashing(fitting, entries):
        fitting = [change for change in fitting if change not in clashing]
    for change in fitting:
        now = entries[place := places[key_of(change.before)]]
        parts = zip(now, change.before, change.after, strict=True)
        joined = Entry._make(after if own == before else own for own, before, after in parts)
        if is_another_song(change.before, change.after):
            joined = joined._replace(clip=change.after.clip)
        has_kind = bool(joined.picture) == bool(now.picture) and not (now.heading and joined.clue)
        entries[place] = joined if has_kind else now
    renamed = {each.before: each.after for each in changes if each.kind == "heading"}
    headings = {heading: renamed.get(heading, heading) for heading in setup.headings}
    if len({*headings.values()}) == len(headings):
        entries = [each._replace(heading=headings.get(each.heading, "")) for each in entries]
    return with_entries(setup, entries) if fitting or renamed else setup, design


def _clashing(changes: list[Change], entries: list[Entry]) -> set[Change]:
    staying = {key_of(entry) for entry in entries} - {key_of(each.before) for each in changes}
    return {change for change in changes if key_of(change.after) in staying}


def merged(now: Value, before: Value, after: Value) -> Value:
    if before == after:
        return now
    if now not in (before, after):
        raise CorrectedMeanwhile
    return after


def _corrected_list(setup: Setup, changes: tuple[Change, ...]) -> Setup:
    entries = entries_of(setup)
    places = {key_of(entry): place for place, entry in enumerate(entries)}
    for change in (each for each in changes if each.kind == "item"):
        place = places.get(key_of(change.before), places.get(key_of(change.after)))
        if place is None:
            raise CorrectedMeanwhile
        parts: list[Any] = list(map(merged, entries[place], change.before, change.after))
        entries[place] = Entry._make(parts)
    headings = {each.before: each.after for each in changes if each.kind == "heading"}
    if any({*pair}.isdisjoint(setup.headings) for pair in headings.items()):
        raise CorrectedMeanwhile
    entries = [each._replace(heading=headings.get(each.heading, each.heading)) for each in entries]
    require_distinct(entries_of(setup), entries)
    return with_entries(setup, entries)


def require_distinct(before: list[Entry], after: list[Entry]) -> None:
    """Case tells items apart only in a list where it did so already, as in one of letters."""

    def keys(entries: list[Entry], keep_case: bool) -> Counter[tuple[str, str]]:
        return Counter(
            (sameness(each.text, keep_case), sameness(each.second_line, False)) for each in entries
        )

    keeps_case = len(keys(before, False)) < len(before)
    counts, pictures = keys(after, keeps_case), Counter(each.picture for each in after)
    for was, now in zip(before, after, strict=True):
        if key_of(was) != key_of(now) and counts[next(iter(keys([now], keeps_case)))] > 1:
            message = _(
                "Two squares would both say {item}. Choose another wording.",
                item=quote(Lines(*key_of(now)).name),
            )
            raise Refusal("items", message)
        if was.picture != now.picture and pictures[now.picture] > 1:
            raise Refusal("items", _("Two squares would show the same picture. Choose another."))
    if len({each.heading for each in after}) < len({each.heading for each in before}):
        raise Refusal("items", _("Two columns would have the same heading. Choose another."))


def _with_checked_labels(rounds: list[PlannedRound]) -> tuple[PlannedRound, ...]:
    labels = [each.banner.label for each in rounds]
    with blamed_on("labels", "round_labels"):
        checked = banners_for(len(rounds), labels, language=rounds[0].design.language)
    return tuple(
        replace(each, banner=replace(each.banner, label=banner.label))
        for each, banner in zip(rounds, checked, strict=True)
    )


def _alike_in_books(plan: Plan, changes: Sequence[Change]) -> Plan:
    of_designs = (each for each in changes if each.kind == "design" and plan.per_book)
    shared = {each.name: each.after for each in of_designs if each.name in OF_A_WHOLE_BOOK}
    return plan.with_design(shared) if shared else plan
