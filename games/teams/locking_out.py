"""Ends each way in that someone could have kept. Players' links stay."""

from collections.abc import Collection
from typing import Any
from uuid import UUID

from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from games.models import Event, LogEntry, Order, Play, Team, Webhook, WordList
from games.models.log import Actor
from games.models.roles import Action
from games.models.tokens import new_link_token
from games.webhooks import endpoints

_ROWS_A_STATEMENT = 200


def take_away(team: Team, account_id: int, lost: Collection[Action], by: Actor) -> None:
    """The caller holds the team's lock."""
    lists, events = WordList.of(team.workspace_id), Event.of(team.workspace_id)
    renew_links(lists, events, lost, by)
    if Action.MANAGE in lost:
        team.invitations.filter(invited_by=account_id).delete()
        # A webhook is sent every new order's links.
        for webhook in Webhook.of(team.workspace_id).filter(set_by=account_id):
            endpoints.switch_off(webhook, _("Whoever gave its address is no longer an owner."))
            webhook.set_by = None
            webhook.save()


def renew_links(
    lists: QuerySet[WordList], events: QuerySet[Event], lost: Collection[Action], by: Actor
) -> None:
    if Action.EDIT in lost:
        _renew(lists.exclude(share_token=None), "share_token")
        _renew(Order.objects.filter(event__in=events), "download_token", "share_token")
    if Action.HOST in lost:
        renewed = _renew(events, "host_token", "screen_token", "door_token")
        entry = {"role": by.role, "account_id": by.account_id, "details": {"link": "host"}}
        LogEntry.objects.bulk_create(
            LogEntry(event_id=pk, kind=LogEntry.Kind.LINK_RENEWED, **entry) for pk in renewed
        )
        # A stream looks at its link again when the version rises.
        Play.objects.filter(event__in=events).update(version=F("version") + 1)


def _renew(rows: QuerySet[Any], *fields: str) -> list[UUID]:
    ids = list(rows.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True))
    fresh = [rows.model(pk=pk, **{name: new_link_token() for name in fields}) for pk in ids]
    rows.model._base_manager.bulk_update(fresh, fields, _ROWS_A_STATEMENT)
    return ids
