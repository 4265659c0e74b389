"""A guest can refuse one organiser's mail, even after the guest list has been deleted."""

from collections.abc import Iterable
from typing import NamedTuple

from django.contrib.auth import get_user_model
from django.core import signing
from django.urls import reverse

from games.models import Unsubscription
from games.orders.links import absolute


class UnsubscribeLink(NamedTuple):
    owner_id: int
    digest: str


def url_for(owner_id: int, email: str) -> str:
    """The link holds a digest, so that no address reaches a log."""
    token = _signer().sign(f"{owner_id}.{Unsubscription.digest_of(owner_id, email)}")
    return absolute(reverse("unsubscribe", args=[token]))


def read(token: str) -> UnsubscribeLink | None:
    try:
        owner_id, digest = _signer().unsign(token).split(".")
    except signing.BadSignature:
        return None
    return UnsubscribeLink(int(owner_id), digest)


def unsubscribe(link: UnsubscribeLink) -> None:
    if get_user_model().objects.filter(pk=link.owner_id).exists():
        Unsubscription.objects.get_or_create(owner_id=link.owner_id, digest=link.digest)


def unsubscribed_among(owner_id: int, emails: Iterable[str]) -> set[str]:
    digests = {email: Unsubscription.digests_of(owner_id, email) for email in emails if email}
    wanted = set[str]().union(*digests.values())
    rows = Unsubscription.objects.filter(owner=owner_id).values_list("digest", flat=True)
    known = set(rows.filter(digest__in=wanted) if len(wanted) < 500 else rows)
    return {email for email, own in digests.items() if own & known}


def _signer() -> signing.Signer:
    return signing.Signer(salt="unsubscribe", sep=".")
