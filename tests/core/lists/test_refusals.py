import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.core.lists.contents import Contents
from games.core.lists.export import export_list
from games.core.lists.options import SEPARATORS, Options
from games.core.lists.reading import read_file, read_items
from games.core.refusal import Refusal
from tests.core.lists.workbook_files import ods, ods_from_xml, xls, xlsx, zipped
from tests.harness import HARD_TO_PRINT, ICEBREAKER, numbered_items

ENDLESS_ROW = (
    '<table:table><table:table-row table:number-rows-repeated="1000000">'
    '<table:table-cell table:number-columns-repeated="16000"><text:p>x</text:p>'
    "</table:table-cell></table:table-row></table:table>"
)
REFUSED = {
    "empty": (b"", "empty"),
    "blank": (b" \n,,\n\xe2\x80\x8b", "empty"),
    "header-only": (b"Fair list,\nItem,Notes\n", "empty"),
    "many": ("\n".join(numbered_items(5_001)).encode(), "up to 5,000 items, and this has 5,001"),
    "long": (b"x" * 301, "may have 300 characters"),
    "large": (b"x\n" * 3 * 2**20, "5 MB"),
    "cells": (b"x," * 2**20, "300,000 cells"),
    "rows": (b"x\n" * 20_002, "20,000 entries"),
    "tags": (zipped({"xl/styles.xml": b"<a/>" * 2 * 10**6}), "300,000 cells"),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither text nor a spreadsheet"),
    "pdf": (b"%PDF-1.7\n", "is a PDF"),
    "word": (zipped({"word/document.xml": ""}), "damaged"),
    "cut-workbook": (xlsx(A=[["Oak"]])[:-50], "damaged"),
    "cut-text": ("日本語の単語です".encode()[:-1], "damaged"),
    "swelling": (zipped({"xl/a.xml": b" " * 31 * 2**20}), "unpacks to over 30 MB"),
    "repeating": (ods_from_xml(ENDLESS_ROW), "300,000 cells"),
    "broken-json": (b'["Oak",\n"Ash', "broken at line 2"),
    "deep-json": (b"[" * 100_000, "nested too deeply"),
    "half-character": (rb'["a\ud800"]', "half of a character"),
}
NAMES = st.sampled_from(["a.txt", "a.csv", "a.json", "a.xlsx"])
PIECES = [
    *",;\t\n\r\" |[]{}:#-*'=\u200d\u0301",
    "1. ",
    "2. ",
    "Word",
    "Oak",
    "a",
    "A",
    "é",
    "sep=",
    "• ",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
OPTIONS = st.builds(
    Options,
    separator=st.sampled_from(SEPARATORS),
    header=st.sampled_from([None, True, False]),
    column=st.sampled_from(["", "", "all", "each", "2", "1+2", "word"]),
    clue_column=st.sampled_from(["", "", "1", "2", "word"]),
)
WORKBOOKS = [save(A=[["Word"], ["Oak", 7]]) for save in (xlsx, xls, ods)]


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_its_cause(case):
    data, cause = REFUSED[case]
    with pytest.raises(Refusal, match=cause):
        read_file("list", data)


def test_the_limits_themselves_are_allowed():
    items = [item.ljust(300, "x") for item in numbered_items(5_000)]
    assert read_file("list", "\n".join(items).encode()).items == items


def assert_items_or_refusal(*arguments):
    try:
        items = read_file(*arguments).items
    except Refusal:
        return
    assert read_items(items, keep_case=True).items == items


@pytest.mark.exhaustive
@settings(max_examples=500)
@given(NAMES, st.binary(max_size=200) | st.text().map(str.encode))
def test_any_bytes_give_items_or_a_refusal(name, data):
    assert_items_or_refusal(name, data)


@pytest.mark.exhaustive
@settings(max_examples=1_000)
@given(NAMES, TEXTS, OPTIONS)
def test_any_punctuation_gives_items_or_a_refusal(name, text, options):
    assert_items_or_refusal(name, text.encode(), options)


@given(st.sampled_from(WORKBOOKS), st.floats(0, 1), st.binary(min_size=1, max_size=8))
def test_a_damaged_workbook_gives_items_or_a_refusal(data, place, noise):
    at = int(place * len(data))
    assert_items_or_refusal("a", data[:at] + noise + data[at + len(noise) :])


@settings(max_examples=300)
@given(st.lists(TEXTS | st.text(max_size=9)), st.booleans(), st.sampled_from(["txt", "csv"]))
def test_an_export_reads_back_unchanged(entries, keep_case, extension):
    items = read_items([*entries, "Elm"], keep_case).items
    assert (
        read_file(
            f"a.{extension}", export_list(Contents.from_arrays(items), keep_case, extension)
        ).items
        == items
    )


def test_an_ordinary_export_is_just_its_items_with_formulas_defused():
    assert (
        export_list(Contents.from_arrays(ICEBREAKER), False, "txt").decode().splitlines()
        == ICEBREAKER
    )
    assert b'\r\n"\'=SUM(A1:A9)"\r\n' in export_list(
        Contents.from_arrays(HARD_TO_PRINT), False, "csv"
    )
