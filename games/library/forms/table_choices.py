"""Holds what the forms for words and for guests share: the choices about how a table is read."""

import re
from contextlib import suppress
from enum import StrEnum
from typing import Any, TypeVar

from django import forms
from django.utils.translation import gettext_lazy as _

from games.core.lists.formats.decoding import ENCODINGS
from games.core.lists.options import LONGEST_SEPARATOR
from games.core.lists.report import Notes

AnyRole = TypeVar("AnyRole", bound=StrEnum)

GUESS = ("", _("Work it out"))
USUAL_SEPARATORS = [
    ("comma", _("Commas")),
    ("semicolon", _("Semicolons")),
    ("tab", _("Tabs")),
    ("pipe", _("Upright bars")),
    ("dash", _("Dashes")),
]


def own_separator_field() -> forms.Field:
    return forms.CharField(
        label=_("Or another separator"),
        max_length=LONGEST_SEPARATOR,
        required=False,
        strip=False,
        widget=forms.TextInput(attrs={"placeholder": "::", "autocomplete": "off"}),
    )


def encodings_to_offer(notes: Notes, chosen: str | None) -> dict[str, Any]:
    if not (notes.guessed_encoding or chosen):
        return {}
    return dict([GUESS]) | {name: _(label) for name, label in ENCODINGS.items()}


def roles_in(text: str, kind: type[AnyRole]) -> dict[int, AnyRole]:
    """Reads "1:square 2:clue"."""
    roles = {}
    for number, role in re.findall(r"(\d{1,5}):(\w+)", text):
        with suppress(ValueError):
            roles[int(number)] = kind(role)
    return dict(sorted(roles.items()))
