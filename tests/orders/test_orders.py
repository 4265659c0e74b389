import json
from datetime import timedelta

import pytest
from django.utils import timezone

from games.core.cards import grids
from games.models import Order
from games.orders.links import Link
from tests.harness import ICEBREAKER, broker
from tests.harness.forms import hidden_fields
from tests.harness.pdfs import items_in, page_texts
from workers import sweep


def files_of(order, client):
    order = Order.objects.get(pk=order.pk)
    files = Link(order).files(timezone.now())
    return {step.kind: b"".join(client.get(url).streaming_content) for step, url in files}


def test_nothing_is_made_inside_the_request(web, game, stored_files):
    page = web.post(game.get_absolute_url(), {"cards": 5}, follow=True).text
    assert "Waiting for its turn" in page
    assert stored_files() == []


def test_progress_rises_and_then_the_page_reloads(web, order):
    address = f"/orders/{order.pk}/progress"
    assert 'value="0"' in web.get(address).text
    broker.deliver_waiting()
    order.refresh_from_db()
    assert 0 < order.progress < 1
    broker.deliver_all()
    assert web.get(address)["HX-Refresh"] == "true"


def test_an_order_outlives_changes_to_its_list_and_game(client, words, game, order):
    words.delete()
    game.delete()
    broker.deliver_all()
    pages = page_texts(files_of(order, client)["cards"])
    assert [len(items_in(text, ICEBREAKER)) for text in pages] == [24] * 12


def test_ordering_again_deals_new_cards_once(web, words, ready_order):
    words.delete()
    form = hidden_fields(web.get(ready_order.get_absolute_url()))
    web.post(f"/orders/{ready_order.pk}/again", form)
    web.post(f"/orders/{ready_order.pk}/again", form)
    again = Order.objects.exclude(pk=ready_order.pk).get()
    assert again.plan == ready_order.plan
    assert again.seed != ready_order.seed


def test_a_cancelled_order_leaves_no_files_and_no_mail(web, order, stored_files, mailoutbox):
    broker.deliver_waiting()
    assert stored_files()
    assert "was cancelled" in web.post(f"/orders/{order.pk}/cancel", follow=True).text
    broker.deliver_all()
    assert (stored_files(), mailoutbox) == ([], [])


def test_a_ready_order_cannot_be_cancelled(web, ready_order):
    assert "already ended" in web.post(f"/orders/{ready_order.pk}/cancel", follow=True).text
    assert Order.objects.get().status == "ready"


def test_deleting_an_order_removes_its_files(web, ready_order, stored_files):
    web.post(f"/orders/{ready_order.pk}/delete")
    assert (Order.objects.count(), stored_files()) == (0, [])


def test_after_30_days_the_pdfs_go_and_one_click_rebuilds_them(web, ready_order, stored_files):
    first_print = files_of(ready_order, web)
    sweep.run(ready_order.ready_at + timedelta(days=29, hours=23))
    assert Order.objects.get().status == "ready"
    sweep.run(ready_order.ready_at + timedelta(days=30))
    assert [file.suffix for file in stored_files()] == [".npz"]
    assert web.get(Link(ready_order).url).status_code == 410
    assert "Rebuild the same cards" in web.get(ready_order.get_absolute_url()).text

    web.post(f"/orders/{ready_order.pk}/retry")
    broker.deliver_all()
    assert files_of(ready_order, web) == first_print


def test_cancelling_a_rebuild_keeps_the_record_of_the_cards(web, ready_order, stored_files):
    sweep.run(ready_order.expires_at)
    web.post(f"/orders/{ready_order.pk}/retry")
    web.post(f"/orders/{ready_order.pk}/cancel")
    assert Order.objects.get().status == "expired"
    assert [file.suffix for file in stored_files()] == [".npz"]


def test_the_downloaded_records_are_what_was_printed(web, ready_order):
    manifest = json.loads(web.get(f"/events/{ready_order.event_id}/cards.json").getvalue())
    cards = [[s for row in c["rows"] for s in row if s] for c in manifest["rounds"][0]["cards"]]
    pages = page_texts(files_of(ready_order, web)["cards"])
    assert [items_in(text, ICEBREAKER) for text in pages] == cards
    assert manifest["verified"][1] in web.get(ready_order.get_absolute_url()).text
    assert web.get(f"/events/{ready_order.event_id}/cards.csv").getvalue().count(b"\r\n") == 13


def test_a_batch_that_fails_its_check_is_never_delivered(order, stored_files, monkeypatch):
    monkeypatch.setattr(grids, "arrange", lambda sets, *_: sets[[0] * len(sets)])
    broker.deliver_all()
    order.refresh_from_db()
    assert (order.status, stored_files()) == ("failed", [])
    assert "failed our final check" in order.error


@pytest.mark.parametrize("part", ["progress", "mail"])
def test_a_polling_page_reloads_once_its_order_or_its_sign_in_has_gone(web, client, order, part):
    address, polling = f"/orders/{order.pk}/{part}", {"HX-Request": "true"}
    assert "HX-Refresh" not in web.get(address, headers=polling)
    assert client.get(address, headers=polling)["HX-Refresh"] == "true"
    web.post(f"/orders/{order.pk}/delete")
    assert web.get(address, headers=polling)["HX-Refresh"] == "true"
