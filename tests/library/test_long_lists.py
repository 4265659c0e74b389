"""A request typesets part of a long list, and a worker typesets all of it."""

import pytest
from django.db import connection

from games.core.printing import press
from games.core.printing.text import item_style, items, spot_check
from games.core.refusal import Refusal
from games.models import Game, Order
from tests.harness import broker, numbered_items
from tests.harness.library import saved_list
from tests.harness.orders import order_game

LONG_LIST = numbered_items(2_500)


@pytest.fixture
def shaped(monkeypatch):
    """Records each item as it is shaped."""
    press.press_for.cache_clear()
    items.typeset_items.cache_clear()
    texts, shape = [], item_style.shape
    monkeypatch.setattr(
        item_style, "shape", lambda text, *rest: texts.append(text) or shape(text, *rest)
    )
    return texts


def game_of(owner, texts):
    return Game.objects.create(
        workspace=owner.workspace, name="Long", word_list=saved_list(owner, "L", texts)
    )


def preview(web, words, title):
    form = {"game": "words", "word_list": words.pk, "grid": 5, "paper": "a4", "title": title}
    return web.post("/games/preview", form | {"first_column": "1-9", "theme": "classic"}).text


def test_typing_a_title_typesets_no_item_again(web, words, shaped):
    preview(web, words, "Q")
    assert set(shaped) == set(words.contents.texts)
    shaped.clear()
    for title in ("Qu", "Qui"):
        assert "data:image" in preview(web, words, title)
    assert shaped == []


def test_a_preview_typesets_part_of_a_long_list_and_says_so(web, owner, shaped):
    assert "checked in full" in preview(web, saved_list(owner, "Long", LONG_LIST), "Quiz")
    assert 0 < len(shaped) < len(LONG_LIST) / 2


@pytest.mark.parametrize(
    ("item", "reason"), [("Item ༀ", "TIBETAN SYLLABLE OM"), ("WWWW " * 59 + "W", "does not fit")]
)
@pytest.mark.parametrize("place", [1, 1_234, 2_500])
def test_an_unprintable_item_in_a_long_list_is_refused_at_once(owner, item, reason, place):
    game = game_of(owner, [*LONG_LIST[:place], item, *LONG_LIST[place:]])
    with pytest.raises(Refusal, match=reason):
        order_game(game, 2)


def test_an_item_that_the_request_missed_fails_the_order_before_any_card(
    owner, monkeypatch, stored_files
):
    first_few = spot_check.SpotCheck(range(5), range(5))
    monkeypatch.setattr("games.core.printing.pages.card_text.spot_check", lambda texts: first_few)
    game = game_of(owner, [*numbered_items(40), "Missed ༀ"])
    order = order_game(game, 1)
    broker.deliver_all()
    order.refresh_from_db()
    assert (order.status, stored_files()) == (Order.Status.FAILED, [])
    assert "“Missed ༀ”" in order.error


def test_an_order_is_set_from_every_item_whatever_a_request_has_cached(owner, shaped):
    plan = game_of(owner, LONG_LIST).sample_plan()
    plan.check()
    shaped.clear()
    plan.press()
    assert shaped == list(LONG_LIST)


def test_sqlite_reaches_a_lists_other_columns_without_reading_through_its_entries(db):
    with connection.cursor() as cursor:
        columns = connection.introspection.get_table_description(cursor, "games_wordlist")
    assert [column.name for column in columns[-2:]] == ["search_text", "entries"]
