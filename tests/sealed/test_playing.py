from urllib.parse import urlsplit

import pytest

from games.core.play import sealing
from tests.corrections.steps import refusal
from tests.guests.steps import ok
from tests.sealed.steps import DICE


def test_a_round_is_unsealed_once_with_plain_text(fair):
    assert refusal(fair.post("night/call"), 409)["code"] == "sealed"
    for text in ["", " \n", "1\u200b2", "1\x002", "9" * 101]:
        assert refusal(fair.post("night/unseal", {"text": text}))["field"] == "text"
    assert refusal(fair.post("night/unseal", {"text": "1", "round": 2}), 409)["code"] == "stale"
    for _twice in range(2):
        night = fair.unseal(" ３ 1\t4  1 5\u00a06 ")
        assert (night["sealed"], night["text"]) == (False, DICE)
    assert refusal(fair.post("night/unseal", {"text": "6"}), 409)["code"] == "already_unsealed"
    assert [each["kind"] for each in fair.read("log")["items"]].count("unsealed") == 1
    assert DICE in fair.page(fair.read()["screen_url"]).text


def test_neither_a_timer_nor_a_stale_screen_gets_round_the_seal(fair, client):
    host = urlsplit(fair.read()["host_url"]).path
    for action in ("timer:on", "tick", "next", "hand", "call:7"):
        client.post(host, {"do": action, "seen": "0/0"})
    assert fair.read("night")["called"] == []
    fair.act("restart")
    for action, seen in [("unseal:0", "0/0"), ("unseal:1", "1/0"), ("unseal:1", "0/0")]:
        assert fair.read("night")["sealed"]
        client.post(host, {"do": action, "seen": seen, "text": DICE})
    assert fair.read("night")["text"] == DICE


def test_a_later_sale_or_void_does_not_change_who_can_win(fair, client):
    voided, kept = fair.sell(numbers="1"), fair.sell(numbers="2", name="Ada Lovelace")
    fair.unseal()
    fair.void(voided)
    late = fair.sell(numbers="3")
    fair.call(30)
    assert [fair.check(card)["won"] for card in (1, 2, 3)] == [True, True, False]
    verdict = fair.page(fair.read()["host_url"] + "/claim", card=3).text
    assert "not in play when this round was unsealed" in verdict
    won, lost = (client.post(urlsplit(s["url"]).path + "/bingo").json() for s in (kept, late))
    assert (won["won"], lost["won"], "when the round began" in lost["message"]) == (1, 0, 1)
    refusal(fair.post("awards", {"cards": [3]}))
    drawn = ok(fair.post("raffles", {"among": "in-play", "prize": "Wine", "count": 2}), 201)
    assert {each["number"] for each in drawn["winners"]} == {2, 3}
    ok(fair.post("awards", {"cards": [2]}), 201)
    # It would tie, had it been in play.
    assert not client.post(urlsplit(late["url"]).path + "/bingo").json()["won"]
    fair.unseal()
    assert [each["in_play"] for each in fair.proof()["rounds"]] == ["1-2", "8-9"]
    own_pdf = fair.text_at(kept["url"] + "/cards.pdf")
    assert fair.proof()["seal"] in "".join(own_pdf.split())
    assert fair.read("forecast")
    assert fair.api.get(f"{fair.at}/calling-cards").status_code == 200
    page, event = fair.public_page(number=2), fair.read()
    assert "Book 2 (card 2)" in page
    assert page.count('class="sealed-card"') == 2
    private = ["Ada", *(event[f"{name}_url"][-20:] for name in ("host", "join", "screen", "door"))]
    private += [card["code"] for card in fair.cards() if not card["code"].isdecimal()]
    for text in (page, fair.public_page("/check"), fair.public_page("/proof.json")):
        assert not [each for each in private if each in text]
    assert "The proof holds." in fair.public_page("/check")


def test_a_round_needs_a_card_in_play(fair):
    ok(fair.api.send("put", f"{fair.at}/in-play", {"numbers": "7-12"}))
    assert refusal(fair.post("night/unseal", {"text": DICE}), 409)["code"] == "none_in_play"


def test_a_shown_secret_draws_no_further_call(fair):
    fair.unseal()
    before = fair.call(5)
    fair.act("end")
    secret = fair.proof()["rounds"][0]["secret"]
    assert secret in "".join(fair.page(fair.read()["screen_url"]).text.split())
    fair.act("reopen")
    fair.act("undo")
    assert fair.call(1) == before
    assert refusal(fair.post("night/call"), 409)["code"] == "sealed"
    fair.sell(numbers="6")
    fair.unseal()
    assert "secret" not in fair.proof()["rounds"][0]
    calls = fair.call(25)
    award = ok(fair.post("awards", {"cards": [1]}), 201)
    fair.api.send("delete", f"{fair.at}/awards/{award['id']}")
    played = fair.proof()["rounds"][0]
    assert (calls[:5], sorted(calls), played["calls"]) == (before, [*range(1, 31)], calls)
    assert (played["earlier"][0]["secret"], played["in_play"]) == (secret, "1-6")
    assert "went on after call 5" in fair.findings()
    assert "taken back" in fair.findings()
    assert "went on after call 5" in fair.public_page()


def test_a_peek_and_a_new_start_both_stand_in_the_proof(fair, monkeypatch):
    fair.unseal()
    first = fair.call(12)
    fair.act("undo")
    fair.act("restart")
    assert refusal(fair.post("night/call"), 409)["code"] == "sealed"
    fair.unseal()
    assert fair.call(12) != first
    (earlier,) = fair.proof()["rounds"][0]["earlier"]
    assert (earlier["text"], earlier["calls"], earlier["drawn"]) == (DICE, first[:11], 12)
    assert "started again after this try" in fair.public_page()
    assert "unsealed 2 times" in fair.page(fair.read()["screen_url"]).text
    fair.act("restart")
    monkeypatch.setattr(sealing, "MOST_TURNS", 2)
    assert refusal(fair.post("night/unseal", {"text": DICE}), 409)["code"] == "no_secret_left"


@pytest.mark.parametrize("game", ["75", "90"])
def test_the_check_finds_the_same_winning_calls_as_the_verdict(night, game):
    night.game = ok(night.api.post("games", {"game": game}), 201)["id"]
    patterns = ["two-lines", "early-five" if game == "90" else "kite", "corners"]
    night.plan(*({"pattern": each} for each in patterns), rounds=1).order(cards=6).unseal()
    night.call(int(game))
    won_on = {}
    for card, pattern in enumerate(patterns, 1):
        won_on[f"card {card} won {pattern}"] = night.check(card)["won_on_call"]
        assert "secret" not in night.proof()["rounds"][0]
        ok(night.post("awards", {"cards": [card]}), 201)
    assert all(f"{what} on call {call}." in night.findings() for what, call in won_on.items())
