"""Sends guests their cards, over one connection for many mails, at the site's pace."""

import logging
import smtplib
import time
from contextlib import suppress
from enum import Enum, auto
from functools import partial

from django.conf import settings
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone

from games.guests import invitations, pace, refusals, saved_mail, server
from games.guests.letters import compose
from games.jobs import dispatch
from games.models import Invitation
from workers import smtp
from workers.lease_keeper import LeaseKeeper, stopping
from workers.outages import DATABASE_DOWN, retry_while_database_is_down
from workers.slots import Slots

# Servers limit the mails of one connection, and other work may be waiting for this thread.
_MOST_A_CONNECTION, _LONGEST_RUN_SECONDS = 100, 10

logger = logging.getLogger(__name__)

# Without EMAIL_URL the worker's threads also print.
_slots = Slots(1 if settings.BINGO_MAIL_FOLDER else 3)


class _Outcome(Enum):
    TAKEN = auto()
    NOT_TAKEN = auto()
    ENDS_CONNECTION = auto()


def send_some() -> None:
    with _slots.one() as is_free:
        if not is_free or not Invitation.claimable(timezone.now()).exists():
            return
        with server.permit() as permit:
            has_more = permit is not None and _send_over_one_connection(permit)
    if has_more:
        dispatch.announce(Invitation)


def _send_over_one_connection(permit: server.Permit) -> bool:
    """Returns whether more mails may be ready to go."""
    connection = smtp.new_guest_connection()
    deadline = time.monotonic() + _LONGEST_RUN_SECONDS
    has_taken_one = False
    try:
        for sent in range(_MOST_A_CONNECTION):
            if stopping.is_set() or (sent % pace.mails_a_turn() == 0 and not _wait_for_a_turn()):
                return False
            if not permit.renew(timezone.now()):
                return False
            if not (invitation := invitations.claim_next(timezone.now())):
                return False
            # The lease is kept until the outcome is recorded, or the mail would go again.
            with LeaseKeeper(invitation):
                begun_at, outcome = timezone.now(), _send(invitation, connection, sent > 0)
            if outcome == _Outcome.TAKEN and not has_taken_one:
                retry_while_database_is_down(partial(pace.note_success, begun_at))
                has_taken_one = True
            if outcome == _Outcome.ENDS_CONNECTION or time.monotonic() > deadline:
                break
        return True
    finally:
        with suppress(OSError):
            connection.close()


def _wait_for_a_turn() -> bool:
    if not Invitation.claimable(timezone.now()).exists():
        return False
    return (wait := pace.take_turn(timezone.now())) is not None and not stopping.wait(wait)


def _send(invitation: Invitation, connection: BaseEmailBackend, is_reused: bool) -> _Outcome:
    if not invitations.is_wanted(invitation):
        return _Outcome.NOT_TAKEN
    try:
        message = compose(invitation.letter, invitation.player, invitation.is_replacement)
        # Every attempt has the same id, so that a mailbox can drop a second copy.
        own_id = saved_mail.own_id(invitation.pk, invitation.letter.event_id)
        message.extra_headers["Message-ID"] = f"<{own_id}@{smtp.site_domain()}>"
        connection.open()
        connection.send_messages([message])
    except Exception as error:
        # The error's own words may hold the guest's address.
        logger.warning("%s was not sent: %s", invitation, type(error).__name__)
        retry_while_database_is_down(partial(_record_failure, invitation, error, is_reused))
        # A connection's first success is noted, so a new one shows whether this began a run.
        goes_on = smtp.concerns_one_mail(error) and not smtp.is_in_doubt(error)
        return _Outcome.NOT_TAKEN if goes_on else _Outcome.ENDS_CONNECTION
    retry_while_database_is_down(partial(invitations.record_sent, invitation))
    return _Outcome.TAKEN


def _record_failure(invitation: Invitation, error: Exception, is_reused: bool) -> None:
    now, reason = timezone.now(), smtp.reason_for(error)
    if isinstance(error, smtp.MessageUnanswered):
        invitations.record_unanswered(invitation)
    elif isinstance(error, DATABASE_DOWN):
        invitations.hand_back(invitation, now)
    elif not isinstance(error, OSError) or smtp.is_address_fault(error):
        invitations.give_up(invitation, reason)
    elif smtp.is_in_doubt(error):
        kind, says_to_wait = smtp.kind_of(error), not smtp.concerns_one_mail(error)
        refusals.record(invitation, kind, reason, now, says_to_wait=says_to_wait)
    elif smtp.concerns_one_mail(error):
        invitations.postpone(invitation, reason, now)
    elif is_reused and isinstance(error, smtplib.SMTPServerDisconnected):
        invitations.hand_back(invitation, now)
    else:
        invitations.wait_for_the_server(invitation, reason, now)
