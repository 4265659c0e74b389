import pytest


def make(api, name, items="a", **more):
    return api.post("lists", {"name": name, "items": list(items), **more}).json()


def names(api, **query):
    return [each["name"] for each in api.get("lists", **query).json()["items"]]


def test_a_short_generated_list_names_a_grid_that_works(api):
    made = api.post("lists/generate", {"kind": "sums", "range": "1-20", "tags": ["Sums"]}).json()
    assert (made["name"], made["tags"]) == ("Addition: 1–20", ["Sums"])
    assert (made["items"][1], made["clues"][1]) == ("2", "1 + 1")
    assert made["notes"][0].endswith("grid: 4.")
    assert api.post("games", {"list_id": made["id"], "grid": 4}).status_code == 201


@pytest.mark.parametrize("wrong", [{"kind": "roots"}, {"range": "1-9999"}, {"times": 0}])
def test_a_bad_generator_is_refused_by_field(api, wrong):
    answer = api.post("lists/generate", {"kind": "times-tables"} | wrong)
    assert (answer.status_code, [e["field"] for e in answer.json()["errors"]]) == (422, [*wrong])
    assert names(api) == []


def test_lists_are_sorted_and_filtered(api):
    first = make(api, "Week 10", "ab", tags=["Été"])
    make(api, "zoo", "abc")
    second = make(api, "week 2", tags=["ÉTÉ", "x"])
    make(api, "Äpfel")
    api.send("patch", f"lists/{first['id']}", {"items": ["c", "d"]})
    api.send("put", f"lists/{second['id']}", second)
    assert names(api) == ["Äpfel", "week 2", "zoo", "Week 10"]
    assert names(api, sort="name") == ["Äpfel", "week 2", "Week 10", "zoo"]
    assert names(api, sort="changed") == ["Week 10", "Äpfel", "week 2", "zoo"]
    assert names(api, sort="size", limit=2) == ["zoo", "Week 10"]
    assert names(api, tag="été", sort="size", offset=1) == ["week 2"]
    assert names(api, tag="été", q="10") == ["Week 10"]
    assert api.get("lists", sort="colour").status_code == 422


def test_tags_stay_until_they_are_sent_and_stay_private(api, strangers_api):
    path = f"lists/{make(api, 'A', tags=[' Year  2 ', 'year 2', '', 'b, c'])['id']}"
    tags = ["Year 2", "b", "c"]
    assert api.send("put", path, {"name": "B", "items": ["x"]}).json()["tags"] == tags
    assert api.post(f"{path}/duplicate").json()["tags"] == tags
    url = api.post(f"{path}/share").json()["share_url"]
    assert strangers_api.post("lists/copy", {"url": url}).json()["tags"] == []
    for too_much in (["x" * 31], list("abcdefghijk")):
        assert api.send("patch", path, {"tags": too_much}).json()["errors"][0]["field"] == "tags"
    assert api.send("patch", path, {"tags": []}).json()["tags"] == []
