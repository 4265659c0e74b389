"""Tags are the owner's own labels for a list. Two that differ only in case are the same."""

import re
from collections.abc import Iterable

from games.core.language import gettext as _
from games.core.lists.cleaning import sameness, tidy
from games.core.lists.report import quote
from games.core.refusal import Refusal
from games.core.text import one_line

MAX_TAGS, MAX_TAG_LENGTH = 10, 30


def tag_key(tag: str) -> str:
    return sameness(one_line(tag), keep_case=False)


def read_tags(typed: Iterable[str]) -> list[str]:
    """Splits at commas, and drops blanks and repeats. The first spelling is kept."""
    tags: dict[str, str] = {}
    for part in re.split("[,;，、،]", ",".join(typed)):
        if len(tag := one_line(part)) > MAX_TAG_LENGTH:
            message = _(
                "A tag may have {most} characters, and {tag} has {count:,}. "
                "Shorten it, or put commas between tags.",
                most=MAX_TAG_LENGTH,
                tag=quote(tag),
                count=len(tag),
            )
            raise Refusal("tags", message)
        if tag := tidy(tag):
            tags.setdefault(tag_key(tag), tag)
        if len(tags) > MAX_TAGS:
            raise Refusal("tags", _("A list may have {most} tags. Remove some.", most=MAX_TAGS))
    return list(tags.values())
