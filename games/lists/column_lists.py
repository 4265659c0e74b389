"""A list for each column of the card, under its own heading."""

from collections.abc import Sequence

from games.language import gettext as _
from games.lists.cleaning import keep_distinct, sameness, tidy_all, tidy_in_place
from games.lists.limits import MAX_ITEM_LENGTH, check_rows
from games.lists.markers import remove_markers_in_place
from games.lists.options import Options
from games.lists.report import Reading, quote, quote_some
from games.lists.rows import Table, cell_at
from games.lists.tables import lay_out, report_long_rows
from games.refusal import Refusal

FEWEST_COLUMNS, MOST_COLUMNS = 3, 5

# A heading and its entries.
Column = tuple[str, list[str]]


def choose_columns(table: Table, options: Options, reading: Reading) -> list[Column]:
    layout = lay_out(table, options, reading)
    check_rows(sum(map(len, layout.columns.values())))
    report_long_rows(layout.body, layout.header, reading)
    headed = {index for index, heading in enumerate(layout.header) if heading}
    columns = []
    for index in sorted(headed.union(layout.columns)):
        entries = tidy_all(layout.columns.get(index, []), reading)
        bare = entries if table.exact else remove_markers_in_place(entries, reading)
        columns.append((cell_at(layout.header, index), bare))
    return columns


def grouped(items: Sequence[str], headings: Sequence[str]) -> list[Column]:
    """In the order in which the headings first appear."""
    columns: dict[str, list[str]] = {}
    for item, heading in zip(items, headings, strict=True):
        columns.setdefault(heading, []).append(item)
    return list(columns.items())


def keep_under_headings(entries: Sequence[str], headings: Sequence[str], reading: Reading) -> None:
    if len(headings) != len(entries):
        raise Refusal(
            "headings",
            _(
                "Items and headings differ in number: {items:,} and {headings:,}. "
                "Give each item the heading of its column.",
                items=len(entries),
                headings=len(headings),
            ),
        )
    keep_columns(grouped(entries, tidy_in_place(headings, reading)), "headings", reading)


def keep_columns(columns: list[Column], field: str, reading: Reading) -> None:
    """`field` is blamed if the columns themselves will not do."""
    columns = _tidied(columns, reading)
    keep_distinct([item for column in columns for item in column[1]], reading.keep_case, reading)
    _check_columns([column[0] for column in columns], field, reading.keep_case)
    heading_of: dict[str, str] = {}
    for heading, items in columns:
        for item in items:
            first = heading_of.setdefault(sameness(item, reading.keep_case), heading)
            if first != heading:
                raise Refusal(
                    "items",
                    _(
                        "{item} is in two columns, {first} and {second}. "
                        "Remove it from one of them.",
                        item=quote(item),
                        first=quote(first),
                        second=quote(heading),
                    ),
                )
    reading.headings = list(heading_of.values())


def _tidied(columns: list[Column], reading: Reading) -> list[Column]:
    headings = tidy_in_place([column[0] for column in columns], reading)
    kept: list[Column] = []
    empty = []
    for heading, column in zip(headings, columns, strict=True):
        if items := tidy_all(column[1], reading):
            kept.append((heading or str(len(kept) + 1), items))
        elif heading:
            empty.append(heading)
    if empty:
        reading.notes.append(
            _("Left out the columns that hold no items: {headings}.", headings=quote_some(empty))
        )
    return kept


def _check_columns(headings: list[str], field: str, keep_case: bool) -> None:
    if not FEWEST_COLUMNS <= len(headings) <= MOST_COLUMNS:
        raise Refusal(
            field,
            _(
                "A list for each column needs {fewest} to {most} columns of items, and this has "
                "{count:,}: {headings}. Add or remove columns, or use it as one list.",
                fewest=FEWEST_COLUMNS,
                most=MOST_COLUMNS,
                count=len(headings),
                headings=quote_some(headings),
            ),
        )
    seen = set()
    for heading in headings:
        if len(heading) > MAX_ITEM_LENGTH:
            raise Refusal(
                field,
                _(
                    "A heading may have {most} characters, and {heading} has {count:,}. "
                    "Shorten it.",
                    most=MAX_ITEM_LENGTH,
                    heading=quote(heading),
                    count=len(heading),
                ),
            )
        if (key := sameness(heading, keep_case)) in seen:
            raise Refusal(
                field,
                _("Two columns have the heading {heading}. Rename one.", heading=quote(heading)),
            )
        seen.add(key)
