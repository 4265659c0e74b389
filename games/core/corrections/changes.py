"""A correction is a list of changes. Each says what was there before, so it can be taken back."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import repeat
from typing import Any, Literal, NamedTuple

from games.core.cards.rules import Setup
from games.core.lists.contents import Entry
from games.core.plan import Plan, PlannedRound
from games.core.printing.design import OPTIONS, PICTURE_FIELDS, Design

Kind = Literal["item", "heading", "design", "label", "prize", "event"]
# The artwork's size is part of the artwork.
_ARTWORK = ("background", "background_width", "background_height")


class Change(NamedTuple):
    kind: Kind
    # This is a design's option, a prize's pattern or an event's field, and otherwise blank.
    name: str
    # For an item, these are entries.
    before: Any
    after: Any
    # These are indices. A change to the event has none.
    rounds: tuple[int, ...] = ()

    @classmethod
    def from_stored(cls, stored: list[Any]) -> "Change":
        kind, name, before, after, rounds = stored
        if kind == "item":
            before, after = Entry.from_stored(*before), Entry.from_stored(*after)
        elif name == "background":
            before, after = tuple(before), tuple(after)
        return cls(kind, name, before, after, tuple(rounds))

    def undone(self) -> "Change":
        return self._replace(before=self.after, after=self.before)


def changes_between(old: Plan, new: Plan) -> list[Change]:
    """Both plans have the same rounds and prizes, and lists of the same lengths."""
    of_lists: dict[tuple[Setup, Setup], list[Change]] = {}

    def in_round(was: PlannedRound, now: PlannedRound) -> Iterator[Change]:
        if (lists := (was.setup, now.setup)) not in of_lists:
            of_lists[lists] = list_changes(zip(*map(entries_of, lists), strict=True))
        yield from of_lists[lists]
        yield from design_changes(was.design, now.design)
        if was.banner.label != now.banner.label:
            yield Change("label", "", was.banner.label, now.banner.label)
        for prize, renamed in zip(was.prizes, now.prizes, strict=True):
            if prize != renamed:
                yield Change("prize", prize.pattern, prize.name, renamed.name)

    return across_rounds(map(in_round, old.rounds, new.rounds))


def across_rounds(by_round: Iterable[Iterable[Change]]) -> list[Change]:
    """Takes each round's changes, and names once those that several rounds share."""
    rounds: dict[Change, list[int]] = {}
    for index, changes in enumerate(by_round):
        for change in changes:
            rounds.setdefault(change, []).append(index)
    return [change._replace(rounds=tuple(indices)) for change, indices in rounds.items()]


def list_changes(pairs: Iterable[tuple[Entry, Entry]]) -> list[Change]:
    """Takes each entry as it was and as it is to be."""
    found: dict[Change, None] = {}
    for was, now in pairs:
        if was.heading != now.heading:
            found[Change("heading", "", was.heading, now.heading)] = None
        was, now = was._replace(heading=""), now._replace(heading="")
        # Another clip needs no correction, since the caller's screen follows the saved list.
        if was.as_printed != now.as_printed:
            found[Change("item", "", was, now)] = None
    return list(found)


def design_changes(was: Design, now: Design) -> list[Change]:
    changes = (
        Change("design", name, option_of(was, name), option_of(now, name))
        for name in (*OPTIONS, *PICTURE_FIELDS)
    )
    return [change for change in changes if change.before != change.after]


def option_of(design: Design, name: str) -> Any:
    if name == "background":
        return tuple(getattr(design, part) for part in _ARTWORK)
    return getattr(design, name)


def with_option(design: Design, name: str, value: Any) -> Design:
    parts = dict(zip(_ARTWORK, value, strict=True)) if name == "background" else {name: value}
    return replace(design, **parts)


def key_of(entry: Entry) -> tuple[str, str]:
    """No two entries of a list have the same."""
    return entry.text, entry.second_line


def is_another_song(was: Entry, now: Entry) -> bool:
    """Neither its title nor its artist is only spelt anew."""
    pairs = zip(key_of(was), key_of(now), strict=True)
    return (
        all(
            old and new and SequenceMatcher(None, old[:60].lower(), new[:60].lower()).ratio() < 0.5
            for old, new in pairs
        )
        and key_of(was) != key_of(now)[::-1]
    )


def entries_of(setup: Setup) -> list[Entry]:
    texts = (setup.clues, setup.headings, setup.pictures, setup.second_lines)
    columns = [column or [""] * len(setup.items) for column in texts]
    more_clues, clips = setup.more_clues or repeat(()), setup.clips or repeat(None)
    return list(map(Entry, setup.items, *columns, more_clues, clips))


def with_entries(setup: Setup, entries: list[Entry]) -> Setup:
    if entries == entries_of(setup):
        return setup
    names = ("items", "clues", "headings", "pictures", "second_lines", "more_clues", "clips")
    columns: dict[str, Any] = {
        name: column if any(column) or name == "items" else ()
        for name, column in zip(names, zip(*entries, strict=True), strict=True)
    }
    return replace(setup, **columns)
