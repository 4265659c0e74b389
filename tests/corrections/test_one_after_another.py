"""Several changes in a row, and changes that overtake each other."""

import json
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.models import Event, Order
from games.orders import lifecycle
from tests.corrections.steps import FRUIT, RIGHT, TYPO, changed_by, numbers_in, refusal
from tests.corrections.test_pages import Page
from tests.guests.steps import ok, path_of, ready
from tests.harness import broker


def test_address_survives_two_corrections(dealt, client):
    dealt.correct()
    url = dealt.again(dealt.first)["files"][0]["url"]
    assert client.get(path_of(url)).status_code == 200
    dealt.correct(items=[{"from": "fig", "to": "date"}])
    assert client.get(path_of(url)).status_code == 200


def test_rebuild_keeps_its_address(dealt, client):
    dealt.correct()
    url = dealt.again(dealt.first)["files"][0]["url"]
    lifecycle.expire_overdue(timezone.now() + timedelta(days=99))
    ok(dealt.api.post(f"orders/{dealt.first['id']}/retry"))
    broker.deliver_all()
    assert client.get(path_of(url)).status_code == 200


def test_a_corrected_heading_reaches_the_next_deal(party):
    party.edit_list(FRUIT[:12], headings=["Redd"] * 4 + ["Green"] * 4 + ["Blue"] * 4)
    party.plan().order(cards=4)
    party.correct({"items": [{"from": "Redd", "to": "Red"}]})
    offered = ok(party.post("corrections/check", {"from_saved": True}))["changes"]
    party.made("redeal")
    assert (offered, party.read("manifest")["setup"]["headings"][0]) == ([], "Red")


def test_a_new_deal_that_is_tried_again_drops_no_later_sale(dealt):
    order = ok(dealt.post("redeal"), 202)
    ok(dealt.api.post(f"orders/{order['id']}/cancel"))
    dealt.made("top-up", {"cards": 8})
    ok(dealt.api.send("put", f"{dealt.at}/in-play", {"numbers": "1-18"}))
    dealt.api.post(f"orders/{order['id']}/retry")
    broker.deliver_all()
    assert (dealt.read()["in_play"], len(dealt.cards())) == ("1-18", 20)


def test_sales_follow_their_round(party):
    other = ok(party.api.post("games", {"game": "75"}), 201)["id"]
    party.id = ok(
        party.api.post(
            "events", {"name": "F", "rounds": [{"game_id": party.game}, {"game_id": other}]}
        ),
        201,
    )["id"]
    party.order(cards=10)
    ok(party.api.send("put", f"{party.at}/in-play", {"numbers": "1-3, 11-18"}))
    party.made("redeal", {"rounds": [{"game_id": other}]})
    assert party.read()["in_play"] == "1-8"


def test_taking_back_a_typo_keeps_the_events_new_name(dealt):
    ok(dealt.api.send("patch", dealt.at, {"name": "Gala"}))
    order = dealt.correct()
    ready(dealt.api, dealt.api.post(f"orders/{order['id']}/take-back"))
    assert dealt.read()["name"] == "Gala"


def test_taking_back_a_date_is_refused_once_it_has_changed_again(party):
    party.plan(rounds=2).order(cards=2, per_book=1, cover=True)
    first = party.correct(date="2030-06-01")
    party.correct({"date": "2030-07-01"})
    r = party.api.post(f"orders/{first['id']}/take-back")
    broker.deliver_all()
    assert (r.status_code, party.read()["date"]) == (409, "2030-07-01")


def test_one_rounds_paper_keeps_the_others(party):
    party.plan(rounds=2).order(cards=2, paper="letter")
    party.correct({"round": 2, "design": {"paper": "a5"}})
    offered = ok(party.post("corrections/check", {"from_saved": True}))["changes"]
    party.made("redeal")
    assert (offered, [r["design"]["paper"] for r in party.read("manifest")["rounds"]]) == (
        [],
        ["letter", "a5"],
    )


def test_a_correction_that_the_list_has_caught_up_with_ends(dealt):
    """The list follows the cards by hand, and a week later fig returns in the place of date."""
    dealt.correct(items=[{"from": "fig", "to": "date"}])
    dealt.edit_list(["date" if i == "fig" else i for i in FRUIT])
    week = dealt.like(ok(dealt.post("copy"), 201)).order(cards=2)
    dealt.edit_list(FRUIT)
    assert (
        "fig"
        in dealt.like(ok(week.post("copy"), 201)).order(cards=2).read("manifest")["setup"]["items"]
    )


def test_a_new_deal_counts_a_top_up_that_is_under_way(dealt):
    ok(dealt.post("top-up", {"cards": 20}), 202)
    dealt.made("redeal")
    assert len(dealt.cards()) == 32


def test_a_replaced_order_does_not_answer_with_the_new_cards(dealt):
    dealt.made("redeal")
    at = f"orders/{dealt.first['id']}"
    answers = [
        dealt.api.get(f"{at}/manifest"),
        dealt.api.post(f"{at}/reprint", {"numbers": "1"}),
        dealt.api.post(f"{at}/top-up", {"cards": 1}),
    ]
    assert [refusal(each, 409)["code"] for each in answers] == ["dealt_again"] * 3


def test_phones_whose_order_was_cancelled_get_cards_with_the_next_deal(party):
    party.plan().order(cards=4)
    ok(party.api.send("patch", f"{party.at}/night", {"phones": 4}))
    broker.deliver_all()
    links = [Client().post(path_of(party.read()["join_url"])).url for _ in range(2)]
    ok(party.post("redeal"), 202)
    broker.deliver_waiting()
    for_phones = Order.objects.get(deal=Event.objects.get().deal, on_phones=True)
    ok(party.api.post(f"orders/{for_phones.pk}/cancel"))
    party.made("redeal")
    assert [party.client.get(link).status_code for link in links] == [200, 200]


def test_a_draw_whose_sheet_went_with_the_names_can_be_rebuilt(party):
    party.plan().add_guests(2, mailed=False)
    draw = party.order(cards=4).made("reshuffle")
    party.correct()
    party.api.send("delete", f"{party.at}/players")
    assert party.again(draw)["status"] == "expired"
    ok(party.api.post(f"orders/{draw['id']}/retry"))
    broker.deliver_all()
    assert RIGHT in party.text_of(draw, "caller")


def test_a_reprint_that_no_longer_fits_its_paper_expires(party):
    reprint = party.plan().order(cards=4).made("reprint", {"numbers": "1-4", "per_page": 6})
    party.correct({"design": {"paper": "90x130mm"}})
    assert party.again(reprint)["status"] == "expired"


def test_two_answers_swapped_in_the_saved_list_too_stay_swapped(party, web):
    party.edit_list(FRUIT, clues=[f"Clue {n}" for n in range(16)])
    page = Page(web, party.plan().order(cards=4))
    page.type(items=json.dumps({1: {"text": "pear"}, 2: {"text": "apple"}}))
    assert page.press().status_code == 302
    assert ok(party.post("corrections/check", {"from_saved": True}))["changes"] == []
    party.made("redeal")
    assert party.read("manifest")["setup"]["items"][1:3] == ["pear", "apple"]


def test_taking_a_correction_back_restores_the_saved_list_too(dealt, web):
    page = Page(web, dealt)
    page.type(items=json.dumps({0: {"text": RIGHT}}))
    page.press()
    seen = []
    for edition in (2, 3):
        web.post(f"/orders/{Order.objects.get(made_edition=edition).pk}/take-back")
        broker.deliver_all()
        seen.append(ok(dealt.api.get(f"lists/{dealt.words}"))["items"][0])
    assert seen == [TYPO, RIGHT]


def test_the_cards_of_several_corrections_are_printed_together(dealt, web):
    first, second = dealt.correct(), dealt.correct(items=[{"from": "fig", "to": "date"}])
    assert "Print all that any correction has changed" in web.get(f"/{dealt.at}").text
    web.post(f"/orders/{second['id']}/reprint-changed", {"earlier": "yes"})
    broker.deliver_all()
    printed = numbers_in(dealt.text_of({"id": Order.objects.get(purpose="reprint").pk}))
    assert printed == sorted({*changed_by(first), *changed_by(second)})


def test_swapping_an_item_that_has_been_called_says_so(dealt):
    swap = {"items": [{"from": ok(dealt.post("night/call"))["called"][0], "to": "date"}]}
    assert "stays called" in " ".join(ok(dealt.post("corrections/check", swap))["consequences"])


@pytest.mark.parametrize("paper", ["70x70mm", "3x4in", "90x130mm"])
def test_the_callers_sheet_holds_its_prizes_on_the_smallest_papers(party, paper):
    party.plan().order(cards=4)
    assert party.correct({"design": {"paper": paper}})["status"] == "ready"
