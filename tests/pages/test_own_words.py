import re

import pytest
from django.core import mail
from django.core.files.uploadedfile import SimpleUploadedFile

from games.live import phones
from games.models import Deal, Game, Order, WordList
from tests.harness import broker

WORDS = [f"word {n}" for n in range(60)]


def fields(words=WORDS, **changes):
    usual = {"game": "words", "first_column": "1-9", "free": "on", "cards": 4, "form_key": "page"}
    return usual | {"text": "\n".join(words)} | changes


def counts():
    return [model.objects.count() for model in (WordList, Game, Order)]


@pytest.fixture
def send(web):
    web.get("/make")
    return lambda *words, **changes: web.post("/make", fields(*words, **changes))


@pytest.mark.parametrize(("found", "grid"), [(8, 3), (16, 4), (23, 4), (24, 5), (60, 5)])
def test_one_press_saves_and_orders_on_a_grid_that_suits(send, found, grid):
    address = send(WORDS[:found]).url
    order = Order.objects.get()
    assert (address, order.cards, order.game.grid) == (order.event.get_absolute_url(), 4, grid)
    assert order.game.word_list.contents.texts == WORDS[:found]
    assert order.name == order.game.word_list.name == "word 0, word 1, word 2…"


def test_only_the_very_same_submission_makes_nothing_new(send):
    assert send(title="Week 1").url == send(title="Week 1").url
    assert counts() == [1, 1, 1]
    next_week = [*WORDS[:30], *(f"other {n}" for n in range(30))]
    send(next_week, title="Week 2")
    saved = {game.design.title: game.word_list.contents.texts for game in Game.objects.all()}
    assert (saved, counts()) == ({"Week 1": WORDS, "Week 2": next_week}, [2, 2, 2])


def test_an_order_that_was_deleted_before_back_is_made_anew(web, send):
    web.post(f"{send().url}/delete")
    assert web.get(send().url).status_code == 200


def test_a_generated_list_suggests_a_name_that_can_be_saved(web, send):
    kind = "sums-and-differences"
    asked = {"kind": kind, "times": 10, kind: ",".join("123456789" * 3)}
    made = web.get("/lists/generated", {f"generator-{k}": v for k, v in asked.items()}).context
    assert len(made["made"].name) > len(made["name"])
    assert send([], rows=made["rows"], name=made["name"]).status_code == 302


def test_a_refused_order_saves_nothing_and_keeps_the_file(send, settings):
    settings.BINGO_CARDS_A_DAY = 3
    page = send([], file=SimpleUploadedFile("trees.txt", "\n".join(WORDS).encode())).text
    assert counts() == [0, 0, 0]
    assert all(text in page for text in ("up to 3 cards a day", "word 59", 'value="trees"'))


def test_words_restored_after_a_sign_in_are_only_shown(send):
    assert "word 59" in send(restored="yes").text
    assert counts() == [0, 0, 0]


def test_the_preview_is_a_sample_until_the_words_make_a_card(web):
    def preview(*words, **changes):
        return web.post("/make/preview", fields(*words, **changes)).text

    assert "A sample. Your words" in preview([])
    assert "Add 5 more" in preview(WORDS[:3])
    assert "A sample. Your words" not in preview()
    assert "4 pages to print" in preview()
    assert "print" not in preview(play="phones")


def test_the_preview_tells_of_a_grid_that_cannot_be_read(web):
    page = web.post("/make/preview", fields(grid="oblong"))
    assert (page.status_code, page.text.count("There is no grid")) == (200, 1)


def test_the_page_starts_in_the_readers_language_and_paper(web):
    game = web.get("/make", headers={"Accept-Language": "es-MX"}).context["forms"].game
    assert (game["language"].value(), game["paper"].value()) == ("es", "letter")


@pytest.mark.parametrize("start", ["words", "game", "event"])
def test_phones_alone_get_a_link_and_no_word_of_paper(web, send, game, gala, start):
    chosen = {"play": "phones", "cards": 4, "layout": "books", "per_book": 2}
    if start == "words":
        address = send(**chosen).url
    else:
        page = (game if start == "game" else gala).get_absolute_url()
        assert "to print" not in web.get(f"{page}/advice", chosen).text
        address = web.post(page, chosen).url
    broker.deliver_all()
    order = Order.objects.get()
    page, letter = web.get(address, follow=True).text, mail.outbox[-1].body
    assert (phones.room_of(order.event), order.pages) == (4, 0)
    assert [step.kind for step in order.steps.all()] == ["manifest", "caller"]
    assert (order.event.join_path in page, order.event.join_path in letter) == (True, True)
    assert re.findall(r'<details id="(\w+)" class="section"\s+open', page) == ["players"]
    assert not [word for word in ("print", "Download") if word in letter]


def test_an_orders_page_shows_a_sentence_that_a_release_stored(web, send):
    address = send(one_winner="on").url
    broker.deliver_all()
    assert "The calls were screened" in web.get(address).text
    Deal.objects.update(verified=["The calling order was screened for ties."])
    assert "The calling order was screened for ties." in web.get(address).text
