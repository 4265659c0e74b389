"""Limits how much an account and its teams may keep. A check is final only under the lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.conf import settings
from django.db.models import Q, QuerySet, Sum
from django.utils.translation import gettext as _

from games.core.language import grouped
from games.core.refusal import Refusal
from games.models import Event, Game, LogEntry, Picture, PictureUse, WordList
from games.models.owned import Owned
from games.models.workspace import share_of

Thing = TypeVar("Thing", bound=Owned)


class OverQuota(Refusal):
    code = "over_quota"
    http_status = 409

    def __init__(self, message: str) -> None:
        super().__init__(None, message)


def _shared(model: type[Thing], workspace_id: int) -> QuerySet[Thing]:
    return model._default_manager.filter(workspace__in=share_of(workspace_id).workspaces)


def _planned(workspace_id: int) -> QuerySet[Event]:
    """An event that an order from a game made is limited by the cards a day instead."""
    return _shared(Event, workspace_id).filter(log__kind=LogEntry.Kind.PLANNED)


def admit_list(workspace_id: int, more: int = 1) -> None:
    if _shared(WordList, workspace_id).count() + more > (most := settings.BINGO_MAX_LISTS):
        message = _("An account keeps up to %(most)s lists. Delete one that you no longer need.")
        raise OverQuota(message % {"most": grouped(most)})


def admit_game(workspace_id: int, more: int = 1) -> None:
    if _shared(Game, workspace_id).count() + more > (most := settings.BINGO_MAX_GAMES):
        message = _("An account keeps up to %(most)s games. Delete one that you no longer need.")
        raise OverQuota(message % {"most": grouped(most)})


def admit_event(workspace_id: int, more: int = 1) -> None:
    if _planned(workspace_id).count() + more > (most := settings.BINGO_MAX_GAMES):
        message = _("An account keeps up to %(most)s events. Delete one that is over.")
        raise OverQuota(message % {"most": grouped(most)})


@contextmanager
def admitting_arrivals(workspace_id: int) -> Iterator[None]:
    """Refuses a move or a handover that brings more than fits. The caller then rolls it back."""

    def counts() -> list[int]:
        kinds = _shared(WordList, workspace_id), _shared(Game, workspace_id), _planned(workspace_id)
        return [rows.count() for rows in kinds]

    before = counts()
    with admitting_files(workspace_id):
        yield
    for admit, old, new in zip(
        (admit_list, admit_game, admit_event), before, counts(), strict=True
    ):
        if new > old:
            admit(workspace_id, 0)


def admit_bytes(workspace_id: int, added: int) -> None:
    """A change that adds nothing always passes, so that a full account can still be used."""
    if added > 0:
        require_within(workspace_id, added)


@contextmanager
def admitting_files(workspace_id: int) -> Iterator[None]:
    """Refuses a change that takes more uploads into use than fit. The caller then rolls it back."""
    before = stored_bytes(workspace_id)
    yield
    if stored_bytes(workspace_id) > before:
        require_within(workspace_id)


def require_within(workspace_id: int, added: int = 0) -> None:
    most = settings.BINGO_MAX_STORED_MB
    if stored_bytes(workspace_id) + added > most * 2**20:
        message = _(
            "An account keeps up to %(most)s MB of lists and pictures, and this would pass that. "
            "Delete lists or events that you no longer need."
        )
        raise OverQuota(message % {"most": grouped(most)})


def stored_bytes(workspace_id: int) -> int:
    """Counts the text of the lists, players' photos, and each picture that is in use, once."""
    shared = share_of(workspace_id).workspaces
    lists, games = (model.objects.filter(workspace__in=shared) for model in (WordList, Game))
    uses = PictureUse.objects.filter(Q(word_list__in=lists) | Q(game__in=games))
    logos = Event.objects.filter(workspace__in=shared).values("logo")
    pictures = Picture.objects.filter(Q(pk__in=uses.values("picture")) | Q(pk__in=logos))
    photos = Picture.objects.filter(proofs__player__event__workspace__in=shared)
    counted = (lists, pictures, photos)
    return sum(rows.aggregate(bytes=Sum("size", default=0))["bytes"] for rows in counted)
