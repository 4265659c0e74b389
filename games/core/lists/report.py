from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from games.core.language import gettext as _
from games.core.lists.contents import Contents
from games.core.lists.options import Role
from games.core.lists.table import Row
from games.core.text import blank_unprintable

_MOST_QUOTED, _LONGEST_QUOTE = 8, 40

OptionValue = str | bool


@dataclass
class Preview:
    """Holds the table's first rows, and what was made of each column, by its number from 1."""

    header: Row
    rows: list[Row]
    roles: dict[int, Role]
    header_is_guessed: bool
    # These columns could be part of a clip.
    clip_columns: Sequence[int] = ()


@dataclass(kw_only=True)
class Notes:
    """Holds what was merged, dropped or assumed, and what else could be chosen."""

    sheets: list[str] = field(default_factory=list)
    sheet: str = ""
    guessed_encoding: bool = False
    # Each note has the options that would change the matter, and nothing else.
    advice: dict[str, dict[str, OptionValue]] = field(default_factory=dict)

    @property
    def notes(self) -> list[str]:
        return list(self.advice)

    def note(self, text: str, /, **options: OptionValue) -> None:
        self.advice.setdefault(text, options)

    def notes_with_options(self, spell: Callable[[str, OptionValue], str]) -> list[str]:
        """The command and the API each spell an option and its value in their own way."""
        return [
            _("{note} To change that, try {option}.", note=text, option=" ".join(spelt))
            if (spelt := [spell(*option) for option in options.items()])
            else text
            for text, options in self.advice.items()
        ]


@dataclass
class Reading(Notes):
    contents: Contents = field(default_factory=Contents)
    keep_case: bool = False
    preview: Preview | None = None
    has_endings: bool = False
    may_be_songs: bool = False
    has_html: bool = False
    is_html_stripped: bool = False

    @property
    def items(self) -> list[str]:
        return self.contents.texts


def quote(text: str) -> str:
    """Quotes the start of a user's text, so that it is safe to show in a terminal too."""
    cut = text.strip()[: _LONGEST_QUOTE + 1]
    shown = blank_unprintable(cut).strip()
    return _("“{text}”", text=f"{shown[:_LONGEST_QUOTE]}…" if len(cut) > _LONGEST_QUOTE else shown)


def quote_some(texts: Sequence[str]) -> str:
    listed, more = ", ".join(map(quote, texts[:_MOST_QUOTED])), len(texts) - _MOST_QUOTED
    return _("{items} and {count:,} more", items=listed, count=more) if more > 0 else listed
