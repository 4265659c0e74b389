"""Entries become a list: each is tidied, repeats are merged, and the limits are held to."""

from collections.abc import Sequence
from itertools import chain, islice

from games.core.cards.sizes import SIDES
from games.core.language import gettext as _
from games.core.lists.cleaning import check_length, report_garbled, sameness, tidy_all
from games.core.lists.contents import Contents, Entry, ListKind
from games.core.lists.limits import MAX_CLUES, MAX_ITEMS, check_rows
from games.core.lists.report import Reading, quote, quote_some
from games.core.refusal import Refusal

FEWEST_COLUMNS, MOST_COLUMNS = SIDES[0], SIDES[-1]


def make_contents(kind: ListKind, entries: Sequence[Entry], reading: Reading) -> Contents:
    """The first spelling of each entry is kept, with the clues of all its repeats."""
    check_rows(len(entries))
    kept: dict[tuple[str, str], Entry] = {}
    clues: dict[tuple[str, str], dict[str, str]] = {}
    repeats, unanswered = [], []
    for entry in _tidied(entries, reading):
        if not entry.text:
            unanswered += [*entry.more_clues, entry.second_line]
            continue
        key = (sameness(entry.text, reading.keep_case), sameness(entry.second_line, False))
        known = clues.setdefault(key, {})
        new = {k: c for c in entry.more_clues if (k := sameness(c, reading.keep_case)) not in known}
        known |= new
        first = kept.setdefault(key, entry)
        if first.heading != entry.heading:
            raise _in_two_columns(first, entry)
        if entry.clip and not first.clip:
            kept[key] = first._replace(clip=entry.clip)
        if first is not entry and not new:
            repeats.append(entry.text)
    _check_count(len(kept))
    if skipped := [text for text in unanswered if text]:
        reading.note(_("Skipped the rows that have no square: {rows}.", rows=quote_some(skipped)))
    _report_repeats(repeats, reading)
    merged = [_with_clues(entry, list(clues[key].values())) for key, entry in kept.items()]
    report_garbled([text for e in merged for text in (e.text, e.second_line, *e.clues)], reading)
    if kind == ListKind.CLUES:
        _report_clues(merged, reading)
    if kind == ListKind.COLUMNS:
        merged = _grouped(merged, reading.keep_case)
    return Contents(kind, tuple(merged))


def _tidied(entries: Sequence[Entry], reading: Reading) -> list[Entry]:
    """Until they are merged, entries have all their clues in `more_clues`."""
    given = [[clue for clue in (entry.clue, *entry.more_clues) if clue] for entry in entries]
    clues = iter(tidy_all(chain(*given), reading))
    texts = tidy_all([entry.text for entry in entries], reading)
    second_lines = tidy_all([entry.second_line for entry in entries], reading)
    headings = tidy_all([entry.heading for entry in entries], reading)
    tidied = [
        Entry(text, "", heading, "", second, tuple(filter(None, islice(clues, len(own)))), e.clip)
        for text, heading, second, own, e in zip(
            texts, headings, second_lines, given, entries, strict=True
        )
    ]
    every_clue = chain(*(entry.more_clues for entry in tidied))
    check_length(max(chain(texts, second_lines, headings, every_clue), key=len, default=""))
    return tidied


def _with_clues(entry: Entry, clues: list[str]) -> Entry:
    if len(clues) > MAX_CLUES:
        message = _(
            "An answer may have {most} clues, and {answer} has {count:,}. "
            "Remove some, or check which column holds the answers.",
            most=MAX_CLUES,
            answer=quote(entry.text),
            count=len(clues),
        )
        raise Refusal("clues", message)
    return entry._replace(clue=clues[0], more_clues=tuple(clues[1:])) if clues else entry


def _check_count(count: int) -> None:
    if not count:
        raise Refusal("items", _("The list is empty. Add some items, one a line."))
    if count > MAX_ITEMS:
        message = _(
            "A list holds up to {most:,} items, and this has {count:,}. Remove some.",
            most=MAX_ITEMS,
            count=count,
        )
        raise Refusal("items", message)


def _report_repeats(repeats: list[str], reading: Reading) -> None:
    merged = quote_some(list(dict.fromkeys(repeats)))
    if len(repeats) == 1:
        reading.note(_("Merged 1 duplicate: {item}.", item=merged))
    elif repeats:
        reading.note(_("Merged {count:,} duplicates: {items}.", count=len(repeats), items=merged))


def _report_clues(entries: list[Entry], reading: Reading) -> None:
    if unclued := [entry.text for entry in entries if not entry.clue]:
        reading.note(_("These answers have no clue: {answers}.", answers=quote_some(unclued)))
    if several := [entry.text for entry in entries if entry.more_clues]:
        reading.note(
            _(
                "These answers have several clues, and each round uses one: {answers}.",
                answers=quote_some(several),
            )
        )
    first: dict[str, Entry] = {}
    ambiguous = [
        clue
        for entry in entries
        for clue in entry.clues
        if first.setdefault(sameness(clue, reading.keep_case), entry) is not entry
    ]
    if ambiguous:
        clues = quote_some(ambiguous)
        reading.note(_("These clues have two answers, and both were kept: {clues}.", clues=clues))


def _in_two_columns(first: Entry, second: Entry) -> Refusal:
    message = _(
        "{item} is in two columns, {first} and {second}. Remove it from one of them.",
        item=quote(second.text),
        first=quote(first.heading),
        second=quote(second.heading),
    )
    return Refusal("items", message)


def _grouped(entries: list[Entry], keep_case: bool) -> list[Entry]:
    """Puts the entries in the order in which their headings first appear."""
    places = {name: i for i, name in enumerate(dict.fromkeys(e.heading for e in entries))}
    if not FEWEST_COLUMNS <= len(places) <= MOST_COLUMNS:
        message = _(
            "A list for each column needs {fewest} to {most} columns of items, and this has "
            "{count:,}: {headings}. Add or remove columns, or use it as one list.",
            fewest=FEWEST_COLUMNS,
            most=MOST_COLUMNS,
            count=len(places),
            headings=quote_some(list(places)),
        )
        raise Refusal("headings", message)
    names = {name: name or str(place + 1) for name, place in places.items()}
    check_headings_differ(list(names.values()), keep_case)
    entries = sorted(entries, key=lambda entry: places[entry.heading])
    return [entry._replace(heading=names[entry.heading]) for entry in entries]


def check_headings_differ(headings: list[str], keep_case: bool) -> None:
    seen = set()
    for heading in headings:
        if (key := sameness(heading, keep_case)) in seen:
            message = _(
                "Two columns have the heading {heading}. Rename one.", heading=quote(heading)
            )
            raise Refusal("headings", message)
        seen.add(key)
