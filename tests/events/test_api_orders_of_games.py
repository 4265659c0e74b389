import io
import json
import zipfile
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from games.files import pictures
from games.models import Picture
from games.orders import lifecycle
from tests.harness import broker
from tests.harness.pictures import logo, photo

SUMS = "\n".join(f"{n} x 7\t{n * 7}" for n in range(1, 11))
COLUMNS = "Trees,Birds,Fish\nOak,Owl,Cod\nAsh,Tit,Eel\nElm,Jay,Ray\nYew,,"


def send_pictures(api, files, path="lists/pictures"):
    uploads = [SimpleUploadedFile(name, data) for name, data in files.items()]
    return api.client.post(f"/api/v1/{path}", {"files": uploads})


def ready(api, path, body):
    order = api.post(path, body).json()
    broker.deliver_all()
    order = api.get(f"orders/{order['id']}").json()
    assert order["status"] == "ready", order
    return order


def order_from(api, words, **options):
    game = api.post("games", {"list_id": words["id"], "grid": 3}).json()
    return ready(api, "orders", {"game_id": game["id"], "cards": 4, **options})


def manifest_of(api, order):
    return json.loads(api.get(f"orders/{order['id']}/manifest").getvalue())


@pytest.fixture
def album(api):
    return send_pictures(api, {f"animal_{n}.jpg": photo(n) for n in range(9)}).json()


def test_rounds_a_top_up_and_a_reprint(api, game):
    options = {
        "rounds": 2,
        "round_labels": ["Early"],
        "round_colours": ["", "#123456"],
        "per_book": 2,
    }
    first = ready(api, "orders", {"game_id": game.pk, "cards": 4, **options})
    assert "multiple of 2" in api.post(f"orders/{first['id']}/top-up", {"cards": 3}).text
    more = ready(api, f"orders/{first['id']}/top-up", {"cards": 2})
    again = ready(api, f"orders/{more['id']}/reprint", {"numbers": "1,12", "paper": "letter"})
    facts = [(o["purpose"], o["original_id"], o["cards"], o["rounds"]) for o in (more, again)]
    assert facts == [("top-up", first["id"], 2, 2), ("reprint", first["id"], 2, 1)]
    early, late = manifest_of(api, first)["rounds"]
    assert (early["label"], late["label"], late["colour"]) == ("Early", "Round 2", "#123456")
    assert [card["number"] for card in late["cards"]] == [5, 6, 7, 8, 11, 12]
    assert api.get(f"orders/{first['id']}/claim", card=12, calls=75).json()["round"] == 2
    assert api.get(f"orders/{first['id']}/forecast", round=2).status_code == 200


def test_clues_stay_with_their_answers(api):
    words = api.post(
        "lists", {"name": "Sevens", "text": SUMS + "\n7 x 2\t14", "clue_column": 1}
    ).json()
    assert "several clues, and each round uses one: “14”" in " ".join(words["notes"])
    assert api.send("put", f"lists/{words['id']}", words).json()["clues"] == words["clues"]
    fewer = api.send("patch", f"lists/{words['id']}", {"items": words["items"][:0:-1]}).json()
    assert fewer["clues"] == words["clues"][:0:-1]
    (round_,) = manifest_of(api, order_from(api, words))["rounds"]
    clues = [clue.replace("7 x 2", "2 x 7") for clue in round_["clues"]]
    assert [f"{int(call) // 7} x 7" for call in round_["calls"]] == clues


def test_a_list_for_each_column(api):
    words = api.post("lists", {"name": "Nature", "text": COLUMNS, "column": "each"}).json()
    game = api.post("games", {"list_id": words["id"]}).json()
    assert (game["grid"], api.post("orders/check", {"game_id": game["id"]}).json()["sets"]) == (
        3,
        12,
    )
    for card in manifest_of(api, order_from(api, words))["rounds"][0]["cards"]:
        assert {row[2] for row in card["rows"]} == {"Cod", "Eel", "Ray"}
    assert (
        api.send("patch", f"lists/{words['id']}", {"items": [*words["items"], "Fox"]}).status_code
        == 422
    )
    twice = api.post("lists", {"name": "Bad", "text": COLUMNS + "oak", "column": "each"})
    assert (twice.status_code, "Trees" in twice.text, "Fish" in twice.text) == (422, True, True)


def test_pictures_are_added_renamed_and_removed(api, album):
    path = f"lists/{album['id']}"
    more = send_pictures(
        api, {"Animal 0.webp": photo(20, format="WEBP")}, f"{path}/pictures"
    ).json()
    assert more["items"][::9] == ["animal 0", "Animal 0 2"]
    kept = api.send("patch", path, {"items": ["Fox"], "pictures": album["pictures"][3:4]}).json()
    assert (kept["items"], kept["pictures"]) == (["Fox"], album["pictures"][3:4])
    pictures.remove_unused(timezone.now())
    assert [picture.name for picture in Picture.objects.all()] == kept["pictures"]
    assert api.get(f"{path}/pictures/{kept['pictures'][0]}")["Content-Type"] == "image/jpeg"


@pytest.mark.parametrize(
    ("files", "status", "message"),
    [
        ({"a.jpg": photo(1), "notes.txt": b"words"}, 422, "notes.txt"),
        ({"huge.jpg": photo(1) + bytes(21 * 2**20)}, 413, "20 MB"),
        ({f"{n}.jpg": b"x" for n in range(201)}, 422, "200"),
    ],
)
def test_bad_pictures_are_refused_and_nothing_is_kept(api, stored_files, files, status, message):
    response = send_pictures(api, files)
    assert (response.status_code, message in response.text, stored_files()) == (status, True, [])


def test_pictures_are_seen_only_through_what_holds_them(api, strangers_api, album):
    name, theirs = album["pictures"][0], send_pictures(strangers_api, {"a.png": logo()}).json()
    assert strangers_api.get(f"lists/{theirs['id']}/pictures/{name}").status_code == 404
    assert (
        strangers_api.send("patch", f"lists/{theirs['id']}", {"pictures": [name]}).status_code
        == 422
    )
    host = api.get(f"orders/{order_from(api, album)['id']}/night").json()["host_url"]
    statuses = [
        Client().get(f"{host}/pictures/{n}").status_code for n in (name, theirs["pictures"][0])
    ]
    assert statuses == [200, 404]


def test_an_order_rebuilds_after_its_pictures_are_deleted(api, album, owner, web, stored_files):
    game = api.post("games", {"list_id": album["id"], "grid": 3, "logo_place": "free"}).json()
    assert (
        api.upload(f"games/{game['id']}/logo", "logo.png", logo()).json()["logo"].endswith(".png")
    )
    order = ready(api, "orders", {"game_id": game["id"]})
    api.send("delete", f"lists/{album['id']}")
    api.send("delete", f"games/{game['id']}")
    later = timezone.now() + timedelta(days=31)
    lifecycle.expire_overdue(later)
    pictures.remove_unused(later)
    rebuilt = ready(api, f"orders/{order['id']}/retry", None)
    assert [f["sha256"] for f in rebuilt["files"]] == [f["sha256"] for f in order["files"]]
    exported = zipfile.ZipFile(io.BytesIO(web.get("/accounts/export").getvalue())).namelist()
    assert sum(name.startswith("pictures/") for name in exported) == 10
    owner.delete_with_files()
    pictures.remove_unused(later)
    assert stored_files() == []


def test_a_copy_of_a_shared_list_outlives_the_original(api, strangers_api, album, owner):
    url = api.post(f"lists/{album['id']}/share").json()["share_url"]
    assert "animal 3" in Client().get(url).text
    assert Client().get(f"{url}/pictures/{album['pictures'][3]}").status_code == 200
    copy = strangers_api.post("lists/copy", {"url": url}).json()
    assert (copy["items"], copy["share_url"]) == (album["items"], None)
    api.send("delete", f"lists/{album['id']}/share")
    assert Client().get(url).status_code == 404
    assert strangers_api.post("lists/copy", {"url": url}).status_code == 404
    owner.delete_with_files()
    pictures.remove_unused(timezone.now())
    assert order_from(strangers_api, copy)["verified"][0] == "All 4 cards hold different pictures."
