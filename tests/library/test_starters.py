import io
import re

import pytest
from PIL import Image

from games.core.starters import STARTERS
from games.library.games import save_game
from games.models import Game, WordList

pytestmark = pytest.mark.django_db


def found(client, **query):
    return [starter.slug for starter in client.get("/library/", query).context["found"]]


def test_a_visitor_browses_by_subject_language_and_search(client):
    page = client.get("/library/").text
    assert page.count('loading="lazy"') == len(STARTERS.in_language("en"))
    assert found(client, subject="sport", language="fr") == ["tour-de-france"]
    assert found(client, q="christmas", subject="holidays")[0] == "christmas"
    assert found(client, subject="nothing", language="xx") == found(client)
    french = client.get("/library/?language=fr").text
    assert 'name="language" value="fr"' in french
    assert re.search(r'aria-current="true"\s*>\s*<span\s+lang="fr"', french)
    assert "Only lists in other languages" in client.get("/library/?q=weihnachten").text
    assert "No list mentions “&lt;zzz&gt;”" in client.get("/library/?q=<zzz>%00").text


def test_the_lists_follow_the_readers_language(web):
    web.defaults["HTTP_ACCEPT_LANGUAGE"] = "de-AT"
    assert "hochzeit" in found(web)
    home = web.get("/").text
    assert (home.count('action="/start/'), "/start/hochzeit" in home) == (6, True)


@pytest.mark.parametrize("slug", ["animals", "starke-verben"])
def test_a_lists_page_shows_its_card_and_all_that_it_holds(client, slug):
    page, starter = client.get(f"/library/{slug}").text, STARTERS[slug]
    assert all(f">{text}<" in page for text in starter.items + starter.clues)
    assert f"/illustrations/{slug}.png" in page
    for path, width in {f"{slug}.png": 800, f"starters/{slug}.webp": 340}.items():
        picture = client.get(f"/illustrations/{path}")
        assert width < Image.open(io.BytesIO(picture.content)).width < width + 100
        assert "public" in picture["Cache-Control"]
    assert len(picture.content) < 40_000


def test_an_unknown_list_is_not_found(web):
    assert web.get("/library/nothing").status_code == 404
    assert web.get("/illustrations/starters/nothing.webp").status_code == 404
    assert web.post("/library/nothing/copy").status_code == 404


def test_choosing_a_list_twice_makes_one_game_with_its_design(web):
    assert web.post("/start/refranes").url == web.post("/start/refranes").url
    starter, [planned] = STARTERS["refranes"], Game.objects.get().sample_plan().rounds
    assert (planned.setup, planned.design) == (starter.setup, starter.design)
    assert (planned.setup.grid, planned.design.language) == (4, "es")
    assert planned.setup.clues


def test_the_paper_is_the_readers_and_the_language_is_the_lists(web):
    for path in ("/start/noel", "/library/noel/copy"):
        web.post(path, headers={"Accept-Language": "en-US"})
    designs = [game.design for game in Game.objects.all()]
    assert [(design.paper, design.language) for design in designs] == [("letter", "fr")] * 2


def test_editing_a_copy_leaves_the_first_game_alone_and_leads_to_an_order(web):
    web.post("/start/christmas")
    first, items = Game.objects.get(), STARTERS["christmas"].items
    editor = web.post("/library/christmas/copy").url
    saved = web.post(editor, {"name": "Ours", "text": "\n".join([*items, "Gran snores"])})
    game = Game.objects.get(name="Ours")
    assert (saved.url, game.design.theme) == (game.get_absolute_url(), "christmas")
    assert game.setup().items[-1] == "Gran snores"
    assert WordList.objects.get(games=first).contents.texts == items


@pytest.mark.parametrize("path", ["/start/diwali", "/library/diwali/copy"])
def test_signing_in_leads_back_to_the_chosen_list(client, web, path):
    assert client.post(path).url == f"/accounts/login/?next={path}"
    assert web.get(path).url == "/library/diwali"
    assert not WordList.objects.exists()


def test_the_home_page_shows_number_cards_in_the_readers_language(web):
    assert "/illustrations/75.png?language=de" in web.get("/", HTTP_ACCEPT_LANGUAGE="de").text
    english, german, unknown = (
        web.get("/illustrations/75.png", {"language": code}).content for code in ("en", "de", "xx")
    )
    assert german != english == unknown


def test_order_gives_the_card_that_is_pictured_and_leaves_an_edited_game_alone(web, owner):
    edited = Game.objects.get(pk=web.post("/start/refranes").url.rpartition("/")[2])
    save_game(owner.workspace.pk, edited.pk, {"design": {"paper": "a5"}})
    assert web.post("/start/refranes").url == edited.get_absolute_url()
    save_game(owner.workspace.pk, edited.pk, {"design": {"title": "Mine"}})
    addresses = {web.post("/start/refranes").url for _ in range(2)}
    pictured = Game.objects.exclude(pk=edited.pk).get()
    assert addresses == {pictured.get_absolute_url()}
    assert pictured.design.title == STARTERS["refranes"].design.title


@pytest.mark.parametrize(
    "query", ["times tables", "Times table bingo", "multiplication", "7 times table"]
)
def test_a_search_for_times_tables_leads_to_the_generator(web, query):
    link = re.search(r'href="(/lists/new\?make=[\w-]+)', web.get("/library/", {"q": query}).text)[1]
    assert re.search(r'value="times-tables" selected', web.get(link).text)
    assert "?make=" not in web.get("/library/?q=christmas").text
