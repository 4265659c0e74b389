"""Limits how many guests an account mails in a day."""

from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.utils.translation import gettext as _

from games import quotas
from games.core.language import grouped
from games.core.refusal import Refusal
from games.models import Workspace


class OverDailyQuota(Refusal):
    code = "over_limit"
    http_status = 429


@dataclass(frozen=True)
class DailyQuota:
    most: int
    left: int
    # A day begins with its first mail, so until then this is None.
    renews_at: datetime | None

    def obstacle_to(self, count: int, now: datetime) -> str:
        """Says why so many mails cannot go now, if they cannot."""
        if count > self.most:
            message = _(
                "This account may mail %(most)s guests a day, and this would mail %(count)s. Ask "
                "whoever runs this site to raise that, or export the links and send them yourself."
            )
            return message % {"most": grouped(self.most), "count": grouped(count)}
        if count > self.left and self.renews_at:
            message = _(
                "That is more mail than is left for today. Send it in %(wait)s, or export the "
                "links and send them yourself."
            )
            return message % {"wait": quotas.wait_in_words(self.renews_at, now)}
        return ""


def of(workspace_id: int, now: datetime) -> DailyQuota:
    account = Workspace.objects.select_related("account").get(pk=workspace_id).keeper
    most = account.guest_mails_a_day
    if most is None:
        # The site's limit keeps strangers from sending spam, and an operator is no stranger.
        trusted = settings.BINGO_TRUSTED_GUEST_MAILS_A_DAY if account.is_staff else 0
        most = max(settings.BINGO_GUEST_MAILS_A_DAY, trusted)
    used, renews_at = quotas.use_of(_key(workspace_id), now)
    return DailyQuota(most, max(0, most - used), renews_at)


def spend(workspace_id: int, count: int, now: datetime) -> None:
    """Spends all of it or none."""
    quota = of(workspace_id, now)
    if count > quota.most:
        raise OverDailyQuota(None, quota.obstacle_to(count, now))
    what = _("mails to guests a day")
    quotas.spend(_key(workspace_id), quota.most, quotas.DAY, what, now, count)


def _key(workspace_id: int) -> str:
    return quotas.key_of("guest-mails", workspace_id)
