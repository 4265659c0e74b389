"""Searches, filters and sorts a person's lists, for the site and the API alike."""

from collections.abc import Callable
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext_lazy as _
from icu import Collator, Locale, UCollAttribute, UCollAttributeValue

from games.core.language import current_language
from games.core.lists.tags import tag_key
from games.models import WordList

NEWEST = "newest"
SORTS = {
    NEWEST: _("Newest first"),
    "changed": _("Last changed first"),
    "name": _("By name"),
    "size": _("Most items first"),
}
_SORTED_BY_COLUMN = {"changed": "-changed_at", "size": "-item_count"}


class TagUse(NamedTuple):
    name: str
    key: str


def find_lists(workspace_id: int, query: str = "", tag: str = "", sort: str = NEWEST) -> list[UUID]:
    """Names and tags are compared here, since SQLite knows the case and order of ASCII alone."""
    found = WordList.search(workspace_id, query)
    if column := _SORTED_BY_COLUMN.get(sort):
        found = found.order_by(column, "-created_at", "id")
    rows = list(found.values_list("pk", "name", "tags"))
    if wanted := tag_key(tag):
        rows = [(pk, name, tags) for pk, name, tags in rows if wanted in map(tag_key, tags)]
    if sort == "name":
        place_of = _alphabetical()
        rows.sort(key=lambda row: place_of(row[1]))
    return [pk for pk, _name, _tags in rows]


def tags_in_use(workspace_id: int) -> list[TagUse]:
    """Each is spelt as the oldest list that has it spells it."""
    tags = [
        tag for tags in WordList.of(workspace_id).values_list("tags", flat=True) for tag in tags
    ]
    spellings = {tag_key(tag): tag for tag in tags}
    return [TagUse(name, tag_key(name)) for name in sorted(spellings.values(), key=_alphabetical())]


def _alphabetical() -> Callable[[str], bytes]:
    """Sorts as the reader's language does, with "Week 2" before "Week 10"."""
    collator = Collator.createInstance(Locale(current_language()))
    collator.setAttribute(UCollAttribute.NUMERIC_COLLATION, UCollAttributeValue.ON)
    sort_key: Callable[[str], bytes] = collator.getSortKey
    return sort_key
