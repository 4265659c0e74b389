"""Lists that come wrapped in something else: a chat's answer, code, a playlist."""

import re

from games.language import gettext as _
from games.lists.limits import check_cells
from games.lists.report import Reading, quote_some
from games.lists.rows import Table

_RULE = re.compile(r"\|?[ :]*--+[ :]*(\|[ :]*--+[ :]*)*\|?")
_IN_SINGLE_QUOTES = r"'((?:[^'\\\n]|\\.)*+)'"


def unwrap(text: str, reading: Reading) -> str:
    """The list alone, one item a line where it was not."""
    parts = re.split(r"(?m)^```\w*\r?$", text)
    if len(parts) > 2:
        _report_left_out(parts[::2], reading)
        text = "".join(parts[1::2])
    bare = text.strip()
    if bare.startswith("#EXTM3U"):
        reading.notes.append(_("Used the titles of the playlist."))
        return "\n".join(re.findall(r"(?m)^#EXTINF:[^,\n]*,(.*)", bare))
    if re.fullmatch(rf"\[(?:\s*+{_IN_SINGLE_QUOTES}\s*+,?)++\s*+\]", bare):
        return "\n".join(re.sub(r"\\(.)", r"\1", s) for s in re.findall(_IN_SINGLE_QUOTES, bare))
    if len(bare.splitlines()) == 1 and len(bare) < 200_000:
        if re.match(r"1([.)]) .*? 2\1 ", bare):
            return re.sub(r"[,;]? (?=\d+[.)] )", "\n", bare)
        if bare.count(" • ") > 1:
            reading.notes.append(_("Split at every bullet."))
            return bare.replace(" • ", "\n")
    return text


def markdown_table(text: str, reading: Reading) -> Table | None:
    if "|" not in text:
        return None
    check_cells(text.count("|"))
    lines = [line.strip() for line in text.splitlines()]
    rules = [i for i, line in enumerate(lines) if "|" in line[:200] and _RULE.fullmatch(line[:200])]
    if not rules or "|" not in lines[rules[0] - 1]:
        return None
    _report_left_out([line for line in lines if "|" not in line], reading)
    rows = [line.strip("|") for i, line in enumerate(lines) if "|" in line and i != rules[0]]
    cells = [[c.strip().replace("\\|", "|") for c in re.split(r"(?<!\\)\|", row)] for row in rows]
    return Table(cells, has_header=any(cells[0]))


def _report_left_out(parts: list[str], reading: Reading) -> None:
    if around := [part for part in parts if part.strip()]:
        reading.notes.append(
            _("Skipped the text around the list: {lines}.", lines=quote_some(around))
        )
