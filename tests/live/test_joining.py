"""Joining behind one address, wrong codes, and what counts as opening a card."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from games.events import holdings
from games.live import joining, phones
from games.models import Allowance, Event, Player
from games.models.log import HOST
from tests.harness import broker
from tests.harness.orders import order_game

BY_SCRIPT = {"X-Requested-With": "fetch"}


@pytest.fixture
def event(game):
    order_game(game, 120)
    broker.deliver_all()
    phones.set_aside(Event.objects.get(), 1, 120, HOST)
    return Event.objects.get()


def take(event, address="192.0.2.1", opens=False):
    answer = Client(REMOTE_ADDR=address).post(event.join_path)
    if opens:
        Client().get(f"{answer.url}/state")
    return answer


def test_a_hall_behind_one_address_is_never_slowed(event):
    assert {take(event, opens=True).status_code for _ in range(120)} == {302}
    assert not Player.objects.exclude(taken_from="").exists()


@pytest.mark.parametrize("address", ["192.0.2.1", "2001:db8::{}"])
def test_a_client_that_opens_no_card_is_slowed_and_removed_alone(event, monkeypatch, address):
    monkeypatch.setattr(joining, "_PACE", timedelta(hours=1))
    playing = take(event, address.format(999), opens=True).url
    answers = [take(event, address.format(n)) for n in range(110)]
    assert [each.status_code for each in answers] == [302] * 101 + [429] * 9
    assert int(answers[-1]["Retry-After"]) > 0
    assert take(event, "192.0.2.2", opens=True).status_code == 302
    Allowance.objects.update(renews_at=F("renews_at") - timedelta(hours=1))
    assert [take(event, address.format(1)).status_code for _ in range(2)] == [302, 429]

    assert "Remove 102 who never opened" in Client().get(f"{event.host_path}/players").text
    Client().post(event.host_path, {"do": "remove-unopened"}, headers=BY_SCRIPT)
    assert (Player.objects.count(), Client().get(playing).status_code) == (2, 200)
    assert take(event, address.format(1)).status_code == 302


def test_the_host_closes_joining_and_opens_it_again(event):
    link = take(event).url
    Client().post(event.host_path, {"do": "joining:off"}, headers=BY_SCRIPT)
    assert (take(event).status_code, Client().get(link).status_code) == (409, 200)
    Client().post(event.host_path, {"do": "joining:on"}, headers=BY_SCRIPT)
    assert (take(event).status_code, Event.objects.get().room_for_phones) == (302, 120)


def test_a_host_cannot_have_cards_dealt_for_phones(live):
    Client().post(live.host_url, {"do": "joining:on"}, headers=BY_SCRIPT)
    assert (live.event.orders.count(), holdings.places_for_phones(live.event)) == (1, [])


def test_wrong_codes_are_slowed_for_their_address_alone(event):
    def ask(code, address="192.0.2.1"):
        return Client(REMOTE_ADDR=address).get("/join", {"code": code}).status_code

    assert {ask(event.join_code) for _ in range(70)} == {302}
    assert {ask("WRONG") for _ in range(joining.WRONG_CODES_A_MINUTE)} == {404}
    assert (ask("WRONG"), ask(event.join_code), ask(event.join_code, "192.0.2.2")) == (
        429,
        429,
        302,
    )
    assert take(event).status_code == 302


def test_a_visit_by_a_mail_scanner_opens_no_card(event, api):
    at = f"events/{event.pk}"
    phones.set_aside(event, 2, 120, HOST)
    (guest,) = api.post(f"{at}/players", {"players": [{"name": "Ann"}]}).json()["items"]
    opened = []
    for path in ("", "/cards.pdf", "/live"):
        assert Client().get(guest["url"] + path).status_code == 200
        opened.append(api.get(f"{at}/players").json()["items"][0]["joined"])
    assert opened == [False, False, True]


def test_the_site_asks_for_names_unless_told_otherwise(web, api, live):
    at = f"events/{live.event.pk}"
    assert api.get(f"{at}/night").json()["asks_names"] is False
    web.post(f"/{at}/phones", {"phones": "on"})
    assert api.get(f"{at}/night").json()["asks_names"] is True
    api.send("patch", f"{at}/night", {"asks_names": False})
    for switch in ("off", "on"):
        web.post(f"/{at}/phones", {"phones": switch})
    assert api.get(f"{at}/night").json()["asks_names"] is False


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"card": 2}, 404),
        ({"row": 2, "column": 2}, 422),
        ({"row": 5}, 422),
        ({"marked": "yes"}, 422),
    ],
)
def test_a_square_is_marked_by_its_row_and_column(event, change, status):
    link, square = take(event).url, {"card": 1, "row": 3, "column": 0, "marked": True}

    def mark(**changes):
        return Client().post(f"{link}/mark", square | changes, "application/json")

    assert (mark().json(), mark(**change).status_code) == ({"marks": [[3, 0]]}, status)
    assert Client().get(link).context["faces"][0]["marks"] == "[14]"
    assert mark(marked=False).json() == {"marks": []}
