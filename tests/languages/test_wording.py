"""Sentences that must fit whatever is put into them."""

from datetime import UTC, datetime

import pytest
from django.core import mail

from games.core.text import one_stop
from games.webhooks import endpoints
from tests.guests.steps import GUESTS, ok, ready
from tests.harness import broker
from tests.harness.pdfs import page_texts

MORNING = datetime(2030, 7, 14, 9, 5, tzinfo=UTC)


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("At 9 a.m.. Go.", "At 9 a.m. Go."),
        ("By Ann B..", "By Ann B."),
        ("So... 1..9", "So... 1..9"),
    ],
)
def test_one_stop(written, shown):
    assert one_stop(written) == shown


def test_a_sentence_that_ends_in_a_time_has_one_stop(web, api, ready_order):
    event = ready_order.event
    ready(api, api.post(f"events/{event.pk}/reshuffle"))
    event.draws.update(drawn_at=MORNING)
    webhook = endpoints.add(event.workspace_id, "https://hooks.invalid/")
    webhook.failing_since = MORNING
    webhook.save()
    results = f"{event.get_absolute_url()}/results"
    for text in (
        web.get(results).text,
        page_texts(web.get(f"{results}.pdf").getvalue())[0],
        web.get(f"/accounts/webhooks/{webhook.pk}").text,
    ):
        assert "9:05 a.m." in text
        assert "a.m.." not in text


def test_so_has_one_that_ends_in_an_events_name(api, game):
    body = {"name": "Hill & Co.", "rounds": [{"game_id": game.pk}]}
    at = f"events/{ok(api.post('events', body), 201)['id']}"
    ok(api.post(f"{at}/players", {"players": GUESTS}), 201)
    ready(api, api.post(f"{at}/orders", {}))
    ok(api.post(f"{at}/invitations", {}), 202)
    broker.deliver_all()
    sent = mail.outbox[-1]
    assert "a bingo card for Hill & Co.\n" in sent.body
    assert "a bingo card for Hill &amp; Co.\n" in sent.alternatives[0].content
