"""Reads text and CSV: is a comma part of an item, between items, or between columns?"""

import re
from collections import Counter
from dataclasses import replace

from games.core.language import gettext as _
from games.core.language import gettext_noop
from games.core.lists import headings, markers
from games.core.lists.formats.separators import (
    SEPARATOR_MARKS,
    Rows,
    likely_separator,
    name_of,
    parse_csv,
    split_at,
)
from games.core.lists.limits import MAX_ITEM_LENGTH, check_rows
from games.core.lists.options import SEPARATORS, Options
from games.core.lists.report import Notes, quote, quote_some
from games.core.lists.table import Table, exact_column, filled
from games.core.spreadsheets import restore

_PLURALS = {
    "tab": gettext_noop("tabs"),
    "semicolon": gettext_noop("semicolons"),
    "comma": gettext_noop("commas"),
    "pipe": gettext_noop("upright bars"),
}
_TITLE_ROWS = 5
# A comma that a person typed in brackets, a date or a large number divides nothing.
_UNDIVIDED = r"\([^()\n]{0,60}\)|(?:[A-Z]\w{2,5}day, )?[A-Z][a-z]{2,8} \d\d?, \d{4}"
_THOUSANDS = r"|(?<=\d),(?=\d{3}\b)"
_HIDDEN_COMMA = "\ufdd0"
_HTML = re.compile(r"<[a-z]++ [^<>\n]*+>|&(?:nbsp|amp|quot|[lg]t|#\w{2,6});")
_SAMPLE = 100_000


def with_plain_line_ends(text: str) -> str:
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n")
    return re.sub(r"[\r\v\f\x85\u2028\u2029]", "\n", text)


def lines_of(text: str) -> list[str]:
    text = re.sub(r"\n\s*+", "\n", text).strip()
    check_rows(text.count("\n"))
    return text.split("\n")


def read_delimited(text: str, is_csv: bool, options: Options, reading: Notes) -> Table:
    wordless = not options.needs_columns and not re.search(r"\w", text)
    if wordless and re.search(r"[.?!]", text) and len(lines := lines_of(text)) > 2:
        # This is punctuation bingo, where a comma is an item.
        return exact_column(lines)
    table = _split(_without_empty_rows(text, reading), is_csv, options, reading)
    if is_csv and "'" in text:
        table = replace(table, rows=[[restore(cell) for cell in row] for row in table.rows])
    return replace(table, from_spreadsheet=is_csv)


def _split(text: str, is_csv: bool, options: Options, reading: Notes) -> Table:
    """The text decides its separator. Asking for columns matters only if it seems to have none."""
    separator, detached = name_of(options.separator), markers.detach_from_separators(text)
    # Where columns are asked for, a lone "+" or "1." before a tab may be a cell of its own.
    if not options.needs_columns or _divided_lines(detached) == _divided_lines(text):
        text = text if options.each_column else detached
    if declared := re.match(r'"?sep=(.)"?\n', text):
        text, separator = text[declared.end() :], name_of(declared[1])
    if separator not in SEPARATORS:
        return _at_own_separator(text, separator, options)
    bare = _HTML.sub("", text) if "<" in text or "&" in text else text
    parsed = {
        name: _cells(text, name, is_csv, options)
        for name, marks in SEPARATOR_MARKS.items()
        if separator in ("auto", name) and any(mark in bare for mark in marks)
    }
    regular = {name: _regular_rows(rows) for name, rows in parsed.items()}
    names = sorted(parsed, key=lambda name: (name == "pipe", -regular[name]))
    wants_columns = options.column or options.needs_columns
    for name in names:
        rows = parsed[name]
        if _is_table(text, name, rows, separator != "auto"):
            if regular[name]:
                return _table(text, name, rows)
        elif not wants_columns and (separator != "auto" or _is_running_list(rows)):
            # Items that run on have no header, so lines under one are rows.
            if options.header and regular[name] > 1:
                return _table(text, name, rows)
            return _running_list(rows, name, separator == "auto", reading)
    own = likely_separator(text) if separator == "auto" else None
    best = max(names, key=regular.__getitem__, default="")
    if wants_columns and own and _regular_rows(split_at(text, own)) > regular.get(best, 0):
        return _at_own_separator(text, own, options)
    if wants_columns and regular.get(best):
        return _table(text, best, parsed[best])
    lines = [line.strip() for line in text.split("\n")]
    if '"' in text:
        lines = _unquoted(lines, is_csv, separator == "comma", reading)
    if own and " " not in own:
        _note_whole_lines(quote(own), next(line for line in lines if own in line), own, reading)
    return Table(_whole_lines(lines, parsed, reading))


def _table(text: str, name: str, rows: Rows) -> Table:
    is_typed = name != "tab" and not _is_tight(text, name)
    return Table(rows, separator=SEPARATOR_MARKS[name][0] + " " * is_typed)


def _at_own_separator(text: str, separator: str, options: Options) -> Table:
    rows = split_at(text, separator)
    if len(rows) == 1 and not (options.column or options.needs_columns):
        return Table([[cell] for cell in rows[0]])
    return Table(rows, separator=separator)


def _running_list(rows: Rows, name: str, is_guessed: bool, reading: Notes) -> Table:
    cells = [cell for row in rows for cell in row if cell]
    check_rows(len(cells))
    if is_guessed:
        reading.note(_("Split at the {marks}.", marks=_(_PLURALS[name])), separator="lines")
        cells = _as_prose(cells, reading)
    return Table([[cell] for cell in cells])


def _divided_lines(text: str) -> int:
    return len(re.findall(f"[{''.join(SEPARATOR_MARKS.values())}].*", text))


def _without_empty_rows(text: str, reading: Notes) -> str:
    text = "\n" + text.replace("\ufeff", "").rstrip("\0\x1a") + "\n"
    if lone := [mark for mark in ",;" if text.count(mark) == 1 and f"\n{mark}\n" in text]:
        reading.note(_("Skipped a line that holds only {marks}.", marks=quote_some(lone)))
    text = re.sub(r"\n(?>(?>[^\S\n]|[,;]|\"\")*+\n)++", "\n\n", text).strip("\n")
    check_rows(text.count("\n") - text.count("\n\n"))
    return text


def _cells(text: str, name: str, is_csv: bool, options: Options) -> Rows:
    marks = SEPARATOR_MARKS[name]
    if any(mark in text for mark in marks[1:]) and not _is_tight(text, name):
        text = re.sub(rf'("[^"\n]*+")|[{marks}]', lambda found: found[1] or f"{marks[0]} ", text)
    rows = parse_csv(text, marks[0])
    if name == "semicolon" and _HTML.search(text):
        # A style and an entity have semicolons of their own.
        rows = parse_csv(_HTML.sub(lambda tag: tag[0].replace(";", _HIDDEN_COMMA), text), ";")
        rows = [[cell.replace(_HIDDEN_COMMA, ";") for cell in row] for row in rows]
    check_rows(max((len(filled(row)) for row in rows), default=0) // 2)
    if name == "tab" and not is_csv and _has_spoken_quotes(text, rows):
        rows = [line.split("\t") for line in text.split("\n")]
    if name == "comma" and not _is_tight(text, name):
        undivided = _UNDIVIDED + (_THOUSANDS if ", " in text else "")
        hidden = re.sub(undivided, lambda found: found[0].replace(",", _HIDDEN_COMMA), text)
        typed = parse_csv(hidden, ",") if hidden != text else rows
        # The comma of "12 x 12,144" only looks like that of a large number.
        if not options.needs_columns or _regular_rows(typed) >= _regular_rows(rows):
            rows = [[cell.replace(_HIDDEN_COMMA, ",") for cell in row] for row in typed]
    return [[cell.strip() for cell in row] for row in rows]


def _has_spoken_quotes(text: str, rows: Rows) -> bool:
    """A program quotes either the cells that need it or all, which shows on single words."""
    cells = [cell.strip() for row in rows for cell in row if cell.strip()]
    quoted = len(re.findall(r'(?m)(?:^|\t) *+"', text))
    if quoted >= len(cells):
        return 2 * sum(" " in cell for cell in cells) > len(cells) and not (
            headings.is_heading(cells[0])
        )
    # No person doubles a quotation mark, or puts a line break inside one.
    if any(
        "\n" in cell or ('"' in cell and cell.replace('"', '""') in text) for cell in cells[:200]
    ):
        return False
    in_need = [cell for cell in cells if re.search(r'[,;"\n]', cell)]
    return quoted != len(in_need) or not {*re.split("[\t\n]", text)}.isdisjoint(in_need)


def _regular_rows(rows: Rows) -> int:
    """Counts the rows that have the most common number of cells, beyond one."""
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _is_table(text: str, name: str, rows: Rows, chosen: bool) -> bool:
    rows = [row for row in rows if any(row)]
    several = [row for row in rows if len(filled(row)) > 1]
    # A header with nothing under it is an empty table, and not a list of its headings.
    if rows and several == rows[-1:] and all(map(headings.is_heading, filled(rows[-1]))):
        return _is_tight(text, name)
    if len(rows) < 2 or (name == "pipe" and 2 * len(several) <= len(rows)):
        return False
    if name == "tab":
        return any(len(row) > 1 for row in rows)
    first = next((i for i, row in enumerate(rows[: _TITLE_ROWS + 1]) if len(row) > 1), None)
    if first is None:
        return False
    body = rows[first:]
    divided = sum(len(row) > 1 for row in body)
    has_header = any(headings.reads_as_header(filled(row)) for row in several[:2])
    regular = divided > 1 and _regular_rows(body) >= 0.8 * divided
    if (has_header or (chosen and name == "pipe")) and (regular or _is_tight(text, name)):
        return True
    if chosen and name == "comma":
        return False
    return divided > max(first, 1) and divided >= 0.6 * len(body) and _is_tight(text, name)


def _is_tight(text: str, name: str) -> bool:
    """Programs write no space after a separator, people do. "1,000" and "2,5" are numbers."""
    mark, text = SEPARATOR_MARKS[name][0], text[:_SAMPLE]
    unquoted = re.sub(r'"[^"\n]*+"', '"', text)
    inside_number = r"(?<=\d),(?:\d{3}(?!\d)|\d{1,2}(?![\d,]))"
    tight = len(re.findall(rf"[{mark}](?<! [{mark}])(?=\S)", re.sub(inside_number, "", unquoted)))
    lines = unquoted.count("\n") + 1
    return tight > 0 and (tight >= lines / 2 or tight >= unquoted.count(f"{mark} "))


def _is_running_list(rows: Rows) -> bool:
    """Finds items with separators between them, on one line or wrapped over several."""
    rows = [row for row in rows if any(row) and not markers.is_heading_line(",".join(row))]
    if not rows or (len(rows) > 1 and markers.mostly_marked([row[0] for row in rows])):
        return False
    if len(rows) == 1 or any(len(r) > 9 and len("".join(r)) > MAX_ITEM_LENGTH for r in rows):
        return True
    # A title may come first, and the last line may hold a single item.
    divided = [row for row in rows if len(row) > 1]
    if not divided or not all(len(row) > 1 and row[0] for row in rows[1:-1]):
        return False
    runs_on = sum(not row[-1] for row in divided) * 2 >= len(divided)
    return runs_on or sum(map(len, divided)) >= max(3 * len(divided), 2.5 * len(rows))


def _unquoted(lines: list[str], is_csv: bool, as_csv: bool, reading: Notes) -> list[str]:
    """Quotation marks around a line are either a program's, which go, or a person's."""
    text, typed = "\n".join(lines), set(lines)
    rows = parse_csv(text, _HIDDEN_COMMA)
    bare, spoken = ["".join(row).strip() for row in rows], _has_spoken_quotes(text, rows)
    changed = [line for line in bare if line not in typed]
    if spoken and not (is_csv or as_csv):
        if len(changed) == len(filled(bare)):
            reading.note(_("Kept the quotation marks around every line."), separator="comma")
        return lines
    if changed and (spoken or not is_csv):
        note = _("Removed the quotation marks around {items}.", items=quote_some(changed))
        reading.note(note, separator="exact")
    return bare


def _whole_lines(lines: list[str], parsed: dict[str, Rows], reading: Notes) -> Rows:
    tidy = [re.sub(r"^[,;]\s*+(?=\D)", "", line).rstrip(",;，、 \t") or line for line in lines]
    if strays := [line for line, kept in zip(lines, tidy, strict=True) if line != kept]:
        note = _("Removed stray separators from {items}.", items=quote_some(strays))
        reading.note(note, separator="exact")
    for name, rows in parsed.items():
        if cells := next((filled(row) for row in rows if len(filled(row)) > 1), None):
            line = next((line for line in tidy if cells[0] in line and cells[1] in line), cells[0])
            _note_whole_lines(_(_PLURALS[name]), line, name, reading)
    return [[line] for line in tidy]


def _note_whole_lines(marks: str, line: str, separator: str, reading: Notes) -> None:
    note = _("Read one item a line, so {marks} stay, as in {line}.", marks=marks, line=quote(line))
    reading.note(note, separator=separator)


def _as_prose(cells: list[str], reading: Notes) -> list[str]:
    """Takes the items out of "Fruits: apple, banana, and cherry." """
    tidy = cells.copy()
    if len(cells) > 2 and (last := re.fullmatch(r"(?:and|or) (.+?)\.?", cells[-1])):
        tidy[-1] = last[1]
    if len(cells) > 2 and sum(": " in cell for cell in cells) == 1:
        tidy[0] = re.sub(r"^\w+s: ", "", cells[0])
    if changed := [cell for cell, item in zip(cells, tidy, strict=True) if cell != item]:
        note = _("Kept only the item in {items}.", items=quote_some(changed))
        reading.note(note, separator="comma")
    return tidy
