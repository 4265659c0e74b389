"""Defines the forms for an event's guest list, and for its mail."""

import re
from contextlib import suppress
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.core.guest_lists.addresses import LONGEST_ADDRESS
from games.core.guest_lists.checking import LONGEST_GROUP, LONGEST_NAME
from games.core.guest_lists.columns import Part, label_of
from games.core.guest_lists.reading import GuestTable, read_guest_file, read_guest_text
from games.core.lists.limits import MAX_FILE_BYTES
from games.core.lists.options import Options
from games.core.lists.table import cell_at
from games.core.text import plain_lines
from games.models.player import LONGEST_MESSAGE
from games.web.forms.fields import LineField, SetByScript
from games.web.forms.submitting import ActionForm


class GuestListForm(ActionForm):
    text = forms.CharField(
        label=_("Guests"),
        help_text=_(
            "One a line, copied from a spreadsheet or a mail program, or typed. "
            "An address and a group, such as a team or a class, are optional."
        ),
        required=False,
        widget=forms.Textarea(attrs={"rows": 10, "dir": "auto"}),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        help_text=_("A spreadsheet, CSV, Word or text file, up to 5 MB."),
        required=False,
        allow_empty_file=True,
    )
    # The controls of the table set these, and only when they are used, so a guess stays a guess.
    header = forms.NullBooleanField(widget=SetByScript)
    roles = forms.CharField(required=False, widget=SetByScript)
    sheet = forms.CharField(required=False, widget=SetByScript)

    read: GuestTable | None = None

    def read_guests(self) -> GuestTable:
        chosen, parts = self.cleaned_data, {}
        options = Options(header=chosen["header"], sheet=chosen["sheet"])
        for number, part in re.findall(r"(\d{1,5}):(\w+)", chosen["roles"]):
            with suppress(ValueError):
                parts[int(number)] = Part(part)
        if file := chosen["file"]:
            self.read = read_guest_file(file.name, file.read(MAX_FILE_BYTES + 1), options, parts)
        else:
            self.read = read_guest_text(chosen["text"], options, parts)
        return self.read

    @property
    def table(self) -> dict[str, Any] | None:
        """Returns the first rows with their menus, as the list form does."""
        if not (read := self.read) or not (len(read.parts) > 1 or read.header or self.files):
            return None
        return {
            "menus": read.parts.items(),
            "roles": [(part, label_of(part)) for part in Part],
            "header": [cell_at(read.header, n - 1) for n in read.parts] if read.header else [],
            "rows": [
                [(cell_at(r, n - 1), p) for n, p in read.parts.items()] for r in read.first_rows
            ],
            "header_is_guessed": True,
        }


class GuestForm(ActionForm):
    name = LineField(label=_("Name"), max_length=LONGEST_NAME, required=False)
    email = LineField(
        label=_("Email"), max_length=LONGEST_ADDRESS, required=False, widget=forms.EmailInput
    )
    group = LineField(label=_("Group"), max_length=LONGEST_GROUP, required=False)


class LetterForm(ActionForm):
    sender = LineField(
        label=_("Your name"),
        help_text=_("Guests see it, and their replies go to your address."),
        max_length=LONGEST_NAME,
        required=False,
    )
    message = forms.CharField(
        label=_("Your message"),
        max_length=LONGEST_MESSAGE,
        required=False,
        widget=forms.Textarea(attrs={"rows": 5, "dir": "auto"}),
    )

    def clean_message(self) -> str:
        return plain_lines(self.cleaned_data["message"])
