"""A list holds a kind, and entries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypedDict

from games.core.clips import Clip, as_object, cells_of

if TYPE_CHECKING:
    # It would load NumPy, which `bingo items` does without.
    from games.core.cards.rules import Setup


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
    # The caller's screen plays this when the entry is called.
    clip: Clip | None = None

    @classmethod
    def from_stored(cls, *parts: Any, **named: Any) -> Self:
        """JSON has turned its tuples into arrays."""
        entry = cls(*parts, **named)
        if not (entry.more_clues or entry.clip):
            return cls(*entry[:5])
        return entry._replace(more_clues=tuple(entry.more_clues), clip=Clip.from_stored(entry.clip))

    @property
    def as_printed(self) -> Self:
        """A clip shows on no card and no sheet."""
        return self._replace(clip=None) if self.clip else self

    @property
    def clues(self) -> tuple[str, ...]:
        return (self.clue, *self.more_clues) if self.clue else ()


class Arrays(TypedDict):
    """The API and the account's export give a list as parallel arrays. An unused one is empty."""

    items: list[str]
    clues: list[str]
    headings: list[str]
    pictures: list[str]
    second_lines: list[str]
    more_clues: list[list[str]]
    clips: list[Mapping[str, Any] | None]


@dataclass(frozen=True)
class Contents:
    kind: ListKind = ListKind.WORDS
    entries: tuple[Entry, ...] = ()

    @classmethod
    def from_arrays(
        cls,
        items: Sequence[str],
        *,
        clues: Sequence[str] = (),
        headings: Sequence[str] = (),
        pictures: Sequence[str] = (),
        second_lines: Sequence[str] = (),
        more_clues: Sequence[Sequence[str]] = (),
    ) -> Self:
        kinds = {ListKind.CLUES: clues, ListKind.COLUMNS: headings, ListKind.PICTURES: pictures}
        kind = next((kind for kind, array in kinds.items() if array), ListKind.WORDS)
        texts = (array or [""] * len(items) for array in (clues, headings, pictures, second_lines))
        rows = zip(items, *texts, map(tuple, more_clues or [()] * len(items)), strict=True)
        return cls(kind, tuple(Entry(*row) for row in rows))

    def to_arrays(self) -> Arrays:
        entries, kind = self.entries, self.kind
        second_lines = [entry.second_line for entry in entries]
        more_clues = [list(entry.clues[1:]) for entry in entries] if kind == ListKind.CLUES else []
        return Arrays(
            items=self.texts,
            clues=[entry.clue for entry in entries] if kind == ListKind.CLUES else [],
            headings=[entry.heading for entry in entries] if kind == ListKind.COLUMNS else [],
            pictures=[entry.picture for entry in entries] if kind == ListKind.PICTURES else [],
            second_lines=second_lines if any(second_lines) else [],
            more_clues=more_clues if any(more_clues) else [],
            clips=list(map(as_object, self.clips)),
        )

    def applied_to(self, setup: "Setup") -> "Setup":
        return setup.from_dict(setup.to_dict() | self.to_arrays() | {"clips": self.clips})

    @property
    def texts(self) -> list[str]:
        return [entry.text for entry in self.entries]

    @property
    def clips(self) -> list[Clip | None]:
        """It is empty if no entry has one."""
        clips = [entry.clip for entry in self.entries]
        return clips if any(clips) else []

    @property
    def size(self) -> int:
        """Counts the bytes of its text, in UTF-8."""
        parts = (part for e in self.entries for part in (*e[:-1], cells_of(e.clip)))
        return sum(len("".join(part).encode()) for part in parts)

    @property
    def pictures(self) -> set[str]:
        return {entry.picture for entry in self.entries} - {""}

    @property
    def columns(self) -> int:
        """Counts the columns that have lists of their own."""
        return len({entry.heading for entry in self.entries} - {""})
