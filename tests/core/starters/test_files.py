"""Holds every ready-made list to the same standard, and the reader to clear errors."""

from collections import Counter

import pytest

from games.core.language import LANGUAGES
from games.core.lists.reading import read_items
from games.core.plan import Plan
from games.core.starters import STARTERS, StarterFileError, Starters

TREES = """name = "Trees"
title = "Tree bingo"
subject = "nature"
theme = "autumn"
grid = 3
items = ["Oak", "Ash", "Elm", "Yew", "Fir", "Box", "Bay", "Lime"]
"""


@pytest.mark.parametrize("slug", STARTERS)
def test_a_list_is_clean_and_prints_a_class_set_without_a_warning(slug):
    starter = STARTERS[slug]
    # French sets a no-break space before some marks, which the reader of lists makes plain.
    assert read_items(starter.items).items == [i.replace("\xa0", " ") for i in starter.items]
    assert len(starter.items) >= 2 * starter.grid.items_needed(free=True)
    assert len(set(starter.clues)) == len(starter.clues)
    assert Plan.of_game(starter.setup, starter.design, 30).check() == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_enough_lists_and_six_for_the_home_page(language):
    starters = STARTERS.in_language(language)
    assert len(starters) >= (60 if language == "en" else 12)
    assert max(Counter(starter.name for starter in starters).values()) == 1
    assert len({frozenset(starter.items) for starter in starters}) == len(starters)
    assert [starter.featured for starter in STARTERS.featured(language)] == [1, 2, 3, 4, 5, 6]


def test_a_dozen_lists_are_of_pictures():
    of_pictures = [starter for starter in STARTERS.values() if starter.has_pictures]
    assert sum(starter.language == "en" for starter in of_pictures) >= 12
    for item in (item for starter in of_pictures for item in starter.items):
        picture, _, caption = item.partition(" ")
        assert caption, item
        assert not picture.isascii(), item


def folder_with(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return Starters(folder)


def test_a_new_file_is_a_new_list_and_no_other_is_read_for_it(tmp_path):
    starters = folder_with(tmp_path, {"de/trees.toml": "\ufeff" + TREES, "en/broken.toml": "?"})
    [trees] = starters.search("de", "yew")
    assert (trees.slug, trees.language, trees.grid.name) == ("trees", "de", 3)


@pytest.mark.parametrize(
    ("name", "text", "fault"),
    [
        ("en/trees.toml", TREES + "oops", "end of document"),
        ("en/trees.toml", TREES.replace("title", "titel"), "title: Field required; titel: Extra"),
        ("en/trees.toml", TREES.replace("nature", "woods"), "no subject “woods”. Use holidays"),
        ("en/trees.toml", TREES.replace("autumn", "fall"), "no theme “fall”"),
        ("en/trees.toml", TREES.replace("grid = 3", "grid = 4"), "needs 16 items, and there are 8"),
        ("en/trees.toml", TREES + "[clues]\nOak = 'Acorns'", "either items or"),
        ("en/trees.toml", TREES + "[design]\npaper = 'a3'", "cannot hold paper"),
        ("en/trees.toml", TREES + "[design]\nsubtitle = 3", "subtitle: Input should be"),
        ("en/My trees.toml", TREES, "Name the file"),
        ("xx/trees.toml", TREES, "no language “xx”"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, name, text, fault):
    with pytest.raises(StarterFileError, match=f"{name}: .*{fault}"):
        list(folder_with(tmp_path, {name: text}).values())


def test_two_languages_cannot_share_a_slug(tmp_path):
    with pytest.raises(StarterFileError, match="has the same name"):
        list(folder_with(tmp_path, {"en/trees.toml": TREES, "de/trees.toml": TREES}))


@pytest.mark.parametrize(
    ("language", "query", "first"),
    [
        ("fr", "NOEL", "noel"),
        ("de", "buro", "buerofloskeln"),
        ("en", "  weddings bingo ", "wedding"),
        ("en", "valentine's", "valentines-day"),
        ("en", "cat", "animal-pictures"),
        ("en", "xmas", "christmas"),
        ("en", "helium", "chemical-elements"),
    ],
)
def test_a_search_puts_the_best_list_first(language, query, first):
    assert STARTERS.search(language, query)[0].slug == first
