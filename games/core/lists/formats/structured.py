"""Reads JSON, YAML and TOML: an array of strings, of rows or of objects, perhaps under a key."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, zip_longest
from operator import itemgetter
from typing import Any

from games.core.language import gettext as _
from games.core.lists import headings
from games.core.lists.limits import check_cells, check_rows
from games.core.lists.report import Notes, quote_some
from games.core.lists.table import Table, exact_column
from games.core.refusal import Refusal

_DEEPEST, _DEEPEST_COLUMN, _LONGEST_KEY = 30, 4, 100


def looks_like_json(text: str) -> bool:
    """Pasted lists may start with "[x] Oak" or "[Intro]", which do not count."""
    return bool(re.match(r'\s*+(?:\{\s*+"|\[\s*+["{\[]|\[[\d\s,.-]*+\]\s*+\Z)', text))


def looks_like_python(text: str) -> bool:
    return bool(re.fullmatch(r"\s*+\[(?>\s*+'(?>[^'\\\n]|\\.)*+'\s*+,?)++\s*+\]\s*+", text))


def read_json(text: str, reading: Notes) -> Table:
    check_cells(text.count(",") + text.count("["))
    try:
        # Numbers stay as they were written.
        document = json.loads(text, parse_int=str, parse_float=str, parse_constant=str)
    except json.JSONDecodeError as error:
        raise _broken("JSON", error.lineno, error.colno) from None
    except RecursionError:
        raise _too_deep() from None
    return _table(document, reading)


def read_yaml(text: str, reading: Notes) -> Table:
    import yaml

    try:
        # The loader overflows the stack on deep nesting, and aliases can swell without end.
        depth = 0
        for count, event in enumerate(yaml.parse(text, yaml.CBaseLoader)):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            check_cells(2 * count)
            if depth > _DEEPEST or isinstance(event, yaml.AliasEvent):
                raise _too_deep()
        # This loader keeps "No" and "007" as text.
        documents = list(yaml.load_all(text, yaml.CBaseLoader))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise _broken("YAML", *((mark.line + 1, mark.column + 1) if mark else (1, 1))) from None
    return _table(documents[0] if len(documents) == 1 else documents, reading)


def looks_like_toml(text: str) -> bool:
    """A list of sums, with lines such as "x = [1]", does not count."""
    return bool(re.search(r"""(?m)^(\[\[[\w.-]++\]\]$|[\w-]++ *+= *+\[\s*+["'])""", text[:2_000]))


def read_toml(text: str, reading: Notes) -> Table:
    check_cells(3 * sum(map(text.count, ",[=\n")))
    # The parser's time grows with the square of a key's depth.
    if re.search(rf"(?m)^[ \t\[]*+(?:[^.=\n]*+\.){{{_DEEPEST}}}.*[=\]]", text):
        raise _too_deep()
    # It is imported late, since few lists are TOML.
    import tomllib

    try:
        document = tomllib.loads(text, parse_float=str)
    except ValueError as error:
        place = re.search(r"line (\d+), column (\d+)", str(error))
        line, column = map(int, place.groups()) if place else (text.count("\n") + 1, 1)
        raise _broken("TOML", line, column) from None
    except RecursionError:
        raise _too_deep() from None
    return _table(document, reading)


def _broken(name: str, line: int, column: int) -> Refusal:
    message = _(
        "The {format} is broken at line {line}, column {column}. Mend it there.",
        format=name,
        line=line,
        column=column,
    )
    return Refusal("items", message)


def _too_deep() -> Refusal:
    return Refusal("items", _("The file is nested too deeply, or has aliases. Use a plain list."))


def _table(document: Any, reading: Notes) -> Table:
    if isinstance(document, list):
        return _from_array(document, reading)
    if not isinstance(document, dict):
        raise Refusal("items", _('The file holds no list. Write the items as ["Oak", "Ash"].'))
    check_rows(len(document))
    records = [value for value in document.values() if isinstance(value, dict)]
    if len(records) == len(document) > 2 and str in map(type, records[0].values()):
        return _from_array([{"key": key} | record for key, record in document.items()], reading)
    arrays = {key: value for key, value in _flattened(document) if isinstance(value, list)}
    if not arrays:
        pairs = [[key.strip(), _text(value)] for key, value in _flattened(document)]
        return Table([["key", "value"], *pairs], has_header=True)
    check_rows(len(arrays))
    if not any(isinstance(part, dict | list) for part in chain(*arrays.values())):
        check_cells(len(arrays) * max(map(len, arrays.values())))
        names = [key.rpartition(".")[2] for key in arrays]
        rows = [[_text(cell) for cell in row] for row in zip_longest(*arrays.values())]
        return Table([names, *rows], has_header=True, exact=True, of_lists=True)
    best = max(arrays, key=lambda k: (headings.names_items(k.rpartition(".")[2]), len(arrays[k])))
    shape = _shape(arrays[best])
    used = {key: array for key, array in arrays.items() if _shape(array) == shape}
    note = _("Used what stands under {keys}.", keys=quote_some(list(used)))
    if others := [key for key in arrays if key not in used]:
        note += " " + _("Left out {keys}.", keys=quote_some(others))
    reading.note(note)
    return _from_array(list(chain(*used.values())), reading)


def _shape(array: list[Any]) -> object:
    """Keys that only some of the objects have do not count."""
    keys = [set(entry) for entry in array if isinstance(entry, dict)]
    return set.intersection(*keys) if keys else type(next(iter(array), None))


def _from_array(array: list[Any], reading: Notes) -> Table:
    entries = [entry for entry in array if entry is not None]
    if entries and all(isinstance(entry, list) for entry in entries):
        if not any(isinstance(part, dict) for part in chain(*entries)):
            check_rows(len(entries))
            return Table([[_text(cell) for cell in entry] for entry in entries])
        # These are groups of objects, such as tiers of difficulty.
        entries = list(chain(*entries))
    check_rows(len(entries))
    if not entries or not all(isinstance(entry, dict) for entry in entries):
        return exact_column([_single_item(entry) for entry in entries])
    records = [dict(_flattened(entry)) for entry in entries]
    keys = list(dict.fromkeys(chain(*records)))
    if len(keys) == len(records) == sum(map(len, records)) > 1 and _item_key(keys) is None:
        return exact_column([_single_item(entry) for entry in entries])
    check_cells(len(keys) * len(records))
    if (inner := _group_key(records)) is not None:
        reading.note(_("Used what stands under {keys}.", keys=quote_some([inner])))
        check_rows(sum(len(record[inner]) for record in records))
        rows = [p if isinstance(p, dict) else r | {inner: p} for r in records for p in r[inner]]
        return _from_array(rows, reading)
    return Table([keys, *([_text(r.get(k)) for k in keys] for r in records)], has_header=True)


def _item_key(keys: Iterable[str]) -> str | None:
    worded = [key for key in keys if not re.search(r"\d", key)]
    ranked = [(rank, key) for key in worded if (rank := headings.preference(key)) is not None]
    return min(ranked, key=itemgetter(0))[1] if ranked else None


def _group_key(records: list[dict[str, Any]]) -> str | None:
    """Finds "words" in groups such as {"name": "Trees", "words": ["Oak", "Ash"]}."""
    arrays = [key for key in records[0] if all(isinstance(r.get(key), list) for r in records)]
    best = _item_key([*arrays, *records[0]])
    return best if best in arrays else None


def _single_item(entry: Any) -> str:
    """YAML takes the line "- Rule 1: no talking" for an object."""
    if isinstance(entry, dict) and (key := _item_key(entry)) and isinstance(entry[key], str):
        return _text(entry[key])
    if isinstance(entry, dict) and [type(value) for value in entry.values()] == [str]:
        return ": ".join(*entry.items())
    if isinstance(entry, dict | list):
        raise Refusal("items", _("The list mixes kinds. Use only strings, or only objects."))
    return _text(entry)


def _flattened(entry: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """The object {"track": {"name": ...}} has the column "track.name"."""
    for key, value in entry.items():
        if isinstance(value, dict) and prefix.count(".") < _DEEPEST_COLUMN:
            yield from _flattened(value, f"{prefix}{key[:_LONGEST_KEY]}.")
        else:
            yield prefix + key, value


def _text(value: Any) -> str:
    if isinstance(value, list):
        parts = (part.get("name") if isinstance(part, dict) else part for part in value)
        return ", ".join(part for part in parts if isinstance(part, str))
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None or isinstance(value, dict) else str(value).strip()
