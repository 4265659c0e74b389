"""Says what a list would lose if other contents replaced it."""

from games.core.language import gettext as _
from games.core.lists.contents import Contents
from games.core.lists.report import quote_some

_MANY_ITEMS = 10


def losses(old: Contents, new: Contents) -> list[str]:
    """Correcting a clue, or removing a few items, is ordinary editing and loses nothing."""
    told = []
    gone = _missing(old.texts, new.texts)
    if _are_many(gone, old.texts):
        told.append(_("{count:,} items: {items}", count=len(gone), items=quote_some(gone)))
    before, after = ([clue for e in each.entries for clue in e.clues] for each in (old, new))
    gone = _missing(before, after)
    if gone and (len(after) < len(before) or _are_many(gone, before)):
        told.append(_("The clues {clues}", clues=quote_some(gone)))
    if _has_second_lines(old) and not _has_second_lines(new):
        told.append(_("Every second line"))
    if old.clips and not new.clips:
        told.append(_("Every song’s file and times"))
    if old.columns and not new.columns:
        told.append(_("The headings of the columns"))
    return told


def _missing(before: list[str], after: list[str]) -> list[str]:
    kept = set(after)
    return [text for text in before if text not in kept]


def _are_many(gone: list[str], before: list[str]) -> bool:
    return len(gone) >= min(_MANY_ITEMS, max(3, len(before) / 2))


def _has_second_lines(contents: Contents) -> bool:
    return any(entry.second_line for entry in contents.entries)
