"""Reads a quiz whose correct answer is only the number or the letter of one of its choices."""

import re
from dataclasses import replace

from games.core.language import gettext as _
from games.core.lists.headings import preference
from games.core.lists.layout import Layout
from games.core.lists.report import Reading, quote
from games.core.lists.table import cell_at, columns_of

# Kahoot heads a choice "Answer 1 - max 75 characters".
_CHOICE = re.compile(r"(?i)(?:[^\W\d]+[ _]?(?=\d)|[^\W\d]+[ _])?([1-6a-f])(?: [-(].*)?")


def with_answers_spelt_out(layout: Layout, reading: Reading) -> Layout:
    titles, rows = layout.hints, [row for row in layout.body if row != layout.hints]
    choices = {m[1].lower(): i for i, name in enumerate(titles) if (m := _CHOICE.fullmatch(name))}
    ranks = {i: preference(cell_at(titles, i)) for i in layout.columns if i not in choices.values()}
    correct = min(((r, i) for i, r in ranks.items() if r is not None), default=(0, -1))[1]
    if (
        correct < 0
        or not choices
        or not {cell_at(row, correct).lower() for row in rows} <= {"", *choices}
    ):
        return layout
    # In a quiz of sums, the answer 2 may be just what it says.
    if all(cell_at(row, correct) in [cell_at(row, i) for i in choices.values()] for row in rows):
        return layout
    body = [list(row) for row in layout.body]
    for row in body:
        if (key := cell_at(row, correct).lower()) in choices:
            row[correct] = cell_at(row, choices[key]) or row[correct]
    reading.note(
        _("Used the answers that the column {name} points to.", name=quote(titles[correct]))
    )
    return replace(layout, body=[*body], columns=layout.columns | columns_of(body))
