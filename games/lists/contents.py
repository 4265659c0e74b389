"""What a list holds: a kind, and entries."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple, Self

if TYPE_CHECKING:
    # It would load NumPy, which `bingo items` does without.
    from games.cards.rules import Setup


class ListKind(StrEnum):
    WORDS = "words"
    CLUES = "clues"
    COLUMNS = "columns"
    PICTURES = "pictures"


class Entry(NamedTuple):
    text: str
    # The caller reads this out in place of the text.
    clue: str = ""
    # The entry can stand only in the column with this heading.
    heading: str = ""
    picture: str = ""
    # This is printed smaller under the text, as the artist is under a title.
    second_line: str = ""
    # Each round uses one of the entry's clues.
    more_clues: tuple[str, ...] = ()

    @property
    def clues(self) -> tuple[str, ...]:
        return (self.clue, *self.more_clues) if self.clue else ()


# The API, the export and a manifest's set-up give a list as parallel arrays. These are the kinds
# that have an array beside `items`, each with its name there and the field that it holds.
_ARRAYS = {
    ListKind.CLUES: ("clues", "clue"),
    ListKind.COLUMNS: ("headings", "heading"),
    ListKind.PICTURES: ("pictures", "picture"),
}


@dataclass(frozen=True)
class Contents:
    kind: ListKind = ListKind.WORDS
    entries: tuple[Entry, ...] = ()

    @classmethod
    def from_arrays(cls, items: Sequence[str], **arrays: Sequence[str]) -> Self:
        for kind, (array, part) in _ARRAYS.items():
            if values := arrays.get(array):
                pairs = zip(items, values, strict=True)
                return cls(kind, tuple(Entry(text, **{part: value}) for text, value in pairs))
        return cls(ListKind.WORDS, tuple(map(Entry, items)))

    def to_arrays(self) -> dict[str, list[str]]:
        return {"items": self.texts} | {
            array: [getattr(entry, part) for entry in self.entries] if kind == self.kind else []
            for kind, (array, part) in _ARRAYS.items()
        }

    def applied_to(self, setup: "Setup") -> "Setup":
        arrays: dict[str, Any] = {name: tuple(each) for name, each in self.to_arrays().items()}
        return replace(setup, **arrays)

    @property
    def texts(self) -> list[str]:
        return [entry.text for entry in self.entries]

    @property
    def size(self) -> int:
        """Counts the bytes of its text, in UTF-8."""
        return sum(len("".join(part).encode()) for entry in self.entries for part in entry)

    @property
    def pictures(self) -> set[str]:
        return {entry.picture for entry in self.entries} - {""}

    @property
    def columns(self) -> int:
        """Counts the columns that have lists of their own."""
        return len({entry.heading for entry in self.entries} - {""})
