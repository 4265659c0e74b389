"""An order's deletion takes no guest and no result, and every confirmation says what goes."""

import json

import pytest
from django.utils import timezone
from django.utils.formats import date_format

from games.models import Event, Letter, Order
from tests.harness import broker
from tests.harness.api import Api
from tests.harness.forms import hidden_fields
from tests.harness.games import line_calls
from tests.harness.pdfs import page_texts
from tests.live.hall import call_ahead

GUESTS = {"players": [{"name": f"Guest {n}", "email": f"g{n}@example.org"} for n in (1, 2, 3)]}


@pytest.fixture
def api(owner):
    return Api(owner)


def read(api, path):
    return json.loads(api.get(path).getvalue())


def placed(api, path, body=None):
    order = api.post(path, body or {}).json()
    broker.deliver_all()
    return order


def win(api, at, card):
    (round_, *_), made = read(api, f"{at}/manifest")["rounds"], read(api, f"{at}/night")["called"]
    call_ahead(at.removeprefix("events/"), line_calls(round_)[card] - len(made))
    assert read(api, f"{at}/claim?card={card}")["won"]
    return api.post(f"{at}/awards", {"cards": [card]}).json()


@pytest.fixture(params=["from a game", "programme"])
def played(request, api, game):
    """Returns the paths of an event and its first order, after a new draw and one award."""
    if request.param == "programme":
        event = api.post("events", {"name": "Gala", "rounds": [{"game_id": str(game.pk)}]}).json()
        order = placed(api, f"events/{event['id']}/orders", {"cards": 5})
    else:
        order = placed(api, "orders", {"game_id": str(game.pk), "cards": 5})
    at = f"events/{order['event_id']}"
    api.post(f"{at}/players", GUESTS)
    placed(api, f"{at}/reshuffle")
    win(api, at, 2)
    return at, f"orders/{order['id']}"


def test_guests_and_results_outlast_the_order(api, web, played, stored_files):
    at, order = played
    results, guests = read(api, f"{at}/results"), read(api, f"{at}/players")["items"]
    assert api.send("delete", order).status_code == 204
    assert (Order.objects.count(), stored_files()) == (0, [])
    kept = read(api, f"{at}/results")
    assert [len(kept[part]) for part in ("awards", "rounds", "draws")] == [1, 1, 1]
    for part, rows in kept.items():
        assert all(row["withdrawn_at"] for row in rows)
        assert [row | {"withdrawn_at": None} for row in rows] == results[part]
    assert read(api, f"{at}/players")["items"] == [guest | {"cards": []} for guest in guests]

    assert f"/{at}/results" in web.get(f"/{at}").text
    sheet = page_texts(web.get(f"/{at}/results.pdf").content)[0]
    for shown in (web.get(f"/{at}/results").text, sheet):
        assert ("Guest 2 (card 2)" in shown, shown.count("Its cards were withdrawn")) == (True, 2)
    assert web.get(f"/{at}/results.csv").text.count("cards withdrawn") == 2


def test_earlier_results_stay_apart_from_play_with_new_cards(api, game, played):
    at, order = played
    api.send("delete", order)
    (earlier,) = read(api, f"{at}/results")["awards"]
    api.send("patch", at, {"rounds": [{"game_id": str(game.pk), "label": n} for n in "AB"]})
    placed(api, f"{at}/orders", {"cards": 1 + len(GUESTS["players"])})
    night = read(api, f"{at}/night")
    assert (night["called"], night["prize"]) == ([], "line")
    assert api.send("delete", f"{at}/awards/{earlier['id']}").status_code == 409
    award = win(api, at, 2)
    results = read(api, f"{at}/results")
    assert results["awards"] == [earlier, award]
    assert [each["label"] for each in results["rounds"]] == ["", "A", "B"]
    assert api.get(f"{at}/results", format="pdf").status_code == 200
    api.send("delete", f"{at}/players")
    assert [each["players"] for each in read(api, f"{at}/results")["awards"]] == [[""], [""]]


@pytest.mark.parametrize(
    ("give", "stays"),
    [
        (lambda api, at: api.post(f"{at}/night/call", {}), False),
        (lambda api, at: placed(api, f"{at}/top-up", {"cards": 1}), False),
        (lambda api, at: api.post(f"{at}/players", GUESTS), True),
        (lambda api, at: Letter.objects.create(event_id=at[7:], message="Hello"), True),
        (lambda api, at: win(api, at, 1), True),
        (lambda api, at: placed(api, f"{at}/reshuffle"), True),
        (lambda api, at: api.send("patch", at, {"date": "2030-05-04"}), True),
    ],
    ids=["a call", "a top-up", "guests", "a message", "a winner", "a draw", "a date"],
)
def test_an_event_goes_with_its_order_only_if_it_holds_nothing_else(
    api, web, ready_order, give, stays
):
    give(api, f"events/{ready_order.event_id}")
    address = f"/orders/{ready_order.pk}/delete"
    assert ("holds nothing else" not in web.get(address).text) == stays
    page = web.post(address, follow=True).text
    assert (Event.objects.exists(), "Order cards" in page) == (stays, stays)


def test_a_confirmation_says_which_thing_and_counts_what_goes(api, web, played):
    at, order = played
    made = date_format(timezone.localtime(Order.objects.earliest("created_at").created_at))
    page = web.get(f"/{order}/delete")
    assert all(words in page.text for words in ("Delete the order", "5 cards", made))
    assert page.context["confirmation"].goes == [
        "Its files and links",
        "5 cards, which can then be neither played nor reprinted",
        "The cards that 3 guests hold",
        "1 later order, such as a top-up or a reprint",
    ]
    held = ["3 guests", "1 winner", "1 new draw"]
    calls = len(read(api, f"{at}/night")["called"])
    assert page.context["confirmation"].stays == [*held, f"{calls} calls made so far"]
    for address in (f"/{at}/delete", "/accounts/delete"):
        assert {*held} < {*web.get(address).context["confirmation"].goes}
    erasing = web.get(f"/{at}/players/erase").context["confirmation"]
    assert erasing.goes == ["3 guests", "The name of 1 winner"]


@pytest.mark.parametrize("end", ["delete", "players/erase"])
def test_a_confirmation_holds_only_for_what_it_named(api, web, ready_order, end):
    at = f"events/{ready_order.event_id}"
    asked = hidden_fields(web.get(f"/{at}/{end}"))
    api.post(f"{at}/players", GUESTS)
    page = web.post(f"/{at}/{end}", asked)
    assert all(words in page.text for words in ("nothing was deleted", "3 guests"))
    assert read(api, f"{at}/players")["count"] == 3
    web.post(f"/{at}/{end}", hidden_fields(page))
    assert not Event.objects.filter(players__isnull=False).exists()


def test_an_order_that_has_to_stay_says_so_without_asking(api, web, ready_order):
    earlier, _later = (placed(api, f"orders/{ready_order.pk}/top-up", {"cards": 1}) for _ in "12")
    assert "Delete that one first" in web.get(f"/orders/{earlier['id']}/delete", follow=True).text


def test_a_list_that_was_rewritten_or_taken_into_use_is_asked_about_again(api, web, words):
    at = f"lists/{words.pk}"
    for change in [
        lambda: api.send("patch", at, {"items": words.contents.texts[::-1]}),
        lambda: api.post("games", {"list_id": str(words.pk)}),
    ]:
        asked = hidden_fields(web.get(f"/{at}/delete"))
        change()
        assert "nothing was deleted" in web.post(f"/{at}/delete", asked).text
