"""The fonts that screens fetch suit Apple's renderer, and a damaged one stops nothing."""

import io
import re
from pathlib import Path

import pytest
from django.test import Client
from fontTools.ttLib import TTFont
from fontTools.ttLib.sfnt import SFNTReader, SFNTWriter
from fontTools.ttLib.tables._g_l_y_f import OVERLAP_COMPOUND, flagOverlapSimple

from games.core.printing.text.typefaces import TYPEFACES
from games.core.screens import emoji_font, web_fonts
from tests.harness.api import Api
from tests.live.hall import Hall
from tests.live.test_looks import look_at

HAND = TYPEFACES["hand"].path().read_bytes()


def opened(woff):
    return TTFont(io.BytesIO(woff))


def with_table(data, tag, contents):
    """Its checksums are right. A table with no contents is left out."""
    reader, file = SFNTReader(io.BytesIO(data)), io.BytesIO()
    tables = {each: contents if each == tag else reader[each] for each in reader.tables}
    tables = {each: table for each, table in tables.items() if table}
    writer = SFNTWriter(file, len(tables), reader.sfntVersion)
    for each, table in tables.items():
        writer[each] = table
    writer.close()
    return file.getvalue()


def test_each_cut_has_a_postscript_name_of_its_own():
    cuts = {
        *(web_fonts.typeface_woff("book", b, p) for b in (False, True) for p in web_fonts.PARTS),
        *map(emoji_font.woff, "🐓🌙"),
        web_fonts.own_font_woff(HAND, "abc"),
        web_fonts.own_font_woff(with_table(HAND, "name", None), "xyz"),
    }
    names = {opened(cut)["name"].getDebugName(6) for cut in cuts}
    assert len(names) == 8
    assert all(re.fullmatch("[A-Za-z0-9-]{1,63}", name) for name in names)


@pytest.mark.parametrize("typeface", TYPEFACES)
def test_a_cut_keeps_the_licence_and_gives_up_the_name_that_it_may_reserve(typeface):
    whole = TTFont(TYPEFACES[typeface].path())["name"]
    cut = opened(web_fonts.typeface_woff(typeface, False, "latin"))["name"]
    notices = (0, 13, 14)
    assert [*map(cut.getDebugName, notices)] == [*map(whole.getDebugName, notices)]
    names = " ".join(str(entry) for entry in cut.names if entry.nameID not in notices)
    assert whole.getBestFamilyName().split()[0] not in names


def test_outlines_say_that_they_may_overlap():
    font = opened(web_fonts.typeface_woff("geometric", True, "latin"))
    plain, accented = (font["glyf"][font.getBestCmap()[ord(letter)]] for letter in "AÄ")
    assert plain.flags[0] & flagOverlapSimple
    assert accented.components[0].flags & OVERLAP_COMPOUND


def test_a_typeface_gets_a_new_address_when_it_is_cut_differently(monkeypatch, tmp_path):
    before, changed = web_fonts.version_of("book", False), tmp_path / "web_fonts.py"
    changed.write_bytes(Path(web_fonts.__file__).read_bytes() + b"PARTS = {}")
    monkeypatch.setattr(web_fonts, "__file__", str(changed))
    assert web_fonts.version_of.__wrapped__("book", False) != before


@pytest.mark.parametrize("tag", ["name", "post", "GPOS"])
def test_a_font_that_prints_but_cannot_be_cut_is_not_found(owner, game, tag):
    api = Api(owner)
    assert api.upload(f"games/{game.pk}/font", "file", with_table(HAND, tag, b"\xff" * 12)).json()[
        "font"
    ]
    hall = Hall(api, game)
    for page in (hall.phones[1], hall.event["screen_url"]):
        assert Client().get(look_at(page)["fonts"][-1]["url"]).status_code == 404
    assert hall.bingo(hall.first_winner()).json()["won"]
