"""Reads Anki's text export, whose first lines say what each column is."""

import re

from games.core.language import gettext as _
from games.core.lists.formats.separators import parse_csv
from games.core.lists.html_cells import without_html
from games.core.lists.limits import check_cells, check_rows
from games.core.lists.report import Notes
from games.core.lists.table import Table

_SETTINGS = re.compile(
    r"(?:#(?:separator|html|tags|columns|notetype|deck|if matches|\w+ column):.*\n+)+"
)
_SOUND_OR_GAP = re.compile(r"\[sound:[^\]\[]*+\]|\{\{c\d+::([^{}]*?)(?:::[^{}:]*+)?\}\}")
_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "pipe": "|", "colon": ":"}


def is_anki_export(text: str) -> bool:
    return bool(
        _SETTINGS.match(text) and re.search("(?m)^#(separator|html|\\w+ column):", text[:500])
    )


def read_anki(text: str, reading: Notes) -> Table:
    body = _SETTINGS.sub("", text, count=1)
    settings = dict(re.findall(r"#([^:\n]+):(.*)", text[: len(text) - len(body)]))
    named = settings.get("separator", "tab")
    separator = _SEPARATORS.get(named.strip().lower(), named if named in [*",;|:"] else "\t")
    check_rows(body.count("\n") // 3)
    rows = parse_csv(body, separator)
    width = max(map(len, rows), default=0)
    check_cells(width * len(rows))
    # Anki's own columns are blanked rather than removed, so that the others keep their numbers.
    own = {value.strip() for key, value in settings.items() if key.endswith(" column")}
    fields = [index for index in range(width) if str(index + 1) not in own]
    names = dict(zip(fields, (_("Front"), _("Back")), strict=False))
    names |= {
        i: name for i, name in enumerate(settings.get("columns", "").split(separator)) if name
    }
    kept = set(fields)
    rows = [
        [_SOUND_OR_GAP.sub(r"\1", c).strip() * (i in kept) for i, c in enumerate(row)]
        for row in rows
    ]
    if settings.get("html", "").strip() == "true":
        rows = without_html(rows)
        reading.note(_("Removed the cards' formatting and sounds."))
    return Table([[names.get(i, "") for i in range(width)], *rows], has_header=True, exact=True)
