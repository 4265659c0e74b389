"""Spreadsheets for tests. A cell is a value, or a value and its number format."""

import io
import zipfile

import openpyxl
import xlwt


def _cells(rows):
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            yield r, c, *(cell if isinstance(cell, tuple) else (cell, None))


def _saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for r, c, value, number_format in _cells(rows):
            cell = sheet.cell(r + 1, c + 1, value)
            cell.number_format = number_format or cell.number_format
    return _saved(book)


def xls(**sheets):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for r, c, value, number_format in _cells(rows):
            style = (
                xlwt.easyxf(num_format_str=number_format)
                if number_format
                else xlwt.Style.default_style
            )
            sheet.write(r, c, value, style)
    return _saved(book)


def zipped(entries):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return file.getvalue()


def ods_from_xml(tables):
    mimetype = "application/vnd.oasis.opendocument.spreadsheet"
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "style", "table", "text")
    )
    content = f"<office:body {spaces}>{tables}</office:body>"
    return zipped({"mimetype": mimetype, "content.xml": content})


def ods(**sheets):
    def row(cells):
        texts = (f"<table:table-cell><text:p>{c or ''}</text:p></table:table-cell>" for c in cells)
        return f"<table:table-row>{''.join(texts)}</table:table-row>"

    return ods_from_xml(
        "".join(
            f'<table:table table:name="{name}">{"".join(map(row, rows))}</table:table>'
            for name, rows in sheets.items()
        )
    )
