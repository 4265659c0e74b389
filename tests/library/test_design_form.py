import base64
import io
import re

import pypdfium2
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image

from bingo_site.accounts.models import User
from games.core.previews import first_page
from games.core.printing.text.typefaces import TYPEFACES
from games.core.printing.themes.catalogue import OCCASION_THEMES, THEMES
from games.files import pictures, storage
from games.models import Game, Installation, Picture
from tests.harness.commands import bingo
from tests.harness.forms import hidden_fields
from tests.harness.pictures import photo

FORM = {"game": "75", "grid": 5, "first_column": "1-9"}


def artwork():
    return {"background_file": SimpleUploadedFile("art.jpg", photo(1, (700, 1000)))}


def kept(web, field, file):
    """Returns what the page's script puts in the form."""
    answer = web.post(f"/games/uploads/{field}", file).text
    return {f"kept_{field}": re.search(r'data-token="(.+?)"', answer)[1]}


def test_uploads_outlive_a_refusal_without_scripts(web):
    font = SimpleUploadedFile("mine.ttf", TYPEFACES["school"].path().read_bytes())
    page = web.post("/games/new", FORM | artwork() | {"title_font_file": font, "bleed": "lots"})
    assert "is no bleed" in page.text
    for address in re.findall(r'src="(/games/uploads/\S+)"', page.text):
        assert web.get(address)["Content-Type"].startswith("image/")
    web.post("/games/new", FORM | hidden_fields(page))
    design = Game.objects.get().design
    assert (design.background_width, design.title_font[-4:]) == (700, ".ttf")
    assert set(Picture.objects.values_list("pk", flat=True)) == design.files


def test_a_preview_with_artwork_is_sent_as_a_jpeg(web):
    page = web.post("/games/preview", FORM | kept(web, "background", artwork())).text
    shown = base64.b64decode(re.search(r'data:image/jpeg;base64,([^"]+)', page)[1])
    assert Image.open(io.BytesIO(shown)).convert("RGB").getpixel((5, 5)) == pytest.approx(
        (0xEE, 0xF2, 0xF5), abs=3
    )


@pytest.mark.parametrize("size", [(700, 1000), (1400, 2000)])
def test_no_small_copy_is_made_of_artwork_that_storage_has_cut_short(web, size):
    name = f"{size[0]}.jpg"
    storage.save(f"{Installation.current()}/pictures/{name}", io.BytesIO(photo(1, size)[:-2000]))
    with pytest.raises(storage.FileDamaged):
        pictures.load_small(name)


def test_a_signed_name_serves_only_its_own_account_and_field(web):
    fields = kept(web, "background", artwork())
    token, stranger = fields["kept_background"], Client()
    stranger.force_login(User.objects.for_email("stranger@example.org"))
    assert stranger.get(f"/games/uploads/background/{token}").status_code == 404
    stranger.post("/games/new", FORM | fields)
    web.post("/games/new", FORM | {"kept_font": token, "background": Picture.objects.get().pk})
    assert [game.design.files for game in Game.objects.all()] == [set(), set()]


def test_a_file_that_waited_too_long_is_asked_for_again(web):
    fields = kept(web, "background", artwork())
    Picture.objects.all().delete()
    assert "no longer kept. Choose it again" in web.post("/games/new", FORM | fields).text
    assert not Game.objects.exists()


def test_a_bad_file_leaves_the_good_one_in_place(web):
    fields = kept(web, "background", artwork())
    part, page = (
        web.post(address, fields | {"background_file": SimpleUploadedFile("art.txt", b"Art")})
        for address in ("/games/uploads/background", "/games/new")
    )
    assert all("is not a PNG, JPEG, WebP or PDF" in each.text for each in (part, page))
    assert "data-token" not in part.text
    assert hidden_fields(page)["kept_background"] == fields["kept_background"]


def test_a_waiting_file_counts_against_the_account_when_it_is_saved(web, settings):
    fields = kept(web, "background", artwork())
    settings.BINGO_MAX_STORED_MB = 0
    assert "An account keeps up to 0 MB" in web.post("/games/new", FORM | fields).text
    assert not Game.objects.exists()


def test_an_own_font_gives_way_to_a_typeface_only_when_it_is_removed(web):
    file = {"font_file": SimpleUploadedFile("a.ttf", TYPEFACES["school"].path().read_bytes())}
    address = web.post("/games/new", FORM | file).url + "/edit"
    web.post(address, FORM | {"font": ""})
    assert Game.objects.get().design.font.endswith(".ttf")
    web.post(address, FORM | {"font": "serif", "remove_font": "on"})
    assert Game.objects.get().design.font == "serif"


@pytest.mark.parametrize(("typed", "shown"), [("5 x 7 inches", "5 × 7 in"), ("", "Type the size")])
def test_another_paper_is_typed_in_a_box(web, typed, shown):
    sent = FORM | {"paper": "other", "paper_other": typed}
    assert shown in web.post("/games/new", sent, follow=True).text


def test_the_preview_shows_a_chosen_item(web, game):
    sent = FORM | {"game": "words", "word_list": game.word_list_id, "free": "on", "captions": "on"}
    missed = web.post("/games/preview", sent | {"shown_item": "zzz"})
    assert "No item holds “<bdi>zzz</bdi>”" in missed.text
    plan = missed.context["plan"]
    usual = missed.context["sample"].png
    shown = ((index, first_page(plan, {}, item=index).png) for index in range(20))
    index, png = next(pair for pair in shown if pair[1] != usual)
    typed = plan.rounds[0].setup.items[index].upper()[1:]
    assert web.post("/games/preview", sent | {"shown_item": typed}).context["sample"].png == png


@pytest.mark.parametrize("name", ["themes/wedding", "typefaces/geometric"])
def test_a_thumbnail_may_be_kept_by_any_cache(web, name):
    answer = web.get(f"/illustrations/{name}.png")
    assert answer.content.startswith(b"\x89PNG")
    assert "public" in answer["Cache-Control"]
    assert web.get(f"/illustrations/{name}s.png").status_code == 404


def test_the_looks_for_occasions_come_straight_after_the_classic_one(web):
    shown = re.findall(r'name="theme" value="([\w-]+)"', web.get("/games/new").text)
    assert shown[: len(OCCASION_THEMES) + 1] == ["classic", *OCCASION_THEMES]
    assert sorted(shown) == sorted(THEMES)


def test_the_free_squares_placeholder_is_what_prints(web, api):
    game = api.post("games", {"game": "75", "language": "de", "free_text": "FREE"}).json()
    box = str(web.get(f"/games/{game['id']}/edit").context["form"]["free_text"])
    assert 'placeholder="FREI"' in box
    assert "value=" not in box


def test_the_site_the_api_and_the_command_take_fractions(web, api, tmp_path):
    sizes = {"paper": "8 1/2 x 11 in", "bleed": '⅛"'}
    web.post("/games/new", FORM | sizes | {"paper": "other", "paper_other": sizes["paper"]})
    api.post("games", {"game": "75", **sizes})
    stored = [(game.design.paper, game.design.bleed) for game in Game.objects.all()]
    assert stored == [("8.5x11in", "0.125in")] * 2
    options = ["--paper", sizes["paper"], "--bleed", "1/8 in"]
    bingo("make", "--game", 75, "--cards", 1, *options, cwd=tmp_path)
    page = pypdfium2.PdfDocument((tmp_path / "cards.pdf").read_bytes())[0]
    left, _bottom, right, _top = page.get_bleedbox()
    assert right - left == pytest.approx(8.75 * 72, abs=0.02)
