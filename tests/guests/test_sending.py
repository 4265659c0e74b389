import email
import email.policy
import smtplib
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from bingo_site.accounts.models import User
from games.guests import invitations, pace
from games.models import Invitation, MailPace
from tests.guests.steps import ok, path_of, players, ready
from tests.harness import broker
from tests.harness.forms import squeezed
from tests.harness.processes import free_ports


@pytest.fixture
def post(first, inbox, settings):
    """The mail server, once the order's own mail has gone."""
    settings.BINGO_MAIL_FOLDER, settings.BINGO_MAILS_A_SECOND = None, 1_000
    inbox.received.clear()
    return inbox


def mails(inbox):
    return [email.message_from_bytes(raw, policy=email.policy.default) for raw in inbox.received]


def states(api, event):
    return [each["mail"] for each in players(api, event).values()]


def send(api, event, **body):
    answer = ok(api.post(f"{event}/invitations", body), 202)
    broker.deliver_all()
    return answer["queued"]


def later():
    Invitation.objects.update(claimable_at=timezone.now())
    MailPace.objects.update(paused_until=timezone.now())
    broker.recover()
    broker.deliver_all()


def test_each_guest_is_mailed_once_with_their_own_link(api, event, post):
    message = "<b>Bring</b> a pen & {{ 1 }}\r\n.\r\nBcc: x@example.org"
    assert (send(api, event, message=message, sender='Jo "HR"\nØ'), send(api, event)) == (3, 0)
    assert states(api, event) == ["sent", "sent", "sent", "none"]
    mail, zed = mails(post)[2], players(api, event)["Zed"]
    assert (mail["To"], mail["Reply-To"], mail["Bcc"]) == (
        zed["email"],
        "organiser@example.org",
        None,
    )
    assert mail["From"].addresses[0].display_name == 'Jo "HR" Ø, through Bingo Press'
    assert mail["From"].addresses[0].addr_spec != "organiser@example.org"
    assert message in mail.get_body(["plain"]).get_content()
    assert f"\n{zed['url']}\r\n" in mail.get_body(["plain"]).get_content()

    api.post(f"{event}/players", {"players": [{"name": "Dee", "email": "dee@example.org"}]})
    assert send(api, event) == 1
    changed = ok(api.send("patch", f"{event}/players/{zed['id']}", {"email": "z@example.org"}))
    assert (changed["mail"], changed["url"] == zed["url"], send(api, event)) == ("none", False, 1)


def test_after_a_change_of_date_everyone_can_be_mailed_again(api, event, post):
    send(api, event, message="See you on Friday")
    api.post(f"{event}/players", {"players": [{"name": "Dee", "email": "dee@example.org"}]})
    ok(api.send("patch", event, {"date": "2031-10-31"}))
    post.received.clear()
    twice = [api.post(f"{event}/invitations", {"message": "Moved", "again": True}) for _ in "12"]
    assert [ok(answer, 202)["queued"] for answer in twice] == [4, 0]
    broker.deliver_all()
    texts = [mail.get_body(["plain"]).get_content() for mail in mails(post)]
    assert ["Moved" in text and "31 October 2031" in text for text in texts] == [True] * 4


def test_a_new_address_ends_the_link_of_a_mail_that_may_have_arrived(api, event, post):
    post.hangs_up = True
    send(api, event)
    zed = players(api, event)["Zed"]
    changed = ok(api.send("patch", f"{event}/players/{zed['id']}", {"email": "z@example.org"}))
    assert (zed["mail"], changed["url"] == zed["url"]) == ("failed", False)


def test_one_click_unsubscribes_from_that_organiser_and_a_get_does_not(api, event, post):
    send(api, event)
    mail, stranger = mails(post)[0], Client(enforce_csrf_checks=True)
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert b"List-Unsubscribe: <http" in post.received[0].replace(b"\r\n ", b" ").replace(
        b"  ", b" "
    )
    path = path_of(mail["List-Unsubscribe"].strip("<> "))
    assert (stranger.get(path).status_code, states(api, event)[0]) == (200, "sent")
    assert stranger.post(f"{path}x").status_code == 404

    # The link outlasts the guest list, and stops a mail that is waiting.
    api.send("delete", f"{event}/players")
    api.post(f"{event}/players", {"players": [{"name": "Anu", "email": "ANU@example.org"}]})
    api.post(f"{event}/invitations", {})
    for _twice in range(2):
        assert stranger.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    broker.deliver_all()
    assert (states(api, event), send(api, event)) == (["unsubscribed"], 0)
    assert sum("anu@" in mail["To"].lower() for mail in mails(post)) == 1


def test_a_wrong_address_fails_with_its_reason_and_can_be_sent_again(api, event, post, caplog):
    post.refusal = "550 5.1.1 <zed@example.org>: no such user"
    send(api, event)
    zed = players(api, event)["Zed"]
    assert (zed["mail"], zed["mail_error"], send(api, event)) == ("failed", post.refusal, 0)
    assert "example.org" not in caplog.text
    post.refusal = None
    for _twice in range(2):
        ok(api.post(f"{event}/players/{zed['id']}/resend"), 202)
    broker.deliver_all()
    assert [mail["To"] for mail in mails(post)] == [zed["email"]]


@pytest.mark.parametrize(
    "refusal", ["421 4.7.0 Try later", "454 Throttling", "550 Sending rate exceeded"]
)
def test_all_mail_waits_when_the_server_says_so(api, event, post, refusal):
    post.refusal = refusal
    send(api, event)
    assert sorted(Invitation.objects.values_list("attempt", flat=True)) == [0, 0, 1]
    later()
    assert MailPace.objects.get().paused_until > timezone.now() + timedelta(seconds=1)
    post.refusal = None
    later()
    assert (len(post.received), MailPace.objects.get().pauses) == (3, 0)


def test_a_mistyped_domain_holds_up_no_other_mail(api, event, post):
    post.refusal = "450 4.1.2 <a@exmaple.org>: Recipient address rejected: Domain not found"
    send(api, event)
    assert list(Invitation.objects.values_list("attempt", flat=True)) == [1, 1, 1]
    assert MailPace.objects.get().pauses == 0


def test_the_mail_that_brought_a_pause_is_not_the_next_to_be_tried(api, event, post):
    post.refusal = "451 4.7.1 Try later"
    send(api, event)
    later()
    later()
    assert list(Invitation.objects.values_list("attempt", flat=True)) == [1, 1, 1]


def test_guests_are_owed_a_mail_for_the_cards_that_replace_deleted_ones(api, event, first, post):
    send(api, event)
    api.send("delete", f"orders/{first['id']}")
    ready(api, api.post(f"{event}/orders", {"notify": False}))
    assert set(states(api, event)) == {"none"}
    send(api, event)
    assert (len(post.received), states(api, event)[:3]) == (6, ["sent"] * 3)


def test_nobody_is_mailed_a_card_that_has_been_deleted(api, event, first, post):
    api.post(f"{event}/invitations", {})
    api.send("delete", f"orders/{first['id']}")
    broker.deliver_all()
    assert (post.received, states(api, event)[0]) == ([], "failed")


@pytest.mark.parametrize("text", ["=?utf-8?q?a=0D=0ABcc:_x=40example.org?=", "Ø" * 80, "a\\"])
def test_a_name_adds_no_header_and_no_recipient(api, event, post, text):
    ok(api.send("patch", event, {"name": text}))
    assert send(api, event, sender=text) == len(post.received) == 3
    mail = mails(post)[0]
    assert (mail["Bcc"], len(mail["From"].addresses), len(mail["To"].addresses)) == (None, 1, 1)


def test_after_three_days_without_a_server_every_mail_has_failed(api, event, post, settings):
    (settings.EMAIL_PORT,) = free_ports(1)
    send(api, event)
    assert states(api, event)[:3] == ["queued"] * 3
    Invitation.objects.update(queued_at=timezone.now() - timedelta(days=4))
    later()
    assert {(each["mail"], bool(each["mail_error"])) for each in players(api, event).values()} == {
        ("failed", True),
        ("none", False),
    }


def test_a_dead_workers_mail_is_sent_but_an_unanswered_one_is_not_repeated(api, event, post):
    api.post(f"{event}/invitations", {})
    invitations.claim_next(timezone.now())
    broker.deliver_all()
    post.hangs_up = True
    later()
    later()
    assert (len(post.received), states(api, event)[:3]) == (3, ["failed", "sent", "sent"])


def test_a_connection_is_reused(api, event, post, monkeypatch):
    connections, connect = [], smtplib.SMTP.connect
    monkeypatch.setattr(
        smtplib.SMTP, "connect", lambda *given: connections.append(1) or connect(*given)
    )
    assert (send(api, event), len(connections)) == (3, 1)


def test_the_pace_holds_for_the_whole_site(site, settings):
    settings.BINGO_MAILS_A_SECOND, now = 4, timezone.now()
    assert [pace.take_turn(now) for _ in range(3)] == [0, 0.25, 0.5]
    assert [pace.take_turn(now + timedelta(hours=1)) for _ in range(2)] == [0, 0.25]


def test_the_daily_quota_is_whole_or_nothing_and_can_be_raised(api, event, post, settings):
    settings.BINGO_GUEST_MAILS_A_DAY = 2
    refused = api.post(f"{event}/invitations", {})
    assert (refused.status_code, Invitation.objects.count()) == (429, 0)
    assert "may mail 2 guests a day" in refused.text
    User.objects.update(guest_mails_a_day=3)
    assert send(api, event) == 3
    zed = players(api, event)["Zed"]
    assert api.post(f"{event}/players/{zed['id']}/resend").status_code == 429


def test_without_a_mail_server_it_says_so(api, web, event, first):
    assert "no mail server" in ok(api.post(f"{event}/invitations"), 202)["warnings"][0]
    broker.deliver_all()
    assert "no mail server" in web.get(f"/{event}/players/send").text
    page = squeezed(web.get(f"/{event}/players"))
    assert ("Saved as a file: 3" in page, ">Sent" in page) == (True, False)
