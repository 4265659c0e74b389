"""Decides which guests can be added, and says by row what is wrong with the others."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from games.core.guest_lists.addresses import is_address
from games.core.language import gettext as _
from games.core.language import gettext_noop
from games.core.lists.cleaning import tidy
from games.core.lists.report import quote
from games.core.printing.text.names import why_unprintable
from games.core.refusal import Refusal
from games.core.text import one_line

MAX_PLAYERS, LONGEST_NAME, LONGEST_GROUP = 10_000, 80, 40
_MOST_ROWS_NAMED = 10

_INVALID = gettext_noop("These addresses are not valid, and were left out: {rows}.")
_NAMELESS = gettext_noop("These rows have no name, and were skipped: {rows}.")
_REPEATED = gettext_noop("These guests are on the list already, and were skipped: {rows}.")
_SHARED = gettext_noop("These share an address with another guest, and each gets a mail: {rows}.")
_NAMESAKES = gettext_noop("These have the name of a guest who was added before: {rows}.")


class Guest(NamedTuple):
    name: str
    email: str = ""
    group: str = ""
    # This is where it stood in the file or the request, from 1.
    row: int = 0


class Checked(NamedTuple):
    guests: list[Guest]
    notes: list[str]


def checked(given: Sequence[Guest], existing: Sequence[tuple[str, str]] = ()) -> Checked:
    """Takes the new guests, and the names and addresses of those who are on the list."""
    _check_count(len(given))
    known = {(name.lower(), email.lower()) for name, email in existing}
    names, addresses = {name for name, _email in known}, {email for _name, email in known}
    guests, faults = [], defaultdict[str, list[Guest]](list)
    for guest in map(_tidied, given):
        as_given = guest
        if guest.email and not is_address(guest.email):
            faults[_INVALID].append(as_given)
            guest = guest._replace(email="")
        guest = guest._replace(name=guest.name or guest.email.partition("@")[0][:LONGEST_NAME])
        name, email = guest.name.lower(), guest.email.lower()
        if not name or (email and (name, email) in known):
            faults[_REPEATED if name else _NAMELESS].append(as_given)
            continue
        _check_texts(guest)
        if email in addresses if email else name in names:
            faults[_SHARED if email else _NAMESAKES].append(as_given)
        known.add((name, email))
        addresses.add(email)
        guests.append(guest)
    if not (guests or faults):
        raise Refusal("players", _("There are no guests in that. Give one a line."))
    _check_count(len(guests) + len(existing))
    return Checked(guests, [_(fault, rows=_some(rows)) for fault, rows in faults.items()])


def validated_guest(guest: Guest) -> Guest:
    """Returns one guest tidied, or refuses what a file's row would only be told about."""
    if not (guest := _tidied(guest)).name:
        raise Refusal("name", _at_row(guest, _("Give the guest a name.")))
    if guest.email and not is_address(guest.email):
        message = _(
            "{email} is not an address. Correct it, or leave it out.", email=quote(guest.email)
        )
        raise Refusal("email", _at_row(guest, message))
    _check_texts(guest)
    return guest


def _tidied(guest: Guest) -> Guest:
    name, email, group = (tidy(one_line(text[:1_000])) for text in guest[:3])
    return Guest(name, email.removeprefix("mailto:").strip("<>;,"), group, guest.row)


def _check_texts(guest: Guest) -> None:
    for field, text, most in [
        ("name", guest.name, LONGEST_NAME),
        ("group", guest.group, LONGEST_GROUP),
    ]:
        too_long = len(text) > most and _("is over {n} characters. Shorten it", n=most)
        if why := too_long or why_unprintable(text):
            raise Refusal(field, _at_row(guest, f"{quote(text)} {why}."))


def _check_count(count: int) -> None:
    if count > MAX_PLAYERS:
        message = _(
            "An event has up to {most:,} guests, and this would make {n:,}. Add fewer.",
            most=MAX_PLAYERS,
            n=count,
        )
        raise Refusal("players", message)


def _at_row(guest: Guest, message: str) -> str:
    return _("Row {n}: {message}", n=guest.row, message=message) if guest.row else message


def _some(guests: list[Guest]) -> str:
    named = ", ".join(
        _("row {n} ({text})", n=guest.row, text=quote(guest.email or guest.name or guest.group))
        for guest in guests[:_MOST_ROWS_NAMED]
    )
    more = len(guests) - _MOST_ROWS_NAMED
    return _("{some} and {more:,} more", some=named, more=more) if more > 0 else named
