"""Clue lists: the caller reads the clue, and the card shows the answer."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from games.language import gettext as _
from games.lists import headings
from games.lists.cleaning import keep_distinct, report_garbled, sameness, tidy_in_place
from games.lists.limits import MAX_ITEM_LENGTH
from games.lists.markers import remove_markers_in_place
from games.lists.options import ALL_COLUMNS, Options
from games.lists.report import Reading, quote, quote_some
from games.lists.rows import Row, Table, cell_at, filled
from games.lists.tables import Layout, joined_cells, lay_out, named_columns, report_long_rows
from games.refusal import Refusal

_MOST_CLASHES_TOLD = 20


def choose_clues(table: Table, options: Options, reading: Reading) -> tuple[list[str], list[str]]:
    """The answers and their clues, row by row."""
    layout = lay_out(table, options, reading)
    if not layout.body:
        return [], []
    if len(layout.columns) < 2:
        raise Refusal(
            "clue_column",
            _(
                "Clues need two columns, and this list has one. "
                "Write each line as a clue, then a comma or a tab, then its answer."
            ),
        )
    of_clues = named_columns(options.clue_column, layout, "clue_column")
    of_answers = _answer_columns(layout, of_clues, options.column, reading)
    if not of_answers or set(of_answers) & set(of_clues):
        raise Refusal(
            "clue_column",
            _("The clues and the answers are in the same column. Choose another for one of them."),
        )
    if layout.header:
        report_long_rows(layout.body, layout.header, reading)
    else:
        _report_uneven_rows(layout.body, reading)

    def cells(chosen: list[int]) -> list[str]:
        tidied = tidy_in_place(joined_cells(layout.body, chosen), reading)
        # Only the start of a line can hold its number or bullet.
        leads = chosen[0] == min(layout.columns)
        return remove_markers_in_place(tidied, reading) if leads and not table.exact else tidied

    return cells(of_answers), cells(of_clues)


def _answer_columns(
    layout: Layout, of_clues: list[int], choice: str, reading: Reading
) -> list[int]:
    if choice.casefold() == ALL_COLUMNS:
        return list(layout.columns)
    if choice:
        return named_columns(choice, layout, "column")
    others = [index for index in layout.columns if index not in of_clues]
    if len(others) < 2:
        return others
    chosen = _likeliest_answers(layout, others, of_clues[0])
    reading.notes.append(
        _(
            "Used column {number}, {name}, for the answers, and left out {others}.",
            number=chosen + 1,
            name=quote(layout.names[chosen]),
            others=quote_some([layout.names[index] for index in others if index != chosen]),
        )
    )
    return [chosen]


def _likeliest_answers(layout: Layout, others: list[int], of_clues: int) -> int:
    """Unlike the items of a plain list, answers are often numbers."""
    ranks = {index: headings.preference(cell_at(layout.header, index)) for index in others}
    if ranked := [(rank, index) for index, rank in ranks.items() if rank is not None]:
        return min(ranked)[1]
    variety = {index: len(set(layout.columns[index])) for index in others}
    first = min(layout.columns)

    def unlikeliness(index: int) -> tuple[bool, bool, int, bool]:
        numbers_rows = index == first and _counts_up(layout.columns[index])
        repeats_itself = variety[index] <= 0.6 * max(variety.values())
        return numbers_rows, repeats_itself, abs(index - of_clues), index < of_clues

    return min(others, key=unlikeliness)


def _counts_up(cells: list[str]) -> bool:
    counters = [cell.rstrip(".)") for cell in cells]
    if not all(counter.isdecimal() and len(counter) < 10 for counter in counters):
        return False
    return all(after == before + 1 for before, after in pairwise(map(int, counters)))


def _report_uneven_rows(body: list[Row], reading: Reading) -> None:
    widths = Counter(len(row) for row in body if len(row) > 1)
    usual = max(sorted(widths), key=widths.__getitem__)
    if long := [", ".join(filled(row)) for row in body if any(row[usual:])]:
        reading.notes.append(
            _(
                "Some rows have more cells than the others, so a separator may have cut a clue "
                "or an answer short: {rows}.",
                rows=quote_some(long),
            )
        )


def keep_clues(answers: Sequence[str], clues: Sequence[str], reading: Reading) -> None:
    """Each distinct answer goes into the reading, with its first clue."""
    if len(clues) != len(answers):
        raise Refusal(
            "clues",
            _(
                "Items and clues differ in number: {items:,} and {clues:,}. "
                "Give one clue for each item, an empty one where it has none.",
                items=len(answers),
                clues=len(clues),
            ),
        )
    pairs = list(zip(tidy_in_place(answers, reading), tidy_in_place(clues, reading), strict=True))
    if unanswered := [clue for answer, clue in pairs if clue and not answer]:
        reading.notes.append(
            _("Skipped the clues that have no answer: {clues}.", clues=quote_some(unanswered))
        )
    _keep_first_clues([(answer, clue) for answer, clue in pairs if answer], reading)
    kept = list(zip(reading.items, reading.clues, strict=True))
    if unclued := [answer for answer, clue in kept if not clue]:
        reading.notes.append(
            _("These answers have no clue: {answers}.", answers=quote_some(unclued))
        )
    _report_ambiguous_clues(kept, reading)
    report_garbled(reading.clues, reading)


def _keep_first_clues(pairs: list[tuple[str, str]], reading: Reading) -> None:
    clue_of: dict[str, str] = {}
    answers, clashes = [], []
    for answer, clue in pairs:
        _check_length(clue)
        key = sameness(answer, reading.keep_case)
        first = clue_of[key] = clue_of.get(key) or clue
        if clue and sameness(clue, reading.keep_case) != sameness(first, reading.keep_case):
            clashes.append(
                _(
                    "Two clues have the answer {answer}: kept {first} and dropped {second}.",
                    answer=quote(answer),
                    first=quote(first),
                    second=quote(clue),
                )
            )
        else:
            answers.append(answer)
    keep_distinct(answers, reading.keep_case, reading)
    reading.clues = list(clue_of.values())
    _report_some(clashes, reading)


def _report_ambiguous_clues(pairs: list[tuple[str, str]], reading: Reading) -> None:
    answer_to: dict[str, str] = {}
    clashes = []
    for answer, clue in pairs:
        first = answer_to.setdefault(sameness(clue, reading.keep_case), answer)
        if clue and first != answer:
            clashes.append(
                _(
                    "The clue {clue} has two answers, {first} and {second}. Both were kept.",
                    clue=quote(clue),
                    first=quote(first),
                    second=quote(answer),
                )
            )
    _report_some(clashes, reading)


def _report_some(clashes: list[str], reading: Reading) -> None:
    reading.notes += clashes[:_MOST_CLASHES_TOLD]
    if untold := len(clashes[_MOST_CLASHES_TOLD:]):
        reading.notes.append(_("More rows like these: {count:,}.", count=untold))


def _check_length(clue: str) -> None:
    if len(clue) > MAX_ITEM_LENGTH:
        raise Refusal(
            "items",
            _(
                "A clue may have {most} characters, and {clue} has {count:,}. Shorten it.",
                most=MAX_ITEM_LENGTH,
                clue=quote(clue),
                count=len(clue),
            ),
        )
