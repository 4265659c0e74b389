"""The sweep runs periodically, and clears away what has expired."""

from datetime import datetime

from django.conf import settings
from django.core.cache import cache
from django.core.management import call_command

from games import quotas
from games.files import discards, pictures
from games.models import LastChange, Submission, TeamInvitation
from games.orders import lifecycle
from games.sales.reservations import reserving
from games.webhooks import deliveries
from workers import embedded_broker


def run(now: datetime) -> None:
    lifecycle.expire_overdue(now)
    if settings.BINGO_BROKER_FILE:
        embedded_broker.forget_delivered(settings.BINGO_BROKER_FILE)
    # Work on storage can be slow, so the cache lets one sweep do it and the others move on.
    if cache.add("discards-retried", True, 30):
        # A form's cookies hold its messages, which can name guests.
        answered = Submission.objects.filter(sent_at__lt=now - Submission.SOON)
        answered.exclude(cookies=[]).update(cookies=[])
        reserving.forget_unconfirmed(now)
        discards.retry_discards()
        pictures.remove_unused(now)
    if cache.add("tidied", True, 24 * 60 * 60):
        quotas.forget_lapsed(now)
        Submission.objects.filter(sent_at__lt=now - Submission.KEPT_FOR).delete()
        LastChange.objects.filter(at__lt=now - LastChange.KEPT_FOR).delete()
        TeamInvitation.objects.filter(expires_at__lt=now).delete()
        deliveries.forget_old(now)
        call_command("clearsessions")
        discards.remove_orphans(now)
