"""Says what a list would lose if other contents replaced it."""

from games.language import gettext as _
from games.lists.contents import Contents
from games.lists.report import quote_some

_MANY_ITEMS = 10


def losses(old: Contents, new: Contents) -> list[str]:
    """Correcting a clue, or removing a few items, is ordinary editing and loses nothing."""
    texts = set(new.texts)
    gone = [text for text in old.texts if text not in texts]
    told = []
    if len(gone) >= min(_MANY_ITEMS, max(3, len(old.entries) / 2)):
        told.append(_("{count:,} items: {items}", count=len(gone), items=quote_some(gone)))
    if _count_clues(new) < _count_clues(old):
        kept = {clue for entry in new.entries for clue in entry.clues}
        clues = [clue for entry in old.entries for clue in entry.clues if clue not in kept]
        told += [_("The clues {clues}", clues=quote_some(clues))] * bool(clues)
    if _has_second_lines(old) and not _has_second_lines(new):
        told.append(_("Every second line"))
    if old.columns and not new.columns:
        told.append(_("The headings of the columns"))
    return told


def _count_clues(contents: Contents) -> int:
    return sum(len(entry.clues) for entry in contents.entries)


def _has_second_lines(contents: Contents) -> bool:
    return any(entry.second_line for entry in contents.entries)
