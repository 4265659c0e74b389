"""Makes a correction of items in the saved list too, if the organiser asks for that."""

from collections.abc import Sequence

from games.core.cards.rules import Setup
from games.core.corrections.applying import require_distinct, with_those_that_fit
from games.core.corrections.changes import Change, entries_of
from games.core.lists.contents import Contents
from games.core.printing.design import Design
from games.library import lists, quotas
from games.models import LogEntry, Order, WordList
from games.models.log import Actor
from games.models.workspace import workspace_locked

_LIST_CORRECTED = LogEntry.Kind.LIST_CORRECTED


def correct_list(words: WordList, changes: Sequence[Change], order: Order, by: Actor) -> None:
    """The log ties this to the order that corrects the cards, so that both are taken back."""
    with workspace_locked(words.workspace_id), quotas.admitting_files(words.workspace_id):
        contents = WordList.still_there(words.workspace_id, words.pk).contents
        setup, _design = with_those_that_fit(contents.applied_to(Setup()), Design(), changes)
        require_distinct(list(contents.entries), entries := entries_of(setup))
        if (corrected := Contents(contents.kind, tuple(entries))) != contents:
            own = corrected.pictures
            lists.save_list(words.workspace_id, words.pk, contents=corrected, own_pictures=own)
            order.event.record(by, _LIST_CORRECTED, order=str(order.pk), list=str(words.pk))


def take_back(correction: Order, undoing: Order, by: Actor) -> None:
    """Undoes what was done to a saved list along with the correction, if anything was."""
    entry = correction.event.log.filter(
        kind=_LIST_CORRECTED, details__order=str(correction.pk)
    ).last()
    if entry and (
        words := WordList.of(correction.workspace_id).filter(pk=entry.details["list"]).first()
    ):
        changes = [each.undone() for each in correction.changes if each.kind == "item"]
        correct_list(words, changes, undoing, by)
