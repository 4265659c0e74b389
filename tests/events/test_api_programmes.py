import json
from urllib.parse import urlsplit

import pytest

from games.core.play import screening
from games.models import Event, Order, Picture
from tests.guests.steps import ok, ready
from tests.harness import numbered_items
from tests.harness.pdfs import page_texts
from tests.harness.pictures import logo

PRIZES = [{"pattern": "corners", "name": "A spa day"}]


def error(response, status=422):
    return ok(response, status)["errors"][0]


@pytest.fixture
def rounds(api, game):
    seventy_five, ninety = (ok(api.post("games", {"game": n}), 201)["id"] for n in ("75", "90"))
    return [
        {"game_id": seventy_five, "label": "Warm-up", "prizes": PRIZES, "skip_unused": True},
        {"game_id": ninety},
        {"game_id": str(game.pk), "colour": "#112233"},
    ]


@pytest.fixture
def event(api, rounds):
    body = {"name": "Gala", "date": "2027-03-05", "rounds": rounds, "one_winner": True}
    return f"events/{ok(api.post('events', body), 201)['id']}"


@pytest.fixture
def first(api, event):
    return ready(api, api.post(f"{event}/orders", {"cards": 12, "per_book": 1, "seed": "s"}))


def manifest(api, event):
    return json.loads(b"".join(api.get(f"{event}/manifest").streaming_content))


def sheets(api, order):
    return [f for f in ok(api.get(f"orders/{order['id']}"))["files"] if f["kind"] == "caller"]


def text_of(api, file):
    return " ".join(page_texts(b"".join(api.client.get(urlsplit(file["url"]).path))))


def winners(api, event, round_, pattern, calls):
    numbers = [card["number"] for card in round_["cards"]]
    claims = (ok(api.get(f"{event}/claim", card=n, pattern=pattern, calls=calls)) for n in numbers)
    return [claim for claim in claims if claim["won"]]


def test_a_programme_from_nothing_to_its_cards(api, event, first, rounds):
    assert (first["books"], first["rounds"], first["numbers"]) == (12, 3, "1-36")
    saved = manifest(api, event)["rounds"]
    assert [(r["label"], r["game"], len(r["calls"])) for r in saved] == [
        ("Warm-up", "75", 30),
        ("Round 2", "90", 90),
        ("Round 3", "words", 75),
    ]
    read = ok(api.get(event))
    no_money = dict.fromkeys(["amount", "within", "consolation"])
    assert (read["rounds"][0]["prizes"], read["order_id"]) == ([PRIZES[0] | no_money], first["id"])
    assert ok(api.send("put", event, read | {"name": "Ball"}))["name"] == "Ball"
    assert error(api.send("patch", event, {"rounds": rounds[:2]}), 409)["code"] == "already_dealt"
    assert error(api.post(f"{event}/orders", ""), 409)["code"] == "already_dealt"

    forecast = ok(api.get(f"{event}/forecast", round=1))
    assert forecast["forecasts"][0]["most_calls"] <= 30
    assert forecast["evening_minutes"] == sum(forecast["minutes_by_round"]) > 20
    assert ok(api.send("patch", f"{event}/night", {"round": 2}))["prize"] == "line"
    assert ok(api.post(f"{event}/night/call", {}))["called"] == saved[1]["calls"][:1]
    assert len(ok(api.get(f"{event}/claim", card="book 3"))["rows"][0]) == 9

    assert ready(api, api.post(f"{event}/top-up", {"cards": 2}))["numbers"] == "37-42"
    assert (
        ready(api, api.post(f"{event}/reprint", {"numbers": "books 13"}))["numbers"] == "37, 39, 41"
    )


def test_what_cannot_be_played_is_refused_at_its_round(api, rounds, strangers_api):
    rounds[1]["prizes"] = [{"pattern": "kite"}]
    refusal = error(api.post("events", {"name": "Gala", "rounds": rounds}))
    assert (refusal["round"], refusal["field"]) == (2, "rounds")
    assert refusal["cause"].startswith("Round 2: This game has no pattern “kite”")
    assert error(strangers_api.post("events", {"name": "A", "rounds": rounds}))["round"] == 1
    assert error(api.post("events", {"name": "Gala"}))["field"] == "rounds"
    assert not Event.objects.exists()


def test_a_round_follows_its_game_until_it_is_dealt(api, event, words, game, rounds):
    api.send("patch", f"lists/{words.pk}", {"items": list(numbered_items(5))})
    assert "Round 3: A 5×5 card needs 24" in error(api.post(f"{event}/orders", {}))["cause"]
    api.send("delete", f"games/{game.pk}")
    assert "Round 3: Its game" in error(api.post(f"{event}/orders", {}))["cause"]
    ok(api.send("patch", event, {"rounds": rounds[1::-1]}))
    assert error(api.post(f"{event}/reshuffle"), 409)["code"] == "no_cards_yet"

    cancelled = ok(api.post(f"{event}/orders", {"cards": 2}), 202)
    api.post(f"orders/{cancelled['id']}/cancel")
    order = ready(api, api.post(f"{event}/orders", {"cards": 2}))
    assert [r["label"] for r in manifest(api, event)["rounds"]] == ["Round 1", "Warm-up"]
    api.send("delete", f"orders/{order['id']}")
    assert ok(api.get(event))["order_id"] is None
    assert ready(api, api.post(f"{event}/orders", {"cards": 3}))["numbers"] == "1-6"


def test_only_the_cards_in_play_count(api, event, first):
    assert ok(api.send("put", f"{event}/in-play", {"numbers": "books 1-10"}))["in_play"]
    unsold = ok(api.get(f"{event}/claim", card=11, calls=30))
    assert (unsold["in_play"], unsold["won"], unsold["won_on_call"]) == (False, False, None)
    sold = ok(api.get(f"{event}/claim", card=10, calls=30))
    assert sold["won"]
    assert max(sold["ties"] + sold["earlier"], default=0) <= 10
    assert "1 to 12" in error(api.send("put", f"{event}/in-play", {"numbers": "books 13"}))["cause"]

    ok(api.send("put", f"{event}/in-play", {"numbers": None}))
    night = ok(api.send("patch", f"{event}/night", {"phones_from": 1, "phones_to": 12}))
    assert ok(api.get(f"{event}/forecast"))["forecasts"] == []
    api.client.post(urlsplit(night["join_url"]).path)
    alone = ok(api.get(f"{event}/claim", card=1, calls=30))
    assert (alone["won"], alone["ties"], alone["earlier"]) == (True, [], [])
    assert not ok(api.get(f"{event}/claim", card=2, calls=30))["in_play"]
    assert ok(api.get(f"{event}/forecast"))["forecasts"][0]["tie_chance"] == 0


def test_a_new_draw_keeps_the_cards_and_what_has_begun(api, event, first):
    before, (old_sheet,) = manifest(api, event), sheets(api, first)
    assert "draw 1" in text_of(api, old_sheet).lower()
    api.send("patch", f"{event}/night", {"round": 2})
    api.post(f"{event}/night/call", {})
    api.send("put", f"{event}/in-play", {"numbers": "books 3-9"})
    draw = ready(api, api.post(f"{event}/reshuffle"))

    after = manifest(api, event)
    same = [
        (old["cards"] == new["cards"], old["calls"] == new["calls"])
        for old, new in zip(before["rounds"], after["rounds"], strict=True)
    ]
    assert same == [(True, False), (True, True), (True, False)]
    assert (sheets(api, first), [f["name"] for f in draw["files"]]) == (
        [],
        ["gala-caller-draw-2.pdf"],
    )
    assert api.client.get(urlsplit(old_sheet["url"]).path).status_code == 410
    assert "draw 2" in text_of(api, draw["files"][0]).lower()
    won_on = [c["won_on_call"] for c in winners(api, event, after["rounds"][0], "corners", 30)]
    assert (len(won_on), won_on.count(min(won_on))) == (7, 1)
    assert error(api.send("delete", f"orders/{draw['id']}"), 409)["code"] == "calls_drawn"

    for number in (1, 3):
        api.send("patch", f"{event}/night", {"round": number})
        api.post(f"{event}/night/call", {})
    assert error(api.post(f"{event}/reshuffle"), 409)["code"] == "all_begun"


def test_a_round_that_begins_during_a_draw_keeps_its_calls(api, event, first, monkeypatch):
    before, redraw = manifest(api, event)["rounds"], screening.redraw

    def overtaken(*arguments):
        monkeypatch.setattr(screening, "redraw", redraw)
        api.post(f"{event}/night/call", {})
        return redraw(*arguments)

    monkeypatch.setattr(screening, "redraw", overtaken)
    ready(api, api.post(f"{event}/reshuffle"))
    after = manifest(api, event)["rounds"]
    assert [old["calls"] == new["calls"] for old, new in zip(before, after, strict=True)] == [
        True,
        False,
        False,
    ]


def test_no_sheet_keeps_a_promise_that_a_top_up_ended(api, event, first, monkeypatch):
    placed = api.post(f"{event}/top-up", {"cards": 2})
    assert "can bring ties back" in " ".join(ok(placed, 202)["warnings"])
    with monkeypatch.context() as unlucky:
        unlucky.setattr(screening, "tied_rounds", lambda *_: [0])
        more = ready(api, placed)
    assert "no longer give each prize one winner" in " ".join(more["warnings"])
    assert sheets(api, first) == []
    assert "one card alone" not in text_of(api, sheets(api, more)[0])

    api.send("delete", f"orders/{more['id']}")
    assert len(sheets(api, first)) == 1
    more = ready(api, api.post(f"{event}/top-up", {"cards": 20}))
    draw = ready(api, api.post(f"{event}/reshuffle"))
    assert "no longer" not in " ".join(draw["warnings"])
    assert "one card alone" in text_of(api, draw["files"][0])
    assert error(api.send("delete", f"orders/{more['id']}"), 409)["code"] == "calls_drawn"


def test_next_weeks_cards_repeat_none_while_the_list_allows(api):
    words = ok(api.post("lists", {"name": "Nine", "items": list(numbered_items(9))}), 201)
    game = ok(api.post("games", {"list_id": words["id"], "grid": 3}), 201)
    body = {"name": "Quiz", "date": "2027-01-04", "rounds": [{"game_id": game["id"]}]}
    week, sets, warned = ok(api.post("events", body), 201), [], []
    for _ in range(3):
        path = f"events/{week['id']}"
        warned.append("earlier event" in str(ready(api, api.post(f"{path}/orders", {"cards": 4}))))
        sets += [frozenset(sum(c["rows"], [])) for c in manifest(api, path)["rounds"][0]["cards"]]  # noqa: RUF017
        # The copy lives on its own copy of a game that has been deleted.
        api.send("delete", f"games/{game['id']}")
        week = ok(api.post(f"{path}/copy"), 201)
    assert (len(set(sets[:8])), warned) == (8, [False, False, True])
    assert (week["date"], len(week["avoid"])) == ("2027-01-25", 3)


def test_deleting_an_event_takes_its_orders_and_frees_its_logo(api, event, first, stored_files):
    ok(api.upload(f"{event}/logo", "logo.png", logo()))
    assert [each["name"] for each in ok(api.get("events", q="WARM"))["items"]] == ["Gala"]
    assert api.send("delete", event).status_code == 204
    assert not Order.objects.exists()
    assert not Picture.objects.filter(uses__isnull=False).exists()
    assert [file.suffix for file in stored_files()] == [".png"]


def test_the_screens_follow_the_programme(api, client, event):
    read = ok(api.get(event))
    links = {name: urlsplit(read[name]).path for name in ("host_url", "join_url", "screen_url")}
    assert all("not been made yet" in client.get(path).text for path in links.values())
    ready(api, api.post(f"{event}/orders", {"cards": 3, "per_book": 1}))
    client.post(links["host_url"], {"do": "sold", "call": "books 1-2"})
    client.post(links["host_url"], {"do": "next", "seen": "0/0"})
    for path in (links["host_url"], links["screen_url"]):
        page = client.get(path).text
        assert "Corners: A spa day" in page
        assert "Call 1 of 30" in page
    assert "<button" not in page
    assert links["host_url"] not in page
    assert "Card 3 is not in play" in client.get(f"{links['host_url']}/claim?card=3").text

    api.send("patch", f"{event}/night", {"phones_from": 3, "phones_to": 3})
    own = client.post(links["join_url"]).url
    assert [client.get(f"{own}?round={n}").text.count("<td") for n in (1, 2, 3)] == [25, 27, 25]
