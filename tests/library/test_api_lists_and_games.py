import re

import pytest

from games.library.api.games import GameIn, GameOut
from games.library.forms.game import GameForm
from tests.core.lists.workbook_files import xlsx
from tests.harness import ICEBREAKER


@pytest.mark.parametrize("method", ["put", "patch"])
def test_updating_a_list_keeps_what_is_not_sent(api, method):
    path = f"lists/{api.post('lists', {'name': 'A', 'items': ['Word', 'a, b, c']}).json()['id']}"
    renamed = api.send(method, path, {"name": "B"}).json()
    assert (renamed["name"], renamed["items"]) == ("B", ["Word", "a, b, c"])
    assert api.send(method, path, renamed).json() == renamed
    rewritten = api.send(method, path, {"text": "x, y"}).json()
    assert (rewritten["name"], rewritten["items"]) == ("B", ["x", "y"])


@pytest.mark.parametrize("option", ["paper", "theme", "logo_place"])
def test_a_blank_choice_is_refused_rather_than_reset(api, game, option):
    response = api.send("patch", f"games/{game.pk}", {option: ""})
    assert [error["field"] for error in response.json()["errors"]] == [option]


def test_lists_are_paged_searched_copied_exported_and_deleted(api, words):
    copy = api.post(f"lists/{words.pk}/duplicate").json()
    page = api.get("lists", limit=1, offset=1).json()
    assert (page["count"], [each["id"] for each in page["items"]]) == (2, [str(words.pk)])
    assert api.get("lists", q="copy").json()["count"] == 1
    assert api.get(f"lists/{copy['id']}/export").text.splitlines() == ICEBREAKER
    assert api.send("delete", f"lists/{copy['id']}").status_code == 204
    assert api.get(f"lists/{copy['id']}").status_code == 404


def test_a_file_makes_a_list_or_replaces_its_items(api):
    sheet = xlsx(A=[["English", "Spanish"], ["cat", "gato"]])
    made = api.upload("lists/upload", "Unit 4.xlsx", sheet, column="spanish").json()
    assert (made["name"], made["items"]) == ("Unit 4", ["gato"])
    replaced = api.upload(f"lists/{made['id']}/upload", "other.txt", b"a\nA").json()
    assert (replaced["name"], replaced["items"], len(replaced["notes"])) == ("Unit 4", ["a"], 1)


def test_too_much_is_a_413(api):
    assert api.upload("lists/upload", "a.txt", b"x" * 6 * 2**20).status_code == 413
    for megabytes in (6, 20):
        assert api.post("lists", {"name": "A", "text": "x" * megabytes * 2**20}).status_code == 413


def test_text_can_be_read_without_saving(api):
    assert api.post("lists/read", {"text": "1. Oak\n2. Ash"}).json()["items"] == ["Oak", "Ash"]
    assert api.get("lists").json()["count"] == 0


def test_a_game_is_changed_pictured_and_deleted(api, game):
    path = f"games/{game.pk}"
    changed = api.send("patch", path, {"per_page": 4, "theme": "party"}).json()
    assert changed.items() >= {"name": game.name, "free": True, "per_page": 4}.items()
    assert api.send("put", path, changed).json() == changed
    assert api.send("patch", path, {"game": "90"}).json()["errors"][0]["field"] == "per_page"
    assert api.get(f"{path}/sample").content.startswith(b"\x89PNG")
    assert api.send("delete", path).status_code == 204
    assert api.get("games").json()["items"] == []


def test_90_ball_defaults_to_a_strip_a_page(api):
    assert api.post("games", {"name": "Hall", "game": "90"}).json()["per_page"] == 6


def test_the_api_has_every_option_of_the_game_form(game):
    options = set(GameForm(game=game).fields) - {"word_list"} | {"list_id"}
    # Each file has calls of its own.
    options = {name for name in options if not re.fullmatch(r"\w+_file|remove_\w+", name)}
    # The API's `grid` holds both sides.
    options -= {"grid_columns", "grid_rows"}
    # The site asks about pads where books are ordered.
    options |= {"pads"}
    assert (
        set(GameIn.model_json_schema()["properties"])
        == options
        == set(GameOut.model_fields) - {"id", "created_at", "logo", "background", "sponsor"}
    )


def test_a_name_is_tidied_but_not_to_bring_it_within_its_limit(api, words):
    renamed = api.send("patch", f"lists/{words.pk}", {"name": " Farm\n animals "})
    assert renamed.json()["name"] == "Farm animals"
    refused = api.send("patch", f"lists/{words.pk}", {"name": "Farm" + " " * 200})
    assert (refused.status_code, refused.json()["errors"][0]["field"]) == (422, "name")
