"""Reads Markdown and Word, whose items stand in tables, in lists or in plain paragraphs."""

import io
import re
from dataclasses import replace
from typing import Any

from lxml import etree, html

from games.core.language import gettext as _
from games.core.lists.formats.delimited import read_delimited
from games.core.lists.formats.raised_text import shifted
from games.core.lists.formats.separators import Rows
from games.core.lists.html_cells import html_text
from games.core.lists.limits import TooLarge, check_cells, check_rows
from games.core.lists.markers import BOLD
from games.core.lists.options import Options
from games.core.lists.report import Notes, quote, quote_some
from games.core.lists.table import Table

_TABLE_BODY = re.compile(r"(?m)^(?=.*\|)[ |:]*+-[ |:-]*+\n((?>.*\|.*+\n?)++)")
_MOST_MARKS = 60_000
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_RUN_CONTENT = [_WORD + tag for tag in ("t", "tab", "br", "cr", "noBreakHyphen")]


def read_markdown(text: str, is_file: bool, options: Options, reading: Notes) -> Table:
    """In a paste only the table is markup, so that 2*3*4 keeps its signs."""
    from markdown_it import MarkdownIt

    # The parser is slow for each of these marks, and slowest for the start of a link.
    marks = sum(map(text.count, "\n!#$%&*+-:<=>@\\^_`{}~|")) + 4 * text.count("[")
    if marks + len(text) // 100 > _MOST_MARKS:
        raise TooLarge(_("This has too much Markdown to read."))
    parser = MarkdownIt("commonmark").enable("strikethrough") if is_file else MarkdownIt("zero")
    body = re.sub(r"(?s)\A---\n\w+:.{0,2000}?\n---\n", "", text)
    # A row that starts with "1." would end its table and start a list.
    body = _TABLE_BODY.sub(lambda rows: re.sub(r"(?m)^(?=(\d+[.)]|[-*+#>]) )", "| ", rows[0]), body)
    tokens = parser.enable("table").parse(body)
    if formatted := [token.content for token in tokens if _has_markup(token)]:
        note = _("Removed Markdown's formatting, as in {text}.", text=quote(formatted[0]))
        # Read by its lines, a table would lose its columns too.
        has_table = any(token.type == "table_open" for token in tokens)
        reading.note(note, **{} if has_table else {"separator": "lines"})
    rendered = parser.renderer.render(tokens, parser.options, {})
    page = html.fragment_fromstring(rendered, create_parent=True)
    rows = [
        [BOLD.sub(r"\1", html_text(cell).strip()) for cell in row.iter("th", "td")]
        for row in page.iter("tr")
    ]
    titles = [html_text(title) for title in page.xpath("h1|h2|h3|h4|h5|h6")]
    listed = [line for block in page.xpath("pre") for line in html_text(block).split("\n")]
    for item in page.iter("li"):
        own = " ".join(html_text(item, leaving_out=("ul", "ol")).split())
        heads_a_group = len(item.findall("*/li")) > (0 if own.endswith(":") else 1)
        (titles if heads_a_group else listed).append(own)
    lines = [line for block in page.xpath("p|blockquote") for line in html_text(block).split("\n")]
    table = _main_part(rows, listed, lines, titles, options, reading)
    # Markdown demands a header, so a grid of items has its first row there.
    return replace(table, header_is_likely=table.rows is rows and any(rows[0]))


def _has_markup(token: Any) -> bool:
    inline = {child.type for child in token.children or ()} - {"text", "softbreak", "hardbreak"}
    return bool(inline) or token.type == "html_block"


def read_word(data: bytes, options: Options, reading: Notes) -> Table:
    import docx

    document = docx.Document(io.BytesIO(data))
    body, styles = document.element.body, {s.style_id: s.name or "" for s in document.styles}
    check_cells(3 * int(sum(body.xpath(f"count(.//w:{tag})") for tag in ("p", "r", "tr", "tc"))))
    # Word stores a text box twice, the second time for older programs.
    etree.strip_elements(body, "{*}Fallback")
    rows = [
        [
            "\n".join(map(_word_text, cell.iter(f"{_WORD}p"))).strip()
            for cell in row.iterchildren(f"{_WORD}tc")
            # A table within a cell has rows of its own.
            if next(cell.iterchildren(f"{_WORD}tbl"), None) is None
        ]
        for row in body.iter(f"{_WORD}tr")
    ]
    paragraphs = body.xpath(".//w:p[not(ancestor::w:tbl)]")
    check_rows(len(paragraphs) * 2 // 3)
    listed, lines, titles = [], [], []
    for paragraph in paragraphs:
        style, text = styles.get(paragraph.style, ""), _word_text(paragraph)
        if style.startswith(("Heading", "Title", "Subtitle")):
            titles.append(text)
        elif style.startswith("List") or paragraph.find(f"{_WORD}pPr/{_WORD}numPr") is not None:
            listed.append(text)
        else:
            lines += text.split("\n")
    return _main_part(rows, listed, lines, titles, options, reading)


def _word_text(paragraph: Any) -> str:
    """Goes by the runs, since a paragraph's own text leaves out tracked insertions."""
    text = []
    for run in paragraph.iter(f"{_WORD}r"):
        if next(run.iterancestors(f"{_WORD}p")) is paragraph:
            align: Any = next(run.iter(f"{_WORD}vertAlign"), {})
            own = "".join(map(str, run.iterchildren(*_RUN_CONTENT)))
            text.append(shifted(own, align.get(f"{_WORD}val")))
    return "".join(text)


def _main_part(
    rows: Rows,
    listed: list[str],
    lines: list[str],
    titles: list[str],
    options: Options,
    reading: Notes,
) -> Table:
    """Paragraphs introduce a table or a list, unless they far outnumber its items."""
    if not (rows or listed or "".join(lines).strip()):
        lines, titles = titles, []
    parts = {"table": [cell for row in rows for cell in row], "list": listed, "text": lines}
    parts = {name: [text for text in part if text.strip()] for name, part in parts.items()}
    sizes = {name: len(part) / (3 if name == "text" else 1) for name, part in parts.items()}
    reading.sheets = [name for name in parts if parts[name]]
    chosen = options.sheet.casefold()
    reading.sheet = chosen if chosen in parts else max(sizes, key=sizes.__getitem__)
    others = [name for name in reading.sheets if name != reading.sheet]
    if around := [*filter(str.strip, titles), *(text for name in others for text in parts[name])]:
        note = _("Skipped the text around the list: {lines}.", lines=quote_some(around))
        # A table of one row is only a header, under which there is nothing to find.
        offered = [name for name in others if name != "table" or len(rows) > 1]
        reading.note(note, **{"sheet": offered[0]} if offered else {})
    if reading.sheet == "text":
        return read_delimited("\n".join(lines), False, options, reading)
    check_rows(len(rows))
    if reading.sheet == "table" and rows:
        return Table(rows, from_spreadsheet=True)
    return Table([[cell.strip() for cell in item.split("\t")] for item in listed])
