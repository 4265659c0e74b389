import io
import re
from datetime import UTC, datetime

import pytest
from django.test import Client
from django.utils import timezone
from PIL import Image

from games.core.cards import grids
from games.events import later_orders
from games.models import Event, Order
from games.orders.links import Link, current_sheet
from tests.events.pages import dealt, order_books, planned, round_of, save
from tests.harness import broker
from tests.harness.api import Api
from tests.harness.forms import hidden_fields, squeezed
from tests.harness.library import replace_items
from tests.harness.orders import order_game, placement


def draw_again(web, event):
    web.post(f"/events/{event.pk}/reshuffle")
    broker.deliver_all()
    return event.orders.latest("created_at")


def test_events_are_listed_and_searched(web, gala, order):
    def found(query):
        return [event.name for event in web.get("/events/", {"q": query}).context["page"]]

    assert (found(""), found("OPENERS"), found("?")) == (["Welcome night", "Gala"], ["Gala"], [])


def test_the_page_shows_what_fits_its_stage(web, gala):
    def shown():
        page = web.get(gala.get_absolute_url()).text
        return [
            w
            for w in ("Order cards", "Waiting for its turn", "Host link", "Put in play")
            if w in page
        ]

    assert shown() == ["Order cards"]
    order_books(web, gala)
    assert shown() == ["Waiting for its turn"]
    broker.deliver_all()
    assert shown() == ["Host link", "Put in play"]


def test_the_panels_follow_the_order_form(web, gala):
    def panel(name, **choices):
        choices = {"layout": "books", "cards": 20, "per_book": 2, "per_page": 4, **choices}
        return web.get(f"/events/{gala.pk}/{name}", choices).text

    assert re.search(r"20 books\s+·\s+20 pages", panel("advice"))
    assert "at least 1 card" in panel("advice", cards=0)
    assert panel("length", cards=0) == panel("forecast", cards="x") == ""
    total, *each = map(int, re.findall(r"(\d+) min", panel("length")))
    assert (total, len(each)) == (sum(each), 2)
    assert ("Corners" in panel("forecast"), "Corners" in panel("forecast", round=2)) == (
        True,
        False,
    )
    assert "data:image/png" in panel("sample")


def test_a_stale_order_form_orders_nothing(web, gala, game):
    address = gala.get_absolute_url()
    stale = {**hidden_fields(web.get(address)), "layout": "rounds", "cards": 3}
    save(web, [round_of(game)], f"{address}/edit")
    assert "changed somewhere else" in web.post(address, stale).text
    order_books(web, gala)
    assert "have been dealt" in web.post(address, stale, follow=True).text
    assert Order.objects.count() == 1


def test_a_failed_order_leads_back_to_the_event(web, gala, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(grids, "arrange", lambda sets, *_: sets[[0] * len(sets)])
        order_books(web, gala, 7, per_book=2)
        broker.deliver_all()
    page = web.get(gala.get_absolute_url())
    assert "failed our final check" in page.text
    assert [page.context["form"][name].value() for name in ("cards", "per_book")] == [7, 2]
    assert dealt(web, gala).orders.get().status == "ready"


def test_cards_in_play_are_entered_counted_and_cleared(web, gala):
    event = dealt(web, gala)

    def enter(numbers):
        return web.post(event.get_absolute_url(), {"numbers": numbers}, follow=True)

    assert "<strong>4</strong> of 6 cards in each round" in squeezed(enter("books 1-4"))
    refused = enter("books 1-7")
    assert "from 1 to 6" in refused.text
    assert 'value="books 1-7"' in refused.text
    assert "<strong>4</strong> of 6" in refused.text
    assert [count for _banner, count in enter("1-7").context["counts"]] == [6, 1]
    assert "If you meant books" not in enter("1-7").text
    assert "If you meant books" in enter("1-4").text
    assert ">0 min<" in web.get(f"/events/{event.pk}/length").text
    assert "cards now in play" in web.get(f"/events/{event.pk}/forecast").text
    assert "<strong>6</strong> of 6" in enter("").text


def test_a_new_draw_replaces_the_callers_sheet_everywhere(web, gala, mailoutbox):
    event = dealt(web, gala)
    first, (_step, old_url) = event.deal.original_order, current_sheet(event, timezone.now())
    second = draw_again(web, event)
    _step, new_url = current_sheet(Event.objects.get(), timezone.now())

    mail = mailoutbox[-1]
    assert mail.subject == "Your new caller’s sheet is ready: Gala"
    for text in (mail.body, mail.alternatives[0].content):
        assert (Link(second).url in text, "print shop" in text) == (True, False)
    for address in (second.get_absolute_url(), Link(second).url):
        page = web.get(address).text.split('class="part order"')[:2][-1]
        assert "New draw" in page
        assert not re.search(r"\b0 (cards|pages)|print shop", page)

    for address in (first.get_absolute_url(), Link(first).url, old_url):
        page = web.get(address).text
        assert "new calls have been drawn" in page
        assert (new_url in page, old_url in page) == (True, False)
    page = web.get(event.get_absolute_url()).text
    assert (new_url in page, old_url in page) == (True, False)
    signed_out = Client().get(old_url)
    assert (signed_out.status_code, second.download_token in signed_out.text) == (410, False)
    at_the_shop = web.get(old_url.replace(first.download_token, first.share_token))
    assert at_the_shop.status_code == 404
    assert "sheet" not in web.get(Link(first, cards_only=True).url).text.replace("stylesheet", "")

    draw_again(web, event)
    replaced = Client().get(Link(second).url)
    assert (replaced.status_code, "expired" in replaced.text) == (410, False)
    assert "out of date" in replaced.text


def test_a_top_up_warns_first_and_withdraws_a_promise_that_it_ends(web, game, words):
    replace_items(words, [f"Item {n}" for n in range(25)])
    event = dealt(web, planned(web, [round_of(game, "full-house")]), 25, one_winner="on")
    first = event.deal.original_order
    assert "can bring ties back" in web.get(f"/events/{event.pk}/top-up").text
    web.post(f"/events/{event.pk}/top-up", {"cards": 25})
    broker.deliver_all()
    assert "a promise that no longer holds" in web.get(first.get_absolute_url()).text


def test_deleting_the_first_order_leaves_the_programme(web, gala, stored_files):
    address = f"/orders/{dealt(web, gala).order_id}/delete"
    assert "programme stays" in web.get(address).text
    page = web.post(address, follow=True).text
    assert ("A spa day" in page, "Order cards" in page, stored_files()) == (True, True, [])
    assert "no cards yet" in web.post(gala.get_absolute_url(), {"numbers": "1"}, follow=True).text
    dealt(web, gala)
    web.post(f"/events/{gala.pk}/delete")
    assert (Event.objects.count(), Order.objects.count(), stored_files()) == (0, 0, [])


def test_an_order_from_a_game_has_a_game_night_too(web, ready_order):
    night, event = ready_order.event.get_absolute_url(), ready_order.event
    assert event.screen_path in web.get(night).text
    assert "chance of a tie" in web.get(f"{night}/forecast").text
    web.post(f"{night}/phones", {"phones": "on"})
    web.post(f"{night}/revoke", {"link": "screen"})
    assert "free again" in web.post(f"{night}/take-back", follow=True).text
    now = Event.objects.get()
    assert (now.room_for_phones, now.host_token) == (30, event.host_token)
    assert now.screen_token != event.screen_token


def test_an_evening_has_a_length_before_any_phone_has_joined(web, gala):
    order_books(web, gala, play="phones")
    broker.deliver_all()
    total, *each = map(int, re.findall(r"(\d+) min", web.get(f"/events/{gala.pk}/length").text))
    assert (total, len(each), all(each)) == (sum(each), 2, True)


def test_next_weeks_order_form_starts_from_last_weeks_choices(web, gala):
    def offered_after(event, **choices):
        order_books(web, event, **choices)
        broker.deliver_all()
        page = web.post(f"/events/{event.pk}/copy", follow=True).context
        names = ("play", "cards", "per_book", "cover")
        return page["event"], [page["form"][name].value() for name in names]

    copy, offered = offered_after(gala, cards=4, per_book=2, cover="on")
    assert offered == ["paper", 4, 2, True]
    assert offered_after(copy, cards=5, play="phones")[1][:2] == ["phones", 5]


def open_sections(page):
    return re.findall(r'<details id="(\w+)" class="section"\s+open', page.text)


def test_the_page_leads_with_the_next_thing_to_do(web, owner, ready_order):
    api, at = Api(owner), f"events/{ready_order.event_id}"

    def stage():
        broker.deliver_all()
        page = web.get(f"/{at}")
        return (step := page.context["next_step"]) and step.label, open_sections(page)

    assert stage() == (None, ["cards"])
    guests = [{"name": f"Guest {n}", "email": f"{n}@example.org"} for n in range(13)]
    api.post(f"{at}/players", {"players": guests})
    assert stage() == ("Top up", ["cards", "players"])
    api.post(f"{at}/top-up", {"cards": 1})
    assert stage()[0] == "Send the cards"
    assert "Which were sold?" not in web.get(f"/{at}").text
    api.post(f"{at}/night/call", {})
    assert stage() == ("Open the caller", ["players", "play"])
    while api.post(f"{at}/awards", {"cards": [1]}).status_code != 409:
        api.post(f"{at}/night/call", {})
    assert stage() == ("See the results", ["players", "results"])


def test_an_orders_address_leads_to_its_row_however_old_it_is(web, ready_order, settings):
    settings.BINGO_ORDERS_IN_FLIGHT = 100
    for _ in range(25):
        later_orders.reprint(ready_order.event, "1", placement())
    row = f'id="order-{ready_order.pk}"'
    assert row not in web.get(ready_order.event.get_absolute_url()).text
    assert row in web.get(f"/orders/{ready_order.pk}", follow=True).text
    assert web.get(ready_order.event.get_absolute_url(), {"order": "?"}).status_code == 200


def test_the_picture_is_of_the_first_card_that_was_dealt(web, game):
    orders = [order_game(game, 2, seed=seed) for seed in ("a", "a", "b")]
    broker.deliver_all()
    same, again, other = (web.get(f"/events/{each.event_id}/card.webp").content for each in orders)
    assert same == again != other
    assert Image.open(io.BytesIO(same)).format == "WEBP"


def test_rows_of_events_and_orders_name_books_as_books(web, gala, ready_order):
    event = dealt(web, gala)
    later = [
        later_orders.top_up(event, 2, placement()),
        later_orders.reprint(event, "books 2-3", placement()),
    ]
    broker.deliver_all()
    assert [Order.objects.get(pk=each.pk).description for each in later] == [
        "Top-up: books 7–8 (2 books of 2 rounds)",
        "Reprint: books 2–3 (2 books of 2 rounds)",
    ]
    assert [row[1] for row in web.get("/events/").context["rows"]] == [
        "12 cards",
        "8 books of 2 rounds",
    ]


@pytest.mark.parametrize("left_by", ["a visit to the programme", "a cancelled order", "a copy"])
def test_the_order_form_keeps_its_choices(web, gala, game, left_by):
    chosen = {"layout": "books", "cards": 4, "per_book": 2, "paper": "a5", "per_page": 2}
    chosen |= {"cover": True, "one_winner": True}
    address = gala.get_absolute_url()
    if left_by == "a visit to the programme":
        web.post(f"{address}/choices", chosen)
        save(web, [round_of(game)], f"{address}/edit")
    else:
        web.post(address, chosen)
        web.post(f"/orders/{Order.objects.get().pk}/cancel")
    if left_by == "a copy":
        address = web.post(f"{address}/copy").url
    form = web.get(address).context["form"]
    assert {name: form[name].value() for name in chosen} == chosen
    assert not form["shows_prizes"].value()


@pytest.mark.parametrize(
    ("zone", "time"), [("Asia/Tokyo", "9 p.m."), ("Asia", "noon"), ("../x", "noon")]
)
def test_times_are_in_the_readers_zone(web, order, zone, time):
    Event.objects.update(created_at=datetime(2030, 5, 4, 12, tzinfo=UTC))
    web.cookies["zone"] = zone
    assert time in web.get("/events/").text
