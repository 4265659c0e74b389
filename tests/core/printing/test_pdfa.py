"""Reads back what a preflight looks for. `scripts/check_pdfa.py` has veraPDF check all the rest."""

import io
import json
import re
from base64 import b64decode
from xml.etree import ElementTree

import pytest
from PIL import ImageCms

from games.core.cards.rules import Setup
from games.core.language import speaking
from games.core.plan import Plan
from games.core.printing.design import Design
from games.core.printing.pdf.document import OPENMOJI_CREDIT
from games.core.printing.sheets.calling_cards import print_calling_cards
from games.core.printing.sheets.calling_decks import calling_decks
from games.core.printing.sheets.results_sheet import Line, print_results
from tests.harness.fonts import font_named
from tests.harness.pdfs import pdftotext, poppler, qpdf, without_replacement_text

MIXED = Setup(items=("cat", "dog", "sun", "hat", "map", "שלום", "早上好", "🎉"), grid=3)


class Structure:
    def __init__(self, file):
        self._objects = json.loads(qpdf("--json", "--json-stream-data=inline", file))["qpdf"][1]
        trailer = self._objects["trailer"]["value"]
        self.catalogue, info = (self._at(trailer[key])["value"] for key in ("/Root", "/Info"))
        self.info = {key[1:]: text.removeprefix("u:") for key, text in info.items()}
        self.language = self.catalogue["/Lang"].removeprefix("u:")
        self._xmp = ElementTree.fromstring(self.stream(self.catalogue["/Metadata"]))

    def stream(self, reference):
        return b64decode(self._at(reference)["stream"]["data"])

    def in_xmp(self, name):
        return "".join(self._xmp.find(f".//{{*}}{name}").itertext())

    def _at(self, reference):
        return self._objects[f"obj:{reference}"]


def font_names(file):
    return [line.split()[0] for line in poppler("pdffonts", file).splitlines()[2:]]


def typefaces(file):
    return {re.fullmatch(r"[A-Z]{6}\+(.*)", name)[1] for name in font_names(file)}


def test_each_font_has_the_name_of_its_typeface(printed):
    order = printed(MIXED, 1, font="school", title_font="script", title="Party")
    assert typefaces(order.cards) >= {
        *("ABeeZee-Regular", "GreatVibes-Regular", "NotoSans-Regular"),
        *("NotoSansHebrew-Regular", "NotoSansCJKJP-Regular", "OpenMojiColor"),
    }
    assert "NotoSans-Bold" in typefaces(printed(Setup("75"), 1).cards)


def test_a_typeface_with_many_symbols_takes_several_fonts_with_different_names(printed):
    items = tuple(map(chr, range(0x4E00, 0x4E00 + 300)))
    sheet = printed(Setup(items=items), 1).caller
    assert len({name for name in font_names(sheet) if "CJK" in name}) == 3
    assert set(pdftotext(without_replacement_text(sheet))) >= set(items)


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("Own-Bold", "Own-Bold"),
        ("a/b (c) #2>>\0", "abc2"),
        ("字体", "Unnamed"),
        ("x" * 500, "x" * 63),
    ],
)
def test_an_own_font_keeps_what_is_safe_of_its_name(printed, tmp_path, given, shown):
    (font := tmp_path / "own.ttf").write_bytes(font_named(given))
    assert shown in typefaces(printed(MIXED, 1, font=str(font)).cards)


def test_a_file_says_that_it_is_pdfa_in_srgb_and_holds_no_time(printed):
    found = Structure(printed(MIXED, 1).cards)
    assert (found.in_xmp("part"), found.in_xmp("conformance")) == ("2", "B")
    assert found.in_xmp("description") == found.info["Subject"] == OPENMOJI_CREDIT
    assert found.in_xmp("CreatorTool") == found.info["Creator"] == "Bingo Press"
    assert found.in_xmp("Producer") == found.info["Producer"]
    (intent,) = found.catalogue["/OutputIntents"]
    profile = ImageCms.getOpenProfile(io.BytesIO(found.stream(intent["/DestOutputProfile"])))
    assert intent["/S"] == "/GTS_PDFA1"
    assert "sRGB" in profile.profile.profile_description
    assert profile.tobytes()[24:36].hex(" ", 2) == "07d0 0001 0001 0000 0000 0000"


@pytest.mark.parametrize(
    ("title", "kept"),
    [
        *((same, same) for same in ["R&B <live> ]]> {0} (1) \\", "صباح الخير 🎉", "þÿ\xa0!"]),
        ("a\0b\x1b\r\nc\ufffe\ud800", "a b c"),
        pytest.param("x" * 40_000, "x" * 1_000, id="long"),
    ],
)
def test_any_title_is_the_same_in_xmp_and_in_the_properties(tmp_path, title, kept):
    (file := tmp_path / "results.pdf").write_bytes(print_results(title, [Line("Card 5")], "a4"))
    found = Structure(file)
    assert found.in_xmp("title") == found.info["Title"] == kept


def test_every_sheet_names_its_language(printed, tmp_path):
    order = printed(Setup("30"), 1, language="de")
    calling, results = tmp_path / "calling.pdf", tmp_path / "results.pdf"
    looks = Plan.of_game(Setup("30"), Design(language="de"), 1).looks
    with calling.open("wb") as file:
        print_calling_cards(calling_decks(order.manifest, looks), "Bingo", "small", {}, file)
    with speaking("de"):
        results.write_bytes(print_results("Ergebnisse", [Line("Karte 5")], "a4"))
    for found in map(Structure, [order.cards, order.caller, calling, results]):
        assert found.language == found.in_xmp("language") == "de"
