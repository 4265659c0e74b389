"""New cards like an earlier order's come from its games and lists as they are now."""

import pytest

from games.models import Event, Order
from tests.harness import broker
from tests.harness.api import Api
from tests.harness.library import saved_list
from tests.orders.printed import pages_of

FRUIT = ["apple", "pear", "plum", "fig", "lime", "kiwi", "date"]


@pytest.fixture
def api(owner):
    return Api(owner)


@pytest.fixture
def fruit(owner, api):
    words = saved_list(owner, "Fruit", [*FRUIT, "strawbery"])
    game = api.post("games", {"list_id": str(words.pk), "grid": 3, "title": "Frut"}).json()
    return f"lists/{words.pk}", f"games/{game['id']}", game["id"]


def placed(api, path, body=None):
    answer = api.post(path, body or {})
    assert answer.status_code == 202, answer.text
    broker.deliver_all()
    return Order.objects.get(pk=answer.json()["id"], status="ready")


@pytest.fixture(params=["from a game", "programme"])
def first(request, api, fruit):
    books = {"cards": 2, "per_book": 1}
    if request.param == "from a game":
        rounds = {"game_id": fruit[2], "rounds": 2, "round_labels": ["5a"]}
        return placed(api, "orders", books | rounds)
    rounds = [{"game_id": fruit[2], "label": "5a"}, {"game_id": fruit[2]}]
    event = api.post("events", {"name": "Fair", "date": "2030-05-04", "rounds": rounds}).json()
    return placed(api, f"events/{event['id']}/orders", books | {"cover": True, "paper": "a5"})


def test_a_corrected_list_and_look_are_used_and_the_orders_choices_kept(api, fruit, first):
    api.send("patch", fruit[0], {"items": [*FRUIT, "strawberry"]})
    api.send("patch", fruit[1], {"title": "Fruit", "theme": "picnic", "paper": "letter"})
    again = placed(api, f"orders/{first.pk}/again")
    printed = " ".join(pages_of(again, "cards"))
    assert (printed.count("strawberry"), "strawbery" in printed, "Frut" in printed) == (4, 0, 0)
    plan, is_programme = again.plan, first.event.was_planned
    assert {each.design.theme for each in plan.rounds} == {"picnic"}
    assert (plan.paper, plan.options) == ("a5" if is_programme else "letter", first.plan.options)
    assert [each.banner for each in plan.rounds] == [each.banner for each in first.plan.rounds]
    assert (again.books, again.event.date) == (first.books, first.event.date)
    assert again.event != first.event


@pytest.mark.parametrize("deleted", [0, 1], ids=["list", "game"])
def test_what_was_deleted_is_played_as_it_was(api, fruit, first, deleted):
    api.send("delete", fruit[deleted])
    assert placed(api, f"orders/{first.pk}/again").plan == first.plan


def test_only_a_programme_counts_among_the_events(api, first, settings):
    settings.BINGO_MAX_GAMES = 1
    answer = api.post(f"orders/{first.pk}/again")
    refused = (409, 1) if first.event.was_planned else (202, 2)
    assert (answer.status_code, Event.objects.count()) == refused


def test_giving_a_games_event_a_programme_counts_too(api, fruit, settings):
    settings.BINGO_MAX_GAMES, rounds = 1, {"rounds": [{"game_id": fruit[2]}]}
    api.post("events", {"name": "Fair", **rounds})
    order = api.post("orders", {"game_id": fruit[2], "cards": 1}).json()
    api.post(f"orders/{order['id']}/cancel")
    answer = api.send("patch", f"events/{order['event_id']}", rounds)
    assert answer.json()["errors"][0]["code"] == "over_quota"
