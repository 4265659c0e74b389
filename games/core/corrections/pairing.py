"""Works out which edits to a saved game its dealt cards can follow."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple

from games.core.cards.kinds import rules_of
from games.core.cards.rules import Setup
from games.core.corrections.changes import Change, entries_of, key_of, list_changes
from games.core.lists.contents import Entry

# Comparing spellings takes time, so only this many pairs of items are compared.
_MOST_COMPARED = 2_500
_ALIKE = 0.7


class Edits(NamedTuple):
    changes: list[Change]
    # These can reach the cards only by dealing again.
    added: list[Entry]
    removed: list[Entry]
    has_other_grid: bool = False


def edits_between(dealt: Setup, saved: Setup) -> Edits:
    """The saved list may be in any order. Where as many items came as went, they are swaps."""
    if dealt == saved:
        return Edits([], [], [])
    was, now = _columns(dealt), _columns(saved)
    if dealt.game != saved.game or len(was) != len(now):
        return Edits([], [], [], has_other_grid=True)
    pairs, added, removed = [], list[Entry](), list[Entry]()
    # Pictures and words make different cards, so neither takes the other's place.
    same_kind = bool(dealt.pictures) == bool(saved.pictures)
    for gone, come in zip(was, now, strict=True):
        pairs += _take_pairs(gone, come) if same_kind else []
        added, removed = added + come, removed + gone
    regridded = replace(dealt, grid=saved.grid, free=saved.free, first_column=saved.first_column)
    return Edits(list_changes(pairs), added, removed, not _has_same_cards(dealt, regridded))


def _has_same_cards(dealt: Setup, other: Setup) -> bool:
    if dealt.items:
        has_centre = all(side % 2 for side in rules_of(dealt).size)
        return dealt.grid == other.grid and (dealt.free == other.free or not has_centre)
    return rules_of(dealt) == rules_of(other)


def _columns(setup: Setup) -> list[list[Entry]]:
    columns: dict[str, list[Entry]] = {}
    for entry in entries_of(setup):
        columns.setdefault(entry.heading, []).append(entry)
    return list(columns.values())


def _take_pairs(gone: list[Entry], come: list[Entry]) -> list[tuple[Entry, Entry]]:
    """Leaves in the two lists what has no partner."""
    pairs: list[tuple[Entry, Entry]] = []

    def take(found: list[tuple[Entry, Entry]]) -> None:
        pairs.extend(found)
        for side, entries in enumerate((gone, come)):
            taken = {pair[side] for pair in found}
            entries[:] = [entry for entry in entries if entry not in taken]

    ways: list[Callable[[Entry], Hashable]] = [
        key_of,
        lambda entry: entry.picture,
        lambda entry: entry.text.lower(),
        lambda entry: entry.clue,
    ]
    for key in ways:
        partners = {key(entry): entry for entry in come if key(entry)}
        take([(entry, partners.pop(key(entry))) for entry in gone if key(entry) in partners])
    if len(gone) * len(come) <= _MOST_COMPARED:
        take(_spelt_alike(gone, come))
    if len(gone) == len(come):
        take(list(zip(gone, come, strict=True)))
    return pairs


def _spelt_alike(gone: list[Entry], come: list[Entry]) -> list[tuple[Entry, Entry]]:
    scored = [
        (SequenceMatcher(None, was.text[:60].lower(), now.text[:60].lower()).ratio(), was, now)
        for was in gone
        for now in come
    ]
    pairs: dict[Entry, Entry] = {}
    for score, was, now in sorted(scored, key=lambda each: -each[0]):
        if score >= _ALIKE and was not in pairs and now not in pairs.values():
            pairs[was] = now
    return list(pairs.items())
