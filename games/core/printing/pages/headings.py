"""Decides what stands above each column, and so how a number is called."""

import re

from games.core.cards.rules import Rules
from games.core.language import gettext as _
from games.core.printing.design import Design
from games.core.printing.text.segments import graphemes
from games.core.refusal import Refusal
from games.core.text import has_rtl


def headings_of(rules: Rules, design: Design) -> list[str]:
    """Returns the column headings from left to right, or an empty list if the card has none."""
    if not (letters := design.letters.strip()):
        return list(rules.letters)
    headings = re.split(r"\s*,\s*" if "," in letters else r"\s+", letters)
    if len(headings) == 1:
        headings = graphemes(headings[0])
    if len(headings) != rules.columns or not all(headings):
        message = _(
            "This card has {n} columns. "
            "Give {n} letters, or {n} headings with commas between them.",
            n=rules.columns,
        )
        raise Refusal("letters", message)
    # Columns that have lists of their own are named in the list's order.
    own_lists = len(rules.pools) > 1 and not rules.has_numbers
    return headings[::-1] if all(map(has_rtl, headings)) and not own_lists else headings


def heading_by_value(rules: Rules, design: Design) -> dict[int, str]:
    """Returns the heading of each value that can stand in only one column."""
    if len(rules.pools) == 1:
        return {}
    columns = zip(headings_of(rules, design), rules.column_values, strict=False)
    return {value: heading for heading, values in columns for value in values}
