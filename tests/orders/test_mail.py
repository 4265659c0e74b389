import asyncio
import email
import email.policy
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.utils import timezone
from django.utils.html import escape

from bingo_site.accounts.models import ApiToken
from games.jobs import leases
from games.models import Mail, Order
from games.orders import mailing
from games.orders.links import Link
from tests.harness import broker, servers
from tests.harness.processes import wait_for
from tests.harness.sites import links_in


class FussyInbox(servers.Inbox):
    def __init__(self):
        super().__init__()
        self.greeted_as = None
        self.drops_senders = False
        self.message_refusal = None
        self.before_answering = lambda: None
        # These give one recipient's answer, before the message or after it.
        self.refused, self.refused_after_data = {}, {}
        self.asked, self.envelopes = [], []

    async def handle_MAIL(self, server, session, envelope, address, options):
        self.greeted_as, envelope.mail_from = session.host_name, address
        envelope.mail_options = options
        if self.drops_senders:
            server.transport.close()
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.asked.append(address)
        answer = await super().handle_RCPT(server, session, envelope, address, options)
        return self.refused.get(address, answer)

    async def handle_DATA(self, server, session, envelope):
        await asyncio.to_thread(self.before_answering)
        (recipient,) = envelope.rcpt_tos
        if refusal := self.refused_after_data.get(recipient, self.message_refusal):
            return refusal
        self.envelopes.append((envelope.mail_from, recipient))
        return await super().handle_DATA(server, session, envelope)


@pytest.fixture
def inbox(settings):
    inbox = FussyInbox()
    with servers.smtp(inbox) as inbox.server:
        address = urlsplit(inbox.server.settings["EMAIL_URL"])
        settings.EMAIL_BACKEND = "workers.smtp.SmtpBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = address.hostname, address.port
        yield inbox


def attempts(count):
    for _ in range(count):
        Mail.objects.update(claimable_at=timezone.now())
        broker.recover()
        broker.deliver_all()


def ids_of(inbox):
    return [email.message_from_bytes(raw)["Message-ID"] for raw in inbox.received]


def test_the_mail_has_both_links_and_keeps_the_name_as_text(inbox, order):
    Order.objects.update(name="R&B <b>night</b>\r\nBcc: x@example.org")
    broker.deliver_all()
    (mail,) = [email.message_from_bytes(raw, policy=email.policy.default) for raw in inbox.received]
    assert mail["Subject"].endswith("R&B <b>night</b> Bcc: x@example.org")
    assert mail["Bcc"] is None
    assert links_in(mail)[:2] == [Link(order).url, Link(order, cards_only=True).url]
    assert "R&amp;B &lt;b&gt;night" in mail.get_body("html").get_content()


def test_resending_twice_in_a_row_sends_one_more(inbox, web, ready_order):
    web.post(f"/orders/{ready_order.pk}/resend")
    web.post(f"/orders/{ready_order.pk}/resend")
    broker.deliver_all()
    assert len(inbox.received) == 2


@pytest.mark.parametrize(
    ("fault", "answer"),
    [
        ("drops_senders", "Connection unexpectedly closed"),
        ("refusal", "451 Busy"),
        ("refusal", "450 4.1.1 User unknown, for now"),
        ("refusal", "554 5.7.1 Relay access denied"),
        ("refusal", "550 relay not permitted"),
        ("refusal", "530 5.7.0 Authentication required"),
        ("refusal", "550 5.1.0 Sender address rejected: User unknown"),
        ("refusal", "550 Sender verify failed: Unrouteable address"),
        ("refusal", "550 Requested action not taken: mailbox unavailable"),
        ("refusal", "550 5.2.1 The user is receiving mail too quickly"),
        ("message_refusal", "550 Request failed; unknown user"),
        ("message_refusal", "550 5.4.5 Daily user sending limit exceeded"),
        ("message_refusal", "554 Message rejected: Email address is not verified"),
    ],
)
def test_a_fault_that_is_not_the_addresses_only_delays_it(inbox, web, order, fault, answer):
    setattr(inbox, fault, answer)
    attempts(4)
    page = web.get(order.get_absolute_url()).text
    assert "is delayed" in page
    assert answer in page
    assert Mail.objects.get().claimable_at < timezone.now() + timedelta(minutes=1)
    setattr(inbox, fault, None)
    attempts(2)
    assert len(inbox.received) == 1


@pytest.mark.parametrize(
    "answer",
    [
        "550 No such user",
        "550 5.1.1 <b>Who</b>?",
        "556 5.1.10 Null MX",
        "553 5.1.3 Bad",
        "550 5.1.1 <sender@example.org>: User unknown",
    ],
)
def test_a_refused_address_is_not_tried_again(inbox, web, order, answer):
    inbox.refusal = answer
    broker.deliver_all()
    inbox.refusal = None
    attempts(1)
    assert not inbox.received
    page = web.get(order.get_absolute_url()).text
    assert "could not be delivered" in page
    assert escape(answer) in page


def test_a_server_that_is_silent_after_every_message_gets_it_only_twice(inbox, web, order):
    inbox.hangs_up = True
    attempts(4)
    first, second = ids_of(inbox)
    assert first == second
    assert "may not have arrived" in web.get(order.get_absolute_url()).text


def test_a_slow_server_does_not_outlast_the_lease(inbox, order, monkeypatch):
    monkeypatch.setattr(leases, "LEASE", timedelta(seconds=3))
    rivals = []

    def wait_out_the_first_lease():
        mail = Mail.objects.get()
        wait_for(lambda: timezone.now() > mail.claimable_at, "the first lease to end")
        leases.requeue_lapsed(Mail, timezone.now())
        rivals.append(mailing.claim_next(timezone.now()))
        connection.close()

    inbox.before_answering = wait_out_the_first_lease
    broker.deliver_all()
    assert (rivals, len(inbox.received), Mail.objects.get().attempt) == ([None], 1, 1)


@pytest.mark.parametrize(
    ("address", "name"),
    [
        ("https://bingo.example.org:8443", "bingo.example.org"),
        ("https://bücher.example", "xn--bcher-kva.example"),
        ("https://straße.example", "xn--strae-oqa.example"),
        ("http://bingo_web", "bingo_web"),
        ("http://127.0.0.1:8000", "[127.0.0.1]"),
        ("http://[::1]", "[IPv6:::1]"),
    ],
)
def test_all_mail_goes_by_the_sites_name(inbox, client, order, settings, address, name):
    settings.BINGO_BASE_URL = address
    broker.deliver_all()
    client.post("/accounts/login/", {"email": "organiser@example.org"})
    assert inbox.greeted_as == name
    assert [message_id.rpartition("@")[2] for message_id in ids_of(inbox)] == [f"{name}>"] * 2


def test_resending_a_delayed_mail_tries_it_at_once_and_shows_the_outcome(
    inbox, web, order, settings
):
    settings.BINGO_MAIL_FOLDER = None
    token = {"Authorization": f"Bearer {ApiToken.issue(order.workspace.account)}"}

    def state():
        answer = web.get(f"/api/v1/orders/{order.pk}", headers=token).json()
        return answer["mail"], answer["mail_error"]

    assert state() == (None, None)
    with inbox.server.down():
        broker.deliver_all()
        Mail.objects.update(claimable_at=timezone.now() + timedelta(minutes=5))
        assert "is delayed" in web.post(f"/orders/{order.pk}/resend", follow=True).text
        assert state() == ("delayed", "Connection refused")
    broker.deliver_all()
    assert (len(inbox.received), state()) == (1, ("sent", None))
    assert "Mailed on" in web.get(f"/orders/{order.pk}/mail").text
