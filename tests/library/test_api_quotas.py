import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from games.core.starters import STARTERS
from games.library.quotas import stored_bytes
from games.models import Game, WordList
from tests.harness import numbered_items
from tests.harness.library import saved_list
from tests.harness.pictures import logo, photo

OVER_HALF_A_MEGABYTE = [item + " word" * 55 for item in numbered_items(2_000)]


def cause_of(response):
    [error] = response.json()["errors"]
    assert (response.status_code, error["code"]) == (409, "over_quota")
    return error["cause"]


def upload_picture(api):
    return api.client.post(
        "/api/v1/lists/pictures", {"files": SimpleUploadedFile("a.jpg", photo(1))}
    )


@pytest.fixture
def overfull(owner, game, settings):
    """The account holds more than each quota, as after an upgrade."""
    lists = [saved_list(owner, name, OVER_HALF_A_MEGABYTE) for name in "AB"]
    Game.objects.create(workspace=owner.workspace, name="Another", kind="75")
    settings.BINGO_MAX_LISTS = settings.BINGO_MAX_GAMES = settings.BINGO_MAX_STORED_MB = 1
    return lists


def test_every_way_to_add_a_list_meets_the_quota(api, web, words, settings, stored_files):
    settings.BINGO_MAX_LISTS = 1
    link = api.post(f"lists/{words.pk}/share").json()["share_url"]
    for response in (
        api.post("lists", {"name": "A", "text": "a, b"}),
        api.upload("lists/upload", "a.txt", b"a"),
        api.post(f"lists/{words.pk}/duplicate"),
        api.post("lists/copy", {"url": link}),
        upload_picture(api),
    ):
        assert "Delete one" in cause_of(response)
    page = web.post("/lists/new", {"name": "A", "text": "hazel, rowan"}).text
    assert "Delete one" in page
    assert "hazel, rowan" in page
    assert (WordList.objects.count(), stored_files()) == (1, [])
    api.send("delete", f"lists/{words.pk}")
    assert upload_picture(api).status_code == 201


def test_a_refused_game_leaves_no_list_behind(api, web, game, settings):
    settings.BINGO_MAX_GAMES = 1
    assert "games" in cause_of(api.post("games", {"game": "75"}))
    assert "Delete one" in web.post(reverse("start", args=[next(iter(STARTERS))])).text
    assert (Game.objects.count(), WordList.objects.count()) == (1, 1)


def test_stored_bytes_have_a_quota_for_each_account(api, strangers_api, settings):
    settings.BINGO_MAX_STORED_MB = 1
    body = {"name": "A", "items": OVER_HALF_A_MEGABYTE}
    assert api.post("lists", body).status_code == 201
    assert "up to 1 MB" in cause_of(api.post("lists", body))
    assert strangers_api.post("lists", body).status_code == 201


def test_a_picture_counts_once_however_many_lists_use_it(api, owner, stored_files):
    api.post(f"lists/{upload_picture(api).json()['id']}/duplicate")
    [picture] = stored_files()
    assert (
        stored_bytes(owner.workspace.pk)
        == picture.stat().st_size + 2 * WordList.objects.first().size
    )


def test_an_account_over_its_quotas_keeps_and_uses_what_it_has(api, game, overfull):
    path = f"lists/{overfull[0].pk}"
    assert api.get(path).json()["items"] == OVER_HALF_A_MEGABYTE
    assert api.send("patch", path, {"name": "Renamed"}).status_code == 200
    assert api.send("patch", path, {"items": OVER_HALF_A_MEGABYTE[1:]}).status_code == 200
    assert api.send("patch", f"games/{game.pk}", {"title": "New"}).status_code == 200
    assert api.post("orders", {"game_id": game.pk, "cards": 2}).status_code == 202


def test_an_account_over_its_quotas_cannot_grow(api, game, overfull, stored_files):
    longer = {"items": [*OVER_HALF_A_MEGABYTE, "more"]}
    assert "MB" in cause_of(api.send("patch", f"lists/{overfull[0].pk}", longer))
    assert "MB" in cause_of(api.upload(f"games/{game.pk}/logo", "logo.png", logo()))
    assert not stored_files()
