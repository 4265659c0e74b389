"""Judges each column of a guest list by its heading, and by what it holds."""

from collections import defaultdict
from collections.abc import Mapping

from games.core.guest_lists.addresses import addresses_in
from games.core.guest_lists.choices import NO_COLUMN, OF_A_COMPANION, OWN_NAME, Choices, Part, Parts
from games.core.guest_lists.headings import Heading, group_rank, heading_in, mentions_a_companion
from games.core.guest_lists.names import could_be_a_name
from games.core.guest_lists.replies import holds_replies
from games.core.guest_lists.rows import GuestRows
from games.core.language import gettext as _
from games.core.lists.headings import is_heading
from games.core.lists.naming import columns_named
from games.core.lists.table import are_not_items, cell_at
from games.core.refusal import Refusal

_SAMPLE = 200
_HALVES = {Part.FIRST_NAME, Part.LAST_NAME}

Headings = Mapping[int, Heading]


def as_chosen(guessed: Parts, table: GuestRows, choices: Choices) -> Parts:
    """Columns that are left out have no entry."""
    if choices.parts:
        chosen: Parts = {n - 1: p for n, p in choices.parts.items() if p != Part.LEFT_OUT}
        if not {*OWN_NAME, Part.EMAIL} & {*chosen.values()}:
            raise Refusal(None, _("No column is set to “Name”. Choose the one for the cards."))
        return chosen
    parts, named = guessed, Parts()
    for part, choice in (
        (Part.NAME, choices.name),
        (Part.EMAIL, choices.email),
        (Part.GROUP, choices.group),
    ):
        if not choice:
            continue
        replaced = OWN_NAME if part == Part.NAME else (part,)
        parts = {index: other for index, other in parts.items() if other not in replaced}
        if choice.casefold() != NO_COLUMN:
            for place, group in enumerate(columns_named(choice, table.hints, table.columns, part)):
                named |= dict.fromkeys(
                    group, Part.COMPANION if place and part == Part.NAME else part
                )
    return named | {index: part for index, part in parts.items() if index not in named}


def holds_addresses(cells: list[str]) -> bool:
    sample = cells[:_SAMPLE]
    return 2 * sum("@" in cell for cell in sample) >= len(sample)


def guess_parts(table: GuestRows) -> Parts:
    columns = table.columns
    headings = {i: found for i in columns if (found := heading_in(cell_at(table.hints, i)))}
    mailed = [index for index in columns if _is_for_addresses(columns[index], headings.get(index))]
    parts = _names_by_heading(table, {i: h for i, h in headings.items() if i not in mailed})
    free = [index for index in columns if index not in parts and index not in mailed]
    replies = [i for i in free if holds_replies(cell_at(table.hints, i), columns[i])]
    free = [index for index in free if index not in replies]
    groups = [i for i in free if i in headings and headings[i].part == Part.GROUP]
    if any(_holds_whole_names(columns[i]) for i in free if i not in groups):
        parts = {i: p for i, p in parts.items() if p != Part.NAME or not _names_things(columns[i])}
    if not {*OWN_NAME} & {*parts.values()}:
        # A column of `Ann Lee <ann@example.org>` holds the names too.
        both = [i for i in mailed if all(addresses_in(cell)[0] for cell in columns[i][:9])]
        candidates = [index for index in free if index not in groups]
        parts |= {both[0]: Part.NAME} if both else _names_by_contents(table, candidates, headings)
    parts |= _addresses([i for i in mailed if i not in parts], headings, parts)
    if table.hints:
        groups.sort(key=lambda index: group_rank(cell_at(table.hints, index)) or 0)
    else:
        groups = [
            i
            for i in free
            if i not in parts and _could_be_groups(columns[i], i > min(parts, default=0))
        ]
    parts |= dict.fromkeys(groups[:1], Part.GROUP) | dict.fromkeys(replies, Part.REPLY)
    parts |= {
        i: Part.COMPANION_REPLY for i in replies if mentions_a_companion(cell_at(table.hints, i))
    }
    return dict(sorted(parts.items()))


def _is_for_addresses(cells: list[str], heading: Heading | None) -> bool:
    """Under a plain heading even bad addresses count, so that each is reported."""
    if heading and heading.part == Part.EMAIL and not heading.whose:
        return any("@" in cell or "." in cell for cell in cells)
    return holds_addresses(cells) and not (heading and heading.part == Part.GROUP)


def _names_by_heading(table: GuestRows, headings: Headings) -> Parts:
    """The guest's own columns are the first that are nobody else's, and that hold names."""
    named = {i: h for i, h in headings.items() if h.part in OWN_NAME}
    worded = {
        i: h
        for i, h in named.items()
        # Under "Last name", No is a surname.
        if not are_not_items(table.columns[i]) or (table.columns[i][0].isalpha() and not h.is_role)
    }
    own = [h for h in worded.values() if not h.whose] or [
        h for h in worded.values() if h.may_be_either
    ]
    if not own:
        # Failing those, a buyer's or a parent's will do.
        own = [h for h in worded.values() if h.part in _HALVES and not h.is_companions]
    if not own:
        return {}
    first, parts = own[0], Parts()
    companions = defaultdict[tuple[str, int, bool], Parts](dict)
    for index, heading in named.items():
        is_own = heading.whose == first.whose and heading.number <= max(first.number, 1)
        is_further = heading.may_be_either or heading.whose == first.whose
        if is_own and index in worded:
            parts[index] = heading.part
        elif heading.is_companions or (
            is_further and (index in worded or _counts_extras(table, index))
        ):
            companions[heading[1:]][index] = heading.part
    found = _without_rivals(table, parts)
    # Each companion has a whole name or its halves, as the guest does.
    for parts in companions.values():
        if _HALVES & {*parts.values()}:
            parts = _without_rivals(table, parts)
            parts = {i: part for i, part in parts.items() if part == Part.NAME} or parts
        found |= {index: OF_A_COMPANION[part] for index, part in parts.items()}
    return found


def _counts_extras(table: GuestRows, index: int) -> bool:
    """Under "Guests", numbers that are mostly 0 or blank count companions, and not the party."""
    counts = [cell for cell in table.columns[index] if cell != "0"]
    return all(map(str.isdecimal, counts)) and 2 * len(counts) <= len(table.rows)


def _without_rivals(table: GuestRows, parts: Parts) -> Parts:
    """Beside "Vorname" or "Apellidos", the bare word is the other half, or else the whole name."""
    plain = {i: p for i, p in parts.items() if "preferred" not in cell_at(table.hints, i).lower()}
    parts = {
        i: p for i, p in parts.items() if i in plain or p == Part.NAME or p not in plain.values()
    }
    wholes = [index for index, part in parts.items() if part == Part.NAME]
    if len(parts) <= 2 and wholes and not _HALVES & {*parts.values()} and _spans(table, wholes[0]):
        return {wholes[0]: Part.FIRST_NAME, wholes[0] + 1: Part.LAST_NAME}
    halves = {part: index for index, part in reversed(parts.items()) if part in _HALVES}
    wholes.sort(key=lambda index: not _holds_whole_names(table.columns[index]))
    parts = {index: part for index, part in parts.items() if index not in wholes[1:]}
    if not (wholes and halves):
        return parts
    rows = [row for _number, row in table.rows[:_SAMPLE] if cell_at(row, wholes[0])]
    pairs = [(cell_at(row, wholes[0]), cell_at(row, min(halves.values()))) for row in rows]
    if 2 * sum(half in whole for whole, half in pairs) > len(pairs) and any(
        " " in w for w, _h in pairs
    ):
        return parts
    if missing := _HALVES - halves.keys():
        return parts | {wholes[0]: missing.pop()}
    return {index: part for index, part in parts.items() if index != wholes[0]}


def _spans(table: GuestRows, index: int) -> bool:
    """One heading may stand above both halves of the names, as a merged cell does."""
    first, last = (table.columns.get(i, []) for i in (index, index + 1))
    return (
        cell_at(table.hints, index + 1) in ("", cell_at(table.hints, index))
        and len(first) == len(last)
        and not (_holds_whole_names(first) or holds_replies("", last))
        and all(cell[0].isupper() and could_be_a_name(cell) for cell in last[:_SAMPLE])
    )


def _names_by_contents(table: GuestRows, free: list[int], headings: Headings) -> Parts:
    """Names are not numbers and do not all repeat, and half of a name is mostly one word."""
    columns = {index: table.columns[index][:_SAMPLE] for index in free}
    worded = [i for i in free if not are_not_items(columns[i])]
    names = [i for i in worded if 2 * sum(map(could_be_a_name, columns[i])) > len(columns[i])]
    varied = [
        i
        for i in names
        if not _repeats(columns[i]) and 2 * len(table.columns[i]) >= len(table.rows)
    ]

    def is_one_word(index: int) -> bool:
        return 2 * sum(" " in cell for cell in columns[index]) < len(columns[index])

    if table.hints and any(heading.part == Part.EMAIL for heading in headings.values()):
        # Whoever heads an address but no name has none, unless a column could hold them.
        names = varied = [
            i for i in varied if i in headings or not is_heading(cell_at(table.hints, i))
        ]
        worded = []
    if not (candidates := varied or names or worded):
        return {}
    # On one typed line, two cells that look alike are two people.
    if (
        table.is_typed
        and len(table.rows) == 1
        and len(table.columns) == len(names) == 2
        and not table.hints
        and is_one_word(names[0]) == is_one_word(names[1])
    ):
        return {names[0]: Part.NAME, names[1]: Part.COMPANION}
    are_adjacent = len(varied) > 1 and not any(
        holds_addresses(table.columns[i]) for i in table.columns if varied[0] < i < varied[1]
    )
    are_halves = not table.hints and are_adjacent and all(map(is_one_word, varied[:2]))
    if are_halves and not (table.is_typed and len({*columns[varied[1]]}) < len(columns[varied[1]])):
        return {varied[0]: Part.FIRST_NAME, varied[1]: Part.LAST_NAME}

    def unlikeliness(index: int) -> tuple[bool, bool, bool]:
        """A name ends in a capitalised word, unlike "Adult ticket"."""
        is_prose = all(
            cell[0].isupper() and cell.rpartition(" ")[2].islower() for cell in columns[index]
        )
        return is_prose, is_one_word(index), index not in headings

    return {min(candidates, key=unlikeliness): Part.NAME}


def _addresses(mailed: list[int], headings: Headings, parts: Parts) -> Parts:
    """A buyer's or a parent's address is used only where the list has none of the guests' own."""
    has_companions = not {*OF_A_COMPANION.values()}.isdisjoint(parts.values())
    numbers = {headings[index].number for index in parts if index in headings}
    found, others = Parts(), []
    for index in mailed:
        heading = headings.get(index)
        is_further = heading and (heading.may_be_either or heading.number in numbers - {0, 1})
        if heading and (heading.is_companions or (has_companions and is_further and found)):
            found[index] = Part.COMPANION_EMAIL
        elif heading and (not heading.whose or heading.may_be_either):
            found[index] = Part.EMAIL
        else:
            others.append(index)
    return found if Part.EMAIL in found.values() else found | dict.fromkeys(others[:1], Part.EMAIL)


def _could_be_groups(cells: list[str], follows_the_names: bool) -> bool:
    """A table's number is short, unlike a phone's, and one before the names counts the rows."""
    if not are_not_items(cells, 0.5):
        return True
    return all(len(cell) < 4 and cell.isdecimal() for cell in cells) and (
        follows_the_names or _repeats(cells)
    )


def _names_things(cells: list[str]) -> bool:
    """One value all the way down is the event's name, and "#1001" is an order's."""
    are_codes = all(" " not in cell and not could_be_a_name(cell) for cell in cells[:_SAMPLE])
    return are_codes or len({*cells}) == 1 < len(cells)


def _holds_whole_names(cells: list[str]) -> bool:
    whole = {cell for cell in cells[:_SAMPLE] if " " in cell and could_be_a_name(cell)}
    return 2 * len(whole) > len(cells[:_SAMPLE])


def _repeats(cells: list[str]) -> bool:
    return 2 * len(set(cells)) <= len(cells)
