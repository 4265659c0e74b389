"""Chooses the reader for a file or a paste. The contents decide, and the name settles doubts.

Each reader is imported when it is needed, since its library takes longer to load than to run.
"""

import re
import warnings

from games.core.language import gettext as _
from games.core.language import gettext_noop
from games.core.lists.formats import exports, music_folders, structured
from games.core.lists.formats.decoding import decode
from games.core.lists.formats.delimited import read_delimited, with_plain_line_ends
from games.core.lists.formats.flashcards import is_anki_export, read_anki
from games.core.lists.formats.m3u import read_m3u
from games.core.lists.limits import check_rows
from games.core.lists.options import Options
from games.core.lists.report import Notes, quote_some
from games.core.lists.table import Table, exact_column
from games.core.refusal import Refusal

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_OTHER_FORMATS = {
    r"%PDF-": gettext_noop("This file is a PDF."),
    r"\{\\rtf": gettext_noop("This file is a rich-text document."),
    r"(?i)<(!doctype html|html|\?xml|table)\b": gettext_noop("This file is a web page or XML."),
}
_MARKDOWN_TABLE = re.compile(r"(?m)^[^|\n]*+\|.*+\n(?=.*\|) *+\|?+[ :]*+-++[ :|-]*+$")


def is_office_file(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLE))


def table_in_file(
    data: bytes, suffix: str, options: Options, reading: Notes
) -> tuple[Table, Options]:
    """The options come back too, since an export says how it is to be read."""
    if is_office_file(data):
        return _read_office_file(data, options, reading), options
    return table_in_text(text_in_file(data, options, reading), suffix, options, reading)


def text_in_file(data: bytes, options: Options, reading: Notes) -> str:
    for pattern, cause in _OTHER_FORMATS.items():
        if re.match(pattern, data[:200].decode("latin-1").removeprefix("ï»¿").lstrip()):
            remedy = _("Copy its list and paste it, or save it as .txt.")
            raise Refusal("items", f"{_(cause)} {remedy}")
    return decode(data, options.encoding, reading)


def table_in_text(
    text: str, suffix: str, options: Options, reading: Notes
) -> tuple[Table, Options]:
    text, is_csv = with_plain_line_ends(text.removeprefix("\ufeff")), suffix in (".csv", ".tsv")
    if options.separator == "exact":
        return exports.read_exactly(text, options, reading), options
    if exported := exports.read_export(text, is_csv, options, reading):
        return exported
    if options.separator == "auto" and text.strip():
        text = _out_of_prose(text, suffix, reading)
        if table := _read_marked_up(text, suffix, options, reading):
            return table, options
    return read_delimited(text, is_csv, options, reading), options


def _read_marked_up(text: str, suffix: str, options: Options, reading: Notes) -> Table | None:
    if text.startswith(music_folders.MARK):
        folder, *paths = text.removeprefix(music_folders.MARK).split("\n")
        return music_folders.read_folder(paths, reading, folder.strip())
    if suffix in (".m3u", ".m3u8") or text.lstrip().startswith("#EXTM3U"):
        return read_m3u(text, reading)
    if is_anki_export(text):
        return read_anki(text, reading)
    if suffix in (".yaml", ".yml"):
        return structured.read_yaml(text, reading)
    if suffix == ".toml" or (not suffix and structured.looks_like_toml(text)):
        return structured.read_toml(text, reading)
    if structured.looks_like_python(text):
        check_rows(text.count("'") // 3)
        quoted = re.findall(r"'((?>[^'\\\n]|\\.)*+)'", text)
        return exact_column([re.sub(r"\\(.)", r"\1", item) for item in quoted])
    is_markdown = suffix in (".md", ".markdown")
    if suffix == ".json" or (structured.looks_like_json(text) and not is_markdown):
        return structured.read_json(text, reading)
    if is_markdown or _MARKDOWN_TABLE.search(text[:20_000]):
        from games.core.lists.formats.documents import read_markdown

        return read_markdown(text, is_markdown, options, reading)
    return None


def _out_of_prose(text: str, suffix: str, reading: Notes) -> str:
    """Takes a list out of a chat's code block, and gives each item of a run-on list its line."""
    parts = re.split(r"(?m)^```\w*$", text)
    if len(parts) > 2 and suffix not in (".md", ".markdown"):
        if around := [part for part in parts[::2] if part.strip()]:
            note = _("Skipped the text around the list: {lines}.", lines=quote_some(around))
            reading.note(note, separator="lines")
        text = "".join(parts[1::2])
    if "\n" not in (line := text.strip()) and len(line) < 200_000:
        if re.match(r"1([.)]) .*? 2\1 ", line):
            return re.sub(r"[,;]? (?=\d+[.)] )", "\n", line)
        if line.count(" • ") > 1:
            reading.note(_("Split at every bullet."), separator="lines")
            return line.replace(" • ", "\n")
    return text


def _read_office_file(data: bytes, options: Options, reading: Notes) -> Table:
    from games.core.lists.formats import archives, documents, workbooks

    try:
        with warnings.catch_warnings(action="ignore"):
            if data.startswith(_OLE):
                return workbooks.read_xls(data, options.sheet, reading)
            parts = archives.unpack(data)
            if any(name.startswith("word/") for name in parts):
                return documents.read_word(data, options, reading)
            return workbooks.read_workbook(parts, options.sheet, reading)
    except Refusal:
        raise
    except Exception as error:
        # Each library has errors of its own for a broken file, and lets others through.
        message = _(
            "This file is damaged, has a password, or is of a kind that cannot be read. "
            "Save it again as .xlsx, .docx or .csv, or paste its items."
        )
        raise Refusal("items", message) from error
