import re
from urllib.parse import urlsplit

import pytest

from tests.corrections.steps import refusal
from tests.guests.steps import ok
from tests.harness import broker


def cards_on(night, url):
    return re.search(r'data-own="([\d ]*)"', night.page(url).text)[1]


def test_books_go_in_order_at_their_price_and_only_they_are_in_play(fair):
    assert (fair.read()["in_play"], fair.check(9)["in_play"]) == (None, True)
    first, second = fair.sell(2, name="Ann"), fair.sell(numbers="7-8, 11", paid="5", method="card")
    assert (first["books"], first["paid"], first["method"]) == ([1, 2], "5.00", "cash")
    assert (second["books"], second["paid"], second["method"]) == ([7, 8, 11], "5.00", "card")
    assert fair.read()["in_play"] == "books 1-2, 7-8, 11"
    assert [n for n in range(1, 13) if fair.check(n)["in_play"]] == [1, 2, 7, 8, 11]
    assert fair.check("book 2")["player"] == "Ann"


def test_a_seller_goes_on_with_their_own_pile_and_then_fills_the_gaps(fair):
    fair.sell(numbers="10")
    assert fair.sell(3)["books"] == [1, 11, 12]


@pytest.mark.parametrize("typed", ["3-5", "books 3 to 5", "Hefte 3 bis 5", " 5, 4 ,3,3 ", "３–５"])
def test_numbers_are_read_as_people_type_them(fair, typed):
    assert fair.sell(numbers=typed)["books"] == [3, 4, 5]


@pytest.mark.parametrize(
    ("body", "status", "code", "words"),
    [
        ({"numbers": "2-4"}, 409, "already_held", "Sold already: book 2."),
        ({"books": 11}, 409, "sold_out", "Too few books are left: 10."),
        ({"numbers": "13"}, 422, "invalid", "run from 1 to 12"),
        ({"numbers": "five"}, 422, "invalid", "like 5, 10-20"),
        ({"numbers": "5", "books": 1}, 422, "invalid", "either"),
        ({}, 422, "invalid", "either"),
        ({"books": 1, "paid": "2.505"}, 422, "invalid", "smallest amount is £0.01"),
        ({"books": 1, "paid": 2.5}, 422, "invalid", "as a string"),
        ({"books": 1, "paid": "-1"}, 422, "invalid", "as a string"),
        ({"books": 1, "email": "nobody"}, 422, "invalid", "address"),
        ({"books": 1, "reservation": 9}, 409, "reservation_ended", "collected or cancelled"),
    ],
)
def test_a_refused_sale_changes_nothing(fair, body, status, code, words):
    fair.sell(2)
    before = fair.read("report"), fair.read("players")
    refused = refusal(fair.post("sales", body), status)
    assert (refused["code"], words in refused["cause"]) == (code, True), refused
    assert (fair.read("report"), fair.read("players")) == before


def test_selling_needs_a_price_and_cards(night):
    assert refusal(night.plan().post("sales", {"books": 1}), 409)["code"] == "no_cards_yet"
    night.plan(price=None).order(cards=2)
    assert refusal(night.post("sales", {"books": 1}), 409)["code"] == "no_price"
    assert night.read()["door_url"] is None


def test_a_sale_that_is_sent_again_counts_once_even_after_its_void(fair):
    def send(**body):
        return fair.post("sales", body, headers={"Idempotency-Key": "k"})

    sale = ok(send(books=12), 201)
    assert ok(send(books=12), 201) == sale
    assert refusal(send(books=1))["code"] == "idempotency_key_reused"
    fair.void(sale)
    assert (ok(send(books=12), 201)["void"], fair.read("report")["books_sold"]) == (True, 0)


def test_a_void_frees_the_books_and_stays_on_the_record(fair):
    sale = fair.sell(2, name="Ann")
    fair.void(sale)
    fair.void(sale)
    assert (fair.check(1)["in_play"], fair.read()["in_play"]) == (False, "")
    assert (fair.sell(1, name="Bo")["books"], fair.check(1)["player"]) == ([1], "Bo")
    record = fair.read("sales")["items"]
    assert [(s["name"], s["books"], s["void"]) for s in record] == [
        ("Ann", [1, 2], True),
        ("Bo", [1], False),
    ]
    kinds = [each["kind"] for each in fair.read("log")["items"]]
    assert kinds[-3:] == ["sold", "sale-voided", "sold"]
    assert "Ann" not in str(fair.read("log"))


def test_one_phone_holds_all_of_a_buyers_books_and_claims_with_the_best(fair, client):
    first = fair.sell(numbers="2, 9", name="Ann")
    more = fair.sell(1, on_phone=True, adds_to=first["id"])
    assert (more["books"], more["url"], more["name"]) == ([12], first["url"], "Ann")
    assert cards_on(fair, first["url"]) == "2 9 12 14 21 24"
    at, tap = urlsplit(first["url"]).path, {"row": 0, "column": 0, "marked": True}
    taps = [client.post(f"{at}/mark", tap | {"card": n}, "application/json") for n in (9, 3)]
    assert [each.status_code == 200 for each in taps] == [True, False]
    assert client.get(f"{at}/cards.pdf").status_code == 200

    calls = {card: call for card, call in fair.winning_calls().items() if card in (2, 9, 12)}
    fair.call_to(min(calls.values()))
    answer = client.post(f"{at}/bingo").json()
    assert (answer["won"], calls[answer["card"]]) == (True, min(calls.values()))
    assert ok(fair.post("awards", {"cards": [answer["card"]]}), 201)["players"] == ["Ann"]
    fair.void(first)
    assert cards_on(fair, first["url"]) == "12 24"


def test_a_void_withdraws_the_claim_of_its_book(fair, client):
    sale = fair.sell(1)
    fair.call_to(30)
    assert client.post(f"{urlsplit(sale['url']).path}/bingo").json()["won"]
    fair.void(sale)
    assert [each["status"] for each in fair.read("claims")["items"]] == ["dismissed"]


def test_cards_for_phones_are_sold_and_not_given_away(night):
    night.plan().order(cards=3, on_phones=True)
    assert night.read("night")["phones"] == 0
    sale = night.sell(2)
    assert (sale["on_phone"], cards_on(night, sale["url"])) == (True, "1 2 4 5")
    assert [night.check(n)["in_play"] for n in (1, 2, 3)] == [True, True, False]
    assert night.read("night")["players"] == 0


def test_guests_keep_their_books_and_stay_in_play(night):
    night.plan().add_guests(2, mailed=False)
    night.order(cards=4, per_book=1)
    assert refusal(night.post("sales", {"numbers": "2"}), 409)["code"] == "already_held"
    assert night.sell(1)["books"] == [3]
    assert [night.check(n)["in_play"] for n in (1, 2, 3, 4)] == [True, True, True, False]
    assert night.add_guests(3, mailed=False)[3]["cards"] == [4, 8]


def test_the_typed_record_neither_takes_a_sale_out_of_play_nor_keeps_a_void_in(fair):
    sale = fair.sell(2)
    for numbers, after in [(None, "books 1-2"), ("books 2-3", "books 1-3")]:
        assert (
            ok(fair.api.send("put", f"{fair.at}/in-play", {"numbers": numbers}))["in_play"] == after
        )
    fair.void(sale)
    assert fair.read()["in_play"] == "books 3"


def test_a_top_up_is_sold_only_once_it_is_ready_and_then_cannot_be_deleted(fair):
    fair.sell(12)
    top_up = ok(fair.post("top-up", {"cards": 2}), 202)
    assert refusal(fair.post("sales", {"books": 1}), 409)["code"] == "sold_out"
    broker.deliver_all()
    assert fair.sell(1)["books"] == [13]
    for order in (top_up, fair.first):
        assert (
            refusal(fair.api.send("delete", f"orders/{order['id']}"), 409)["code"] == "books_sold"
        )


def test_dealing_again_keeps_each_buyers_books_and_the_prize_money(fair):
    sale = fair.sell(numbers="11-12", name="Ann")
    ok(fair.stake(amount="20"))
    assert "first 12 were sold" in refusal(fair.post("redeal", {"cards": 10}))["cause"]
    fair.made("redeal")
    assert (fair.read()["in_play"], fair.check(11)["player"]) == ("books 11-12", "Ann")
    assert fair.read()["rounds"][1]["prizes"][0]["amount"] == "20.00"
    fair.void(sale)
    assert fair.read()["in_play"] == ""


def test_a_price_can_change_between_sales_but_the_currency_cannot(fair):
    sale = fair.sell(1)
    ok(fair.patch(price="3"))
    assert (fair.sell(1)["paid"], fair.read("report")["takings"]) == ("3.00", "5.50")
    for change in ({"currency": "EUR"}, {"price": None}):
        assert refusal(fair.patch(**change), 409)["code"] == "books_sold"
    assert fair.read("sales")["items"][0]["paid"] == sale["paid"]


def test_a_currency_is_a_real_one_and_can_pay_every_amount(night):
    night.plan({"pattern": "line", "amount": "10.50"}, price="3")
    assert refusal(night.patch(currency="ABC"))["field"] == "currency"
    assert "smallest amount is ¥1" in refusal(night.patch(currency="JPY"))["cause"]
    changed = ok(night.patch(currency="kwd"))
    assert (changed["price"], changed["rounds"][0]["prizes"][0]["amount"]) == ("3.000", "10.500")


def test_each_sold_book_has_one_ticket_in_the_raffle(night):
    night.plan().add_guests(1, mailed=False)
    night.order(cards=10, per_book=2)
    night.sell(2, name="Ann")
    night.void(night.sell(1, name="Bo"))
    drawn = ok(night.post("raffles", {"among": "sold", "prize": "Wine", "count": 2}), 201)
    assert sorted((w["player"], w["number"]) for w in drawn["winners"]) == [("Ann", 2), ("Ann", 3)]
    assert ok(night.post("raffles", {"among": "in-play", "prize": "Cake"}), 201)["entrants"] == 3


def test_a_buyer_ticks_each_of_their_books(night, client, words):
    game = {"list_id": str(words.pk), "grid": 3, "marking": "players"}
    night.game = ok(night.api.post("games", game), 201)["id"]
    at = urlsplit(night.plan(rounds=1).order(cards=6).sell(numbers="2, 5")["url"]).path
    tap = {"row": 0, "column": 0, "marked": True}
    taps = [client.post(f"{at}/mark", tap | {"card": n}, "application/json") for n in (2, 5)]
    assert [each.json()["marks"] for each in taps] == [[[0, 0]]] * 2


def test_the_guests_mail_goes_to_no_buyer(fair):
    fair.sell(3, name="Ann", email="ann@example.org")
    mailed = {each["name"]: each["mail"] for each in fair.add_guests(1)}
    assert mailed == {"Ann": "none", "Guest 0": "sent"}


def test_removing_a_buyer_takes_only_their_name_and_link(fair):
    sale = fair.sell(1, name="Ann")
    fair.sell(1, adds_to=sale["id"])
    fair.api.send("delete", f"{fair.at}/players/{fair.read('players')['items'][0]['id']}")
    assert (fair.page(sale["url"]).status_code, fair.check(1)["player"]) == (404, "")
    assert (fair.read("report")["attendance"], fair.check(1)["in_play"]) == (1, True)


def test_paper_books_cannot_overfill_a_phone(night):
    sale = night.plan(rounds=1).order(cards=40).sell(1, on_phone=True)
    refused = refusal(night.post("sales", {"books": 36, "adds_to": sale["id"]}))
    assert "up to 36 books" in refused["cause"]


def test_an_event_that_loses_its_price_has_every_card_in_play_again(fair):
    fair.void(fair.sell(1))
    assert ok(fair.patch(price=None))["in_play"] is None


def test_a_raffle_that_leaves_out_winners_leaves_out_all_their_books(fair):
    fair.sell(5, name="Ann")
    fair.sell(1, name="Bo")
    body = {"among": "sold", "skip_winners": True}
    drawn = [ok(fair.post("raffles", body), 201)["winners"][0]["player"] for _ in range(2)]
    assert sorted(drawn) == ["Ann", "Bo"]


def test_dealing_again_is_refused_if_a_sold_book_would_get_another_number(night):
    night.plan().order(cards=2, on_phones=True).made("top-up", {"cards": 2})
    for number in ("1", "3"):
        sale = night.sell(numbers=number)
        assert refusal(night.post("redeal"), 409)["code"] == "books_sold"
        night.void(sale)
    night.made("redeal")
