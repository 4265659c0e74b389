"""Pads, from an order through all that can follow it."""

from games.models import Event, Game, Order
from tests.corrections.steps import numbers_in, refusal
from tests.guests.steps import ok, pages_at

IN_PADS = [[1, 2, 3, 4], [6, 7, 8, 9], [5], [10]]
BOOKS = {"cards": 5, "per_book": 1, "per_page": 4}


def sheets(party, order):
    (url,) = (file["url"] for file in party.again(order)["files"] if file["kind"] == "cards")
    return list(map(numbers_in, pages_at(party.client, url)))


def test_pads_last_through_corrections_new_deals_and_copies(party):
    party.plan(rounds=2).order(**BOOKS, pads=True)
    assert (sheets(party, party.first), party.first["pages"]) == (IN_PADS, 4)
    assert sheets(party, party.correct()) == IN_PADS
    assert sheets(party, party.made("redeal")) == IN_PADS
    assert sheets(party, party.made("top-up", {"cards": 2})) == [[11, 12], [13, 14]]
    assert sheets(party, party.made("reprint", {"numbers": "books 2-3"})) == [[2, 3], [7, 8]]
    assert sheets(party, party.made("reprint", {"numbers": "2, 8"})) == [[2, 8]]
    assert Event.objects.get(pk=ok(party.post("copy"), 201)["id"]).order_choices["pads"]


def test_a_correction_turns_books_into_pads(party):
    party.plan(rounds=2).order(**BOOKS, pads=False)
    assert sheets(party, party.first)[0] == [1, 6, 2, 7]
    assert sheets(party, party.correct({"design": {"pads": True}})) == IN_PADS
    assert sheets(party, party.made("redeal")) == IN_PADS


def test_a_game_can_ask_for_pads_and_an_order_has_the_last_word(party):
    ok(party.api.send("patch", f"games/{party.game}", {"pads": True, "per_page": 4}))
    assert sheets(party, party.plan(rounds=2).order(**BOOKS).first) == IN_PADS
    assert sheets(party, party.plan(rounds=2).order(**BOOKS, pads=False).first) != IN_PADS
    assert refusal(party.plan().post("orders", {"pads": True}))["field"] == "pads"
    body = {"game_id": party.game, "cards": 4, "rounds": 3, "per_book": 1}
    pages = [
        party.api.post("orders/check", body | more).json()["pages"]
        for more in ({}, {"pads": False})
    ]
    assert pages == [3, 4]


def test_the_order_form_takes_pads_only_for_books(party, web):
    url = Game.objects.get().get_absolute_url()
    for layout, in_pads in (("books", True), ("rounds", False)):
        web.post(url, {"cards": 5, "rounds": 2, "layout": layout, "pads": "on"})
        assert Order.objects.latest("created_at").plan.in_pads == in_pads


def test_the_download_says_how_to_cut_pads_only_if_there_is_something_to_cut(party, web):
    for per_page in (1, 4):
        order = party.plan(rounds=2).order(**BOOKS | {"per_page": per_page}, pads=True).first
        assert ("These are pads" in web.get(order["share_url"]).text) == (per_page == 4), per_page
