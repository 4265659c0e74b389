import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from bingo_site.accounts.models import User
from games.models import Membership, TeamInvitation
from tests.guests.steps import ok, path_of
from tests.harness import broker
from tests.teams.people import Person, code_of


def test_the_mail_goes_through_the_queue_and_its_link_accepts_nothing(ann, mailoutbox):
    team, bo = ann.make_team("<b>Q & A</b>"), Person("bo@example.org")
    made = ok(ann.invite(team, " Bo@Example.org ", "editor"), 201)
    assert (made["email"], mailoutbox) == (bo.email, [])
    broker.deliver_all()
    (mail,) = mailoutbox
    assert (mail.to, "“<b>Q & A</b>”" in mail.subject) == ([bo.email], True)
    assert "<b>Q" not in mail.alternatives[0][0]
    link = path_of(re.search(r"http\S+", mail.body)[0])
    for visitor in (Client(), bo.web):
        assert visitor.get(link).status_code == 200
        assert visitor.get(f"{link}/answer").status_code in (302, 405)
    assert Membership.objects.count() == 1
    assert "has invited you" in bo.web.get("/").text
    assert "You have joined" in bo.web.post(f"{link}/answer", follow=True).text
    assert [(t["id"], t["role"]) for t in ok(bo.api.get("teams"))["items"]] == [(team, "editor")]
    assert bo.web.get(link).status_code == 404
    assert code_of(ann.invite(team, bo.email, "owner")) == (409, "already_a_member")


def test_it_works_only_for_its_address_for_a_week_and_until_it_is_withdrawn(ann, team, mailoutbox):
    bo, eve = Person("bo@example.org"), Person("eve@example.org")
    made = ok(ann.invite(team, bo.email, "helper"), 201)["id"]
    accept, link = f"invitations/{made}/accept", f"/invitations/{made}"
    assert (eve.api.post(accept).status_code, eve.web.post(f"{link}/answer").status_code) == (
        404,
        404,
    )
    assert "for another address" in eve.web.get(link).text
    assert [ok(each.api.get("invitations"))["count"] for each in (bo, eve)] == [1, 0]
    lasts = TeamInvitation.objects.get().expires_at - timezone.now()
    assert timedelta(days=6, hours=23) < lasts <= timedelta(days=7)
    TeamInvitation.objects.update(expires_at=timezone.now())
    assert bo.api.post(accept).status_code == 404
    assert ok(ann.invite(team, bo.email, "editor"), 201)["id"] == made
    assert ann.api.send("delete", f"teams/{team}/invitations/{made}").status_code == 204
    broker.deliver_all()
    assert (bo.api.post(accept).status_code, mailoutbox) == (404, [])


@pytest.mark.parametrize("address", ["", "bo", "bo@example.org, cy@example.org"])
def test_a_slip_in_the_address_is_named(ann, team, address):
    assert ok(ann.invite(team, address, "helper"), 422)["errors"][0]["field"] == "email"


def test_more_teams_win_no_more_invitations(ann, team, settings):
    settings.BINGO_INVITATIONS_A_DAY = 1
    ok(ann.invite(team, "bo@example.org", "helper"), 201)
    assert code_of(ann.invite(ann.make_team(), "cy@example.org", "helper")) == (429, "over_limit")


def test_on_a_closed_site_it_makes_an_account_only_if_the_operator_allows(ann, team, settings):
    def gets_an_account(email):
        browser.post("/accounts/login/", {"email": email})
        return User.objects.filter(email=email).exists()

    settings.BINGO_SIGNUP, browser = ["closed"], Client()
    ok(ann.invite(team, "new@example.org", "helper"), 201)
    assert not gets_an_account("new@example.org")
    assert "an invitation makes no account" in ann.web.get(f"/teams/{team}").text
    (operator := Client()).force_login(User.objects.create_superuser("boss@example.org"))
    operator.post("/site/newcomers", {"allowed": "on"})
    assert (gets_an_account("new@example.org"), gets_an_account("eve@example.org")) == (True, False)
