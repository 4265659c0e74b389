"""A guest can refuse one organiser's mail, even after the guest list has been deleted."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from django.conf import settings
from django.core import signing
from django.urls import reverse

from games.core.guest_lists.addresses import mailbox_of
from games.files import former_keys
from games.models import Event, FormerHome, Unsubscription, Workspace
from games.models.workspace import share_of
from games.web.links import for_the_room


class UnsubscribeLink(NamedTuple):
    workspace_id: int
    digest: str


def url_for(workspace_id: int, email: str) -> str:
    """The link holds a digest, so that no address reaches a log. It covers every spelling."""
    digest = Unsubscription.digest_of(workspace_id, mailbox_of(email))
    token = _signer().sign(f"{workspace_id}.{digest}")
    return for_the_room(reverse("unsubscribe", args=[token]))


def read(token: str) -> UnsubscribeLink | None:
    for key in chain([settings.SECRET_KEY], former_keys.read_all()):
        with suppress(signing.BadSignature):
            workspace_id, digest = _signer(key).unsign(token).split(".")
            return UnsubscribeLink(int(workspace_id), digest)
    return None


def unsubscribe(link: UnsubscribeLink) -> None:
    if Workspace.objects.filter(pk=link.workspace_id).exists():
        Unsubscription.objects.get_or_create(workspace_id=link.workspace_id, digest=link.digest)
    moved = FormerHome.objects.filter(workspace_number=link.workspace_id).values("event")
    for event in Event.objects.filter(pk__in=moved):
        is_theirs = (
            email
            for email in _addresses_of(event)
            if link.digest in Unsubscription.digests_of(link.workspace_id, email)
        )
        _record(event.workspace_id, is_theirs)


def follow_move(event: Event, former_workspace_id: int) -> None:
    """Its guests stay unsubscribed, and the links in their earlier mail go on working."""
    _record(event.workspace_id, unsubscribed_among(former_workspace_id, _addresses_of(event)))
    if event.letters.exists() or event.reservations.exists():
        FormerHome.objects.get_or_create(event=event, workspace_number=former_workspace_id)


def _addresses_of(event: Event) -> list[str]:
    players = event.players.exclude(email="").values_list("email", flat=True)
    return [*players, *event.reservations.exclude(mailbox="").values_list("mailbox", flat=True)]


def _record(workspace_id: int, emails: Iterable[str]) -> None:
    digests = (Unsubscription.digest_of(workspace_id, email) for email in emails)
    rows = (Unsubscription(workspace_id=workspace_id, digest=digest) for digest in digests)
    Unsubscription.objects.bulk_create(rows, ignore_conflicts=True)


def unsubscribed_among(workspace_id: int, emails: Iterable[str]) -> set[str]:
    """An organiser's teams count as that organiser, or making one would undo every refusal."""
    asked = list(emails)
    refused = Unsubscription.objects.filter(workspace__in=share_of(workspace_id).workspaces)
    homes = refused.values_list("workspace", flat=True).distinct()
    return {email for home in homes for email in _unsubscribed_from(home, asked)}


def _unsubscribed_from(workspace_id: int, emails: Iterable[str]) -> set[str]:
    digests = {email: Unsubscription.digests_of(workspace_id, email) for email in emails if email}
    wanted = set[str]().union(*digests.values())
    rows = Unsubscription.objects.filter(workspace=workspace_id).values_list("digest", flat=True)
    known = set(rows.filter(digest__in=wanted) if len(wanted) < 500 else rows)
    return {email for email, own in digests.items() if own & known}


def _signer(key: str | None = None) -> signing.Signer:
    return signing.Signer(key=key, salt="unsubscribe", sep=".")
