"""Makes a correction of items in the saved list too, if the organiser asks for that."""

from collections.abc import Sequence

from games.core.cards.rules import Setup
from games.core.corrections.applying import require_distinct, with_those_that_fit
from games.core.corrections.changes import Change, entries_of
from games.core.lists.contents import Contents
from games.core.printing.design import Design
from games.library import lists, quotas
from games.models import WordList
from games.models.workspace import workspace_locked


def correct_list(words: WordList, changes: Sequence[Change]) -> None:
    with workspace_locked(words.workspace_id), quotas.admitting_files(words.workspace_id):
        contents = WordList.still_there(words.workspace_id, words.pk).contents
        setup, _design = with_those_that_fit(contents.applied_to(Setup()), Design(), changes)
        require_distinct(list(contents.entries), entries := entries_of(setup))
        if (corrected := Contents(contents.kind, tuple(entries))) != contents:
            own = corrected.pictures
            lists.save_list(words.workspace_id, words.pk, contents=corrected, own_pictures=own)
