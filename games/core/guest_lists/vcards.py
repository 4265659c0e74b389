"""Reads an address book's vCards as the rows of a table."""

import re
from typing import Any

from games.core.language import gettext as _
from games.core.lists.limits import check_cells, check_rows
from games.core.lists.table import Row, filled
from games.core.refusal import Refusal

# Only these lines are parsed, each with those that continue it. A photo is slow, and may be broken.
_WANTED = re.compile(
    r"(?im)^(?:[\w-]{1,30}\.)?(?:BEGIN|END|VERSION|FN|N|EMAIL|ORG)[;:].*+"
    r"(?>(?:(?<==)\n|\n[ \t]).*+)*+"
)
_LONGEST_LINE = 2_000


def is_vcard(text: str) -> bool:
    return text.lstrip()[:11].upper() == "BEGIN:VCARD"


def read_vcards(text: str) -> list[Row]:
    """The first row is a header, in the words that the reader knows best."""
    import vobject

    check_rows(len(re.findall("(?im)^BEGIN:", text)))
    lines = [line[:_LONGEST_LINE] for line in _WANTED.findall(text.lstrip())]
    check_cells(2 * len(lines))
    rows: list[Row] = [[_("Name"), _("Email"), _("Organisation")]]
    try:
        for card in vobject.readComponents("\n".join(lines), allowQP=True):
            rows.append(_row(card.contents))
    except Exception as error:
        # The library lets the errors of its codecs through.
        message = _("Contact {n} is damaged. Export the contacts again, or as CSV.", n=len(rows))
        raise Refusal("items", message) from error
    return rows


def _row(lines: dict[str, list[Any]]) -> Row:
    def texts(value: Any) -> list[str]:
        return [value] if isinstance(value, str) else list(value)

    names = [line.value for line in lines.get("fn", [])]
    for parts in (line.value for line in lines.get("n", [])):
        in_order = (parts.prefix, parts.given, parts.additional, parts.family, parts.suffix)
        names.append(" ".join(filled([text for part in in_order for text in texts(part)])))
    companies = [texts(line.value)[0] for line in lines.get("org", []) if line.value]
    addresses = [line.value for line in sorted(lines.get("email", []), key=_rank)]
    return [
        next(iter(filled(each)), "").strip() for each in (names + companies, addresses, companies)
    ]


def _rank(email: Any) -> int:
    """Each version of the format marks the preferred address in its own way."""
    kinds = ",".join([*email.params.get("TYPE", []), *email.singletonparams]).lower()
    rank = "".join(email.params.get("PREF", []))
    return int(rank) if rank.isdecimal() else 1 if "pref" in kinds else 101
