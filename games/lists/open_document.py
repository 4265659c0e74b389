"""OpenDocument spreadsheets, which store each cell's text just as it shows.

The libraries for this format either load the whole tree or give the raw values.
"""

import zipfile
from xml.parsers import expat

from games.lists.limits import check_cells

_CELLS = ("table:table-cell", "table:covered-table-cell")
_SPACES = ("text:p", "text:s", "text:tab", "text:line-break")
# Comments and drawings hold paragraphs that are not the cell's.
_ASIDES = ("office:annotation", "draw:frame", "draw:custom-shape")


def read_sheets(archive: zipfile.ZipFile) -> dict[str, list[list[str]]]:
    reader, parser = _Reader(), expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = reader.start, reader.end
    parser.CharacterDataHandler = reader.text
    parser.StartDoctypeDeclHandler = _refuse_doctype
    with archive.open("content.xml") as content:
        parser.ParseFile(content)
    return reader.sheets


def _refuse_doctype(*declaration: object) -> None:
    raise ValueError("A spreadsheet has no document type, whose entities could swell without end")


class _Reader:
    """Blanks are only counted until something follows: files repeat them to the sheet's edge."""

    def __init__(self) -> None:
        self.sheets: dict[str, list[list[str]]] = {}
        self._style = ""
        self._hidden_styles: set[str] = set()
        self._rows: list[list[str]] = []
        self._row: list[str] = []
        self._text: list[str] = []
        self._row_repeats = self._cell_repeats = 1
        self._blanks = self._asides = self._cells = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in _ASIDES:
            self._asides += 1
        elif tag == "style:style":
            self._style = attributes.get("style:name", "")
        elif attributes.get("table:display") == "false":
            self._hidden_styles.add(self._style)
        elif tag == "table:table":
            self._rows = []
            if attributes.get("table:style-name") not in self._hidden_styles:
                self.sheets[attributes.get("table:name", "")] = self._rows
        elif tag == "table:table-row":
            self._row, self._blanks = [], 0
            self._row_repeats = max(1, int(attributes.get("table:number-rows-repeated", 1)))
        elif tag in _CELLS:
            self._text = []
            self._cell_repeats = max(1, int(attributes.get("table:number-columns-repeated", 1)))
        elif tag in _SPACES:
            self.text(" ")

    def text(self, text: str) -> None:
        if not self._asides:
            self._text.append(text)

    def end(self, tag: str) -> None:
        if tag in _ASIDES:
            self._asides -= 1
        elif tag in _CELLS and (shown := "".join(self._text).strip()):
            self._count(self._blanks + self._cell_repeats)
            self._row += [""] * self._blanks + [shown] * self._cell_repeats
            self._blanks = 0
        elif tag in _CELLS:
            self._blanks += self._cell_repeats
        elif tag == "table:table-row" and (self._row or self._rows[-1:] != [[]]):
            repeats = self._row_repeats if self._row else 1
            self._count(len(self._row) * (repeats - 1))
            self._rows += [self._row] * repeats

    def _count(self, cells: int) -> None:
        self._cells += cells
        check_cells(self._cells)
