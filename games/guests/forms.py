"""Defines the forms for an event's guest list, and for its mail."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.core.guest_lists.addresses import LONGEST_ADDRESS
from games.core.guest_lists.checking import LONGEST_GROUP, LONGEST_NAME, Guest
from games.core.guest_lists.choices import Choices, Keep, Part
from games.core.guest_lists.reading import GuestReading, read_guest_file, read_guest_text
from games.core.lists.limits import MAX_FILE_BYTES
from games.core.lists.table import cell_at
from games.core.text import plain_lines
from games.library.forms.table_choices import (
    GUESS,
    USUAL_SEPARATORS,
    encodings_to_offer,
    own_separator_field,
    roles_in,
)
from games.models.player import LONGEST_MESSAGE
from games.web.forms.fields import LineField, SetByScript
from games.web.forms.submitting import ActionForm

_FIRST_ROWS, _COLUMNS_IN_SIGHT = 6, 5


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
        help_text=_("A spreadsheet, CSV, vCard, Word or text file, up to 5 MB."),
        required=False,
        allow_empty_file=True,
    )
    separator = forms.ChoiceField(
        label=_("Separator"),
        required=False,
        choices=[GUESS, ("lines", _("One guest a line")), *USUAL_SEPARATORS],
    )
    own_separator = own_separator_field()
    # The controls of the table set these, and only when they are used, so a guess stays a guess.
    header = forms.NullBooleanField(widget=SetByScript)
    split_names = forms.NullBooleanField(widget=SetByScript)
    roles = forms.CharField(required=False, widget=SetByScript)
    sheet = forms.CharField(required=False, widget=SetByScript)
    encoding = forms.CharField(required=False, widget=SetByScript)
    keep = forms.CharField(required=False, widget=SetByScript)

    shown_at = {"separator": "own_separator", "sheet": "", "encoding": "", "keep": ""}

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.reading = GuestReading()

    def read_guests(self) -> list[Guest]:
        chosen = self.cleaned_data
        choices = Choices(
            header=chosen["header"],
            sheet=chosen["sheet"],
            separator=chosen["own_separator"] or chosen["separator"] or "auto",
            encoding=chosen["encoding"],
            split_names=chosen["split_names"] is not False,
            parts=roles_in(chosen["roles"], Part),
        )
        if file := chosen["file"]:
            read_guest_file(file.name, file.read(MAX_FILE_BYTES + 1), choices, self.reading)
        else:
            read_guest_text(chosen["text"], choices, self.reading)
        return self.reading.guests

    @property
    def kept(self) -> Keep:
        return Keep.read(self.cleaned_data["keep"])

    @property
    def encodings(self) -> dict[str, Any]:
        return encodings_to_offer(self.reading, self["encoding"].value())

    @property
    def table(self) -> dict[str, Any] | None:
        """Returns the first rows with their menus, as the list form does."""
        table = self.reading.table
        if not (table.rows or table.header):
            return None
        # The menus go on showing a choice that was refused.
        chosen = {n - 1: part for n, part in roles_in(self["roles"].value() or "", Part).items()}
        parts = {i: (chosen or self.reading.parts).get(i, Part.LEFT_OUT) for i in table.columns}
        if len(parts) > _COLUMNS_IN_SIGHT:
            # In a wide table the columns that were taken come first, and stay there.
            first = self.reading.guessed_parts
            parts = dict(sorted(parts.items(), key=lambda each: each[0] not in first))
        return {
            "menus": [(index + 1, part) for index, part in parts.items()],
            "roles": [(part, part.label) for part in Part],
            "header": [cell_at(table.header, index) for index in parts] if table.header else [],
            "rows": [
                [(cell_at(row, index), part) for index, part in parts.items()]
                for _number, row in table.rows[:_FIRST_ROWS]
            ],
            "header_is_guessed": not table.has_fixed_header,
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
