"""Puts changes into words."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.core.cards.rules import Lines
from games.core.corrections.changes import Change, key_of
from games.core.play.patterns import label_of
from games.core.printing.design import OPTIONS, PICTURE_FIELDS
from games.core.printing.text.typefaces import is_font_file
from games.library.forms.design_files import UPLOADS

_MOST_ROUNDS_NAMED = 3


class Line(NamedTuple):
    # This is blank for the words of a square, which speak for themselves.
    what: str
    before: str
    after: str
    # This names the rounds, unless it holds for all.
    where: str = ""


def lines_of(change: Change, labels: Sequence[str]) -> list[Line]:
    """Takes the label of every round."""
    named = [labels[index] for index in change.rounds if len(change.rounds) < len(labels)]
    named[_MOST_ROUNDS_NAMED:] = ["…"] * bool(named[_MOST_ROUNDS_NAMED:])
    where = "" if change.kind == "label" else ", ".join(named)
    lines = _of_item(change) if change.kind == "item" else [_of_setting(change)]
    nothing = _("(none)")
    return [Line(what, was or nothing, now or nothing, where) for what, was, now, _w in lines]


def _of_item(change: Change) -> Iterator[Line]:
    was, now = change.before, change.after
    name = Lines(*key_of(now)).name
    if key_of(was) != key_of(now):
        yield Line("", Lines(*key_of(was)).name, name)
    if was.clues != now.clues:
        clues = (" / ".join(each.clues) for each in (was, now))
        yield Line(_("Clue for “%(item)s”") % {"item": name}, next(clues), next(clues))
    if was.picture != now.picture:
        yield Line(_("Picture of “%(item)s”") % {"item": name}, _("the old file"), _("a new file"))


def _of_setting(change: Change) -> Line:
    kind, name, before, after, _rounds = change
    if kind == "design" and name == "background":
        before, after = before[0], after[0]
    if name in PICTURE_FIELDS:
        label = str(UPLOADS[name if kind == "design" else "cover"].label)
        return Line(label, before and _("the old file"), after and _("a new file"))
    if kind == "design":
        return Line(_(OPTIONS[name].label), _value_of(name, before), _value_of(name, after))
    if kind == "prize":
        return Line(_("Prize for “%(pattern)s”") % {"pattern": label_of(name)}, before, after)
    if name == "date":
        days = [each and date_format(date.fromisoformat(each)) for each in (before, after)]
        return Line(_("Date"), *days)
    labels = {"event": _("Name of the event"), "label": _("Label"), "heading": _("Heading")}
    return Line(labels[kind], before, after)


def _value_of(name: str, value: Any) -> str:
    option = OPTIONS[name]
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if option.kind == "typeface" and is_font_file(value):
        return _("your own font")
    if label := {**option.suggestions, **option.choices}.get(value):
        return _(label)
    if value in ("", None) and option.kind in ("colour", "typeface"):
        return _("As in the look")
    return _("The usual") if value is None else str(value)
