"""Choosing an oblong or a large grid, and playing on it."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import joined, party
from tests.harness import ICEBREAKER, numbered_items

SMALL_PHONE = {"viewport": {"width": 360, "height": 740}}


def test_the_form_offers_what_suits_an_oblong_grid(organiser, served, snap):
    page, words = organiser, served.api("lists", {"name": "Icebreaker", "items": ICEBREAKER})
    page.goto(f"{served.url}/games/new?list={words['id']}")
    page.get_by_text("Prizes and claims").click()
    page.get_by_label("Prize 1").select_option("x")
    expect(page.get_by_label("Squares across")).to_be_hidden()
    page.get_by_label("Oblong").check()
    page.get_by_label("Squares across").select_option("7")
    page.get_by_label("Squares down").select_option("4")
    expect(page.locator("aside")).to_contain_text("“X” needs diagonals, and a 7×4 card has none")
    page.get_by_label("Prize 1").select_option("drawn")
    for name in ("x", "kite", "plus"):
        expect(page.get_by_label("Prize 1").locator(f"[value={name}]")).to_be_disabled()
    expect(page.get_by_label("Free square in the centre")).to_be_disabled()
    expect(page.locator("#drawing input:visible")).to_have_count(28)
    page.get_by_label("Row 4, column 7").check()
    expect(page.get_by_role("img", name="A sample page")).to_be_visible()
    snap("grids-form")
    page.get_by_role("button", name="Save game").click()
    page.get_by_role("link", name="Edit game").click()
    expect(page.get_by_label("Squares down")).to_have_value("4")
    game = served.api("games")["items"][0]
    assert (game["grid"], game["prizes"][0]) == ("7x4", "0000000/0000000/0000000/0000001")


def test_a_list_with_columns_leaves_only_the_rows_to_choose(organiser, served):
    page, columns = organiser, {"items": numbered_items(36), "headings": sorted("ABCDEF" * 6)}
    words = served.api("lists", {"name": "Six columns", **columns})
    page.goto(f"{served.url}/games/new?list={words['id']}")
    expect(page.get_by_label("Squares down")).to_have_value("6")
    expect(page.get_by_label("Squares across")).to_be_hidden()
    page.get_by_label("Squares down").select_option("3")
    page.get_by_role("button", name="Save game").click()
    page.get_by_role("link", name="Edit game").wait_for()
    assert served.api("games")["items"][0]["grid"] == "6x3"


@pytest.mark.parametrize(("grid", "squares"), [(7, 48), ("7x3", 20), ("3x7", 20)])
def test_a_card_fits_a_small_phone_and_its_line_wins(served, new_page, page, snap, grid, squares):
    at, event, rounds = party(
        served, served.game(ICEBREAKER, grid=grid), phones_from=1, phones_to=1
    )
    phone = joined(new_page(**SMALL_PHONE), event["join_url"])
    buttons = phone.locator(".face button")
    expect(buttons).to_have_count(squares)
    with phone.expect_response("**/marks") as answer:
        buttons.last.click()
    assert answer.value.json() == {"marks": [squares - 1]}
    expect(phone.locator(".face .broken")).to_have_count(0)
    expect(phone.get_by_role("button", name="Bingo!")).to_be_in_viewport(ratio=1)
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360

    served.api(f"{at}/night", {"by_hand": True}, method="PATCH")
    for item in rounds[0]["cards"][0]["rows"][-1]:
        served.api(f"{at}/night/call", {"call": item})
    page.goto(event["screen_url"])
    snap(f"grids-{grid}-room")
    page.goto(event["host_url"])
    page.get_by_label("Card number").fill("1")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog", name="Claim")).to_contain_text("Card 1 has won")
    snap(f"grids-{grid}-claim")
