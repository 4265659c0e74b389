"""The design that phones and the audience's screen wear, and the files that they fetch for it."""

import html
import io
import json
import random
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from django.test import Client
from fontTools.ttLib import TTFont

from games.core.cards.rounds import Banner
from games.core.printing.colours import Colour
from games.core.printing.design import Design
from games.core.printing.text.fonts import Font
from games.core.printing.text.typefaces import TYPEFACES
from games.core.printing.themes.catalogue import OCCASION_THEMES, THEMES
from games.core.screens import emoji_font
from games.core.screens.colours import screen_colours
from games.files import pictures
from games.models import Game
from tests.harness.api import Api
from tests.harness.pictures import logo, photo
from tests.live.hall import Hall

TEXT_ON = {
    "page": ["ink", "muted", "accent"],
    "sunken": ["ink", "muted"],
    "square": ["text", "second-line", "mark"],
    "other-square": ["text", "second-line", "mark"],
    **{name: [f"on-{name}"] for name in ("accent", "called", "free", "mark", "letter-1")},
}
CHOSEN = ("accent", "title_colour", "text_colour", "line_colour", "free_colour")


def look_at(url):
    return json.loads(html.unescape(re.search('data-look="(.*?)"', Client().get(url).text)[1]))


@pytest.mark.parametrize("theme", THEMES)
def test_text_and_marks_stand_out_whatever_the_colours(theme):
    chance = random.Random(theme)
    designs = [Design(theme=theme), Design(theme=theme, **dict.fromkeys(CHOSEN, "#777777"))]
    for _ in range(8):
        chosen = {name: f"#{chance.getrandbits(24):06x}" for name in chance.sample(CHOSEN, 3)}
        designs.append(Design(theme=theme, **chosen))
    for design in [*designs, replace(designs[-1], background="art.jpg", square_opacity=0)]:
        for in_the_dark in (False, True):
            colours = screen_colours(design, Banner(), in_the_dark)
            for behind, names in TEXT_ON.items():
                # The worst artwork behind a pale square is black.
                opacity = int(colours[behind][7:] or "ff", 16) / 255
                seen = Colour(*(part * opacity for part in Colour.from_hex(colours[behind][:7])))
                for name in names:
                    ratio = Colour.from_hex(colours[name][:7]).contrast_with(seen)
                    assert ratio >= 4.5, (design, name, behind)


@pytest.mark.parametrize("theme", OCCASION_THEMES)
def test_every_ornament_has_a_translation_to_svg(client, theme):
    for name in ("10", "emblem"):
        picture = ElementTree.fromstring(client.get(f"/ornaments/{theme}/ffffff/{name}.svg").text)
        assert picture.findall(".//{*}path")
    assert client.get(f"/ornaments/{theme}/ffffff/999.svg").status_code == 404


def test_an_event_serves_its_own_files_alone_and_plays_on_without_them(owner, game, stored_files):
    api, font = Api(owner), TYPEFACES["hand"].path().read_bytes()
    for route, content in {"background": photo(1, (1500, 2100)), "font": font}.items():
        api.upload(f"games/{game.pk}/{route}", "file", content)
    hall = Hall(api, game)
    unused = api.upload(f"games/{game.pk}/sponsor", "file", logo()).json()["sponsor"]
    phone, screen = hall.phones[1], hall.event["screen_url"]
    look = look_at(phone)
    ours, *_, own = (each["url"] for each in look["fonts"])
    assert "immutable" in Client().get(ours)["Cache-Control"]
    letters = TTFont(io.BytesIO(Client().get(own).content)).getBestCmap()
    assert ord("A") in letters
    assert ord("Ж") not in letters
    for page in (phone, screen):
        assert Client().get(f"{page}/pictures/{unused}").status_code == 404

    for file in stored_files():
        if file.parent.name == "pictures":
            file.unlink()
    pictures.load_small.cache_clear()
    assert Client().get(look["artwork"]).status_code == 503
    assert look_at(screen)["light"] == look["light"]
    assert hall.bingo(hall.first_winner()).json()["won"]


def test_a_design_from_an_older_release_is_worn_too(owner, game):
    Game.objects.update(stored_design={"format": 1, "theme": "pebbles"})
    look = look_at(Hall(Api(owner), game).phones[1])
    assert (look["letters"], look["fonts"][0]["family"]) == ("balls", "card-sans")


@pytest.mark.parametrize("emoji", ["🐓", "☀️", "🇧🇷", "1️⃣", "🐻‍❄️", "👁️‍🗨️", "🧙🏾‍♀️"])
def test_a_font_of_one_emoji_draws_it_whole_with_or_without_its_selectors(emoji):
    font, file = TTFont(io.BytesIO(emoji_font.woff(emoji))), io.BytesIO()
    font.flavor = None
    font.save(file)
    cut = Font(file.getvalue(), 400)

    def pictures(text):
        shaped = cut.shape([*map(ord, text)], range(len(text)), False, "und")
        return [g.codepoint for g in shaped.glyph_infos if cut.layers(g.codepoint)[0].colour]

    assert len(pictures(emoji)) == 1
    assert pictures(emoji.replace("\ufe0f", "")) == pictures(emoji)
