"""Turns what people ask for, such as "Recieve" to "Receive", into changes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from games.core.cards.rules import Lines, Setup
from games.core.corrections.changes import (
    Change,
    across_rounds,
    design_changes,
    entries_of,
    is_another_song,
    key_of,
    list_changes,
)
from games.core.language import gettext as _
from games.core.lists.cleaning import check_length, sameness, tidy_all
from games.core.lists.contents import Entry
from games.core.lists.limits import MAX_CLUES
from games.core.lists.report import Reading, quote
from games.core.plan import Plan
from games.core.play.patterns import label_of
from games.core.refusal import Refusal


class Replacement(NamedTuple):
    """Whatever is None stays as it is."""

    # This names an item, or else a second line, a clue or a heading.
    old: str
    # A line break in it begins the second line.
    new: str | None = None
    second_line: str | None = None
    clues: Sequence[str] | None = None
    picture: str | None = None


def of_items(
    plan: Plan, rounds: Sequence[int], replacements: Sequence[Replacement]
) -> list[Change]:
    """They are all made at once, so two items can change places."""
    lists = {plan.rounds[index].setup: None for index in rounds}
    finders = {setup: _finder(entries_of(setup)) for setup in lists}
    edited: dict[Setup, dict[int, Entry]] = {setup: {} for setup in lists}
    for replacement in replacements:
        found = _first_match(finders, replacement)
        for setup, own in found.items():
            for place, entry, part in own:
                if part == "item" and key_of(edited[setup].get(place, entry)) != key_of(entry):
                    message = _("{item} is replaced twice. Give it once.", item=quote(entry.text))
                    raise Refusal("items", message)
                edited[setup][place] = _replaced(edited[setup].get(place, entry), part, replacement)

    @cache
    def changes_to(setup: Setup) -> list[Change]:
        entries = entries_of(setup)
        return of_entries((entries[place], entry) for place, entry in edited[setup].items())

    return _in_rounds(plan, rounds, lambda index: changes_to(plan.rounds[index].setup))


def of_entries(pairs: Iterable[tuple[Entry, Entry]]) -> list[Change]:
    """Takes each entry as it is, and as it was typed."""
    return list_changes((was, _checked(was, typed)) for was, typed in pairs)


def of_design(plan: Plan, rounds: Sequence[int], choices: Mapping[str, Any]) -> list[Change]:
    def changes_to(index: int) -> list[Change]:
        design = plan.rounds[index].design
        return design_changes(design, design.with_choices(choices).with_blanks_filled())

    return _in_rounds(plan, rounds, changes_to)


def of_prize(plan: Plan, index: int, pattern: str, name: str) -> list[Change]:
    if pattern not in (names := dict(plan.rounds[index].prizes)):
        message = _(
            "Round {n} has no prize for {pattern}. Choose from {known}, or deal again.",
            n=index + 1,
            pattern=quote(label_of(pattern)),
            known=", ".join(names),
        )
        raise Refusal("prizes", message)
    return [Change("prize", pattern, names[pattern], name, (index,))] * (names[pattern] != name)


def _in_rounds(
    plan: Plan, rounds: Sequence[int], changes_to: Callable[[int], list[Change]]
) -> list[Change]:
    return across_rounds(changes_to(n) if n in rounds else [] for n in range(len(plan.rounds)))


# Each is an entry's place in its list, the entry, and the part of it that was named.
_Matches = list[tuple[int, Entry, str]]
# The ways to name something, from the most exact.
_WAYS: list[tuple[str, bool, Callable[[Entry], Iterable[str]]]] = [
    (part, keep_case, names)
    for keep_case in (True, False)
    for part, names in (
        ("item", lambda entry: ["\n".join(filter(None, key_of(entry)))]),
        ("item", lambda entry: [entry.text, Lines(*key_of(entry)).name, " - ".join(key_of(entry))]),
        ("second_line", lambda entry: [entry.second_line]),
        ("clue", lambda entry: entry.clues),
        ("heading", lambda entry: [entry.heading]),
    )
]


def _finder(entries: list[Entry]) -> Callable[[int], dict[str, _Matches]]:
    @cache
    def by_name(way: int) -> dict[str, _Matches]:
        (part, keep_case, names), found = _WAYS[way], dict[str, _Matches]()
        for place, entry in enumerate(entries):
            for name in {sameness(name, keep_case) for name in names(entry) if name}:
                found.setdefault(name, []).append((place, entry, part))
        return found

    return by_name


def _first_match(
    finders: Mapping[Setup, Callable[[int], dict[str, _Matches]]], replacement: Replacement
) -> dict[Setup, _Matches]:
    old = "\n".join(_tidied(replacement.old.strip().splitlines()))
    only_renames = replacement[2:] == (None, None, None)
    for way, (part, keep_case, _names) in enumerate(_WAYS):
        name = sameness(old, keep_case)
        found = {setup: own for setup, find in finders.items() if (own := find(way).get(name))}
        if part == "item" and (several := next((own for own in found.values() if own[1:]), None)):
            message = _(
                "Several items are called {item}. Name one in full, as in {full}.",
                item=quote(old),
                full=quote(Lines(*key_of(several[0][1])).name),
            )
            raise Refusal("items", message)
        if found and (part == "item" or only_renames):
            return found
    message = _("These cards have no item {item}. Give it as it is printed.", item=quote(old))
    raise Refusal("items", message)


def _replaced(entry: Entry, part: str, replacement: Replacement) -> Entry:
    old, new, second_line, clues, picture = replacement
    if part == "clue":
        named = sameness(_tidied([old])[0], False)
        clues = [c if new is None or sameness(c, False) != named else new for c in entry.clues]
    elif new is not None and part != "item":
        entry = entry._replace(**{part: new})  # type: ignore[arg-type]
    elif new is not None:
        text, has_two, second = new.strip().partition("\n")
        # Someone who names both lines on one also gives both on one.
        for joiner in (" – ", " - ") if entry.second_line and not has_two else ():
            if sameness(old.strip(), False) == sameness(joiner.join(key_of(entry)), False):
                text, has_two, second = new.partition(joiner)
        entry = entry._replace(text=text, second_line=second if has_two else entry.second_line)
    if clues is not None:
        entry = entry._replace(clue="".join(clues[:1]), more_clues=tuple(clues[1:]))
    return entry._replace(
        second_line=entry.second_line if second_line is None else second_line,
        picture=entry.picture if picture is None else picture,
    )


def _checked(was: Entry, typed: Entry) -> Entry:
    parts = [typed.text, typed.second_line, typed.heading, typed.clue, *typed.more_clues]
    text, second_line, heading, *clues = _tidied(parts)
    clues, item = list(dict.fromkeys(filter(None, clues))), quote(was.text)
    if not text or (was.heading and not heading):
        message = _("{item} cannot be left blank. To remove it, deal again.", item=item)
        raise Refusal("items", message)
    if bool(typed.picture) != bool(was.picture):
        raise Refusal("items", _("Only an item that has a picture can be given another."))
    if (was.heading or was.picture) and (clues or second_line):
        raise Refusal("items", _("The items of this list cannot have clues or second lines."))
    if len(clues) > MAX_CLUES:
        raise Refusal("items", _("An item has up to {n} clues. Remove some.", n=MAX_CLUES))
    clue, more_clues = "".join(clues[:1]), tuple(clues[1:])
    now = Entry(text, clue, heading, typed.picture, second_line, more_clues)
    return now if is_another_song(was, now) else now._replace(clip=was.clip)


def _tidied(texts: Iterable[str]) -> list[str]:
    tidied = tidy_all(texts, Reading())
    check_length(max(tidied, key=len, default=""))
    return tidied
