import re

import pytest
from django.core import mail

from games.library.forms.game import GameForm
from games.models import Game, Order
from tests.harness import HARD_TO_PRINT, broker, numbered_items
from tests.harness.forms import hidden_fields
from tests.harness.library import replace_items, saved_list


@pytest.fixture
def save_game(web, owner):
    def save(items, address="/games/new", **choices):
        words = saved_list(owner, "Words", numbered_items(items))
        defaults = {"game": "words", "word_list": words.pk, "grid": 5, "paper": "a4", "free": "on"}
        defaults |= {"first_column": "1-9", "theme": "classic"}
        return web.post(address, defaults | choices)

    return save


def test_blanks_take_their_defaults(save_game):
    save_game(24)
    game = Game.objects.get()
    assert (game.name, game.sample_plan().title) == ("Words", "BINGO")


@pytest.mark.parametrize(
    ("items", "choices", "message"),
    [
        (23, {}, "needs 24 different items and the list has 23. Add 1 more, or choose the 4×4"),
        (24, {"free": ""}, "Add 1 more, or make the centre a free square"),
        (15, {"grid": 4}, "needs 16 different items"),
        (7, {"grid": 3}, "needs 8 different items and the list has 7. Add 1 more."),
        (30, {"per_page": 12}, "Choose 1, 2, 3, 4 or 6"),
        (30, {"letters": "AB"}, "Give 5 letters"),
        (30, {"accent": "blue"}, "Write it like #1f6feb"),
        (30, {"subtitle": "ༀ"}, "TIBETAN SYLLABLE OM"),
        (30, {"grid": 8}, "Choose one of: 3, 4, 5, 6, 7, oblong."),
        (30, {"grid": "oblong", "grid_columns": 4}, "There is no grid “4x”"),
        (30, {"grid": 7}, "A 7×7 card needs 48 different items and the list has 30."),
        (30, {"grid": "oblong", "grid_columns": 4, "grid_rows": 3, "prizes": "x"}, "diagonals"),
    ],
)
def test_an_unprintable_game_is_refused_and_its_choices_kept(save_game, items, choices, message):
    page = save_game(items, title="Quiz night", **choices).text
    assert message in page
    assert 'value="Quiz night"' in page
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ("0", "at least 1 card"),
        ("-3", "at least 1 card"),
        ("2.5", "whole number"),
        ("100001", "at most 100,000"),
        ("40321", "only 40,320 different cards"),
    ],
)
def test_a_bad_count_is_refused_before_anything_is_queued(web, save_game, cards, message):
    page = web.post(save_game(8, grid=3).url, {"cards": cards}).text
    assert message in page
    assert f'value="{cards}"' in page
    assert not Order.objects.exists()
    assert not broker.take_messages()


def test_a_double_click_makes_one_order(web, game):
    address = game.get_absolute_url()
    form = hidden_fields(web.get(address)) | {"cards": 5}
    assert web.post(address, form).url == web.post(address, form).url
    assert Order.objects.count() == 1
    web.post(address, {**form, "cards": 6})
    assert Order.objects.count() == 2


def test_deleting_a_game_keeps_its_orders(web, game, order):
    web.post(f"/games/{game.pk}/delete")
    assert not Game.objects.exists()
    assert web.get(order.get_absolute_url()).status_code == 200


@pytest.mark.parametrize("kind", ["75", "90", "80", "30"])
def test_a_number_game_needs_no_list(web, save_game, kind):
    page = web.post(save_game(1, game=kind).url, {"cards": 7}).url
    broker.deliver_all()
    game = Game.objects.get()
    assert (game.name, game.word_list) == (f"{kind}-ball", None)
    assert "hold different numbers" in web.get(page).text


@pytest.mark.parametrize(("items", "shown"), [(26, "325"), (200, "Over 10<sup>30</sup>")])
def test_the_form_shows_how_many_cards_the_list_can_make(save_game, items, shown):
    assert f"<strong>{shown}</strong>" in save_game(items, address="/games/preview").text


def test_a_warning_shows_before_ordering_and_is_not_repeated(web, save_game):
    address = save_game(26).url
    assert "will tie" not in web.get(f"{address}/advice", {"cards": 325}).text
    assert "will tie" in web.get(f"{address}/advice", {"cards": 326}).text
    web.post(address, {"cards": 326})
    broker.deliver_all()
    order = Order.objects.get()
    assert "will tie" in order.warnings[0]
    pages = [order.get_absolute_url(), order.event.get_absolute_url(), f"/d/{order.download_token}"]
    for text in [*(web.get(page).text for page in pages), mail.outbox[-1].body]:
        assert "will tie" not in text


def test_a_warning_that_only_a_top_up_brings_is_shown_with_it(web, save_game):
    first = web.post(save_game(25).url, {"cards": 25}).url
    broker.deliver_all()
    more = web.post(f"{first}/top-up", {"cards": 1}).url
    broker.deliver_all()
    assert "will tie" in web.get(more).text
    assert "feel alike" not in web.get(more).text
    assert "will tie" not in web.get(Order.objects.earliest("created_at").get_absolute_url()).text


def test_a_4x4_grid_leaves_the_choice_of_a_free_centre_alone(web, game):
    form = {field.name: field.value() or "" for field in GameForm(game=game)}
    del form["free"]
    web.post(f"/games/{game.pk}/edit", form | {"grid": 4})
    assert Game.objects.values_list("grid", "free").get() == (4, True)


def test_an_oblong_grid_is_saved_with_a_pattern_drawn_at_its_size(web, save_game):
    sides = {"grid_columns": 7, "grid_rows": 3}
    page = save_game(30, grid="oblong", prizes="drawn", drawn=["06", "20", "66"], **sides)
    game = Game.objects.get()
    assert (game.setup().grid, game.prizes) == ("7x3", ["0000001/0000000/1000000"])
    assert "7×3" in web.get(page.url).text
    assert GameForm(game=game).initial.items() >= (sides | {"grid": "oblong"}).items()


def test_the_preview_shows_a_page_and_names_the_smallest_item(web, owner, game):
    replace_items(game.word_list, HARD_TO_PRINT)
    page = web.get(f"/games/{game.pk}/sample").text
    assert "data:image/png;base64,iVBOR" in page
    assert re.search(r"Has travelled.*</bdi>” prints smallest, at \d", page)


def test_the_preview_of_books_has_a_page_for_each_round(web, game):
    game.design = game.design.with_choices({"per_page": 1})
    game.save()
    page = web.get(f"/games/{game.pk}/sample", {"cards": 30, "rounds": 3, "layout": "books"}).text
    assert len(set(re.findall(r"data:image/png;base64,[^\"]+", page))) == 3


def test_an_item_that_cannot_print_is_refused_before_the_order(web, words, game):
    replace_items(game.word_list, [*words.contents.texts, "Om ༀ"])
    assert "“Om ༀ” holds a character" in web.post(game.get_absolute_url(), {"cards": 5}).text
    assert not Order.objects.exists()


def test_a_new_game_starts_on_a_grid_that_its_list_fills(web, owner):
    for items, grid in [(5, 3), (12, 3), (16, 4), (24, 5), (75, 5)]:
        words = saved_list(owner, "Words", numbered_items(items))
        assert web.get("/games/new", {"list": words.pk}).context["form"]["grid"].value() == grid
    assert web.get("/games/new", {"list": "nonsense"}).status_code == 200


def test_a_hopeless_one_winner_is_foretold_and_can_be_changed(web, save_game):
    address = save_game(12, grid=3).url
    choices = {"cards": 490, "one_winner": "on"}
    assert "one winner may not be found" in web.get(f"{address}/forecast", choices).text
    order = web.post(address, choices).url
    broker.deliver_all()
    form = web.get(order).context["form"]
    assert (form["cards"].value(), form["one_winner"].value()) == (490, True)
