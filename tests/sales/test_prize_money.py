import re
from urllib.parse import urlsplit

import pytest

from tests.corrections.steps import refusal
from tests.guests.steps import ok
from tests.harness.forms import hidden_fields
from tests.sales.steps import HOUSE

JACKPOT = {"amount": "500", "consolation": "50"}


def first_winner(night):
    return min(night.winning_calls().items(), key=lambda each: each[1])


def test_tied_winners_share_to_the_penny(fair):
    ok(fair.stake(amount="100"))
    fair.call_to(30)
    award = ok(fair.post("awards", {"cards": [4, 2, 9]}), 201)
    assert (award["amount"], award["shares"]) == ("100.00", ["33.34", "33.33", "33.33"])
    assert (award["within"], fair.read("report")["prizes_paid"]) == (None, "100.00")


@pytest.mark.parametrize(("spare", "within", "paid"), [(0, True, "500.00"), (-1, False, "50.00")])
def test_the_verdict_follows_the_limit_even_for_a_late_claim(fair, client, spare, within, paid):
    card, call = first_winner(fair)
    ok(fair.stake(**JACKPOT, within=call + spare))
    bingo = urlsplit(fair.sell(numbers=str(card))["url"]).path + "/bingo"
    assert client.post(bingo).json()["within"] is False
    fair.call_to(call + 1)
    assert (fair.check(card)["within"], client.post(bingo).json()["within"]) == (within, within)
    assert [each["within"] for each in fair.read("claims")["items"]] == [False, within]
    verdict = fair.page(fair.read()["host_url"] + "/claim", card=card).text
    assert ("The prize is £500." if within else "The consolation is £50.") in verdict
    award = ok(fair.post("awards", {"cards": [card]}), 201)
    assert (award["within"], award["amount"], fair.read("report")["prizes_paid"]) == (
        within,
        paid,
        paid,
    )


def test_a_card_that_won_too_late_cannot_share_the_jackpot(fair):
    calls, (card, call) = fair.winning_calls(), first_winner(fair)
    ok(fair.stake(**JACKPOT, within=call))
    fair.call_to(30)
    late = max(calls, key=calls.get)
    assert (
        f"Card {late} won too late"
        in refusal(fair.post("awards", {"cards": [card, late]}))["cause"]
    )


def test_screens_and_phones_count_down(night):
    night.plan(HOUSE | JACKPOT | {"within": 3, "name": "Snowball"}).order(cards=2)
    phone, screen = night.sell(1)["url"], night.read()["screen_url"]
    for calls, prize, countdown in [
        (0, "Full house: Snowball · £500", "Jackpot within 3 calls"),
        (2, "Full house: Snowball · £500", "1 more call for the jackpot"),
        (3, "Full house: Snowball · £500", "This is the last call for the jackpot"),
        (4, "Full house · £50", "The jackpot ran out at call 3"),
    ]:
        night.call_to(calls)
        assert night.page(f"{phone}/state").json()["prize"]["title"] == f"{prize} · {countdown}"
        assert [words in night.page(screen).text for words in (prize, countdown)] == [True, True]


def test_a_missed_ball_that_moves_a_win_past_the_limit_puts_the_award_in_doubt(fair):
    own = [n for row in fair.cards()[0]["rows"] for n in row]
    ok(fair.stake(**JACKPOT, within=9))
    ok(fair.api.send("patch", f"{fair.at}/night", {"by_hand": True}))
    for ball in own:
        ok(fair.post("night/call", {"call": ball}))
    ok(fair.post("awards", {"cards": [1]}), 201)
    ok(fair.api.send("patch", f"{fair.at}/night", {"round": 1}))
    notes = ok(fair.post("night/calls/1", {"call": min({*range(1, 31)} - {*own})}))["notes"]
    assert ["other side of the jackpot’s limit" in note for note in notes] == [True]
    award = fair.read("results")["awards"][0]
    assert (award["holds"], award["amount"]) == (False, "500.00")


def test_an_amount_can_be_put_right_after_its_award_but_not_a_limit(fair):
    ok(fair.stake(amount="5000", within=30))
    fair.call_to(30)
    ok(fair.post("awards", {"cards": [1]}), 201)
    assert refusal(fair.stake(within=10), 409)["code"] == "already_awarded"
    ok(fair.stake(amount="500"))
    assert fair.read("report")["prizes_paid"] == "500.00"
    change = [
        each["details"] for each in fair.read("log")["items"] if each["kind"] == "stakes-set"
    ][-1]
    assert [change[side]["full-house"]["amount"] for side in ("before", "after")] == [
        "5000.00",
        "500.00",
    ]


def test_a_consolation_needs_a_limit(fair):
    refused = refusal(fair.stake(consolation="5"))
    assert (refused["field"], refused["round"]) == ("within", 1)


def test_the_forecast_gives_the_jackpots_chance_for_the_books_sold(fair):
    """One card of 9 is full within 25 of 30 calls with chance C(25, 9) / C(30, 9)."""
    ok(fair.stake(**JACKPOT, within=25))
    everyone = fair.read("forecast")["forecasts"][0]["jackpot_chance"]
    fair.sell(1)
    assert fair.read("forecast")["forecasts"][0]["jackpot_chance"] == pytest.approx(
        0.1428, abs=0.01
    )
    assert everyone > 0.6


@pytest.mark.parametrize("is_won", [True, False])
def test_next_weeks_copy_offers_a_jackpot_that_was_not_won(night, web, is_won):
    night.plan(HOUSE | JACKPOT | {"within": 30 if is_won else 9}, rounds=1).order(cards=2)
    copy = night.like(ok(night.post("copy"), 201))
    assert (copy.read("rollovers"), copy.read()["price"]) == ([], "2.50")
    night.call_to(30)
    ok(night.post("awards", {"cards": [1]}), 201)
    assert ("Roll it over" in web.get(f"/{copy.at}").text) != is_won
    offer = {"round": 1, "pattern": "full-house"}
    if not is_won:
        assert copy.read("rollovers") == [offer | {"within": 10}]
        web.post(f"/{copy.at}/rounds/1/roll-over", offer | {"roll": "", "amount": "£1,000"})
        prize = copy.read()["rounds"][0]["prizes"][0]
        assert (prize["within"], prize["amount"], prize["consolation"]) == (10, "1000.00", "50.00")
    assert refusal(copy.post("rollovers", offer), 409)["code"] == "no_rollover"


def test_a_week_that_was_planned_ahead_follows_the_rollovers_before_it(night):
    first = night.plan(HOUSE | JACKPOT | {"within": 9}, rounds=1)
    second = first.like(ok(first.post("copy"), 201))
    third = second.like(ok(second.post("copy"), 201))
    for week, following, amount in [(first, second, "550"), (second, third, None)]:
        ok(week.order(cards=2).post("night/end"))
        body = {"round": 1, "pattern": "full-house", "amount": amount}
        prize = ok(following.post("rollovers", body))["rounds"][0]["prizes"][0]
    assert (prize["within"], prize["amount"]) == (11, "550.00")


def three_that_tie(night):
    night.plan(HOUSE | {"amount": "90"}).order(cards=60, per_book=1)
    calls = night.winning_calls()
    call = min(n for n in calls.values() if list(calls.values()).count(n) >= 3)
    night.call_to(call)
    return [card for card, own in calls.items() if own == call][:3]


@pytest.mark.parametrize("is_awarded_first", [True, False])
def test_each_of_a_buyers_books_that_ties_gets_a_share(night, client, is_awarded_first):
    *anns, bos = three_that_tie(night)
    ann = night.sell(numbers=", ".join(map(str, anns)), name="Ann")
    night.sell(numbers=str(bos), name="Bo")
    if is_awarded_first:
        ok(night.post("awards", {"cards": [bos]}), 201)
    for _ in range(2):
        assert client.post(f"{urlsplit(ann['url']).path}/bingo").json()["won"]
    assert [each["card"] for each in night.read("claims")["items"]] == anns
    if not is_awarded_first:
        ok(night.post("awards", {"cards": [bos, *anns]}), 201)
    paid = [(each["player"], each["amount"]) for each in night.read("report")["prizes"]]
    assert paid == [("Bo", "30.00"), ("Ann", "30.00"), ("Ann", "30.00")]


def test_a_book_that_is_bought_after_the_award_gets_no_share(night, client):
    winner, late, _other = three_that_tie(night)
    night.sell(numbers=str(winner))
    ok(night.post("awards", {"cards": [winner]}), 201)
    answer = client.post(f"{urlsplit(night.sell(numbers=str(late))['url']).path}/bingo")
    assert (answer.json()["won"], night.read("results")["awards"][0]["cards"]) == (False, [winner])


def test_prize_money_waits_for_a_new_deal_and_is_not_lost_to_it(fair):
    ok(fair.post("redeal"), 202)
    assert refusal(fair.stake(amount="250"), 409)["code"] == "already_dealing"


def test_the_verdict_offers_the_tied_books_to_share_the_prize(night, client):
    first, second, _unsold = three_that_tie(night)
    for book, name in [(first, "Ann"), (second, "Bo")]:
        night.sell(numbers=str(book), name=name)
    host = urlsplit(night.read()["host_url"]).path
    offered = re.findall(r'id="tied-(\d+)"', client.get(f"{host}/claim", {"card": first}).text)
    assert offered == [str(second)]
    client.post(host, {"do": "award:0/0/0", "card": [first, second], "name": "", "shown": ""})
    assert night.read("results")["awards"][0]["players"] == ["Ann", "Bo"]
    assert "undo that award" in client.get(f"{host}/claim", {"card": first}).text


def test_a_jackpot_that_makes_no_sense_is_refused_or_warned_of(fair, web):
    assert refusal(fair.stake(amount="5", within=20, consolation="6"))["field"] == "consolation"
    for within, is_hopeless in [(8, True), (9, False)]:
        typed = hidden_fields(web.get(f"/{fair.at}/prize-money")) | {"0-full-house-within": within}
        page = web.post(f"/{fair.at}/prize-money", typed, follow=True).text
        assert ("is saved" in page, "It takes at least 9" in page) == (True, is_hopeless)
