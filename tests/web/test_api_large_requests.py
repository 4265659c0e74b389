import json

import pytest

from games.models import WordList
from games.web.api.schemas import MOST_ERRORS
from tests.harness import numbered_items
from tests.harness.library import saved_list


def errors_of(response):
    return [(error["code"], error["field"]) for error in response.json()["errors"]]


@pytest.mark.parametrize("value", ["1", '"a"', "[]", "{}"])
def test_an_enormous_array_is_refused_by_its_count_before_it_is_parsed(api, value):
    never_closed = '{"name": "A", "items": [' + f"{value}," * 200_000
    response = api.post("lists", never_closed)
    assert (response.status_code, errors_of(response)) == (413, [("too_large", "items")])


def test_punctuation_inside_text_is_not_counted(api):
    items = [f'{number} \\"' + ",[{" * 90 for number in range(500)]
    assert api.post("lists", {"name": "A", "items": items}).json()["items"] == items


def test_an_array_of_wrong_values_gets_one_error(api):
    response = api.post("lists", {"name": "A", "items": [1] * 5_000})
    assert (response.status_code, len(errors_of(response))) == (422, 1)


def test_many_errors_are_cut_short_and_say_so(api):
    response = api.post("lists", {f"{number}{'x' * 1_000}": 1 for number in range(500)})
    *named, last = response.json()["errors"]
    assert (response.status_code, len(named)) == (422, MOST_ERRORS)
    assert "more errors" in last["cause"]
    assert len(response.content) < 3_000


def test_a_large_page_of_lists_is_read_one_list_at_a_time(api, owner):
    items = [item + " word" * 50 for item in numbered_items(400)]
    oldest, *others = (saved_list(owner, name, items) for name in "ABC")
    response = api.get("lists")
    oldest.delete()
    page = json.loads(response.getvalue())
    assert page["items"] == [api.get(f"lists/{words.pk}").json() for words in reversed(others)]


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("ÉCLAIR", ["Cakes"]),
        ("strasse", ["Roads"]),
        ("oads", ["Roads"]),
        ("twice", ["Cakes"]),
        ("%", ["Roads"]),
        ("éclair\nbiscuit", []),
        ("\0", []),
    ],
)
def test_search_finds_names_items_and_clues_in_any_case(api, query, names):
    api.post("lists", {"name": "Cakes", "items": ["éclair", "biscuit"], "clues": ["", "Twice"]})
    api.post("lists", {"name": "Roads", "items": ["Straße", "10% slope"]})
    assert [words["name"] for words in api.get("lists", q=query).json()["items"]] == names


def test_pages_of_lists_load_no_entries(web, words, monkeypatch):
    loaded = []
    read = WordList.from_db.__func__

    def from_db(model, database, columns, values):
        loaded.extend(columns)
        return read(model, database, columns, values)

    monkeypatch.setattr(WordList, "from_db", classmethod(from_db))
    for path in ("/lists/", "/lists/?q=ice", "/games/new"):
        assert "Icebreaker" in web.get(path).text
    web.post("/accounts/delete", {"email": words.workspace.account.email})
    assert not WordList.objects.exists()
    assert {"name", "entries", "search_text"}.intersection(loaded) == {"name"}
