import pytest
from django.utils import timezone
from lxml import html

from bingo_site.accounts.models import User
from games.guests import daily_quota
from tests.guests.steps import ok


def test_the_quota_is_shown_before_sending(api, web, owner, event, first, settings):
    def shown():
        page = html.fromstring(web.get(f"/{event}/players/send").text)
        (button,) = page.xpath("//form[@id='letter-form']//button[@class='primary']")
        return page.text_content(), "disabled" not in button.attrib

    text, can_send = shown()
    assert ("left today: 100 of 100" in text, can_send) == (True, True)
    assert ok(api.get(f"{event}/invitations"))["renews_at"] is None

    daily_quota.spend(owner.workspace.pk, 98, timezone.now())
    text, can_send = shown()
    assert ("2 of 100" in text, "Send it in 1 day" in text, can_send) == (True, True, False)
    told = ok(api.get(f"{event}/invitations"))
    assert (told["unmailed"], told["left_today"], told["daily_limit"]) == (3, 2, 100)
    assert "more mail than is left" in told["warnings"][-1]

    settings.BINGO_GUEST_MAILS_A_DAY = 2
    assert "may mail 2 guests a day, and this would mail 3" in shown()[0]


@pytest.mark.parametrize(
    ("sites", "own", "most"), [(100, None, 20_000), (50_000, None, 50_000), (100, 5, 5)]
)
def test_an_operator_is_not_held_to_the_strangers_limit(owner, settings, sites, own, most):
    settings.BINGO_GUEST_MAILS_A_DAY = sites
    User.objects.create_superuser(owner.email)
    User.objects.update(guest_mails_a_day=own)
    daily_quota.spend(owner.workspace.pk, most, timezone.now())
    assert daily_quota.of(owner.workspace.pk, timezone.now()).left == 0
