"""Finds the columns that an option names, by their headings or their numbers."""

import re
from collections.abc import Mapping

from games.core.language import gettext as _
from games.core.lists.options import ALL_COLUMNS, BY_HEADING
from games.core.lists.report import quote
from games.core.lists.table import Row, cell_at
from games.core.refusal import Refusal

# The cells of a group of columns are joined into one text.
Group = list[int]


def headings_named(*choices: str) -> set[str]:
    """A row that holds one of these is the header, whatever its other words are."""
    names = {
        name.strip().casefold() for each in choices for name in [each, *re.split("[+,]", each)]
    }
    return {name for name in names if not name.isdecimal()} - {"", ALL_COLUMNS, BY_HEADING}


def columns_named(
    choice: str, header: Row, columns: Mapping[int, list[str]], option: str
) -> list[Group]:
    """In a choice, a plus joins two columns, and a comma takes each alone."""
    by_name = {name.casefold(): index for index, name in reversed(list(enumerate(header))) if name}
    by_name |= {str(index + 1): index for index in [*columns, *by_name.values()]}
    if (choice := choice.strip().casefold()) in by_name:
        return [[by_name[choice]]]
    try:
        groups = [group.split("+") for group in choice.split(",") if group]
        return [[by_name[name.strip()] for name in group] for group in groups]
    except KeyError as missing:
        listed = ", ".join(
            f"{i + 1} {quote(label(i, header, columns))}" for i in list(columns)[:12]
        )
        message = _(
            "There is no column {name}. Choose from {columns}.",
            name=quote(missing.args[0]),
            columns=listed,
        )
        raise Refusal(option, message) from None


def label(index: int, header: Row, columns: Mapping[int, list[str]]) -> str:
    return cell_at(header, index) or f"{columns[index][0][:30]} …"
