"""A public site is closed to strangers. Its first start makes the operator, who invites others."""

import re
import time

import pytest
from django.test import Client

from bingo_site.accounts import first_operator, terminal_link
from bingo_site.accounts.models import OWNER_EMAIL, ApiToken, User
from bingo_site.operating import people
from games.models import WordList
from tests.guests.steps import path_of
from tests.harness.library import saved_list


@pytest.fixture(autouse=True)
def _public(site, settings):
    settings.BINGO_SIGNUP, settings.BINGO_MAIL_FOLDER = ["closed"], None


@pytest.fixture
def operator():
    (client := Client()).force_login(User.objects.create_superuser("boss@example.org"))
    return client


def invite(operator, email):
    return operator.post("/site/", {"invite": "", "email": email}, follow=True).text


def test_the_link_makes_one_operator_and_a_visit_makes_none(client):
    link = path_of(first_operator.link())
    assert (client.get(link).status_code, User.objects.exists()) == (200, False)
    for slip in ("boss", "boss@localhost"):
        assert client.post(link, {"email": slip}).context["form"].errors
    assert client.post(link, {"email": "Boss@Example.org"}).url == "/site/"
    assert client.get("/site/").status_code == 200
    assert Client().post(link, {"email": "second@example.org"}).status_code == 404
    assert [user.email for user in User.objects.all()] == ["boss@example.org"]
    assert not first_operator.is_wanted()


def test_the_link_lasts_a_day(client, monkeypatch):
    link, later = path_of(first_operator.link()), time.time() + 25 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert client.post(link, {"email": "boss@example.org"}).status_code == 404


def test_the_terminals_account_keeps_its_work_when_the_site_gets_mail(client):
    saved_list(User.objects.create_superuser(OWNER_EMAIL), "Mine", ["a", "b"])
    assert first_operator.is_wanted()
    people.invite("boss@example.org")
    ApiToken.issue(User.objects.for_email("other@example.org"))
    link = path_of(first_operator.link())
    assert "cannot take over the work" in client.post(link, {"email": "other@example.org"}).text
    client.post(link, {"email": "boss@example.org"})
    assert WordList.objects.get().workspace.account.email == "boss@example.org"


def test_the_terminals_link_follows_its_account_to_a_real_address(client, owner):
    client.get(path_of(terminal_link.issue()))
    assert "has an account already" in client.post("/site/", {"own": "", "email": owner.email}).text
    client.post("/site/", {"own": "", "email": "boss@example.org"})
    page = Client().get(path_of(terminal_link.issue()), follow=True)
    assert (page.context["user"].email, User.objects.count()) == ("boss@example.org", 2)


def test_an_invited_person_signs_in_and_a_stranger_does_not(operator, client, mailoutbox):
    assert "An invitation has gone to ann@example.org" in invite(operator, "Ann@example.org")
    link = re.search(r"http\S+", mailoutbox[0].body)[0]
    assert 'value="ann@example.org"' in client.get(link).text
    for visitor, email in ((Client(), "eve@example.org"), (client, "ann@example.org")):
        visitor.post("/accounts/login/", {"email": email})
    code = mailoutbox[-1].body.splitlines()[2]
    client.post("/accounts/login/code/confirm/", {"code": code})
    assert (client.get("/lists/").status_code, client.get("/site/").status_code) == (200, 403)
    assert not User.objects.filter(email="eve@example.org").exists()
    assert "has an account already" in invite(operator, "ann@example.org")


def test_only_an_unused_invitation_can_be_withdrawn(operator):
    for email in ("slip@example.org", "script@example.org"):
        invite(operator, email)
    ApiToken.issue(User.objects.get(email="script@example.org"))
    for person in User.objects.all():
        operator.post(f"/site/people/{person.pk}/withdraw")
    assert {user.email for user in User.objects.all()} == {"boss@example.org", "script@example.org"}


def test_no_invitation_is_mailed_with_a_private_address(operator, settings, mailoutbox):
    settings.BINGO_REACH = "network"
    assert ("No mail went" in invite(operator, "ann@example.org"), mailoutbox) == (True, [])


def test_a_mail_that_fails_is_told(operator, settings):
    settings.EMAIL_BACKEND = "workers.smtp.SmtpBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", 1
    assert "the mail did not go: Connection refused" in invite(operator, "ann@example.org")
