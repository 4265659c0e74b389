import email
import email.policy
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.utils import timezone

from games.models import Mail, Order
from games.orders.links import Link
from tests.harness import broker, servers
from tests.harness.sites import links_in
from workers import sweep


@pytest.fixture
def inbox(settings):
    inbox = servers.Inbox()
    with servers.smtp(inbox) as server:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = (
            "127.0.0.1",
            urlsplit(server.settings["EMAIL_URL"]).port,
        )
        yield inbox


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


def test_a_busy_server_is_tried_again(inbox, order):
    inbox.refusal = "451 Busy"
    broker.deliver_all()
    assert (Order.objects.get().status, inbox.received) == ("ready", [])
    inbox.refusal = None
    Mail.objects.update(claimable_at=timezone.now())
    sweep.run(timezone.now())
    broker.deliver_all()
    assert len(inbox.received) == 1


def test_a_refused_address_is_not_tried_again(inbox, web, order):
    inbox.refusal = "550 No such user"
    broker.deliver_all()
    sweep.run(timezone.now() + timedelta(hours=1))
    assert not broker.take_messages()
    assert "could not be delivered" in web.get(order.get_absolute_url()).text


def test_a_server_that_hangs_up_on_every_message_gets_it_only_twice(inbox, order):
    inbox.hangs_up = True
    for _ in range(4):
        broker.deliver_all()
        Mail.objects.update(claimable_at=timezone.now())
        sweep.run(timezone.now())
    assert (len(inbox.received), Mail.objects.get().state) == (2, "abandoned")
