from collections import Counter

from tests.harness import broker
from tests.harness.pdfs import page_texts
from tests.live.challenge import EVERY_SQUARE, Challenge, game_of


def names_in(answer):
    return [each["player"] for each in answer.json()["winners"]]


def test_each_finisher_has_one_ticket(api):
    game = Challenge.of(api)
    assert (
        "Nobody has finished"
        in game.post("raffles", {"among": "finishers"}).json()["errors"][0]["cause"]
    )
    game.phones[0].finish(EVERY_SQUARE)
    game.post("finishes", {"card": 6, "name": "Dee"})

    drawn = game.post("raffles", {"among": "finishers", "prize": "Cake", "count": 2})

    assert (drawn.status_code, drawn.json()["entrants"]) == (201, 2)
    assert {(w["player"], w["number"]) for w in drawn.json()["winners"]} == {("Ann", 1), ("Dee", 6)}
    assert (
        "Only 2"
        in game.post("raffles", {"among": "finishers", "count": 3}).json()["errors"][0]["cause"]
    )
    # One of two is missed in 40 draws about once in 500,000,000,000 runs.
    wins = Counter(names_in(game.post("raffles", {"among": "finishers"}))[0] for _ in range(40))
    assert wins.keys() == {"Ann", "Dee"}


def test_drawing_again_stands_in_the_log_and_the_results(api):
    game = Challenge.of(api)
    for phone in game.phones[:2]:
        phone.finish()
    first = game.post("raffles", {"among": "finishers", "prize": "=Cake"})

    again = game.post(f"raffles/{first.json()['id']}/again")

    assert {*names_in(first), *names_in(again)} == {"Ann", "Bob"}
    assert f"{names_in(again)[0]} (card" in game.screen()
    assert game.phones[2].get("state").json()["raffle"]["winners"] == names_in(again)
    assert [each["replaced"] for each in game.read("results")["raffles"]] == [True, False]
    logged = [e["details"] for e in game.read("log")["items"] if e["kind"] == "raffle-drawn"]
    assert [each["replaces"] for each in logged] == [None, first.json()["id"]]
    assert "Ann" not in str(logged)
    assert '"raffle","\'=Cake"' in api.get(f"{game.at}/results", format="csv").text
    assert (
        "It was drawn again." in page_texts(api.get(f"{game.at}/results", format="pdf").content)[0]
    )
    for raffle in (first, again):
        assert game.post(f"raffles/{raffle.json()['id']}/again").status_code == 409


def test_a_called_game_draws_among_the_cards_in_play(api):
    game = Challenge(api, game_of(api), names=("Ann",))
    game.send("put", "in-play", {"numbers": "4-5"})
    sent = {"among": "in-play", "prize": "Wine", "skip_winners": True}

    drawn = [game.post("raffles", sent) for _ in range(4)]

    assert {each.json()["winners"][0]["number"] for each in drawn[:3]} == {1, 4, 5}
    assert drawn[3].json()["errors"][0]["cause"] == "Nobody is left in the hat."
    assert "Wine" in game.screen()
    game.post("night/call")
    assert "Wine" not in game.screen()


def test_the_hosts_press_that_is_sent_twice_draws_once(api):
    game = Challenge.of(api)

    for _twice in range(2):
        assert not game.press("raffle:0", among="in-play")

    assert len(game.read("results")["raffles"]) == 1


def test_a_raffle_outlasts_its_cards_but_not_its_names(api):
    game = Challenge(api, game_of(api), names=("Ann",), cards=1)
    game.post("raffles", {"among": "in-play"})

    assert api.send("delete", f"orders/{game.order['id']}").status_code == 204
    [raffle] = game.read("results")["raffles"]
    assert (raffle["winners"][0]["player"], bool(raffle["withdrawn_at"])) == ("Ann", True)
    assert api.get(f"{game.at}/results", format="pdf").status_code == 200

    game.send("delete", "players")
    assert game.read("results")["raffles"][0]["winners"][0]["player"] == ""


def test_a_card_that_has_changed_hands_is_not_in_the_hat(api):
    game = Challenge(api, game_of(api, marking="host"))
    for item in game.phones[0].rows[0]:
        game.post("night/call", {"call": item})
    game.post("awards", {"cards": [1]})
    assert names_in(game.post("raffles", {"among": "finishers"})) == ["Ann"]

    game.post("night/take-back")
    game.join("Dee", 0)

    assert game.post("raffles", {"among": "finishers"}).status_code == 409


def test_a_top_up_that_has_won_a_raffle_stays(api):
    game = Challenge(api, game_of(api), names=("Ann",), cards=1)
    top_up = game.post("top-up", {"cards": 1}).json()
    broker.deliver_all()

    game.post("raffles", {"among": "in-play", "count": 2})

    assert api.send("delete", f"orders/{top_up['id']}").json()["errors"][0]["code"] == "has_won"
