"""Queues a mail for each guest, and records what became of it."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from django.db import transaction
from django.db.models import F, Min, Q, QuerySet
from django.utils.translation import gettext as _

from games import quotas
from games.core.guest_lists.checking import MAX_PLAYERS, Guest, validated_guest
from games.core.refusal import Conflict, Refusal
from games.guests import daily_quota, pace, reachability, server
from games.guests.unsubscribing import unsubscribed_among
from games.jobs import dispatch, leases
from games.models import Event, Invitation, Letter, LogEntry, Player
from games.models.event import NoCardsYet
from games.models.log import PLAYER, Actor
from games.models.owned import JustDeleted
from games.models.workspace import workspace_locked
from games.orders import mailing

MailState = Literal["none", "queued", "sent", "failed", "unsubscribed"]
State = Invitation.State
_OWN_LINKS_A_DAY = 3

# A mail that is put off goes behind those that were put off less often. Among its equals it gets a
# place far from its neighbours in the list, since bad addresses often stand together.
BEHIND_THE_OTHERS = MAX_PLAYERS + F("delays") * 101 + F("pk") * 62 % 101


def send(
    event: Event,
    message: str,
    sender: str,
    by: Actor,
    *,
    now: datetime,
    again: bool = False,
    anyway: bool = False,
) -> int:
    """Mails each guest who has an address and a card, and no mail yet. It returns their number.

    With `anyway`, here and below, the mail goes even if guests at home cannot open its links.
    """
    with workspace_locked(event.workspace_id):
        _require_sendable(event, anyway)
        if guests := to_be_mailed(event, again):
            letter = _write(event, message, sender, by)
            _queue(event, [(letter.pk, guest) for guest in guests], by, now)
        return len(guests)


def _write(event: Event, message: str, sender: str, by: Actor) -> Letter:
    return event.letters.create(sender=sender, message=message, written_by_id=by.account_id)


def to_be_mailed(event: Event, again: bool = False) -> list[Player]:
    """Once there is a mail server, a guest whose mail was only saved as a file is owed one.

    `again` adds those who have been mailed, unless it is on its way or they asked for it.
    """
    unmailed = Q(invitation=None) | Q(invitation__is_outdated=True)
    if not server.only_saves():
        unmailed |= Q(invitation__only_saved=True)
    if again:
        is_over = Q(invitation__state__in=(State.DONE, State.ABANDONED))
        unmailed |= is_over & Q(invitation__letter__was_asked_for=False)
    return _willing(event, event.players.filter(unmailed, is_buyer=False))


def send_test(event: Event, message: str, sender: str, by: Actor, *, now: datetime) -> None:
    with workspace_locked(event.workspace_id):
        Event.still_there(event.workspace_id, event.pk)
        mailing.spend_resend(event.workspace_id, now)
        letter = _write(event, message, sender, by)
        letter.invitations.create(state=State.QUEUED, claimable_at=now, queued_at=now)
        event.record(by, LogEntry.Kind.TEST_MAILED)
        _start(1, now)


def may_ask_for_link(player: Player) -> bool:
    """Only a game that can run for weeks needs it. An address that the organiser gave stays."""
    event, asked = (
        player.event,
        Invitation.objects.filter(player=player, letter__was_asked_for=True),
    )
    if server.only_saves() or not (
        event.has_cards and event.ready_deal.has_ticking and player.places
    ):
        return False
    return not (player.is_guest and player.email) or asked.exists()


def send_own_link(player: Player, email: str, *, now: datetime) -> None:
    """Mails a player their link, at an address that they give. It spends the organiser's quota."""
    if not (email := validated_guest(Guest("-", email)).email):
        raise Refusal("email", _("Give your email address."))
    workspace_id = player.event.workspace_id
    with workspace_locked(workspace_id):
        event, player = player.event.lock(), player.lock()
        if not may_ask_for_link(player) or unsubscribed_among(workspace_id, [email]):
            raise Conflict(
                "cannot_be_mailed", _("We cannot mail you there. Copy the link instead.")
            )
        what = _("mails a day")
        quotas.spend(f"own-links:{player.pk}", _OWN_LINKS_A_DAY, quotas.DAY, what, now)
        player.email = email
        player.save(update_fields=["email"])
        letter = event.letters.get_or_create(was_asked_for=True)[0]
        try:
            _queue(event, [(letter.pk, player)], PLAYER, now)
        except (quotas.OverLimit, daily_quota.OverDailyQuota):
            message = _("This game can send no more mail today. Copy the link instead.")
            raise Conflict("cannot_be_mailed", message) from None


def resend(
    event: Event, player_id: int | None, by: Actor, *, now: datetime, anyway: bool = False
) -> int:
    """Mails one guest again, or else all whose mail failed. A mail on its way is left alone."""
    with workspace_locked(event.workspace_id):
        _require_sendable(event, anyway)
        players = event.players.exclude(invitation__state__in=Invitation.ACTIVE)
        if player_id is None:
            guests = _willing(event, players.filter(invitation__state=State.ABANDONED))
        elif not (guests := _willing(event, players.filter(pk=player_id))):
            if not (guest := event.players.filter(pk=player_id).first()):
                raise JustDeleted
            if not Invitation.objects.filter(player=guest, state__in=Invitation.ACTIVE).exists():
                message = _("This guest has no address or no card yet, or has unsubscribed.")
                raise Conflict("cannot_be_mailed", message)
        return _mail_again(event, guests, by, now)


def with_outdated_mail(event: Event) -> list[Player]:
    """Returns the guests who were mailed cards that they no longer have, and have others."""
    return _willing(event, event.players.filter(invitation__is_outdated=True))


def send_new_cards(event: Event, by: Actor, *, now: datetime, anyway: bool = False) -> int:
    """Tells those guests of their new cards, each with the message that they had before."""
    with workspace_locked(event.workspace_id):
        _require_sendable(event, anyway)
        return _mail_again(event, with_outdated_mail(event), by, now)


def _mail_again(event: Event, guests: Sequence[Player], by: Actor, now: datetime) -> int:
    if guests:
        earlier = Invitation.objects.filter(player__in=[guest.pk for guest in guests])
        letters = dict(earlier.values_list("player", "letter"))
        sent = event.letters.filter(was_asked_for=False, invitations__player__isnull=False)
        latest = sent.order_by("pk").last()
        usual = (latest or _write(event, "", "", by)).pk
        _queue(event, [(letters.get(guest.pk, usual), guest) for guest in guests], by, now)
    return len(guests)


def warnings_about_sending() -> list[str]:
    no_server = _(
        "This site has no mail server, so no guest will get a mail: each is only saved as a file. "
        "Export the links and send them yourself, or ask whoever runs this site to add one."
    )
    return [f"{no_server} {reachability.note_on_links()}".strip()] if server.only_saves() else []


def mail_states(workspace_id: int, players: Sequence[Player]) -> list[tuple[MailState, str]]:
    """Returns each one's state, and why its mail failed or waits. Fetch them with `invitation`."""
    refusing = unsubscribed_among(workspace_id, (player.email for player in players))

    def state_of(player: Player) -> tuple[MailState, str]:
        invitation: Invitation | None = getattr(player, "invitation", None)
        if player.email in refusing:
            return "unsubscribed", ""
        if invitation is None or invitation.is_outdated:
            return "none", ""
        if invitation.only_saved and not server.only_saves():
            return "none", ""
        if invitation.state in Invitation.ACTIVE:
            return "queued", invitation.error
        return "sent" if invitation.state == State.DONE else "failed", invitation.error

    return [state_of(player) for player in players]


def _require_sendable(event: Event, anyway: bool) -> None:
    if not Event.still_there(event.workspace_id, event.pk).has_cards:
        raise NoCardsYet
    if not anyway:
        reachability.require_reachable()


def _willing(event: Event, players: QuerySet[Player]) -> list[Player]:
    reachable = players.exclude(email="").alias(place=Min("holding__start")).exclude(place=None)
    guests = list(reachable.order_by("place").prefetch_related(None).only("event", "email"))
    refusing = unsubscribed_among(event.workspace_id, (guest.email for guest in guests))
    return [guest for guest in guests if guest.email not in refusing]


def _queue(event: Event, mails: Sequence[tuple[int, Player]], by: Actor, now: datetime) -> None:
    daily_quota.spend(event.workspace_id, len(mails), now)
    queued = {"state": State.QUEUED, "claimable_at": now, "queued_at": now}
    earlier = Invitation.objects.filter(player__in=[guest.pk for _letter, guest in mails])
    # A guest has old cards to throw away until a mail that says so has gone.
    has_old_cards = Q(is_outdated=True) | (Q(is_replacement=True) & ~Q(state=State.DONE))
    to_warn = set(earlier.filter(has_old_cards).values_list("player", flat=True))
    earlier.delete()
    Invitation.objects.bulk_create(
        Invitation(
            letter_id=letter_id,
            player_id=guest.pk,
            position=position,
            is_replacement=guest.pk in to_warn,
            **queued,
        )
        for position, (letter_id, guest) in enumerate(mails)
    )
    event.record(by, LogEntry.Kind.GUESTS_MAILED, count=len(mails))
    _start(len(mails), now)


def _start(mails: int, now: datetime) -> None:
    # A pause may be another letter's doing. It is ended after the commit, since workers lock the
    # pace before the mails.
    transaction.on_commit(lambda: pace.resume(now), robust=True)
    dispatch.announce(Invitation, mails)


# The workers call the rest.


def claim_next(now: datetime) -> Invitation | None:
    """Returns it with what its mail says, since any of that may be deleted meanwhile."""
    rows = Invitation.claimable(now).select_related(
        "player",
        "letter__event__workspace__account",
        "letter__event__deal",
        "letter__written_by",
    )
    return leases.claim(rows.prefetch_related("player__holdings").order_by("position", "pk"), now)


def is_wanted(invitation: Invitation) -> bool:
    """Gives the mail up if what it was queued for no longer holds."""
    workspace, guest = invitation.letter.event.workspace, invitation.player
    if not (invitation.letter.written_by or workspace.keeper).is_active:
        give_up(invitation, _("The account was suspended."))
    elif guest and unsubscribed_among(workspace.pk, [guest.email]):
        give_up(invitation, _("The guest has unsubscribed."))
    elif guest and not guest.places:
        give_up(invitation, _("The order of their card was deleted before the mail went."))
    else:
        return True
    return False


def record_sent(invitation: Invitation) -> None:
    # Whoever holds the lease by now, the mail is out and must not go again.
    Invitation.objects.filter(pk=invitation.pk).update(
        state=State.DONE, error="", refusal="", only_saved=server.only_saves()
    )


def record_unanswered(invitation: Invitation) -> None:
    """The server may have taken it, so only the organiser can decide to risk a second copy."""
    give_up(invitation, _("The mail server fell silent after taking it. It may have arrived."))


def give_up(invitation: Invitation, reason: str) -> None:
    """No run of refusals brings it back."""
    leases.abandon(invitation, error=reason, refusal="")


def hand_back(invitation: Invitation, now: datetime) -> None:
    leases.requeue(invitation, now)


def postpone(invitation: Invitation, reason: str, now: datetime) -> None:
    if now - invitation.queued_at > Invitation.GIVEN_UP_AFTER:
        give_up(invitation, reason)
    else:
        # It goes behind all others, so that it cannot stop them each time that they start.
        leases.postpone(invitation, now, error=reason, position=BEHIND_THE_OTHERS)


def wait_for_the_server(invitation: Invitation, reason: str, now: datetime) -> None:
    pause_all(now)
    postpone(invitation, reason, now)


def pause_all(now: datetime) -> None:
    """The server's words may name one guest, so the others who run out of time get plain ones."""
    pace.pause(now)
    overdue = Invitation.objects.filter(
        state=State.QUEUED, queued_at__lt=now - Invitation.GIVEN_UP_AFTER
    )
    reason = _("The mail server took no mail for three days.")
    with transaction.atomic():
        unless_locked(overdue).update(state=State.ABANDONED, error=reason)


def unless_locked(mails: QuerySet[Invitation]) -> QuerySet[Invitation]:
    """Waiting for mails that are being deleted could deadlock with their deletion."""
    free = mails.select_for_update(skip_locked=True).values_list("pk", flat=True)
    return mails.filter(pk__in=list(free[:MAX_PLAYERS]))
