import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.core.printing.colours import WHITE, Colour
from games.core.printing.design import Design
from games.core.printing.themes.catalogue import THEMES
from games.core.screens.letterhead import mail_colours, masthead

COLOURS = st.just("") | st.binary(min_size=3, max_size=3).map(lambda rgb: f"#{rgb.hex()}")


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.sampled_from(list(THEMES)), COLOURS, COLOURS)
def test_text_can_be_read_whatever_the_colours(theme, accent, title):
    chosen = mail_colours(Design(theme=theme, accent=accent, title_colour=title))
    colours = {name: Colour.from_hex(text) for name, text in chosen.items()} | {"sheet": WHITE}
    for text, behind in [
        ("on_head", "head"),
        ("accent", "sheet"),
        ("on_button", "button"),
        ("dark_accent", "dark_sheet"),
        ("on_dark_accent", "dark_accent"),
    ]:
        assert colours[text].contrast_with(colours[behind]) >= 4.5, text


@pytest.mark.parametrize(("name", "is_credited"), [("Party 🎃", True), ("Party", False)])
def test_a_masthead_needs_no_stored_font_and_credits_its_emoji(name, is_credited):
    picture = masthead(Design(theme="gala", title_font="lost.ttf"), name)
    assert (b"OpenMoji" in picture.data) == is_credited
