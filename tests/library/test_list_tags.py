import io
import json
import zipfile

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from games.core.lists.contents import Contents
from games.library.lists import save_list
from games.models import WordList
from tests.harness.forms import squeezed


def tags_of(words):
    return WordList.objects.get(pk=words.pk).tags


def test_tags_are_saved_kept_undone_and_exported(web, words):
    url, sent = words.get_absolute_url(), {"name": "A", "text": "oak"}
    sent["confirmed"] = web.post(url, sent).context["form"].confirmation
    web.post(url, sent | {"tags": "Year 2, <b>"})
    assert 'value="Year 2, &lt;b&gt;"' in web.get(url).text
    web.post(url, sent | {"name": "A page from before tags"})
    assert tags_of(words) == ["Year 2", "<b>"]
    assert "may have 30 characters" in web.post(url, sent | {"tags": "x" * 31}).text
    web.post(url, sent | {"tags": ""})
    assert tags_of(words) == []
    web.post(f"{url}/undo/{web.get(url).context['previous'].pk}")
    archive = zipfile.ZipFile(io.BytesIO(web.get("/accounts/export").getvalue()))
    assert json.loads(archive.read("lists.json"))[0]["tags"] == ["Year 2", "<b>"]


def test_a_list_of_pictures_takes_tags(web):
    Image.new("RGB", (40, 40)).save(data := io.BytesIO(), "PNG")
    file = SimpleUploadedFile("night.png", data.getvalue())
    web.post("/lists/new/pictures", {"uploads": file, "tags": "Art"})
    assert WordList.objects.get().tags == ["Art"]


def test_paging_keeps_the_search_the_tag_and_the_sort(web, owner):
    for n in range(28):
        contents, tags = Contents.from_arrays(["oak"]), ["A&B"] if n else []
        save_list(owner.workspace.pk, None, name=f"Week {n}", contents=contents, tags=tags)
    address = "?q=oak&tag=a%26b&sort=name"
    assert f'{address}&page=2">Next page'.replace("&", "&amp;") in squeezed(
        web.get(f"/lists/{address}")
    )
    last = web.get(f"/lists/{address}&page=2").context["page"]
    assert [words.name for words in last] == ["Week 26", "Week 27"]
    assert "No list has the tag" in web.get("/lists/?tag=gone%00&sort=odd").text
