import io
import zipfile
from datetime import date, datetime, time

import pytest
import xlwt
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from games.core.lists.options import Options
from games.core.lists.reading import read_file
from tests.core.lists.workbook_files import ods, ods_from_xml, xls, xlsx, zipped

SHOWN = [
    (7.0, "7"),
    (0.1 + 0.2, "0.3"),
    ("NA", "NA"),
    ("007", "007"),
    (True, "TRUE"),
    (12345678901, "12345678901"),
    ((8, "000"), "008"),
    ((0.5, "0%"), "50%"),
    ((0.125, "0.0%"), "12.5%"),
    ((2.5, "0.00"), "2.50"),
    ((2.5, "0"), "3"),
    ((1234.5, '"£"#,##0.00'), "£1,234.50"),
    ((-5, r"#,##0\ [$€-407];\-#,##0\ [$€-407]"), "-5 €"),
    ((9, 'General" kg"'), "9 kg"),
    (0.00001, "0.00001"),
    ((5551234567, "(000) 000-0000"), "(555) 123-4567"),
    ((1500000, '#,##0,"k"'), "1,500k"),
    ((12345.678, "0.00E+00"), "1.23E+04"),
    ((0, '0;-0;"zero"'), "zero"),
    ((0.75, "# ?/?"), "3/4"),
    ((1.5, "# ?/8"), "1 4/8"),
    ((date(1969, 7, 20), "yyyy-mm-dd"), "1969-07-20"),
    ((date(2026, 3, 1), "mm-dd-yy"), "2026-03-01"),
    ((date(2026, 3, 2), "dd/mm/yyyy"), "02/03/2026"),
    ((date(2026, 3, 3), "[$-809]dddd d mmmm"), "Tuesday 3 March"),
    ((datetime.fromisoformat("2026-03-04 00:00"), "yyyy-mm-dd h:mm:ss"), "2026-03-04"),
    ((time(14, 5), "h:mm AM/PM"), "2:05 PM"),
    ((time(9, 30), "hh:mm"), "09:30"),
]


@pytest.mark.parametrize("save", [xlsx, xls])
def test_cells_read_as_they_show(save):
    file = save(Sheet=[[cell] for cell, _ in SHOWN])
    assert read_file("list", file).items == [shown for _, shown in SHOWN]


@pytest.mark.parametrize("save", [xlsx, xls, ods])
def test_a_sheet_with_a_title_a_header_and_a_margin(save):
    rows = [[], [None, "Unit 4"], [], [None, "Spanish", "English"]]
    rows += [[None, "gato", "cat"], [], [None, "sal, pimienta", "salt, pepper"]]
    file = save(Empty=[], Words=rows, Other=[["Oak"]])
    reading = read_file("list", file)
    assert reading.items == ["gato", "sal, pimienta"]
    assert reading.preview.roles == {2: "square", 3: "left_out"}
    assert "Used the sheet “Words”" in reading.notes[0]
    assert read_file("list", file, Options(column="3")).items == ["cat", "salt, pepper"]
    assert read_file("list", file, Options(sheet="other")).items == ["Oak"]


def test_open_document_repeats_comments_and_padding():
    file = ods_from_xml(
        '<table:table table:name="A"><table:table-row table:number-rows-repeated="2">'
        "<table:table-cell><office:annotation><text:p>A comment</text:p></office:annotation>"
        "<text:p>Silver<text:s/><text:span>birch</text:span></text:p><text:p>tree</text:p>"
        '</table:table-cell><table:table-cell table:number-columns-repeated="16383"/>'
        '</table:table-row><table:table-row table:number-rows-repeated="1048574">'
        '<table:table-cell table:number-columns-repeated="16384"/></table:table-row></table:table>'
    )
    reading = read_file("list.ods", file)
    assert reading.items == ["Silver birch tree"]
    assert "Merged 1 duplicate" in reading.notes[-1]


def test_a_hidden_open_document_sheet_is_passed_over():
    row = "<table:table-row><table:table-cell>{}</table:table-cell></table:table-row>"
    file = ods_from_xml(
        '<style:style style:name="s"><style:table-properties table:display="false"/></style:style>'
        f'<table:table table:name="A" table:style-name="s">{row.format("Secret")}</table:table>'
        f'<table:table table:name="B">{row.format("Oak")}</table:table>'
    )
    assert read_file("list.ods", file).items == ["Oak"]


def test_a_formula_that_was_never_calculated_is_reported():
    assert "no saved result" in read_file("list", xlsx(A=[["Oak"], ["=1+1"]])).notes[0]


def rewritten(file, old, new):
    archive = zipfile.ZipFile(io.BytesIO(file))
    return zipped({name: archive.read(name).replace(old, new) for name in archive.namelist()})


def test_strict_open_xml():
    file = xlsx(A=[["Oak"], ["Ash"]])
    for part in (b"spreadsheetml", b"officeDocument"):
        usual = b"schemas.openxmlformats.org/%s/2006/" % part
        file = rewritten(file, usual, b"purl.oclc.org/ooxml/%s/" % part)
    assert read_file("list", file).items == ["Oak", "Ash"]


def test_raised_and_lowered_text_in_every_kind_of_workbook():
    up, down = (InlineFont(vertAlign=way) for way in ("superscript", "subscript"))
    cells = [
        CellRichText("H", TextBlock(down, "2"), "O"),
        CellRichText("2", TextBlock(up, "a+1")),
        CellRichText("4", TextBlock(up, "th")),
    ]
    assert read_file("a", xlsx(A=[[cell] for cell in cells])).items == ["H₂O", "2^(a+1)", "4th"]

    book, file = xlwt.Workbook(), io.BytesIO()
    book.add_sheet("A").write_rich_text(
        0, 0, ["10", ("-3", xlwt.easyfont("escapement superscript")), " m"]
    )
    book.save(file)
    assert read_file("a", file.getvalue()).items == ["10⁻³ m"]

    file = ods_from_xml(
        '<style:style style:name="s"><style:text-properties style:text-position="super 58%"/>'
        "</style:style><table:table><table:table-row><table:table-cell><text:p>5"
        '<text:span text:style-name="s">2</text:span></text:p></table:table-cell>'
        "</table:table-row></table:table>"
    )
    assert read_file("a", file).items == ["5²"]


def test_hidden_rows_are_told():
    book, old = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("A")
    sheet.write(0, 0, "Oak")
    sheet.row(0).hidden = True
    book.save(old)
    for file in [
        rewritten(xlsx(A=[["Oak"]]), b'<row r="1"', b'<row r="1" hidden="1"'),
        rewritten(
            ods(A=[["Oak"]]), b"<table:table-row", b'<table:table-row table:visibility="filter"'
        ),
        old.getvalue(),
    ]:
        assert "hidden rows" in read_file("a", file).notes[0]
    assert "hidden" not in " ".join(read_file("a", xlsx(A=[["Oak"]])).notes)


def test_a_sheet_of_remarks_is_passed_over_whatever_its_name():
    file = xlsx(Start=[["The list is on the next sheet"]], Trees=[["Oak"], ["Ash"]])
    assert read_file("a", file).items == ["Oak", "Ash"]
