import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.core.lists.contents import Entry
from games.models import WordList
from tests.core.lists.workbook_files import xlsx
from tests.harness.library import replace_items, saved_list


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
    assert "4×4 needs 16: add 6 more" in " ".join(page.split())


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


def upload(name, content):
    return SimpleUploadedFile(name, content)


def test_an_upload_is_shown_as_read_and_then_saved_with_the_chosen_columns(web):
    sheet = xlsx(Songs=[["Artist", "Title"], ["Mill Lane", "Blue Door"], ["Ada Reed", "One, Two"]])
    page = web.post("/lists/read", {"file": upload("Mix.xlsx", sheet)}).text
    assert all(part in page for part in ('<th dir="auto">Artist</th>', '"second_line" selected'))
    assert not WordList.objects.exists()

    web.post("/lists/new", {"file": upload("Mix.xlsx", sheet), "roles": "1:square 2:clue"})
    words = WordList.objects.get()
    assert (words.name, words.contents.entries[1]) == ("Mix", Entry("Ada Reed", "One, Two"))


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


def as_opened(web, words):
    form = web.get(words.get_absolute_url()).context["form"]
    return {field.name: field.value() or "" for field in form}


def entries_of(words):
    return WordList.objects.get(pk=words.pk).contents.entries


def test_reading_options_and_an_empty_file_never_touch_saved_clues(web, words):
    replace_items(words, ["Käse", "a, b"], clues=["cheese", "letters"])
    saved, sent = entries_of(words), as_opened(web, words)
    sent |= {"separator": "lines", "header": "true", "roles": "1:clue"}
    refused = web.post(words.get_absolute_url(), sent | {"file": upload("a.csv", b"")})
    again = {field.name: field.value() or "" for field in refused.context["form"]} | {"file": ""}
    assert web.post(words.get_absolute_url(), again).status_code == 302
    assert entries_of(words) == saved


def test_a_save_that_drops_clues_asks_first_and_can_be_undone(web, words):
    replace_items(words, ["4", "6"], clues=["2 x 2", "2 x 3"])
    url, saved = words.get_absolute_url(), entries_of(words)
    asked = web.post(url, as_opened(web, words) | {"file": upload("a.txt", b"4\n6\n8")})
    assert "The clues “2 x 2”, “2 x 3”" in asked.text
    assert entries_of(words) == saved

    form = asked.context["form"]
    sent = {field.name: field.value() or "" for field in form} | {"file": ""}
    assert web.post(url, sent | {"confirmed": "of other losses"}).status_code == 200
    assert web.post(url, sent | {"confirmed": form.confirmation}).status_code == 302
    assert entries_of(words) == (Entry("4"), Entry("6"), Entry("8"))

    undo = f"{url}/undo/{web.get(url).context['previous'].pk}"
    web.post(undo)
    web.post(undo)
    assert entries_of(words) == saved


def test_replacing_every_clue_asks_first(web, words):
    replace_items(words, ["4", "6", "8"], clues=["2 x 2", "2 x 3", "2 x 4"])
    sent = as_opened(web, words)
    sent["rows"] = sent["rows"].replace("2 x", "twice")
    assert "The clues “2 x 2”" in web.post(words.get_absolute_url(), sent).text


def test_removing_a_few_items_needs_no_confirmation_but_many_do(web, words):
    texts, sent = words.contents.texts, as_opened(web, words)
    page = web.post(words.get_absolute_url(), sent | {"text": "\n".join(texts[20:])}).text
    assert "20 items: " in page
    sent = as_opened(web, words) | {"text": "\n".join(texts[3:])}
    assert web.post(words.get_absolute_url(), sent).status_code == 302


@pytest.mark.parametrize("rows", ["[", '{"rows": [[1]]}', '{"rows": [["a"]], "headings": ["A"]}'])
def test_rows_that_will_not_do_are_refused(web, words, rows):
    assert web.post(words.get_absolute_url(), {"name": "A", "rows": rows}).context["form"].errors


def test_pasted_songs_are_asked_about_and_saved_with_their_artists(web):
    pasted = {"name": "Hits", "text": "Waterloo - ABBA\nAfrica - Toto"}
    assert "Are these songs?" in web.post("/lists/read", pasted).text
    answered = pasted | {"song_lines": "title_first"}
    assert 'value="title_first" selected' in web.post("/lists/read", answered).text
    web.post("/lists/new", answered)
    assert [e.second_line for e in WordList.objects.get().contents.entries] == ["ABBA", "Toto"]
