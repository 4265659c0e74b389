import pytest

from tests.harness import broker, numbered_items
from tests.harness.library import saved_list


@pytest.fixture
def night(ready_order):
    return f"orders/{ready_order.pk}/night"


def cause(response, status=422):
    assert response.status_code == status, response.text
    return response.json()["errors"][0]["cause"]


def test_calling_and_claiming(api, ready_order, night):
    claim = f"orders/{ready_order.pk}/claim"
    assert api.post(f"{night}/call", {"after": 0}).json()["called"] != []
    assert "has had 1 call." in cause(api.post(f"{night}/call", {"after": 0}), 409)
    assert api.post(f"{night}/undo").json()["called"] == []

    rows = api.get(claim, card=5).json()["rows"]
    api.send("patch", night, {"by_hand": True})
    for item in rows[0][:4]:
        api.post(f"{night}/call", {"call": item})
    short = api.get(claim, card=5).json()
    assert (short["won"], short["missing"], short["lit"]) == (
        False,
        rows[0][4:],
        [[0, n] for n in range(5)],
    )
    api.post(f"{night}/call", {"call": rows[0][4]})
    assert api.get(claim, card=5).json()["won_on_call"] == 5
    assert api.get(claim, card=5, pattern="x").json()["won"] is False
    assert api.get(claim, card=5, pattern="full-house", calls=75).json()["won"] is True
    assert "run from 1 to 12" in cause(api.get(claim, card=13))


def test_a_change_is_made_whole_or_not_at_all(api, night):
    assert "not a prize" in cause(api.send("patch", night, {"by_hand": True, "prize": "x"}))
    before = api.send("patch", night, {"phones_from": 3, "phones_to": 12}).json()
    after = api.post(f"{night}/revoke-join").json()
    assert (after["by_hand"], after["phones_to"], after["host_url"]) == (
        False,
        12,
        before["host_url"],
    )
    assert after["join_url"] != before["join_url"]


def test_a_small_forecast_comes_at_once(api, game, ready_order):
    planned = api.post("orders/forecast", {"game_id": game.pk, "cards": 30}).json()
    assert [each["pattern"] for each in planned["forecasts"]] == ["line", "full-house"]
    assert planned["forecasts"][0]["tie_chance"] == pytest.approx(0.08, abs=0.02)
    (real,) = api.get(f"orders/{ready_order.pk}/forecast", pattern="corners").json()["forecasts"]
    assert (len(real["win_by_call"]), real["win_by_call"][2], real["win_by_call"][-1]) == (75, 0, 1)


def test_a_large_forecast_is_left_to_a_worker_one_at_a_time(api, game):
    def ask(cards):
        return api.post("orders/forecast", {"game_id": game.pk, "cards": cards})

    assert [ask(cards).status_code for cards in (2_500, 2_500, 2_600)] == [202] * 3
    assert broker.deliver_waiting() == 1
    assert (ask(2_500).status_code, ask(2_600).status_code) == (200, 202)


def test_one_winner_is_refused_or_fails_with_the_remedy(api, owner):
    def order(items, prize):
        words = saved_list(owner, "Few", numbered_items(items))
        game = api.post("games", {"list_id": words.pk, "grid": 3, "prizes": [prize]}).json()
        return api.post("orders", {"game_id": game["id"], "cards": 500, "one_winner": True})

    assert "cannot have one winner" in cause(order(8, "full-house"))
    hopeless, fine = order(8, "line").json(), order(60, "101/010/101").json()
    broker.deliver_all()
    failed, ready = (api.get(f"orders/{each['id']}").json() for each in (hopeless, fine))
    assert (failed["status"], failed["files"]) == ("failed", [])
    assert "Add items, order fewer cards" in failed["error"]
    assert "screened for ties" in ready["verified"][-1]
