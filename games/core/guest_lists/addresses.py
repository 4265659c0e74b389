"""Finds mail addresses beside names, and says which are valid."""

import re
from contextlib import suppress

from games.core.guest_lists.domains import in_ascii
from games.core.lists.limits import check_rows

LONGEST_ADDRESS = 254

_BARE_ADDRESS = re.compile(r"[\s,;]*+(?P<name>)(?P<address>[^\s<>,;@]++@[^\s<>,;]++)(?!\s*+<)")
_NAME_AND_ADDRESS = re.compile(
    r'[\s,;]*+(?P<name>"[^"]*+"|[^<>;]*+)\s*+<(?P<address>[^<>@]*+@[^<>]*+)>'
)
_ANYWHERE = re.compile(
    r"(?:[<(\[]|(?<![^\s,;:/|]))(?>mailto:)?+([^\s<>(\[,;:/|@]++@[^\s<>)\],;:/|]*+)[>)\]]?"
)
_LOCAL_PART = re.compile(r"[\w!#$%&'*+/=?^`{|}~-]++(\.[\w!#$%&'*+/=?^`{|}~-]++)*", re.ASCII)
_DOMAIN = re.compile(r"([a-z\d][a-z\d-]{0,62}+\.)+[a-z][a-z\d-]{1,62}", re.ASCII)


def is_address(email: str) -> bool:
    """This is the form that browsers accept, with a dot in a domain that may be in any script."""
    # Mail libraries decode what follows "=?", so the mail would go to another address.
    if len(email) > LONGEST_ADDRESS or "=?" in email:
        return False
    local, _at, domain = email.rpartition("@")
    return bool(_LOCAL_PART.fullmatch(local) and _DOMAIN.fullmatch(_canonical_domain(domain)))


def canonical(email: str) -> str:
    """Returns the same text for every way to write one address."""
    local, at, domain = email.rpartition("@")
    return f"{local.lower()}{at}{_canonical_domain(domain)}"


def mailbox_of(email: str) -> str:
    """Goes further than `canonical`: it drops a +tag, and the dots that Gmail ignores."""
    local, at, domain = canonical(email).rpartition("@")
    local = local.partition("+")[0] or local
    if domain in ("gmail.com", "googlemail.com"):
        return f"{local.replace('.', '')}@gmail.com"
    return f"{local}{at}{domain}"


def recipients_in(line: str) -> list[tuple[str, str]] | None:
    """Reads `Ann Lee <ann@example.org>; bo@example.org`, if that is all that the line holds."""
    line = re.sub(r"(?i)^(to|cc|bcc): ", "", line.strip()).rstrip(",; ")
    found, at = [], 0
    while at < len(line):
        match = _BARE_ADDRESS.match(line, at) or _NAME_AND_ADDRESS.match(line, at)
        # A tab parts the columns of a table.
        if not match or "\t" in match["name"].strip():
            return None
        found.append(_parts_of(match))
        check_rows(len(found))
        at = match.end()
    return found


def addresses_in(cell: str) -> tuple[str, list[str]]:
    """Returns what else the cell says, and its addresses, as from `Ann Lee (ann@example.org)`."""
    if "@" not in cell:
        return cell, []
    rest = _ANYWHERE.sub("", cell).strip(" \t\n:,;/|–-")
    return re.sub(r"^([\"'])(.*)\1$", r"\2", rest), _ANYWHERE.findall(cell)


def _parts_of(match: re.Match[str]) -> tuple[str, str]:
    return match["name"].strip().strip("\"'"), match["address"]


def _canonical_domain(domain: str) -> str:
    """What cannot be a domain stays as it is, and so outside ASCII."""
    with suppress(UnicodeError):
        return in_ascii(domain).lower()
    return domain
