"""Text that is faint on the artwork is warned of before an order, and in it."""

import io

import pytest
from PIL import Image

from games.files import pictures, storage
from tests.harness import broker

FAINT_TITLE = "The words above the grid will be hard to read"


@pytest.fixture
def dark(api, game):
    """Gives the body of an order for a navy title on navy artwork."""
    Image.new("RGB", (1400, 2000), "#101840").save(file := io.BytesIO(), "JPEG")
    assert api.upload(f"games/{game.pk}/background", "art.jpg", file.getvalue()).status_code == 200
    assert api.send("patch", f"games/{game.pk}", {"title_colour": "#202850"}).status_code == 200
    pictures.load_small.cache_clear()
    return {"game_id": str(game.pk), "cards": 2}


def faint(answer):
    return sum(FAINT_TITLE in warning for warning in answer["warnings"])


def finished(api, placed):
    assert placed.status_code == 202, placed.text
    broker.deliver_all()
    order = api.get(f"orders/{placed.json()['id']}").json()
    assert order["status"] == "ready", order
    return order


def test_the_check_and_the_advice_warn_beforehand(api, web, game, dark):
    assert faint(api.post("orders/check", dark).json()) == 1
    assert web.get(f"/games/{game.pk}/advice", {"cards": 2}).text.count(FAINT_TITLE) == 1
    api.send("patch", f"games/{game.pk}", {"title_colour": "#ffffff"})
    assert faint(api.post("orders/check", dark).json()) == 0


def test_every_kind_of_order_has_the_warning_while_it_is_true(api, dark):
    first = finished(api, api.post("orders", dark))
    order, event = f"orders/{first['id']}", f"events/{first['event_id']}"
    later = [
        (f"{order}/top-up", {"cards": 1}),
        (f"{order}/reprint", {"numbers": "1", "paper": "a3"}),
        (f"{event}/redeal", {}),
    ]
    assert faint(first) == 1
    assert [faint(finished(api, api.post(*each))) for each in later] == [1, 1, 1]
    for colour, expected in [("#ffffff", 0), ("#000000", 1)]:
        body = {"design": {"title_colour": colour}}
        assert faint(api.post(f"{event}/corrections/check", body).json()) == expected
        assert faint(finished(api, api.post(f"{event}/corrections", body))) == expected


def test_while_storage_is_down_an_order_is_checked_and_placed(api, web, game, dark, monkeypatch):
    def down(*_arguments):
        raise storage.StorageDown

    with monkeypatch.context() as patch:
        patch.setattr(storage, "read", down)
        assert faint(api.post("orders/check", dark).json()) == 0
        assert "to print" in web.get(f"/games/{game.pk}/advice", {"cards": 2}).text
        placed = api.post("orders", dark)
    assert faint(finished(api, placed)) == 1
