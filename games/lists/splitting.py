"""Text to rows of cells: is a comma part of an item, between items, or between columns?"""

import re
from collections import Counter

from games.language import gettext as _
from games.language import gettext_noop
from games.lists import headings, markers
from games.lists.limits import MAX_ITEM_LENGTH, check_cells, check_rows
from games.lists.options import Options
from games.lists.report import Reading, quote, quote_some

Rows = list[list[str]]

# In the order that wins a tie.
_SEPARATORS = {"tab": "\t", "semicolon": ";；؛", "comma": ",，、､،"}
_TITLE_ROWS = 5
_SPLIT_AT = {
    "tab": gettext_noop("Split at every tab."),
    "semicolon": gettext_noop("Split at every semicolon."),
    "comma": gettext_noop("Split at every comma."),
}
_NOT_SPLIT_AT = {
    "tab": gettext_noop("Read one item a line, so tabs stay, as in {line}."),
    "semicolon": gettext_noop("Read one item a line, so semicolons stay, as in {line}."),
    "comma": gettext_noop("Read one item a line, so commas stay, as in {line}."),
}


def split_lines(text: str) -> list[str]:
    return re.split(r"\r\n|[\n\r\v\f\x85\u2028\u2029]", text)


def split_text(text: str, options: Options, reading: Reading) -> Rows:
    """An empty row stands for a run of blank lines. A list without columns has one cell a row."""
    text = _with_markers_detached(_without_empty_rows(text, reading), options)
    wants_table = options.column or options.clue_column or options.header
    separator = options.separator
    if declared := re.match(r'"?sep=(.)"?\n', text):
        text = text[declared.end() :]
        separator = next((n for n, c in _SEPARATORS.items() if declared[1] in c), separator)
    check_cells(sum(map(text.count, "".join(_SEPARATORS.values()))) // 2)

    names = _SEPARATORS if separator == "auto" else {separator} & set(_SEPARATORS)
    parsed = {
        n: _parse_as_typed(text, _SEPARATORS[n], options)
        for n in names
        if any(c in text for c in _SEPARATORS[n])
    }
    for name in sorted(parsed, key=lambda name: -_regular_rows(parsed[name])):
        rows = parsed[name]
        if wants_table or _is_table(text, name, rows, separator != "auto"):
            if _regular_rows(rows):
                return _reported(_stripped(rows), text, reading)
        elif separator != "auto" or _is_running_list(rows):
            cells = [cell for row in _stripped(rows) for cell in row if cell]
            if separator == "auto":
                reading.notes.append(_(_SPLIT_AT[name]))
                cells = _as_prose(cells, reading)
            return _reported([[cell] for cell in cells], text, reading)
    return _whole_lines(text, parsed, reading)


def split_strictly(text: str, separator: str, reading: Reading) -> Rows:
    """CSV with no guess. Unquoted cells keep their spaces."""
    text = re.sub(r"[\r\n\v\f\x85\u2028\u2029]++", "\n", text)
    check_rows(text.count("\n"))
    check_cells(text.count(separator) // 2)
    rows = [row for row in _parse(text, separator) if "".join(row).strip()]
    return _reported(rows, text, reading)


def _with_markers_detached(text: str, options: Options) -> str:
    """Where columns are asked for, a lone "+" or "1." before a tab may be a cell of its own."""
    if options.each_column:
        return text
    detached = markers.detach_from_separators(text)
    if options.clue_column and _divided_lines(detached) < _divided_lines(text):
        return text
    return detached


def _divided_lines(text: str) -> int:
    divider = re.compile(f"[{''.join(_SEPARATORS.values())}]")
    return sum(bool(divider.search(line)) for line in text.split("\n"))


def _without_empty_rows(text: str, reading: Reading) -> str:
    text = text.replace("\ufeff", "").rstrip("\0\x1a").replace("\r\r\n", "\n").replace("\r\n", "\n")
    text = re.sub(r"[\r\v\f\x85\u2028\u2029]", "\n", f"\n{text}\n")
    if lone := [mark for mark in ",;" if text.count(mark) == 1 and f"\n{mark}\n" in text]:
        reading.notes.append(_("Skipped a line that holds only {marks}.", marks=quote_some(lone)))
    text = re.sub(r"\n(?:(?:[^\S\n]|[,;]|\"\")*+\n)++", "\n\n", text).strip("\n")
    check_rows(text.count("\n") - text.count("\n\n"))
    return text


def _parse_as_typed(text: str, separators: str, options: Options) -> Rows:
    rows = _parse(text, separators, _kept_whole(text, separators))
    if options.needs_columns and "," in separators:
        # The comma of "12 x 12,144" only looks like that of a large number.
        at_every_comma = _parse(text, separators)
        if _regular_rows(at_every_comma) > _regular_rows(rows):
            return at_every_comma
    return rows


def _parse(text: str, separators: str, kept_whole: str = "") -> Rows:
    """Like the csv module, which however takes only one separator, and spoils a cell such as
    `"Weird Al" Yankovic`. Here quotes count only when they enclose a whole cell.

    Unquoted cells keep their spaces, which show whether a person typed the separators.
    """
    ends, padding = re.escape(separators), " " if separators == "\t" else " \t"
    in_quotes = rf'[{padding}]*+"((?:[^"]|"")*+)"[{padding}]*+(?=[{ends}\n])'
    cell = rf"{in_quotes}|((?:{kept_whole}[^{ends}\n])*+)"
    rows: Rows = [[]]
    for quoted, plain, end in re.findall(rf"(?:{cell})([{ends}\n])", text + "\n"):
        rows[-1].append(plain or quoted.replace('""', '"').strip())
        if end == "\n":
            rows.append([])
    return rows[:-1]


def _kept_whole(text: str, separators: str) -> str:
    """Patterns for text whose commas do not divide it: brackets, dates and large numbers."""
    if "," not in separators or _is_tight(text, "comma"):
        return ""
    thousands = r"(?<=\d),(?=\d{3}\b)|" if ", " in text else ""
    return (
        rf"\([^()\n]{{0,60}}\)|(?:[A-Z]\w{{2,5}}day, )?[A-Z][a-z]{{2,8}} \d\d?, \d{{4}}|{thousands}"
    )


def _stripped(rows: Rows) -> Rows:
    return [[cell.strip() for cell in row] for row in rows]


def _filled(rows: Rows) -> Rows:
    return [row for row in _stripped(rows) if any(row)]


def _regular_rows(rows: Rows) -> int:
    """How many rows have the most common number of cells, beyond one."""
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _is_table(text: str, name: str, rows: Rows, chosen: bool) -> bool:
    filled = _filled(rows)
    several = [row for row in filled if sum(map(bool, row)) > 1]
    # A header with nothing under it is an empty table, and not a list of its headings.
    if (
        filled
        and several == filled[-1:]
        and all(map(headings.is_heading, filter(None, filled[-1])))
    ):
        return _is_tight(text, name)
    if len(filled) < 2:
        return False
    if name == "tab":
        return bool(several) or any(len(row) > 1 for row in filled)
    first = next((i for i, row in enumerate(filled[: _TITLE_ROWS + 1]) if len(row) > 1), None)
    if first is None:
        return False
    body = filled[first:]
    divided = sum(len(row) > 1 for row in body)
    has_header = any(headings.reads_as_header([*filter(None, row)]) for row in several[:2])
    regular = divided > 1 and _regular_rows(body) >= 0.8 * divided
    if has_header and (regular or _is_tight(text, name)):
        return True
    if chosen and name == "comma":
        return False
    return divided > max(first, 1) and divided >= 0.6 * len(body) and _is_tight(text, name)


def _is_tight(text: str, name: str) -> bool:
    """Programs write no space after a separator, people do. "1,000" and "2,5" are numbers."""
    character = _SEPARATORS[name][0]
    unquoted = re.sub(r'"[^"\n]*+"', '"', text)
    inside_number = r"(?<=\d),(?:\d{3}(?!\d)|\d{1,2}(?![\d,]))"
    tight = len(re.findall(rf"(?<! )(?!{inside_number}){character}(?=\S)", unquoted))
    lines = unquoted.count("\n") + 1
    return tight > 0 and (tight >= lines / 2 or tight >= unquoted.count(f"{character} "))


def _is_running_list(rows: Rows) -> bool:
    """Items with separators between them, on one line or wrapped over several."""
    filled = [row for row in _filled(rows) if not markers.is_heading_line(",".join(row))]
    if not filled or (len(filled) > 1 and markers.mostly_marked([row[0] for row in filled])):
        return False
    if len(filled) == 1 or any(
        len(row) > 9 and len("".join(row)) > MAX_ITEM_LENGTH for row in filled
    ):
        return True
    # A title may come first, and the last line may hold a single item.
    divided = [row for row in filled if len(row) > 1]
    if not divided or not all(len(row) > 1 for row in filled[1:-1]):
        return False
    runs_on = sum(not row[-1] for row in divided) * 2 >= len(divided)
    return runs_on or sum(map(len, divided)) >= max(3 * len(divided), 2.5 * len(filled))


def _whole_lines(text: str, parsed: dict[str, Rows], reading: Reading) -> Rows:
    lines = [row[0] for row in _stripped(_parse(text, "\n"))]
    tidy = [re.sub(r"^[,;]\s*+(?=\D)", "", line).rstrip(",;，、 \t") or line for line in lines]
    if tidy != lines:
        strays = [line for line, kept in zip(lines, tidy, strict=True) if line != kept]
        reading.notes.append(_("Removed stray separators from {items}.", items=quote_some(strays)))
    for name, rows in parsed.items():
        if example := next((row for row in _filled(rows) if sum(map(bool, row)) > 1), None):
            line = next(
                (line for line in tidy if example[0] in line and example[1] in line), example[0]
            )
            reading.notes.append(_(_NOT_SPLIT_AT[name], line=quote(line)))
    return _reported([[line] for line in tidy], text, reading)


def _reported(rows: Rows, text: str, reading: Reading) -> Rows:
    if '"' in text and (joined := [cell for row in rows for cell in row if "\n" in cell]):
        reading.notes.append(
            _("Joined the lines within quotes: {items}.", items=quote_some(joined))
        )
    return rows


def _as_prose(cells: list[str], reading: Reading) -> list[str]:
    """For "Fruits: apple, banana, and cherry." """
    tidy = cells.copy()
    if len(cells) > 2 and (last := re.fullmatch(r"(?:and|or) (.+?)\.?", cells[-1])):
        tidy[-1] = last[1]
    if len(cells) > 2 and sum(": " in cell for cell in cells) == 1:
        tidy[0] = re.sub(r"^\w+s: ", "", cells[0])
    if changed := [cell for cell, item in zip(cells, tidy, strict=True) if cell != item]:
        reading.notes.append(_("Kept only the item in {items}.", items=quote_some(changed)))
    return tidy
