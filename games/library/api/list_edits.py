"""Works out what a list's entries keep when a script sends only some of its arrays.

A script that does not know an array leaves it out, or sends it back as it read it although the
items have moved. Either way, each item keeps its own.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from games.core.clips import Clip
from games.core.lists.contents import Contents, Entry
from games.core.lists.reading import read_items
from games.core.lists.report import Reading, quote, quote_some
from games.core.refusal import Refusal, blamed_on


class Sent(NamedTuple):
    """An array that was not sent is None."""

    items: list[str]
    clues: list[str] | None
    headings: list[str] | None
    second_lines: list[str] | None
    more_clues: list[list[str]] | None
    clips: list[Clip | None] | None


def read_edit(sent: Sent, saved: Contents, keep_case: bool) -> Reading:
    arrays = saved.to_arrays()
    old_lines = sent.second_lines == arrays["second_lines"]
    old_clues = sent.more_clues == arrays["more_clues"]
    if old_clips := sent.clips == saved.clips:
        sent = sent._replace(clips=None)
    if old_lines:
        sent = sent._replace(second_lines=None)
    if old_clues:
        sent = sent._replace(more_clues=None)
    origins = _origins(sent, saved.entries)
    before = [Entry("") if place is None else saved.entries[place] for place in origins]

    clues, headings, second_lines, more_clues, clips = sent[1:]
    if clues is None:
        clues = [entry.clue for entry in before] if arrays["clues"] else []
    if headings is None:
        headings = [entry.heading for entry in before] if arrays["headings"] else []
        if "" in headings:
            raise Refusal("headings", "A new item needs a column. Send headings with the items.")

    renamed = _renamed(origins, saved.entries)
    for place, entry in renamed.items():
        # Under another clue it is another answer, for which the further clues would be wrong.
        same_clue = clues[place : place + 1] == [entry.clue]
        before[place] = Entry(
            "",
            second_line=entry.second_line if old_lines else "",
            more_clues=entry.more_clues if old_clues and same_clue else (),
            clip=entry.clip if old_clips else None,
        )
    notes = []
    if second_lines is None and arrays["second_lines"]:
        second_lines = [entry.second_line for entry in before]
        notes += _notes_on("second_lines", sent.items, origins, second_lines, old_lines)
    if more_clues is None and arrays["more_clues"] and clues:
        pairs = zip(before, clues, strict=False)
        more_clues = [list(entry.more_clues) if clue else [] for entry, clue in pairs]
        notes += _notes_on("more_clues", sent.items, origins, more_clues, old_clues)
    if clips is None and saved.clips:
        clips = [entry.clip for entry in before]
        notes += _notes_on("clips", sent.items, origins, clips, old_clips)

    with blamed_on("items", "clues", "headings", "second_lines", "more_clues"):
        reading = read_items(
            sent.items,
            keep_case,
            clues=clues,
            headings=headings,
            second_lines=second_lines or [],
            more_clues=more_clues or [],
            clips=clips or [],
        )
    for note in notes:
        reading.note(note)
    return reading


def _origins(sent: Sent, saved: Sequence[Entry]) -> list[int | None]:
    """Finds each item's place in the saved list. What else was sent tells namesakes apart."""
    origins: list[int | None] = [None] * len(sent.items)
    parts = zip_longest(sent.items, sent.clues or (), sent.headings or (), sent.second_lines or ())
    new = [Entry(text, clue, heading, "", second) for text, clue, heading, second in parts]
    keys: list[Callable[[Entry], Hashable]] = [
        lambda entry: (entry.text, entry.second_line),
        lambda entry: (entry.text, entry.clue),
        lambda entry: (entry.text, entry.heading),
        lambda entry: entry.text,
    ]
    unmatched = dict(enumerate(saved))
    for key in keys:
        groups: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for place, origin in enumerate(origins):
            if origin is None:
                groups[key(new[place])][0].append(place)
        for origin, entry in unmatched.items():
            groups[key(entry)][1].append(origin)
        for places, candidates in groups.values():
            if len(candidates) <= len(places):
                for place, origin in zip(places, candidates, strict=False):
                    origins[place] = origin
                    del unmatched[origin]
    if _is_in_place(origins, saved):
        # Of two namesakes, one may have been renamed.
        return [n if new[n].text == entry.text else None for n, entry in enumerate(saved)]
    left = {entry.text for entry in unmatched.values()}
    for item, origin in zip(sent.items, origins, strict=True):
        if origin is None and item in left and sent.second_lines is None:
            raise Refusal(
                "second_lines",
                f"The list has several items {quote(item)}, and fewer were sent. "
                "Send second_lines with the items, to say which stay.",
            )
    return origins


def _is_in_place(origins: Sequence[int | None], saved: Sequence[Entry]) -> bool:
    return len(origins) == len(saved) and all(o in (None, n) for n, o in enumerate(origins))


def _renamed(origins: Sequence[int | None], saved: Sequence[Entry]) -> dict[int, Entry]:
    """Where no item has moved, a new text in an old place is that entry under another name."""
    if not _is_in_place(origins, saved):
        return {}
    return {place: saved[place] for place, origin in enumerate(origins) if origin is None}


def _notes_on(
    array: str,
    items: Sequence[str],
    origins: Sequence[int | None],
    values: Sequence[object],
    was_sent: bool,
) -> list[str]:
    notes = []
    if was_sent and any(origin not in (None, place) for place, origin in enumerate(origins)):
        notes.append(f"The items have moved and {array} had not, so each item kept its own.")
    rows = zip(items, origins, values, strict=False)
    new = [(item, value) for item, origin, value in rows if origin is None]
    if kept := [item for item, value in new if value]:
        notes.append(f"These took {array} from the items that they replace: {quote_some(kept)}.")
    if bare := [item for item, value in new if not value]:
        notes.append(f"These items are new, and have nothing in {array}: {quote_some(bare)}.")
    return notes
