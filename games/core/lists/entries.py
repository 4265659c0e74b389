"""In the second step of reading, a table becomes entries."""

from collections import Counter
from itertools import chain, islice

from games.core.language import gettext as _
from games.core.lists import html_cells, playlists
from games.core.lists.cleaning import sameness, tidy_all
from games.core.lists.columns import Columns, artist_column, choose_columns
from games.core.lists.contents import Entry, ListKind
from games.core.lists.layout import Layout, lay_out
from games.core.lists.markers import remove_markers
from games.core.lists.merging import check_headings_differ
from games.core.lists.naming import Group
from games.core.lists.old_cards import without_free_square
from games.core.lists.options import Options, Role
from games.core.lists.quizzes import with_answers_spelt_out
from games.core.lists.report import Preview, Reading, quote_some
from games.core.lists.table import Table, cell_at, filled

_PREVIEW_ROWS, _PREVIEW_COLUMNS = 6, 50
_JOINER = " - "


def entries_in(table: Table, options: Options, reading: Reading) -> tuple[ListKind, list[Entry]]:
    if options.strip_html or not table.exact or table.of_lists:
        table = html_cells.as_asked(table, options.strip_html, reading)
    layout = with_answers_spelt_out(lay_out(table, options, reading), reading)
    if not layout.body:
        return ListKind.WORDS, []
    # It is made first, so that a choice that is refused can be corrected on it.
    reading.preview = Preview(
        layout.header,
        layout.body[:_PREVIEW_ROWS],
        {i + 1: Columns().role_of(i) for i in islice(layout.columns, _PREVIEW_COLUMNS)},
        header_is_guessed=table.has_header is None,
    )
    chosen = choose_columns(table, layout, options, reading)
    reading.preview.roles = {number: chosen.role_of(number - 1) for number in reading.preview.roles}
    if not (table.exact or layout.keeps_all or chosen.clues):
        layout = without_free_square(layout, list(chain(*chosen.squares)), reading)
    if len(chosen.squares) == 1 or options.each_column:
        _report_long_rows(layout, chosen, reading)
    if options.each_column:
        return ListKind.COLUMNS, _under_headings(table, layout, chosen, options, reading)
    if chosen.clues or chosen.second_line:
        entries = _row_by_row(table, layout, chosen, options, reading)
    else:
        entries = [Entry(text) for text in _squares(table, layout, chosen, options, reading)]
    if chosen.clips.file is not None:
        pairs = zip(entries, chosen.clips.clips_in(layout.body, reading), strict=True)
        entries = [entry._replace(clip=clip) for entry, clip in pairs]
    if not table.exact:
        playlists.refuse_addresses([entry.text for entry in entries])
    is_playlist = artist_column(layout) is not None
    if len(layout.columns) == 1 and not table.exact:
        reading.may_be_songs = bool(options.song_lines) or playlists.look_like_songs(entries)
        if options.song_lines:
            entries = playlists.with_artists_apart(entries, options.song_lines, reading)
            is_playlist = True
    if options.drop_endings or is_playlist:
        entries = playlists.without_endings(entries, options.drop_endings, reading)
    if len(chosen.squares) == 1 and not (chosen.clues or chosen.second_line):
        entries = _told_apart(entries, layout, chosen, reading)
    return (ListKind.CLUES if chosen.clues else ListKind.WORDS), entries


def _cells(layout: Layout, group: Group) -> list[str]:
    return [_JOINER.join(filled([cell_at(row, index) for index in group])) for row in layout.body]


def _squares(
    table: Table, layout: Layout, chosen: Columns, options: Options, reading: Reading
) -> list[str]:
    if len(chosen.squares) == 1:
        cells = _cells(layout, chosen.squares[0])
        empty = [filled(row)[0] for row, cell in zip(layout.body, cells, strict=True) if not cell]
        if empty and not table.of_lists:
            reading.note(
                _("Skipped rows with nothing in that column: {rows}.", rows=quote_some(empty))
            )
    elif table.of_lists:
        cells = [cell for group in chosen.squares for cell in filled(_cells(layout, group))]
    else:
        used = {index for group in chosen.squares for index in group}
        cells = [cell for row in layout.body for i, cell in enumerate(row) if cell and i in used]
    cells = tidy_all(cells, reading)
    if table.exact:
        return cells
    guessing = not layout.keeps_all and len(layout.columns) == 1 and not table.has_header
    return remove_markers(cells, reading, keep=options.keep_markers, headings_too=guessing)


def _row_by_row(
    table: Table, layout: Layout, chosen: Columns, options: Options, reading: Reading
) -> list[Entry]:
    def texts(group: Group) -> list[str]:
        cells = tidy_all(_cells(layout, group), reading)
        # Only the start of a line can hold its number or bullet.
        leads = group[:1] == [min(layout.columns)] and not (table.exact or options.keep_markers)
        return remove_markers(cells, reading, may_be_sums=True) if leads else cells

    columns = map(texts, [chosen.squares[0], chosen.second_line, *chosen.clues])
    return [
        Entry(text, second_line=second_line, more_clues=tuple(clues))
        for text, second_line, *clues in zip(*columns, strict=True)
    ]


def _under_headings(
    table: Table, layout: Layout, chosen: Columns, options: Options, reading: Reading
) -> list[Entry]:
    entries: list[Entry] = []
    empty, place = [], 0
    for (index,) in chosen.squares:
        cells = filled(tidy_all(layout.columns.get(index, []), reading))
        if not (table.exact or options.keep_markers):
            cells = remove_markers(cells, reading, may_be_sums=True)
        place += bool(cells)
        heading = cell_at(layout.header, index)
        entries += [Entry(cell, heading=heading or str(place)) for cell in cells]
        empty += [] if cells else [heading]
    check_headings_differ(
        filled([cell_at(layout.header, i) for (i,) in chosen.squares if layout.columns.get(i)]),
        reading.keep_case,
    )
    if empty := filled(empty):
        names = quote_some(empty)
        reading.note(_("Left out the columns that hold no items: {headings}.", headings=names))
    return entries


def _told_apart(
    entries: list[Entry], layout: Layout, chosen: Columns, reading: Reading
) -> list[Entry]:
    """Songs that share a title get their artists. In other tables the choice is pointed out."""
    artist = artist_column(layout)
    others = [index for index in layout.columns if chosen.role_of(index) == Role.LEFT_OUT]
    beside = artist if artist in others else next(iter(others), None)
    if beside is None:
        return entries
    keys = [sameness(entry.text, reading.keep_case) for entry in entries]
    details = _cells(layout, [beside])
    versions = Counter(
        key for key, _ in set(zip(keys, map(str.lower, details), strict=True)) if key
    )
    alike = [index for index, key in enumerate(keys) if versions[key] > 1]
    names = quote_some(list(dict.fromkeys(entries[index].text for index in alike)))
    if alike and beside == artist:
        note = _("Added the artist to songs that share a title: {items}.", items=names)
        for index in alike:
            text = _JOINER.join(filled([entries[index].text, details[index]]))
            entries[index] = entries[index]._replace(text=text)
    else:
        note = _("Rows that differ in another column count as one: {items}.", items=names)
    if alike:
        reading.note(note, second_line_column=str(beside + 1))
    return entries


def _report_long_rows(layout: Layout, chosen: Columns, reading: Reading) -> None:
    if not (layout.header or chosen.clues):
        return
    widths = Counter(len(row) for row in layout.body if len(row) > 1)
    usual = len(layout.header) or max(sorted(widths), key=widths.__getitem__)
    if long := [", ".join(filled(row)) for row in layout.body if any(row[usual:])]:
        reading.note(
            _(
                "Some rows have more cells than the others, so a separator may have cut an item "
                "short: {rows}.",
                rows=quote_some(long),
            )
        )
