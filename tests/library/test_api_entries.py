"""Second lines and further clues, through the API and on the screens."""

import io
import json
import zipfile

import pytest
from django.test import Client

from tests.events.test_api_orders_of_games import manifest_of, order_from, ready, send_pictures
from tests.harness import ARTISTS, TITLES
from tests.harness.pictures import photo

SONGS = {"items": list(TITLES[:8]), "second_lines": list(ARTISTS[:8])}
QUIZ = SONGS | {
    "clues": [f"Clue {n}" for n in range(8)],
    "more_clues": [[f"Hint {n}"] if n < 7 else [] for n in range(8)],
}
ARRAYS = ("items", "second_lines", "clues", "more_clues")


@pytest.fixture
def songs(api):
    return api.post("lists", {"name": "Songs", **SONGS}).json()


@pytest.fixture
def quiz(api):
    return api.post("lists", {"name": "Quiz", **QUIZ}).json()


@pytest.fixture(params=["left out", "sent back"])
def older_script(request, api):
    """It changes what it knows of a list. The rest it leaves out, or sends back as it was read."""

    def send(words, **changes):
        body = words | changes if request.param == "sent back" else changes
        return api.send("put", f"lists/{words['id']}", body)

    return send


def rows(words):
    return list(zip(*(words[array] for array in ARRAYS if words[array]), strict=True))


def test_they_are_stored_searched_shared_copied_and_exported(api, strangers_api, web, quiz):
    assert rows(api.get(f"lists/{quiz['id']}").json()) == rows(QUIZ)
    assert rows(api.post("lists/read", QUIZ).json()) == rows(QUIZ)
    assert [api.get("lists", q=q).json()["count"] for q in ("ada fi", "hint 3", "zzz")] == [1, 1, 0]
    url = api.post(f"lists/{quiz['id']}/share").json()["share_url"]
    page = Client().get(url).text
    assert ("Ada Finch" in page, "Hint 3" in page) == (True, True)
    assert rows(strangers_api.post("lists/copy", {"url": url}).json()) == rows(QUIZ)
    archive = zipfile.ZipFile(io.BytesIO(web.get("/accounts/export").getvalue()))
    assert rows(json.loads(archive.read("lists.json"))[0]) == rows(QUIZ)


@pytest.mark.parametrize("kept", [slice(None), slice(None, None, -1), slice(1, None)])
def test_each_item_keeps_its_own_when_an_older_script_moves_it(older_script, quiz, kept):
    answer = older_script(quiz, items=quiz["items"][kept], clues=quiz["clues"][kept]).json()
    assert rows(answer) == rows(quiz)[kept]


def test_a_new_item_takes_nothing_from_one_that_has_gone(older_script, songs):
    answer = older_script(songs, items=[*songs["items"][:2], *songs["items"][3:], "New"]).json()
    assert rows(answer) == [*rows(songs)[:2], *rows(songs)[3:], ("New", "")]
    assert "have nothing in second_lines: “New”" in " ".join(answer["notes"])


def test_it_is_not_guessed_which_of_two_namesakes_has_gone(api, older_script, songs):
    (error,) = older_script(songs, items=songs["items"][1:]).json()["errors"]
    assert (error["field"], "“Stay Close”" in error["cause"]) == ("second_lines", True)
    fewer = {array: values[1:] for array, values in SONGS.items()}
    assert rows(api.send("patch", f"lists/{songs['id']}", fewer).json()) == rows(songs)[1:]


def test_an_item_renamed_in_place_keeps_its_second_line_and_that_is_told(api, songs):
    body = songs | {"items": ["Stay Closer", *songs["items"][1:]]}
    answer = api.send("put", f"lists/{songs['id']}", body).json()
    assert rows(answer) == [("Stay Closer", "The Kettles"), *rows(songs)[1:]]
    assert "“Stay Closer”" in " ".join(answer["notes"])


def test_another_answer_does_not_inherit_further_clues(older_script, quiz):
    quiz["items"][2], quiz["clues"][2] = "Other", "Its clue"
    answer = older_script(quiz, items=quiz["items"], clues=quiz["clues"]).json()
    assert answer["more_clues"][1:4] == [["Hint 1"], [], ["Hint 3"]]


def test_an_older_script_removes_all_clues_or_sends_text(older_script, quiz):
    answer = older_script(quiz, clues=[]).json()
    assert (answer["more_clues"], answer["second_lines"]) == ([], quiz["second_lines"])
    assert rows(older_script(answer, items=None, text="Oak\nAsh").json()) == [("Oak",), ("Ash",)]


def test_what_cannot_hold_them_is_refused(api):
    album = send_pictures(api, {"fox.jpg": photo(1)}).json()
    answers = [
        api.send("patch", f"lists/{album['id']}", {"second_lines": ["Vulpes"]}),
        api.post("lists", {"name": "Bad", "text": "Oak", "second_lines": ["Quercus"]}),
        api.post("lists", {"name": "Bad", "items": ["Oak", "Ash"], "second_lines": ["Quercus"]}),
    ]
    assert [answer.status_code for answer in answers] == [422] * 3


def test_the_screen_gives_the_manifests_clue_in_each_round_after_a_top_up(api, quiz):
    order = order_from(api, quiz, rounds=2)
    night, before = f"orders/{order['id']}/night", manifest_of(api, order)["rounds"]
    ready(api, f"orders/{order['id']}/top-up", {"cards": 2})
    ready(api, f"orders/{order['id']}/reprint", {"numbers": "1"})
    after = manifest_of(api, order)["rounds"]
    assert [each["clues"] for each in after] == [each["clues"] for each in before]
    assert set(before[0]["clues"]) & set(before[1]["clues"]) == {"Clue 7"}
    for number, round_ in enumerate(before, 1):
        host = api.send("patch", night, {"round": number}).json()["host_url"]
        assert "Ada Finch" not in Client().get(host).text
        for _ in range(8):
            called = api.post(f"{night}/call", {}).json()["called"]
        assert called == round_["calls"]
        assert [call.spoken for call in Client().get(host).context["live"].called] == round_[
            "clues"
        ]


def test_calls_by_hand_tell_namesakes_apart(api, quiz):
    night = f"orders/{order_from(api, quiz)['id']}/night"
    api.send("patch", night, {"by_hand": True})
    refused = api.post(f"{night}/call", {"call": "stay close"}).json()
    assert "Several items are called “stay close”" in refused["errors"][0]["cause"]
    typed = ["stay close - ada finch", "Stay Close\nThe Kettles", "bohemian rhapsody", "Hint 3"]
    for call in [*typed, "Clue 4"]:
        called = api.post(f"{night}/call", {"call": call}).json()["called"]
    assert called == [f"{TITLES[n]}\n{ARTISTS[n]}" for n in (1, 0, 2, 3, 4)]
