import io
import json
import zipfile

from bingo_site.accounts.models import ApiToken, User
from games.models import Game, WordList
from tests.harness.library import saved_list


def test_a_token_is_shown_once_and_works_until_it_is_revoked(web, client):
    token = web.post("/accounts/", {"name": "Till"}).context["new_token"]

    def status():
        return client.get("/api/v1/lists", headers={"Authorization": f"Bearer {token}"}).status_code

    page = web.get("/accounts/").text
    assert ("Till" in page, token in page, status()) == (True, False, 200)
    web.post(f"/accounts/tokens/{ApiToken.objects.get().pk}/revoke")
    assert status() == 401


def test_the_export_holds_lists_games_orders_and_manifests(web, words, ready_order):
    archive = zipfile.ZipFile(io.BytesIO(web.get("/accounts/export").getvalue()))
    parts = {name: json.loads(archive.read(name)) for name in archive.namelist()}
    assert parts["lists.json"][0]["items"] == words.contents.texts
    assert parts["games.json"][0]["name"] == parts["orders.json"][0]["name"] == "Welcome night"
    assert len(parts[f"manifests/{ready_order.pk}.json"]["rounds"][0]["cards"]) == 12


def test_the_export_spells_a_grid_as_the_api_does(web, owner):
    Game.objects.create(workspace=owner.workspace, name="Wide", grid=4, grid_rows=3)
    archive = zipfile.ZipFile(io.BytesIO(web.get("/accounts/export").getvalue()))
    assert json.loads(archive.read("games.json"))[0]["grid"] == "4x3"


def test_the_export_reads_each_list_only_as_it_is_sent(web, owner, words):
    saved_list(owner, "Kept", ["oak"])
    response = web.get("/accounts/export")
    words.delete()
    lists = json.loads(zipfile.ZipFile(io.BytesIO(response.getvalue())).read("lists.json"))
    assert [each["name"] for each in lists] == ["Kept"]


def test_an_account_deletes_itself_with_its_files(web, owner, ready_order, stored_files):
    assert "not the address" in web.post("/accounts/delete", {"email": "x@example.org"}).text
    assert stored_files()
    assert (
        "has been deleted" in web.post("/accounts/delete", {"email": owner.email}, follow=True).text
    )
    assert (User.objects.count(), WordList.objects.count(), stored_files()) == (0, 0, [])
