"""JSON: an array of strings, of rows or of objects, perhaps under a key."""

import json
import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from games.language import gettext as _
from games.lists import headings
from games.lists.limits import check_cells, check_rows
from games.lists.options import Options
from games.lists.report import Reading, quote, quote_some
from games.lists.rows import Table
from games.refusal import Refusal

_DEEPEST_COLUMN = 4


def looks_like_json(text: str) -> bool:
    """Not "[x] Oak" or "[Intro]", which start pasted lists."""
    return bool(re.match(r'\s*+(?:\{\s*+"|\[\s*+["{\[]|\[[\d\s,.-]*+\]\s*+\Z)', text))


def read_json(text: str, options: Options, reading: Reading) -> list[str] | Table:
    check_cells(text.count(",") + text.count("["))
    try:
        # Numbers stay as they were written.
        document = json.loads(text, parse_int=str, parse_float=str, parse_constant=str)
    except json.JSONDecodeError as error:
        raise Refusal(
            "items",
            _(
                "The JSON is broken at line {line}, column {column}. Mend it there.",
                line=error.lineno,
                column=error.colno,
            ),
        ) from None
    except RecursionError:
        raise Refusal("items", _("The JSON is nested too deeply. Use a plain array.")) from None

    if isinstance(document, dict) and (table := _keyed_table(document, options)):
        return table
    entries = [entry for entry in _array_in(document, reading) if entry is not None]
    check_rows(len(entries))
    if all(isinstance(entry, dict) for entry in entries):
        entries = [dict(_flattened(entry)) for entry in entries]
        keys = list(dict.fromkeys(key for entry in entries for key in entry))
        check_cells(len(keys) * len(entries))
        return Table(
            [keys, *([_text(e.get(key)) for key in keys] for e in entries)], has_header=True
        )
    if all(isinstance(entry, list) for entry in entries):
        return Table([[_text(cell) for cell in entry] for entry in entries])
    if any(isinstance(entry, dict | list) for entry in entries):
        raise Refusal("items", _("The JSON array mixes kinds. Use only strings, or only objects."))
    return [_text(entry) for entry in entries]


def _keyed_table(document: dict[str, Any], options: Options) -> Table | None:
    """{"7 x 8": 56} is a clue and its answer, and {"Trees": ["Oak"], ...} are columns."""
    values = list(document.values())
    if options.clue_column and all(isinstance(value, str) for value in values):
        check_rows(len(values))
        pairs = [[key.strip(), value.strip()] for key, value in document.items()]
        return Table([["key", "value"], *pairs], has_header=True)
    if options.needs_columns and len(values) > 1 and all(map(_is_flat_array, values)):
        check_cells(len(values) * max(map(len, values)))
        rows = [[_text(cell) for cell in row] for row in zip_longest(*values)]
        return Table([list(document), *rows], has_header=True)
    return None


def _is_flat_array(value: Any) -> bool:
    return isinstance(value, list) and not any(isinstance(part, dict | list) for part in value)


def _array_in(document: Any, reading: Reading) -> list[Any]:
    if isinstance(document, list):
        return document
    level = document if isinstance(document, dict) else {}
    while level:
        if arrays := {key: value for key, value in level.items() if isinstance(value, list)}:
            key = max(arrays, key=lambda key: (headings.names_items(key), len(arrays[key])))
            others = [other for other in arrays if other != key]
            reading.notes.append(
                _(
                    "Used the array under {key}, and left out {others}.",
                    key=quote(key),
                    others=quote_some(others),
                )
                if others
                else _("Used the array under {key}.", key=quote(key))
            )
            return arrays[key]
        level = {
            k: v for inner in level.values() if isinstance(inner, dict) for k, v in inner.items()
        }
    raise Refusal("items", _('The JSON holds no array. Write the items as ["Oak", "Ash"].'))


def _flattened(entry: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """{"track": {"name": ...}} has the column "track.name"."""
    for key, value in entry.items():
        if isinstance(value, dict) and prefix.count(".") < _DEEPEST_COLUMN:
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _text(value: Any) -> str:
    if isinstance(value, list):
        parts = (part.get("name") if isinstance(part, dict) else part for part in value)
        return ", ".join(part for part in parts if isinstance(part, str))
    if isinstance(value, bool):
        return str(value).lower()
    return value.strip() if isinstance(value, str) else ""
