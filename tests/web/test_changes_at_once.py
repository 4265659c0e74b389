"""One change lands while another is under way, at the point where that one is slow."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from bingo_site.accounts.models import User
from games.core.plan import Plan
from games.events import deletion
from games.files import pictures
from games.library import lists
from games.models import Allowance, Deal, Game, Order, WordList
from games.models.owned import JustDeleted
from tests.harness.api import Api
from tests.harness.pictures import logo, photo
from workers import build


@pytest.fixture
def during(monkeypatch):
    def arrange(holder, name, other_change):
        slow = getattr(holder, name)

        def interrupted(*arguments, **options):
            monkeypatch.setattr(holder, name, slow)
            other_change()
            return slow(*arguments, **options)

        monkeypatch.setattr(holder, name, interrupted)

    return arrange


def upload(web, address, caption):
    return web.post(address, {"uploads": SimpleUploadedFile(f"{caption}.jpg", photo(1))})


@pytest.fixture
def album(web):
    return upload(web, "/lists/new/pictures", "first").url


def test_a_link_that_is_revoked_during_an_upload_stays_revoked(web, album, during):
    web.post(f"{album}/share")
    during(pictures, "store", lambda: web.post(f"{album}/share", {"link": "list"}))
    upload(web, album, "second")
    words = WordList.objects.get()
    assert (words.share_token, words.contents.texts) == (None, ["first", "second"])


def test_two_uploads_at_once_both_keep_their_pictures(web, album, during):
    during(pictures, "store", lambda: upload(web, album, "quick"))
    upload(web, album, "slow")
    assert WordList.objects.get().contents.texts == ["first", "quick", "slow"]


def test_a_patch_without_captions_keeps_the_name_and_a_new_picture(web, owner, album, during):
    during(lists, "workspace_locked", lambda: upload(web, album, "second"))
    path = f"lists/{WordList.objects.get().pk}"
    patched = Api(owner).send("patch", path, {"name": "", "keep_case": False}).json()
    assert (patched["name"], patched["items"]) == ("Pictures", ["first", "second"])
    assert Api(owner).send("patch", path, {"name": ""}).status_code == 200


def test_a_list_that_is_deleted_during_an_upload_stays_deleted(web, album, during):
    during(pictures, "store", lambda: web.post(f"{album}/delete"))
    assert "has just been deleted" in upload(web, album, "second").text
    assert not WordList.objects.exists()


def test_a_logo_does_not_undo_a_change_made_during_its_upload(owner, game, during):
    api = Api(owner)
    during(pictures, "store", lambda: api.send("patch", f"games/{game.pk}", {"title": "New"}))
    api.upload(f"games/{game.pk}/logo", "logo.png", logo())
    design = Game.objects.get().design
    assert (design.title, design.logo[-4:]) == ("New", ".png")


def test_ordering_while_the_account_is_deleted_is_refused(owner, game, during):
    api = Api(owner)
    during(Plan, "check", owner.delete_with_files)
    response = api.post("orders", {"game_id": game.pk})
    assert (response.status_code, response.json()["errors"][0]["code"]) == (409, "account_deleted")
    assert (Order.objects.count(), User.objects.count(), Allowance.objects.count()) == (0, 0, 0)


def test_the_order_form_says_that_the_account_was_deleted(web, owner, game, during):
    during(Plan, "check", owner.delete_with_files)
    assert "account has just been deleted" in web.post(game.get_absolute_url(), {"cards": 5}).text


def test_a_list_of_events_outlasts_one_that_is_deleted_meanwhile(api, ready_order, during):
    during(Deal.original_order, "func", lambda: deletion.delete_event(ready_order.event))
    assert api.get("events").json()["items"][0]["order_id"] is None


def test_a_worker_drops_an_order_whose_account_has_gone(owner, order, during):
    def refuse_after_the_deletion():
        owner.delete_with_files()
        raise JustDeleted

    during(Plan, "deal", refuse_after_the_deletion)
    build.run_next_step()
    assert not Order.objects.exists()
