import pytest

from games.models import Game
from tests.harness.library import replace_items


@pytest.mark.parametrize(("sent", "saved"), [(7, 7), ("6x6", 6), ("4x3", "4x3"), ("3 × 7", "3x7")])
def test_a_square_grid_is_an_integer_and_an_oblong_one_a_string(api, words, sent, saved):
    game = api.post("games", {"list_id": words.pk, "grid": sent}).json()
    assert game["grid"] == saved
    assert api.send("put", f"games/{game['id']}", game).json() == game
    assert api.send("patch", f"games/{game['id']}", {"title": "Quiz"}).json()["grid"] == saved
    assert api.post(f"games/{game['id']}/duplicate").json()["grid"] == saved
    assert api.send("patch", f"games/{game['id']}", {"grid": 4}).json()["grid"] == 4


@pytest.mark.parametrize("sent", [8, "8x3", "wide", True, 4.0, None, [4, 3]])
def test_any_other_grid_is_refused_in_one_error(api, words, sent):
    (error,) = api.post("games", {"list_id": words.pk, "grid": sent}).json()["errors"]
    assert error["field"] == "grid"
    assert error["cause"].endswith("or columns by rows, as in 4x3.")


def test_a_list_with_columns_sets_the_width_and_an_oblong_grid_keeps_its_rows(api, words):
    def with_columns(letters):
        replace_items(words, words.contents.texts[: 6 * len(letters)], headings=sorted(letters * 6))

    with_columns("ABCDEF")
    games = [api.post("games", {"list_id": words.pk, "grid": grid}).json() for grid in (4, "6x3")]
    assert [game["grid"] for game in games] == [6, "6x3"]
    with_columns("ABCD")
    assert [Game.objects.get(pk=game["id"]).setup().grid for game in games] == [4, "4x3"]
