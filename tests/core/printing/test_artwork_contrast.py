"""Text is compared with the part of the artwork that lies beneath it."""

import io

import pytest
from PIL import Image

from games.core.cards.rules import Setup
from games.core.plan import Plan
from games.core.previews import first_page
from games.core.printing.design import Design
from games.core.printing.themes.catalogue import THEMES

ABOVE, IN_SQUARES = "The words above the grid", "The text’s colour"
FOOT, ALL = (0, 700, 700, 1000), (0, 0, 700, 1000)


def warnings(dark_part, size=(700, 1000), **choices):
    """The artwork is cream, with a part in navy."""
    picture = Image.new("RGB", size, "#fbf0d9")
    picture.paste("#101840", dark_part)
    picture.save(file := io.BytesIO(), "JPEG")
    artwork = {"background": "art", "background_width": size[0], "background_height": size[1]}
    design = Design(grid_area="10,25,80,60", **artwork, **choices)
    page = first_page(
        Plan.of_game(Setup("75"), design, 1), {"art": file.getvalue()}, pixels_across=9
    )
    return [text for text in page.warnings if "contrast" in text]


@pytest.mark.parametrize(
    ("dark_part", "choices", "expected"),
    [
        ((0, 0, 700, 215), {}, [ABOVE]),
        (ALL, {"title_colour": "#ffffff"}, []),
        (FOOT, {"title_colour": "#ffffff"}, [ABOVE]),
        (FOOT, {"square_opacity": 10}, [IN_SQUARES]),
        (FOOT, {"square_opacity": 60}, []),
        (FOOT, {"text_colour": "#ffffff"}, [IN_SQUARES]),
        (ALL, {"square_opacity": 0, "text_colour": "#ffffff", "title_colour": "#ffffff"}, []),
        ((0, 0, 50, 1000), {"square_opacity": 0}, []),
        # The card's shape cuts this part off.
        ((0, 0, 700, 480), {"size": (700, 2000), "square_opacity": 0}, []),
    ],
)
def test_only_text_that_is_hard_to_read_is_warned_of(dark_part, choices, expected):
    found = warnings(dark_part, **choices)
    assert len(found) == len(expected)
    assert all(map(str.startswith, found, expected))


def test_no_theme_is_warned_of_on_pale_artwork():
    assert [each for each in THEMES if warnings((0, 0, 1, 1), theme=each, square_opacity=0)] == []
