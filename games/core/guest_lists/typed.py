"""Lines up rows that a person typed, who leaves out a cell without leaving its comma."""

import re
from collections import Counter

from games.core.guest_lists.choices import OWN_NAME, Part
from games.core.guest_lists.headings import heading_in, names_a_group
from games.core.guest_lists.names import SUFFIX, could_be_a_name
from games.core.lists.table import Row, cell_at, columns_of, filled

# Each row has the number that the file gives it. One line of several guests makes several rows.
Numbered = list[tuple[int, Row]]


def lined_up(rows: Numbered, header: Row, separator: str, is_named: bool) -> Numbered:
    """Takes the rows under the header, and what stood between their cells in the text."""
    is_typed = separator.endswith(" ")
    if not is_named and separator[0] in ",;":
        rows = _with_names_whole(rows, header, separator)
    if not header and _run_on([filled(row) for _number, row in rows], is_typed, is_named):
        return [
            (number, [cell.removeprefix("and ")]) for number, row in rows for cell in filled(row)
        ]
    if not header and len(rows) == 1 and _alternates(line := rows[0][1]):
        return [(rows[0][0], pair) for pair in zip(line[::2], line[1::2], strict=True)]
    width = len(header) or max((len(row) for _number, row in rows), default=0)
    place = _place_of_addresses(rows, header, width)
    if place is None or width < 2:
        return rows
    return [(n, _in_place(row, place) if is_typed or len(row) != width else row) for n, row in rows]


def _with_names_whole(rows: Numbered, header: Row, separator: str) -> Numbered:
    """Puts "Lee, Ann" and "Bo Kim, Jr." together again."""
    parts = [found and found.part for found in map(heading_in, header)]
    at = next((index for index, part in enumerate(parts) if part in OWN_NAME), 0)
    is_typed = separator.endswith(" ")
    room = len(header) - parts.count(Part.EMAIL)
    seconds = filled([cell_at(row, 1) for _number, row in rows])
    are_groups = (
        4 * len(set(seconds)) <= 3 * len(seconds)
        or any(map(names_a_group, seconds[:50]))
        # Where other rows go on after their address, a second cell is what follows it.
        or any("@" in cell_at(row, 1) and cell_at(row, 2) for _number, row in rows[:50])
    )

    def is_cut(row: Row) -> bool:
        first, second = cell_at(row, at), cell_at(row, at + 1)
        if not (first and second):
            return False
        count = sum("@" not in cell for cell in row)
        if SUFFIX.fullmatch(second) and (
            not header or len(row) > len(header) or (is_typed and count > room)
        ):
            return True
        if header:
            is_over = len(row) > len(header) or (
                is_typed and count > room and "@" in "".join(row[at + 2 :])
            )
            return is_over and (" " not in first or len(header) == 1) and could_be_a_name(second)
        is_pair = separator == ", " and len(rows) > 1 and len(row) == count == 2 and not are_groups
        return is_pair and " " not in first and could_be_a_name(first) and could_be_a_name(second)

    def joined(row: Row) -> Row:
        end = at + 2 + sum(map(could_be_a_name, row[2:])) * (len(header) == 1)
        return [*row[:at], f"{separator[0]} ".join(row[at:end]), *row[end:]]

    return [(number, joined(row) if is_cut(row) else row) for number, row in rows]


def _run_on(rows: list[list[str]], is_typed: bool, is_named: bool) -> bool:
    """Finds names with commas between them, unlike a name with its group."""
    if not rows or not all(could_be_a_name(cell) for row in rows[:50] for cell in row[:50]):
        return False
    if len(rows) == 1:
        return len(rows[0]) > (2 if is_typed else 3)
    repeats = any(len(set(cells)) < len(cells) for cells in columns_of(rows).values())
    is_long = sum(map(len, rows)) >= 2.5 * len(rows)
    return is_typed and is_long and not (repeats or is_named)


def _alternates(row: Row) -> bool:
    """Finds a name, its address, another name, and so on."""
    return len(row) % 2 == 0 and all(("@" in cell) == n % 2 for n, cell in enumerate(row))


def _place_of_addresses(rows: Numbered, header: Row, width: int) -> int | None:
    """Returns the column of addresses, if there is just one."""
    headed = [
        i for i, cell in enumerate(header) if (h := heading_in(cell)) and h.part == Part.EMAIL
    ]
    if headed:
        return headed[0] if len(headed) == 1 else None
    places = [
        [i for i, cell in enumerate(row) if "@" in cell] for _n, row in rows if len(row) == width
    ]
    if not (found := Counter(each[0] for each in places if each)) or any(
        each[1:] for each in places
    ):
        return None
    return found.most_common(1)[0][0]


def _in_place(row: Row, place: int) -> Row:
    addresses = [cell for cell in row if "@" in cell]
    there = cell_at(row, place)
    if (
        len(addresses) > 1
        or "@" in there
        or (not addresses and re.search(r"(?i)^(none|n/?a|\W*)$|\.\w|\bat\b", there))
    ):
        return row
    # A name with its address in one cell stays where names are.
    if addresses and " " in addresses[0]:
        return row
    others = [cell for cell in row if "@" not in cell]
    before = others[:place]
    return [*before, *[""] * (place - len(before)), "".join(addresses), *others[place:]]
