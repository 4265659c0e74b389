"""Every emoji is the same one picture on each screen as on paper, in both engines."""

import base64
import io
from pathlib import Path

import pytest
from emoji import EMOJI_DATA, STATUS
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables._c_m_a_p import CmapSubtable

from games.core.language import ENGLISH
from games.core.lists.emoji_pictures import all_pictures
from games.core.printing.text.fonts import font_for
from games.core.printing.text.shaping import shape
from games.core.starters import STARTERS

DRAW = Path(__file__).with_name("draw_texts.js").read_text()
FAMILIES = "(places) => places.map((p) => getComputedStyle(document.querySelector(p)).fontFamily)"
ADD_REFERENCE = """async (encoded) => {
    const bytes = Uint8Array.from(atob(encoded), (character) => character.charCodeAt(0));
    document.fonts.add(await new FontFace("reference", bytes).load());
}"""
FIRST_PRIVATE_CHARACTER = 0xF0000
KEYCAP_CHARACTERS = list("#*0123456789")


def emoji_to_try():
    lists = (starter for starter in STARTERS.values() if starter.has_pictures)
    ready_made = {item.split()[0] for starter in lists for item in starter.items}
    offered = {picture.emoji for picture in all_pictures(ENGLISH)}
    # People type what the picker leaves out, such as keycaps. One skin tone stands for the five.
    typed = {
        emoji
        for emoji, facts in EMOJI_DATA.items()
        if facts["status"] == STATUS["fully_qualified"] and set("🏻🏼🏽🏿").isdisjoint(emoji)
        if font_for(emoji, False)
    }
    return sorted(ready_made | offered | typed)


@pytest.fixture(scope="module")
def on_paper():
    """Gives each emoji the glyph that the press prints, which must be one."""
    glyphs = {}
    for emoji in emoji_to_try():
        (symbol,) = shape(emoji).symbols
        assert symbol.font.is_openmoji, emoji
        # A selector that joins nothing is left as a blank glyph, which has no colours.
        (glyphs[emoji],) = (g for g, _x, _y in symbol.glyphs if symbol.font.layers(g)[0].colour)
    return glyphs


@pytest.fixture(scope="module")
def reference(on_paper):
    """This font has a private character for each picture, so a browser has nothing to join."""
    font, file = TTFont(io.BytesIO(font_for("🐓", False).harfbuzz.face.blob.data)), io.BytesIO()
    table = CmapSubtable.newSubtable(12)
    table.platformID, table.platEncID, table.language = 3, 10, 0
    table.cmap = dict(enumerate(map(font.getGlyphName, on_paper.values()), FIRST_PRIVATE_CHARACTER))
    font["cmap"].tables = [table]
    font.save(file)
    return base64.b64encode(file.getvalue()).decode(), list(map(chr, table.cmap))


@pytest.fixture(scope="module")
def screens(accounts, on_paper):
    """Gives the address of each screen, and the places where it shows an item."""
    served, emoji = next(accounts), list(on_paper)
    items = [f"{''.join(emoji[first::200])} {first}" for first in range(200)]
    game = served.game(items, grid=3, theme="wedding")
    event = served.api("events", {"name": "Zoo", "rounds": [{"game_id": game}]})
    at = f"events/{event['id']}"
    served.api(f"{at}/players", {"players": [{"name": "Zoë"}]})
    served.finished(served.api(f"{at}/orders", {"seed": "zoo"}))
    served.api(f"{at}/night/call", {})
    calls = [".call strong", "#board li", "#history bdi"]
    return {
        "phone": (served.api(f"{at}/players")["items"][0]["url"], [".item", "#calls"]),
        "audience": (event["screen_url"], calls),
        "caller": (event["host_url"], calls),
        "claim": (f"{event['host_url']}/claim?card=1", [".face td > span"]),
    }


@pytest.fixture(params=["chromium", "firefox"])
def engine(request, new_firefox):
    """Gives one function that opens a page, and one that calls a script in it."""
    if request.param == "chromium":
        page = request.getfixturevalue("page")
        return page.goto, page.evaluate
    (driver := new_firefox()).set_script_timeout(120)
    return driver.get, lambda js, sent: driver.execute_script(f"return ({js})(...arguments)", sent)


def test_every_emoji_is_the_picture_that_prints(on_paper, reference, screens, engine):
    (visit, call), (font, characters), emoji = engine, reference, list(on_paper)
    call(ADD_REFERENCE, font)
    expected = call(DRAW, [characters, "reference"])
    wrong = {name: [] for name in screens}
    for name, (url, places) in screens.items():
        visit(url)
        for families in set(call(FAMILIES, places)):
            drawn = zip(emoji, call(DRAW, [emoji, families]), expected, strict=True)
            wrong[name] += [text for text, seen, printed in drawn if seen != printed]
            # The emoji font has these as blanks, which must not hide plain text.
            drawn = zip(KEYCAP_CHARACTERS, call(DRAW, [KEYCAP_CHARACTERS, families]), strict=True)
            wrong[name] += [text for text, seen in drawn if not seen["digest"]]
    assert wrong == {name: [] for name in screens}
