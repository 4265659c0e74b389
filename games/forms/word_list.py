from dataclasses import asdict, fields, replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.forms.fields import LineField
from games.forms.submitting import ActionForm
from games.library.uploads import list_name_for, read_upload
from games.lists.decoding import ENCODINGS
from games.lists.export import as_text
from games.lists.options import ALL_COLUMNS, EACH_COLUMN, Options
from games.lists.reading import read_text
from games.lists.report import Reading
from games.models import WordList
from games.models.owned import MAX_NAME_LENGTH
from games.refusal import Refusal

_GUESS = ("", _("Work it out"))


def _open_choice(label: Any) -> forms.Field:
    """Its choices depend on what was read, so the reader is the one to refuse a wrong one."""
    return forms.CharField(label=label, required=False, widget=forms.Select)


class WordListForm(ActionForm):
    """Reads a file, or else the text."""

    shown_at = dict.fromkeys(["items", "clues", "headings"], "text")

    name = LineField(label=_("Name"), max_length=MAX_NAME_LENGTH, required=False)
    keep_case = forms.BooleanField(label=_("Count “A” and “a” as different items"), required=False)
    text = forms.CharField(
        label=_("Items"),
        help_text=_("One a line, or separated by commas, or copied from a spreadsheet."),
        required=False,
        strip=False,
        widget=forms.Textarea(attrs={"rows": 14, "dir": "auto"}),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        help_text=_("Text, CSV, Excel, OpenDocument or JSON, up to 5 MB."),
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput(attrs={"accept": ".txt,.csv,.tsv,.xlsx,.xls,.ods,.json"}),
    )
    separator = forms.ChoiceField(
        label=_("Separator"),
        required=False,
        choices=[
            ("auto", _GUESS[1]),
            ("lines", _("One item a line")),
            ("comma", _("Commas")),
            ("semicolon", _("Semicolons")),
            ("tab", _("Tabs")),
            ("exact", _("Exactly as typed")),
        ],
    )
    header = forms.NullBooleanField(
        label=_("First row"),
        widget=forms.Select(choices=[_GUESS, ("true", _("A header")), ("false", _("An item"))]),
    )
    column = _open_choice(_("Column for the cards"))
    clue_column = _open_choice(_("Clues for the caller"))
    joined_column = _open_choice(_("Joined with"))
    sheet = _open_choice(_("Sheet"))
    encoding = _open_choice(_("Encoding"))

    def __init__(self, *args: Any, words: WordList) -> None:
        super().__init__(*args)
        self.initial["name"] = words.name
        self.reading = Reading()
        if words.entries:
            # Saved items are apart already: nothing in them may be read anew on the next save.
            text, options = as_text(words.contents)
            options = replace(options, keep_case=words.keep_case)
            self.initial.update(asdict(options), text=text)
            self.fields["text"].help_text = (
                _("A row a line, under the headings. Put quotes around a cell that holds a comma.")
                if options.needs_columns
                else _("One a line. To paste a list with commas, change the separator.")
            )
            self.fields["file"].label = _("Or replace them from a file")
            if not self.is_bound:
                self.reading = (
                    read_text(text, options)
                    if options.needs_columns
                    else Reading(words.contents.texts)
                )
                self._offer_choices()

    def clean(self) -> None:
        super().clean()
        chosen = self.cleaned_data
        upload = chosen.get("file")
        if "name" in chosen and upload:
            chosen["name"] = chosen["name"] or list_name_for(upload)
        if set(self.errors) <= {"name"}:
            try:
                self.reading = self._read()
            except Refusal as refusal:
                self.show(refusal)
        self._offer_choices()

    def _read(self) -> Reading:
        chosen = self.cleaned_data
        given = {field.name: chosen[field.name] for field in fields(Options)}
        if chosen["joined_column"] and chosen["column"] not in ("", ALL_COLUMNS, EACH_COLUMN):
            given["column"] += f"+{chosen['joined_column']}"
        if upload := chosen["file"]:
            if given["separator"] == self.initial.get("separator"):
                # These describe the saved text. In a file they could swap clues and answers.
                given = {n: v for n, v in given.items() if n == "keep_case" or v != self.initial[n]}
            given["separator"] = given.get("separator") or "auto"
            return read_upload(upload, Options(**given))
        given["separator"] = given["separator"] or self.initial.get("separator", "auto")
        return read_text(chosen["text"], Options(**given))

    def _offer_choices(self) -> None:
        """What was chosen stays on offer even when it does not fit, so that it can be undone."""
        reading = self.reading
        columns = {str(number): f"{number}: {name}" for number, name in reading.columns.items()}
        encodings = {name: _(label) for name, label in ENCODINGS.items()}
        offers: dict[str, dict[str, Any]] = {
            "column": columns
            and columns
            | {
                ALL_COLUMNS: _("Every column, as one list"),
                EACH_COLUMN: _("A list for each column"),
            },
            "clue_column": columns if self["column"].value() != EACH_COLUMN else {},
            "joined_column": columns if self.data.get("column") in columns else {},
            "sheet": {name: name for name in reading.sheets} if len(reading.sheets) > 1 else {},
            "encoding": encodings if reading.guessed_encoding or self.data.get("encoding") else {},
        }
        for name, offer in offers.items():
            current = {str(value): value} if (value := self[name].value()) else {}
            first = ("", _("None")) if name in ("joined_column", "clue_column") else _GUESS
            choices = [*(offer | {k: v for k, v in current.items() if k not in offer}).items()]
            self.fields[name].widget.choices = [first, *choices] if choices else []

    @property
    def column_choices(self) -> list[forms.BoundField]:
        return self._that_apply("sheet", "column", "clue_column")

    @property
    def rare_choices(self) -> list[forms.BoundField]:
        return self._that_apply("header", "joined_column", "encoding")

    def _that_apply(self, *names: str) -> list[forms.BoundField]:
        return [self[name] for name in names if self.fields[name].widget.choices]
