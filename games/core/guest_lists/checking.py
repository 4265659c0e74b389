"""Decides which guests can be added, and says by row what is wrong with the others."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from games.core.guest_lists.addresses import is_address
from games.core.guest_lists.choices import KEEP_NONE, Keep, Reason
from games.core.guest_lists.repeats import Known, find_repeats
from games.core.language import gettext as _
from games.core.language import gettext_noop
from games.core.lists.cleaning import tidy
from games.core.lists.report import Notes, quote
from games.core.printing.text.names import why_unprintable
from games.core.refusal import Refusal
from games.core.text import one_line

MAX_PLAYERS, LONGEST_NAME, LONGEST_GROUP = 10_000, 80, 40
_MOST_ROWS_NAMED = 10

_INVALID = gettext_noop("These addresses are not valid, and were left out: {rows}.")
_SHARED = gettext_noop("These share an address with another guest, and each gets a mail: {rows}.")
_NAMESAKES = gettext_noop("These have the name of a guest who was added before: {rows}.")
_COMPLETED = gettext_noop("These guests were on the list without an address, and get it: {rows}.")
# Each has its note, and the words beside a row of the preview.
_REASONS = {
    Reason.NOT_COMING: (
        gettext_noop("These are not coming, and were skipped: {rows}."),
        gettext_noop("Not coming"),
    ),
    Reason.NO_PERSON: (
        gettext_noop("These rows are not people, and were skipped: {rows}."),
        gettext_noop("Not a person"),
    ),
    Reason.NAMELESS: (
        gettext_noop("These rows have no name, and were skipped: {rows}."),
        gettext_noop("No name"),
    ),
    Reason.OUTSIDE: (
        gettext_noop("These rows stand above or below the list, and were skipped: {rows}."),
        gettext_noop("Above or below the list"),
    ),
    Reason.REPEATED: (
        gettext_noop("These guests are on the list already, and were skipped: {rows}."),
        gettext_noop("On the list already"),
    ),
}


class Doubt(NamedTuple):
    reason: Reason
    # This is the cell that gave the reason, such as "Refunded".
    evidence: str = ""

    @property
    def label(self) -> str:
        return _(_REASONS[self.reason][1])


class Guest(NamedTuple):
    name: str
    email: str = ""
    group: str = ""
    # This is where it stood in the file or the request, from 1.
    row: int = 0
    # With this, the guest is left out unless they are asked for.
    doubt: Doubt | None = None


@dataclass
class Checked(Notes):
    guests: list[Guest] = field(default_factory=list)
    # These are left out, or would be if they had not been asked for.
    doubted: list[Guest] = field(default_factory=list)
    # These are addresses for guests who have none, by their place among those on the list.
    addresses: dict[int, str] = field(default_factory=dict)

    @property
    def warnings(self) -> list[str]:
        """Leaves out the notes on skipped rows, which a preview shows one by one."""
        return [note for note, advice in self.advice.items() if not advice]


def checked(
    given: Sequence[Guest], existing: Sequence[Known] = (), keep: Keep = KEEP_NONE
) -> Checked:
    """Takes the new guests, and those who are on the list."""
    if not given:
        raise Refusal("players", _("There are no guests in that. Give one a line."))
    _check_count(sum(not guest.doubt for guest in given))
    found, faults = Checked(), defaultdict[str, list[Guest]](list)
    skipped, wanted = defaultdict[Reason, list[Guest]](list), list[Guest]()

    def is_kept(guest: Guest, doubt: Doubt, keep: Keep) -> bool:
        found.doubted.append(guest := guest._replace(doubt=doubt))
        if not (kept := keep.covers(guest.row, doubt.reason)):
            skipped[doubt.reason].append(guest)
        return kept

    for guest in map(_tidied, given):
        if not (guest.name or guest.email):
            is_kept(guest, Doubt(Reason.NAMELESS), KEEP_NONE)
        elif not guest.doubt or is_kept(guest, guest.doubt, keep):
            wanted.append(guest)
    usable = [_usable(guest) for guest in wanted]
    repeats = find_repeats([guest[:3] for guest in usable], existing)
    names = {name.lower() for name, _email, _group in existing}
    addresses = {email.lower() for _name, email, _group in existing}
    for index, (as_given, guest) in enumerate(zip(wanted, usable, strict=True)):
        # A row that was asked for despite another doubt is still added only once.
        again = Keep(reasons=keep.reasons) if guest.doubt else keep
        if index in repeats and not is_kept(guest, Doubt(Reason.REPEATED), again):
            if (place := repeats[index]) is not None and guest.email and not existing[place][1]:
                found.addresses[place] = guest.email
                faults[_COMPLETED].append(guest)
            continue
        _check_texts(guest)
        if as_given.email != guest.email:
            faults[_INVALID].append(as_given)
        elif guest.email.lower() in addresses if guest.email else guest.name.lower() in names:
            faults[_SHARED if guest.email else _NAMESAKES].append(as_given)
        addresses.add(guest.email.lower())
        found.guests.append(guest)
    _check_count(len(found.guests) + len(existing))
    for fault, guests in faults.items():
        found.note(_(fault, rows=_some(guests)))
    for reason, guests in skipped.items():
        found.note(_(_REASONS[reason][0], rows=_some(guests)), keep=reason.value)
    return found


def _usable(guest: Guest) -> Guest:
    name = guest.name or guest.email.partition("@")[0][:LONGEST_NAME]
    return guest._replace(name=name, email=guest.email if is_address(guest.email) else "")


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
    name, email, group = (text and one_line(tidy(text[:1_000])) for text in guest[:3])
    return Guest(name, email.removeprefix("mailto:").strip("<>;,"), group, *guest[3:])


def _check_texts(guest: Guest) -> None:
    for part, text, most in [
        ("name", guest.name, LONGEST_NAME),
        ("group", guest.group, LONGEST_GROUP),
    ]:
        too_long = len(text) > most and _("is over {n} characters. Shorten it", n=most)
        if why := too_long or why_unprintable(text):
            raise Refusal(part, _at_row(guest, f"{quote(text)} {why}."))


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


def _mention(guest: Guest) -> str:
    if guest.doubt and guest.doubt.evidence:
        return f"{guest.name}: {guest.doubt.evidence}"
    return (guest.doubt and guest.name) or guest.email or guest.name or guest.group


def _some(guests: list[Guest]) -> str:
    guests = list({(guest.row, _mention(guest)): guest for guest in guests}.values())
    named = ", ".join(
        _("row {n} ({text})", n=guest.row, text=quote(_mention(guest)))
        for guest in guests[:_MOST_ROWS_NAMED]
    )
    more = len(guests) - _MOST_ROWS_NAMED
    return _("{some} and {more:,} more", some=named, more=more) if more > 0 else named
