from games.core.starters import STARTERS
from games.models import Game


def test_the_first_five_lists_still_come_first(api):
    page = api.get("starters").json()
    assert [(each["name"], len(each["items"])) for each in page["items"][:5]] == [
        ("Icebreaker", 60),
        ("Animals", 60),
        ("Meetings", 56),
        ("Road trip", 56),
        ("Baby shower", 52),
    ]
    assert page["count"] == len(STARTERS.in_language("en"))


def test_a_list_that_was_searched_for_has_all_that_makes_its_game(api):
    found = api.get("starters", language="de", q="LANDESHAUPTSTADTE").json()["items"][0]
    words = api.post("lists", {key: found[key] for key in ("name", "items", "clues")}).json()
    api.post("games", {"list_id": words["id"], "grid": found["grid"], **found["design"]})
    starter, [planned] = STARTERS[found["slug"]], Game.objects.get().sample_plan().rounds
    assert (found["subject"], found["language"], found["theme"]) == ("school", "de", "classic")
    assert (planned.setup, planned.design) == (starter.setup, starter.design)


def test_an_unknown_language_is_refused_with_the_choices(api):
    answer = api.get("starters?language=xx")
    assert (answer.status_code, "en, es, de, fr" in answer.text) == (422, True)
