"""Says how a guest list is to be read. The site, the API and the commands take the same choices."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self

from games.core.language import gettext as _
from games.core.lists.report import quote
from games.core.refusal import Refusal

NO_COLUMN = "none"


class Part(StrEnum):
    """Says what a column holds. A companion is a further guest in the same row."""

    NAME = "name"
    FIRST_NAME = "first_name"
    LAST_NAME = "last_name"
    EMAIL = "email"
    GROUP = "group"
    REPLY = "reply"
    COMPANION = "companion"
    COMPANION_FIRST_NAME = "companion_first_name"
    COMPANION_LAST_NAME = "companion_last_name"
    COMPANION_EMAIL = "companion_email"
    COMPANION_REPLY = "companion_reply"
    LEFT_OUT = "left_out"

    @property
    def label(self) -> str:
        return {
            Part.NAME: _("Name"),
            Part.FIRST_NAME: _("First name"),
            Part.LAST_NAME: _("Last name"),
            Part.EMAIL: _("Email"),
            Part.GROUP: _("Group"),
            Part.REPLY: _("Reply or status"),
            Part.COMPANION: _("Companion"),
            Part.COMPANION_FIRST_NAME: _("Companion’s first name"),
            Part.COMPANION_LAST_NAME: _("Companion’s last name"),
            Part.COMPANION_EMAIL: _("Companion’s email"),
            Part.COMPANION_REPLY: _("Companion’s reply"),
            Part.LEFT_OUT: _("Leave out"),
        }[self]


# It goes by the column's index. Cells of one part are joined in this mapping's order.
Parts = dict[int, Part]
OWN_NAME = (Part.NAME, Part.FIRST_NAME, Part.LAST_NAME)
# This gives each of a guest's own parts as a companion has it.
OF_A_COMPANION = {
    Part.NAME: Part.COMPANION,
    Part.FIRST_NAME: Part.COMPANION_FIRST_NAME,
    Part.LAST_NAME: Part.COMPANION_LAST_NAME,
    Part.EMAIL: Part.COMPANION_EMAIL,
    Part.REPLY: Part.COMPANION_REPLY,
}


class Reason(StrEnum):
    """Says why a row is left out."""

    NOT_COMING = "not-coming"
    NO_PERSON = "no-person"
    NAMELESS = "nameless"
    OUTSIDE = "outside"
    REPEATED = "repeated"


@dataclass(frozen=True)
class Keep:
    """Names the rows to take in after all, by their numbers or by why they were left out."""

    rows: frozenset[int] = frozenset()
    reasons: frozenset[Reason] = frozenset()

    @classmethod
    def read(cls, text: str) -> Self:
        words = set(re.findall(r"[^\s,]+", text.lower()))
        rows = {word for word in words if word.isdecimal() and len(word) < 9}
        if unknown := words - rows - set(Reason):
            message = _(
                "{name} is not a row to keep. Give rows’ numbers, or any of {reasons}.",
                name=quote(min(unknown)),
                reasons=", ".join(Reason),
            )
            raise Refusal("keep", message)
        return cls(frozenset(map(int, rows)), frozenset(map(Reason, words - rows)))

    def covers(self, row: int, reason: Reason) -> bool:
        return row in self.rows or reason in self.reasons


KEEP_NONE = Keep()


@dataclass(frozen=True)
class Choices:
    """Each settles only what it names. Whatever is left is worked out, and reported."""

    # Each is a heading, a number from 1 or "none". "1+2" joins two columns.
    name: str = ""
    email: str = ""
    group: str = ""
    header: bool | None = None
    sheet: str = ""
    separator: str = "auto"
    encoding: str = ""
    # Whether "Ann & Bo Lee" is two guests.
    split_names: bool = True
    # The site gives each column's part by its number, in place of naming columns.
    parts: Mapping[int, Part] = field(default_factory=dict)
