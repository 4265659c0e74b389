from collections.abc import Sequence
from dataclasses import dataclass, field

from games.language import gettext as _
from games.lists.contents import Contents

_MOST_QUOTED, _LONGEST_QUOTE = 8, 40


@dataclass
class Reading:
    """The items, with all that was merged, dropped or assumed, and what else could be chosen."""

    items: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # A description of each column that holds anything, by its number.
    columns: dict[int, str] = field(default_factory=dict)
    sheets: list[str] = field(default_factory=list)
    keep_case: bool = False
    guessed_encoding: bool = False
    # For a clue list, each item's clue, or "" where it has none.
    clues: list[str] = field(default_factory=list)
    # For a list for each column, each item's heading. Items are grouped by it.
    headings: list[str] = field(default_factory=list)

    @property
    def contents(self) -> Contents:
        return Contents.from_arrays(self.items, clues=self.clues, headings=self.headings)


def quote(text: str) -> str:
    """Users' text, safe to show in a terminal too."""
    cut = text.strip()[: _LONGEST_QUOTE + 1]
    shown = "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in cut).strip()
    return f"“{shown[:_LONGEST_QUOTE]}…”" if len(cut) > _LONGEST_QUOTE else f"“{shown}”"


def quote_some(texts: Sequence[str]) -> str:
    listed, more = ", ".join(map(quote, texts[:_MOST_QUOTED])), len(texts) - _MOST_QUOTED
    return _("{items} and {count:,} more", items=listed, count=more) if more > 0 else listed
