"""A server can refuse one mail and the site's whole account in the same words.

Only what follows tells them apart: it takes the next mail, or refuses that one alike.
"""

from datetime import datetime

from django.db import transaction
from django.db.models import F

from games.guests import invitations, pace
from games.jobs import leases
from games.models import Invitation

_ALIKE_FOR_A_PAUSE = 3

State = Invitation.State


def record(
    invitation: Invitation, kind: str, reason: str, now: datetime, *, says_to_wait: bool
) -> None:
    """Fails the mail, unless it is one of a run. Then the whole run waits, and is tried again."""
    too_old = now - Invitation.GIVEN_UP_AFTER
    with transaction.atomic():
        since = max(pace.locked(now).accepted_at, too_old)
        refused = {"refusal": kind, "refused_at": now, "delays": F("delays") + 1}
        if not leases.abandon(invitation, error=reason, **refused):
            return
        run = Invitation.objects.filter(refusal=kind, refused_at__gte=since)
        if not says_to_wait and run.count() < _ALIKE_FOR_A_PAUSE:
            return
        failed = run.filter(state=State.ABANDONED, queued_at__gte=too_old)
        invitations.unless_locked(failed).update(state=State.QUEUED, claimable_at=now)
        # The letter itself may be at fault, so the others get the first try after the pause.
        letter = Invitation.objects.filter(letter=invitation.letter_id, state=State.QUEUED)
        invitations.unless_locked(letter).update(
            delays=F("delays") + 1, position=invitations.BEHIND_THE_OTHERS
        )
        invitations.pause_all(now)
