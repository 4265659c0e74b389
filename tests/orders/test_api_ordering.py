import hashlib
import json

import pytest

from tests.harness import ICEBREAKER, broker
from tests.harness.library import replace_items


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
        ("lists", {"text": "a"}, "name", "Give the list a name"),
        ("games", {"name": "x"}, "list_id", "no word list"),
        ("games", {"list_id": words.pk, "paper": "b5"}, "paper", "a4, letter"),
        ("orders", {"game_id": game.pk, "cards": 100_001}, "cards", "at most 100,000"),
        ("orders", {"game_id": game.pk, "cards": 1, "seed": "\0"}, "seed", "plain text"),
        ("games", {"game": "75", "per-page": 2}, "per-page", "not permitted"),
        ("orders", "{broken", None, "valid JSON"),
    ]:
        response = api.post(path, body)
        (error,) = response.json()["errors"]
        assert (response.status_code, error["field"]) == (422, field)
        assert cause in error["cause"]


def test_a_check_gives_capacity_and_warnings_and_orders_nothing(api, game):
    replace_items(game.word_list, ICEBREAKER[:26])
    check = api.post("orders/check", {"game_id": game.pk, "cards": 326}).json()
    assert (check["sets"], check["pages"], "will tie" in check["warnings"][0]) == (325, 326, True)
    assert api.get("orders").json() == {"items": [], "count": 0}


def test_a_repeated_key_returns_the_same_order_even_after_its_game_is_gone(api, game):
    body, key = {"game_id": str(game.pk), "cards": 3}, {"Idempotency-Key": "k1"}
    first = api.post("orders", body, headers=key).json()["id"]
    game.delete()
    assert api.post("orders", body, headers=key).json()["id"] == first
    other = api.post("orders", body | {"cards": 4}, headers=key)
    assert (other.status_code, other.json()["errors"][0]["field"]) == (422, "Idempotency-Key")


def test_an_order_can_be_cancelled_retried_resent_repeated_and_deleted(api, order, mailoutbox):
    path = f"orders/{order.pk}"
    assert api.get(f"{path}/manifest").status_code == 409
    assert api.post(f"{path}/cancel").json()["status"] == "cancelled"
    assert api.post(f"{path}/retry").json()["status"] == "queued"
    broker.deliver_all()
    assert api.post(f"{path}/cancel").status_code == 409
    assert len(json.loads(api.get(f"{path}/manifest").getvalue())["rounds"][0]["cards"]) == 12
    assert api.get(f"{path}/manifest", format="csv").getvalue().count(b"\n") == 13
    assert api.post(f"{path}/resend").json()["status"] == "ready"
    broker.deliver_all()
    assert len(mailoutbox) == 2
    again = api.post(f"{path}/again").json()
    assert api.send("delete", path).status_code == 204
    assert [each["id"] for each in api.get("orders", status="queued").json()["items"]] == [
        again["id"]
    ]


def test_revoking_ends_the_addresses_of_the_files(api, client, ready_order):
    before = api.get(f"orders/{ready_order.pk}").json()
    after = api.post(f"orders/{ready_order.pk}/revoke?link=download").json()
    assert after["share_url"] == before["share_url"]
    assert [client.get(o["files"][0]["url"]).status_code for o in (before, after)] == [404, 200]
    assert api.get(f"orders/{ready_order.pk}/files").json()["items"] == after["files"]


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("get", "orders/7", 404),
        ("get", "lists/", 404),
        ("delete", "lists", 405),
        ("get", "games?limit=0", 422),
    ],
)
def test_every_error_has_the_same_shape(api, method, path, status):
    response = getattr(api.client, method)(f"/api/v1/{path}")
    assert response.status_code == status
    assert set(response.json()["errors"][0]) == {"code", "field", "cause"}


def test_an_error_has_a_code_that_tells_it_from_others_of_its_status(api, order):
    def answer(response):
        return response.status_code, response.json()["errors"][0]["code"]

    path = f"orders/{order.pk}"
    assert answer(api.get(f"{path}/manifest")) == (409, "no_cards_yet")
    assert answer(api.post(f"{path}/resend")) == (409, "no_mail")
    assert answer(api.post("games", {"grid": 8})) == (422, "invalid")
    assert answer(api.get("orders/7")) == (404, "not_found")
    assert answer(api.upload("lists/upload", "a.txt", b"x" * 6 * 2**20)) == (413, "too_large")


def test_placing_an_order_takes_few_queries(api, game, order, django_assert_max_num_queries):
    """Building queries is most of the time that placing takes."""
    with django_assert_max_num_queries(20):
        assert api.post("orders", {"game_id": game.pk}).status_code == 202
