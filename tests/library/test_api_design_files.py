"""A design's artwork, advert and fonts, from their upload to a reprint."""

import io
import threading
import zipfile
from datetime import timedelta

import pypdfium2
import pytest
from django.utils import timezone

from games.core.lists import artwork
from games.core.printing.design import Design
from games.core.printing.text.typefaces import TYPEFACES
from games.files import pictures, storage
from games.library import design_files, quotas
from games.models import Game, Order, Picture
from tests.harness import broker
from tests.harness.pictures import logo, photo

FONT = TYPEFACES["school"].path().read_bytes()
FILES = {"background": photo(1, (900, 1300)), "sponsor": logo(), "font": FONT, "title-font": FONT}
FIELDS = [route.replace("-", "_") for route in FILES]


@pytest.fixture
def dressed(api, game):
    for route, content in FILES.items():
        answer = api.upload(f"games/{game.pk}/{route}", "file", content)
        assert answer.status_code == 200, answer.text
    return answer.json()


def printed(response):
    assert response.status_code == 202, response.text
    broker.deliver_all()
    order = Order.objects.get(pk=response.json()["id"])
    assert order.status == "ready", order.error
    return order, storage.read(order.steps.get(kind="cards").key)


def sweep():
    pictures.remove_unused(timezone.now() + timedelta(days=2))


def test_an_order_keeps_every_file_when_its_game_is_gone(api, web, dressed):
    order, _ = printed(api.post("orders", {"game_id": dressed["id"], "cards": 1}))
    api.send("delete", f"games/{dressed['id']}")
    sweep()
    _, pdf = printed(api.post(f"orders/{order.pk}/reprint", {"numbers": "1"}))
    assert pictures.load_one(dressed["background"]) in pdf
    names = zipfile.ZipFile(io.BytesIO(b"".join(web.get("/accounts/export")))).namelist()
    assert {f"fonts/{dressed['font']}", f"pictures/{dressed['sponsor']}"} <= set(names)


def test_files_count_once_and_go_when_the_last_game_drops_them(api, owner, words, dressed):
    design = Game.objects.get().design
    assert (design.background_width, design.background_height) == (900, 1300)
    copy = api.post(f"games/{dressed['id']}/duplicate").json()
    api.send("delete", f"games/{dressed['id']}")
    sweep()
    sizes = Picture.objects.values_list("size", flat=True)
    assert (len(sizes), quotas.stored_bytes(owner.workspace.pk)) == (4, words.size + sum(sizes))
    for route in FILES:
        bare = api.send("delete", f"games/{copy['id']}/{route}").json()
    sweep()
    assert [bare[field] for field in FIELDS] == [""] * 4
    assert not Picture.objects.exists()


def test_a_game_that_is_read_can_be_written_back(api, dressed):
    assert api.send("put", f"games/{dressed['id']}", dressed).json() == dressed


def test_no_field_can_name_a_path_or_a_file_that_is_not_ones_own(api, strangers_api, dressed):
    path = str(TYPEFACES["school"].path())
    for field in FIELDS:
        for name in (path[-90:], "/fonts/mine", " /fonts/mine", "../a.ttf", dressed[field]):
            answer = strangers_api.post("games", {"game": "75", field: name})
            assert answer.status_code == 422
            assert answer.json()["errors"][0]["field"] == field
    assert api.post("games", {"game": "75", "font": dressed["sponsor"]}).status_code == 422
    assert api.post("games", {"game": "75", "font": dressed["font"]}).status_code == 201


@pytest.mark.parametrize("route", FILES)
def test_a_file_of_the_wrong_kind_is_refused_and_not_stored(api, game, route):
    [error] = api.upload(f"games/{game.pk}/{route}", "notes.txt", b"Notes").json()["errors"]
    assert (error["field"], Picture.objects.count()) == ("file", 0)
    assert "“notes.txt” is not a" in error["cause"]


def test_artwork_waits_only_so_long_for_its_turn(api, game, monkeypatch):
    monkeypatch.setattr(artwork, "_AT_ONCE", turn := threading.BoundedSemaphore(1))
    monkeypatch.setattr(artwork, "_SECONDS_FOR_A_TURN", 0)
    path = f"games/{game.pk}/background"
    with turn:
        refused = api.upload(path, "art.png", logo())
    assert (refused.status_code, refused.json()["errors"][0]["code"]) == (503, "busy")
    assert [api.upload(path, "art", data).status_code for data in (b"Art", logo())] == [422, 200]


def test_a_font_that_storage_has_cut_short_counts_as_lost(api, game, stored_files):
    font = api.upload(f"games/{game.pk}/font", "a.ttf", FONT).json()["font"]
    (file,) = stored_files()
    file.write_bytes(FONT[:-900])
    with pytest.raises(storage.FileDamaged):
        pictures.load_one(font)


@pytest.mark.parametrize("size", ["fit", "small", 24, 10.5])
def test_the_size_of_text_answers_as_it_was_given(api, size):
    answer = api.post("games", {"game": "75", "text_size": size}).json()["text_size"]
    assert (answer, type(answer)) == (size, type(size))


@pytest.mark.parametrize("size", ["huge", 2, 1e9, True, None])
def test_a_size_that_is_none_is_refused(api, size):
    [error] = api.post("games", {"game": "75", "text_size": size}).json()["errors"]
    assert error["field"] == "text_size"


def test_an_older_client_leaves_an_older_games_look_alone(api, game):
    Game.objects.update(stored_design={"format": 1, "theme": "party"})
    api.send("put", f"games/{game.pk}", {"title": "New", "theme": "party", "paper": "a4"})
    stored = {"theme": "party", "title": "New", "fits_small_squares": True}
    assert Game.objects.get().design == Design.from_stored(stored)


def test_a_reprint_can_be_large_print_on_any_paper(api, game):
    api.send("patch", f"games/{game.pk}", {"per_page": 4, "text_size": "small"})
    first, _ = printed(api.post("orders", {"game_id": str(game.pk), "cards": 4}))
    body = {"numbers": "1-2", "large_print": True, "paper": "8 × 10 in"}
    order, pdf = printed(api.post(f"orders/{first.pk}/reprint", body))
    design = order.plan.rounds[0].design
    assert (design.font, design.text_size, design.fill_page) == ("low-vision", "fit", True)
    assert [page.get_size() for page in pypdfium2.PdfDocument(pdf)] == [(576, 720)] * 2
    assert api.post(f"orders/{first.pk}/reprint", body | {"per_page": 2}).json()["pages"] == 1


def test_the_days_megabytes_limit_artwork_and_not_logos(api, game, monkeypatch):
    monkeypatch.setattr(design_files, "_MB_A_DAY", 1)
    routes = ["logo", "background", "background", "logo"]
    answers = [api.upload(f"games/{game.pk}/{route}", "art.png", logo()) for route in routes]
    assert [each.status_code for each in answers] == [200, 200, 429, 200]
