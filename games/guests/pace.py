"""The pace of guests' mail holds for the whole site, however many workers send it."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction

from games.models import Invitation, MailPace


def mails_a_turn() -> int:
    """A turn lasts about a tenth of a second, so that a fast pace needs no lock for each mail."""
    return max(1, int(settings.BINGO_MAILS_A_SECOND / 10))


def take_turn(now: datetime) -> float | None:
    """Returns the seconds to wait for one turn, or None while sending is paused."""
    with transaction.atomic():
        pace = locked(now)
        if pace.paused_until > now:
            return None
        # A turn from long ago gives no right to a burst, and a clock may have been set back.
        turn = min(max(pace.next_at, now), now + timedelta(minutes=1))
        next_at = turn + timedelta(seconds=mails_a_turn() / settings.BINGO_MAILS_A_SECOND)
        MailPace.objects.update(next_at=next_at)
    return (turn - now).total_seconds()


def pause(now: datetime) -> None:
    """Each pause in a row is twice as long. Senders that fail together count once."""
    with transaction.atomic():
        if (pace := locked(now)).paused_until <= now:
            wait = min(timedelta(seconds=2 ** min(pace.pauses, 10)), Invitation.LONGEST_WAIT)
            MailPace.objects.update(paused_until=now + wait, pauses=pace.pauses + 1)


def resume(now: datetime) -> None:
    """Allows one more try. If that fails too, the pause that follows is as long as ever."""
    MailPace.objects.filter(paused_until__gt=now).update(paused_until=now)


def note_success(begun_at: datetime) -> None:
    MailPace.objects.update(pauses=0, accepted_at=begun_at)


def locked(now: datetime) -> MailPace:
    unpaused = {"next_at": now, "paused_until": now}
    return MailPace.objects.select_for_update().get_or_create(pk=1, defaults=unpaused)[0]
