import json

import pytest
from django.test import Client

from games.models import Deal, Player
from tests.corrections.steps import FRUIT, MEND, Party, numbers_in, refusal
from tests.guests.steps import ok, path_of
from tests.harness import broker


def test_guests_links_sales_and_results_stay(dealt, client):
    guests = dealt.add_guests(3)
    dealt.made("top-up", {"cards": 3})
    ok(dealt.api.send("put", f"{dealt.at}/in-play", {"numbers": "1-5, 14"}))
    client.post(f"{path_of(guests[0]['url'])}/marks", {"card": "1-0", "on": "0"})
    guests[0]["joined"] = True
    dealt.win()
    before, old, awards = dealt.read(), dealt.cards(), dealt.read("results")["awards"]
    dealt.edit_list([*FRUIT, "nut"])
    order = dealt.made("redeal")
    assert dealt.read() == before | {"order_id": order["id"]} | {
        name: dealt.read()[name] for name in ("verified", "warnings")
    }
    text = dealt.text_of(order)
    assert (numbers_in(text), "nut" in text, "Guest 2" in text) == ([*range(1, 16)], True, True)
    assert {card["code"] for card in old}.isdisjoint(card["code"] for card in dealt.cards())
    assert dealt.read("players")["items"] == [each | {"mail": "none"} for each in guests]
    assert (dealt.read("night")["called"], Player.objects.first().marks) == ([], {})
    (award,) = dealt.read("results")["awards"]
    assert (award | {"withdrawn_at": None}, bool(award["withdrawn_at"])) == (awards[0], True)
    assert ok(dealt.post("invitations"), 202)["queued"] == 3


def test_an_old_card_is_refused_as_old_and_a_forgery_as_before(dealt, client):
    deals = [dealt.cards()]
    dealt.made("redeal")
    deals.append(dealt.cards())
    dealt.made("redeal", {"cards": 5})
    for typed in (f"{card['number']}-{card['code']}" for cards in deals for card in cards[::11]):
        assert dealt.read("claim", card=typed)["errors"][0]["code"] == "old_card"
    (forged,) = dealt.read("claim", card="1-222222")["errors"]
    assert (forged["code"], "another code" in forged["cause"]) == ("invalid", True)
    shown = client.get(f"{path_of(dealt.read()['host_url'])}/claim", {"card": "1"}).text
    assert f"counts only if its code is {dealt.cards()[0]['code']}" in shown


def test_old_links_say_that_the_cards_were_replaced(dealt, client, stored_files):
    dealt.made("redeal")
    old = dealt.again(dealt.first)
    assert (old["status"], old["files"]) == ("expired", [])
    for url in (old["share_url"], dealt.first["files"][0]["url"]):
        page = client.get(path_of(url))
        assert (page.status_code, "have been replaced" in page.text) == (410, True)
    assert refusal(dealt.api.post(f"orders/{old['id']}/retry"), 409)["code"] == "dealt_again"
    assert sorted(file.suffix for file in stored_files()) == [".npz", ".npz", ".pdf", ".pdf"]
    cards = dealt.cards()
    assert dealt.api.send("delete", f"orders/{old['id']}").status_code == 204
    assert (dealt.cards(), Deal.objects.count(), len(stored_files())) == (cards, 1, 3)


def test_rounds_and_grids_can_change(party):
    party.plan(rounds=2).add_guests(2, mailed=False)
    party.order(cards=3, per_book=1, cover=True)
    ninety = ok(party.api.post("games", {"game": "90"}), 201)["id"]
    ok(party.api.send("patch", f"games/{party.game}", {"grid": 4}))
    rounds = [{"game_id": each} for each in (ninety, party.game, ninety)]
    order = party.made("redeal", {"rounds": rounds})
    shapes = [len(each["cards"][0]["rows"][0]) for each in party.read("manifest")["rounds"]]
    assert (shapes, order["books"]) == ([9, 4, 9], 3)
    assert [each["cards"] for each in party.read("players")["items"]] == [[1, 4, 7], [2, 5, 8]]


@pytest.mark.parametrize("on_paper", [True, False])
def test_phones_keep_their_links_and_get_new_cards(party, on_paper):
    party.plan().order(cards=4, on_phones=not on_paper)
    ok(party.api.send("patch", f"{party.at}/night", {"phones": 4}))
    broker.deliver_all()
    links = [Client().post(path_of(party.read()["join_url"])).url for _phone in range(2)]
    if on_paper:
        party.made("top-up", {"cards": 2})
    order = party.made("redeal")
    assert numbers_in(party.text_of(order)) == [*range(1, 7 if on_paper else 1)]
    first, cards = 6 if on_paper else 0, party.cards()
    assert (len(cards), party.read("night")["phones"]) == (first + 4, 4)
    for link, card in zip(links, cards[first:], strict=False):
        page = party.client.get(link).text
        assert (card["code"] in page, f'data-key="{card["number"]}-1"' in page) == (True, True)
        state = json.loads(party.client.get(f"{link}/live").text.partition("data: ")[2])
        assert state["attempt"] == 1


def test_the_old_cards_stay_whole_if_the_new_cannot_be_made(party):
    party.plan(one_winner=True).order(cards=30)
    before = party.read("manifest")
    party.edit_list(FRUIT[:8])
    assert refusal(party.post("redeal"))["field"] == "one_winner"
    party.edit_list(FRUIT[:9])
    line = [{"game_id": party.game, "prizes": [{"pattern": "line"}]}]
    order = ok(party.post("redeal", {"rounds": line, "cards": 3_000}), 202)
    assert refusal(party.post("redeal", {"rounds": line}), 409)["code"] == "already_dealing"
    broker.deliver_all()
    assert party.again(order)["status"] == "failed"
    assert party.api.send("delete", f"orders/{order['id']}").status_code == 204
    assert (party.read("manifest"), party.again(party.first)) == (before, party.first)


def test_too_few_cards_for_the_guests_or_the_sales_are_refused(dealt):
    dealt.add_guests(3, mailed=False)
    assert "3 guests" in refusal(dealt.post("redeal", {"cards": 2}))["cause"]
    ok(dealt.api.send("put", f"{dealt.at}/in-play", {"numbers": "1-8"}))
    assert "first 8" in refusal(dealt.post("redeal", {"cards": 7}))["cause"]


@pytest.mark.parametrize("paths", [("redeal", "corrections"), ("corrections", "redeal")])
def test_a_correction_and_a_new_deal_at_once_lose_neither_in_silence(dealt, paths):
    orders = [ok(dealt.post(path, MEND if path == "corrections" else {}), 202) for path in paths]
    broker.deliver_all()
    made, overtaken = map(dealt.again, orders)
    assert (made["status"], overtaken["status"]) == ("ready", "failed")
    assert "dealt again" in overtaken["error"]


def test_deleting_the_new_cards_takes_a_waiting_deal_and_leaves_the_event(party):
    party.first = party.again(ok(party.api.post("orders", {"game_id": party.game}), 202))
    party.id = party.first["event_id"]
    broker.deliver_all()
    order = party.made("redeal")
    ok(party.post("redeal"), 202)
    assert party.api.send("delete", f"orders/{order['id']}").status_code == 204
    broker.deliver_all()
    assert (party.read()["order_id"], Deal.objects.count()) == (None, 1)
    assert len(party.order(cards=3).cards()) == 3


def test_a_game_whose_list_is_gone_is_dealt_as_it_was(dealt):
    dealt.correct()
    dealt.api.send("delete", f"lists/{dealt.words}")
    dealt.made("redeal")
    assert "strawberry" in dealt.read("manifest")["setup"]["items"]


def test_a_round_that_the_host_ticks_stays_so_among_called_ones(api, client, words):
    games = [
        ok(api.post("games", {"list_id": str(words.pk), "marking": marking}), 201)["id"]
        for marking in ("called", "host")
    ]
    party = Party(api, client, "", "")
    party.id = ok(
        api.post("events", {"name": "A", "rounds": [{"game_id": g} for g in games]}), 201
    )["id"]
    party.order(cards=2).made("redeal")
    nights = [ok(api.send("patch", f"{party.at}/night", {"round": n})) for n in (2, 1)]
    assert [each["by_hand"] for each in nights] == [True, False]
