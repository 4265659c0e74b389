"""Every stored plan, design and manifest carries the number of its format.

Raise it with any change that an older Bingo Press would misread, and keep reading the older ones.
Only the latest is written.
"""

from collections.abc import Mapping
from typing import Any

from games.core.language import gettext as _
from games.core.refusal import Conflict

# Format 2 brought second lines, several clues for one answer, and programmes.
# Format 3 brought grids other than 3, 4 and 5 square, and designs with their own type, colours and
# artwork.
# Format 4 brought games with no caller, and sealed draws.
FORMAT = 4


class NewerFormat(Conflict):
    def __init__(self, thing: str, found: int) -> None:
        message = _(
            "This {thing} is in format {found}, from a newer Bingo Press. "
            "This one reads up to format {known}. Upgrade it to read the {thing}.",
            thing=thing,
            found=found,
            known=FORMAT,
        )
        super().__init__("newer_format", message)


def require_known_format(saved: Mapping[str, Any], thing: str) -> None:
    # The plans of the first release carry no number.
    if (found := saved.get("format", 1)) > FORMAT:
        raise NewerFormat(thing, found)
