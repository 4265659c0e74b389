"""Sentences that must fit whatever is put into them."""

import email.policy
from datetime import UTC, datetime

import pytest
from django.core import mail
from django.utils.html import strip_tags

from games.core.text import counted, one_stop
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
    parsed = email.message_from_bytes(sent.message().as_bytes(), policy=email.policy.default)
    markup = parsed.get_body(["html"]).get_content()
    assert "a bingo card for Hill & Co.\n" in sent.body
    assert "a bingo card for Hill &amp; Co.\n" in markup


@pytest.mark.parametrize(
    ("items", "said"), [(9, "1 card can be made"), (10, "10 cards can be made")]
)
def test_the_preview_counts_its_cards(web, api, items, said):
    words = ok(api.post("lists", {"name": "A", "items": list("abcdefghij"[:items])}), 201)
    form = {"game": "words", "word_list": words["id"], "grid": 3, "first_column": "1-9"}
    page = web.post("/games/preview", form)
    assert said in " ".join(strip_tags(page.text).split())


def test_one_of_a_thing_is_singular(web, api, game, settings):
    settings.BINGO_ORDERS_IN_FLIGHT = 1
    order = {"game_id": game.pk, "cards": 1}
    assert "2 for 1 round." in api.post("orders", order | {"round_labels": ["A", "B"]}).text
    placed = api.post("orders", order | {"rounds": 2})
    assert "1 order under way" in api.post("orders", order).text
    done = ready(api, placed)
    [sheet] = [file for file in done["files"] if file["kind"] == "caller"]
    assert "Card 1 plays this round." in page_texts(web.get(sheet["url"]).getvalue())[0]
    assert "</strong> of 1 card\n" in web.get(f"/events/{done['event_id']}").text
    assert [counted(n, "file") for n in (0, 1, 1000)] == ["0 files", "1 file", "1,000 files"]
