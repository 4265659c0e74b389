import hashlib

import pytest

from tests.harness import ICEBREAKER, broker


def test_from_a_list_to_the_files(api, client):
    words = api.post("lists", {"name": "Ice", "text": "\n".join([*ICEBREAKER, "KNITS"])})
    assert (words.status_code, words.json()["items"]) == (201, ICEBREAKER)
    assert "KNITS" in words.json()["notes"][0]

    game = api.post("games", {"name": "Night", "game": "words", "list_id": words.json()["id"]})
    assert game.status_code == 201
    defaults = {"grid": 5, "free": True, "title": "BINGO", "paper": "a4"}
    assert game.json().items() >= (defaults | {"list_id": words.json()["id"]}).items()

    placed = api.post("orders", {"game_id": game.json()["id"], "cards": 3})
    assert placed.status_code == 202
    assert placed.json().items() >= {"status": "queued", "progress": 0, "files": []}.items()

    broker.deliver_all()
    order = api.get(f"orders/{placed.json()['id']}").json()
    assert order.items() >= {"status": "ready", "progress": 1, "error": None}.items()
    assert [file["kind"] for file in order["files"]] == ["cards", "caller"]
    for file in order["files"]:
        body = b"".join(client.get(file["url"]).streaming_content)
        assert (len(body), hashlib.sha256(body).hexdigest()) == (file["bytes"], file["sha256"])


def test_the_same_seed_gives_the_same_files(api, game):
    body = {"game_id": game.pk, "cards": 3}
    ids = [api.post("orders", body | {"seed": seed}).json()["id"] for seed in ("a", "a", "b")]
    broker.deliver_all()
    first, same, other = [api.get(f"orders/{id}").json()["files"][0]["sha256"] for id in ids]
    assert first == same != other


@pytest.mark.parametrize("header", ["", "Bearer wrong"])
def test_no_valid_token_is_a_401(web, order, header):
    response = web.get(f"/api/v1/orders/{order.pk}", headers={"Authorization": header})
    assert response.status_code == 401


def test_someone_elses_is_a_404(strangers_api, words, game, order):
    assert strangers_api.get(f"orders/{order.pk}").status_code == 404
    assert strangers_api.post("orders", {"game_id": game.pk, "cards": 1}).status_code == 404
    assert strangers_api.post("games", {"name": "x", "list_id": words.pk}).status_code == 404


def test_bad_input_names_the_field_and_the_cause(api, words, game):
    for path, body, field, cause in [
        ("lists", {"name": "x"}, "items", "either text or items"),
        ("lists", {"name": "x", "items": []}, "items", "empty"),
        ("lists", {"text": "a"}, "name", "required"),
        ("games", {"name": "x"}, "list_id", "no word list"),
        ("games", {"list_id": words.pk, "paper": "b5"}, "paper", "a4, letter"),
        ("orders", {"game_id": game.pk, "cards": 100_001}, "cards", "at most 100,000"),
        ("orders", {"game_id": game.pk, "cards": 1, "seed": "\0"}, "seed", "plain text"),
        ("orders", "{broken", None, "not valid JSON"),
    ]:
        response = api.post(path, body)
        (error,) = response.json()["errors"]
        assert (response.status_code, error["field"]) == (422, field)
        assert cause in error["cause"]
