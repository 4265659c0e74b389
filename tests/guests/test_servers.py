"""Guests' mail has a server of its own, or leaves room on the one that it shares."""

from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.utils import timezone

from games.guests import invitations, server
from games.models import Allowance
from tests.guests.test_sending import later, post, send, states
from tests.harness import broker, servers
from tests.orders.test_mail import FussyInbox

__all__ = ["post"]


@pytest.fixture
def bulk(settings):
    with servers.smtp(inbox := FussyInbox()) as running:
        port = urlsplit(running.settings["EMAIL_URL"]).port
        settings.BINGO_GUEST_SERVER = {"host": "127.0.0.1", "port": port}
        settings.BINGO_GUEST_SERVER |= {"username": "", "password": ""}
        yield inbox


def test_only_guests_mail_goes_to_their_server(api, client, event, first, post, bulk, settings):
    settings.BINGO_GUEST_FROM_EMAIL = "Cards <cards@bulk.example>"
    send(api, event)
    api.post(f"orders/{first['id']}/resend")
    broker.deliver_all()
    client.post("/accounts/login/", {"email": "new@example.org"})
    assert [sender for sender, _to in bulk.envelopes] == ["cards@bulk.example"] * 3
    assert post.envelopes == [
        ("bingo@testserver", "organiser@example.org"),
        ("bingo@testserver", "new@example.org"),
    ]
    assert not server.is_shared()


def test_their_server_works_while_other_mail_is_only_saved(api, web, event, first, bulk):
    assert (send(api, event), len(bulk.received), send(api, event)) == (3, 3, 0)
    assert "no mail server" not in web.get(f"/{event}/players/send").text
    assert "Saved as a file" not in web.get(f"/{event}/players").text


def test_all_workers_together_hold_two_connections_to_a_shared_server(api, event, post):
    with server.permit() as one, server.permit() as other:
        send(api, event)
        assert (bool(one and other), post.received) == (True, [])
        # Their workers die, and others take their places.
        Allowance.objects.filter(key__startswith="guest-conn").update(renews_at=timezone.now())
        later()
        assert states(api, event)[:3] == ["sent"] * 3
        assert not one.renew(timezone.now() + timedelta(seconds=5))


def test_a_slow_server_gets_no_third_connection(api, event, post):
    api.post(f"{event}/invitations", {})
    for _worker in range(2):
        invitations.claim_next(timezone.now())
    broker.deliver_all()
    assert post.received == []
