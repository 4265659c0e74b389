import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.cards.rules import Setup
from games.lists.reading import read_items
from games.models import Game, WordList
from games.plan import Plan
from games.printing.design import Design
from games.starters import STARTERS
from tests.harness.library import replace_items, saved_list
from tests.lists.workbook_files import xlsx


def test_saving_drops_repeats_and_says_so(web):
    page = web.post("/lists/new", {"name": "Fruit", "text": "fig, Plum, plum"}, follow=True).text
    assert WordList.objects.get().contents.texts == ["fig", "Plum"]
    assert "“plum”" in page


def test_a_refused_list_keeps_what_was_typed(web):
    page = web.post("/lists/new", {"name": "", "text": "fig\nplum"}).text
    assert "Give the list a name" in page
    assert "fig\nplum</textarea>" in page


def test_a_refused_edit_changes_nothing(web, words):
    assert "empty" in web.post(f"/lists/{words.pk}", {"name": "New", "text": " "}).text
    assert WordList.objects.get().contents.texts == words.contents.texts


def test_saving_again_never_splits_items(web, owner):
    items = ["Word", "1. Ready, steady, go", "2. Red, white, blue", '"Quoted"', "• Dot,"]
    words = saved_list(owner, "Commas", items)
    form = web.get(f"/lists/{words.pk}").context["form"]
    sent = {field.name: field.value() or "" for field in form}
    assert web.post(f"/lists/{words.pk}", sent).status_code == 302
    assert WordList.objects.get().contents.texts == items


def test_the_counter_says_what_each_grid_needs(web):
    page = web.post("/lists/read", {"text": "a, b, c, d, e, f, g, h, i, j"}).text
    assert "<strong>10</strong> items found" in page
    assert "4×4 needs 16: add 6 more" in page


def test_duplicate_search_and_delete(web, words, game):
    web.post(f"/lists/{words.pk}/duplicate")
    assert WordList.objects.get(name="Icebreaker (copy)").contents.texts == words.contents.texts
    assert len(web.get("/lists/", {"q": "CRÈME"}).context["page"]) == 2
    assert len(web.get("/lists/", {"q": "copy"}).context["page"]) == 1

    web.get(f"/lists/{words.pk}/delete")
    assert WordList.objects.count() == 2
    web.post(f"/lists/{words.pk}/delete")
    assert WordList.objects.count() == 1
    assert "has no word list" in web.post(f"/games/{game.pk}", {"cards": 5}).text


def test_names_and_items_stay_text(web):
    web.post("/lists/new", {"name": "<script>x</script>", "text": "<b>bold</b>\n<B>bold</B>"})
    page = web.get("/lists/").text
    assert "&lt;script&gt;x" in page
    assert "<script>x" not in page
    assert "<b>bold" not in page.lower()


@pytest.mark.parametrize("starter", STARTERS.values(), ids=STARTERS)
def test_a_starter_list_makes_varied_cards(starter):
    assert read_items(starter.items).items == starter.items
    assert len(starter.items) >= 50
    assert Plan(Setup(items=tuple(starter.items)), Design(title=starter.title), 30).check() == []


def test_choosing_a_starter_twice_makes_one_game(web):
    assert web.post("/start/animals").url == web.post("/start/animals").url
    assert Game.objects.get().word_list.contents.texts == STARTERS["animals"].items


def upload(name, content):
    return SimpleUploadedFile(name, content)


def test_an_upload_is_shown_as_read_and_then_saved_with_the_chosen_columns(web):
    sheet = xlsx(Songs=[["Artist", "Title"], ["Mill Lane", "Blue Door"], ["Ada Reed", "One, Two"]])
    page = web.post("/lists/read", {"file": upload("Mix.xlsx", sheet)}).text
    assert all(part in page for part in (">One, Two</li>", "Used column 2", ">1: Artist</option>"))
    assert not WordList.objects.exists()

    web.post("/lists/new", {"file": upload("Mix.xlsx", sheet), "column": 2, "joined_column": 1})
    words = WordList.objects.get()
    assert (words.name, words.contents.texts) == (
        "Mix",
        ["Blue Door - Mill Lane", "One, Two - Ada Reed"],
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (b"\0\1\2", "neither text"), (b"x" * 6 * 2**20, "5 MB")],
    ids=["empty", "binary", "large"],
)
def test_a_refused_upload_leaves_the_saved_list_alone(web, words, content, cause):
    page = web.post(f"/lists/{words.pk}", {"name": "New", "file": upload("a.txt", content)}).text
    assert cause in page
    assert WordList.objects.values_list("name", "entries").get() == (words.name, words.entries)


@pytest.mark.parametrize("extension", ["txt", "csv"])
def test_an_exported_list_uploads_as_it_was(web, owner, extension):
    items = ["Word", "1. A", "2. a", "=1+1", "A", "a"]
    words = saved_list(owner, "Odd", items, keep_case=True)
    exported = web.get(f"/lists/{words.pk}/export.{extension}").content
    web.post("/lists/new", {"file": upload(f"Back.{extension}", exported)})
    assert WordList.objects.values_list("entries", "keep_case").get(name="Back") == (
        words.entries,
        True,
    )


def test_a_file_is_not_read_as_the_saved_text_would_be(web, words):
    replace_items(words, ["4", "6"], clues=["2 x 2", "2 x 3"])
    presets = {
        name: value or ""
        for name, value in web.get(words.get_absolute_url()).context["form"].initial.items()
    }
    file = SimpleUploadedFile("sums.csv", b"Question,Answer\n2 x 4,8\n2 x 5,10")
    web.post(words.get_absolute_url(), presets | {"file": file, "clue_column": "Question"})
    words.refresh_from_db()
    assert words.entries == [{"text": "8", "clue": "2 x 4"}, {"text": "10", "clue": "2 x 5"}]
