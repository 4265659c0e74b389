from dataclasses import fields
from pathlib import PurePath
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.forms.fields import LineField
from games.lists.decoding import ENCODINGS
from games.lists.limits import TooLarge, check_size
from games.lists.options import ALL_COLUMNS, Options
from games.lists.reading import read_file, read_items, read_text
from games.lists.report import Reading
from games.models import WordList
from games.models.owned import MAX_NAME_LENGTH
from games.refusal import Refusal

_GUESS = ("", _("Work it out"))


def _open_choice(label: Any) -> forms.Field:
    """Its choices depend on what was read, so the reader is the one to refuse a wrong one."""
    return forms.CharField(label=label, required=False, widget=forms.Select)


class WordListForm(forms.ModelForm[WordList]):
    """Takes a file, or else text, or from the API items that are already apart."""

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
    column = _open_choice(_("Column"))
    joined_column = _open_choice(_("Joined with"))
    sheet = _open_choice(_("Sheet"))
    encoding = _open_choice(_("Encoding"))

    class Meta:
        model = WordList
        fields = ["name", "keep_case"]
        field_classes = {"name": LineField}
        labels = {"keep_case": _("Count “A” and “a” as different items")}

    def __init__(self, *args: Any, items: list[str] | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._items = items
        self.fields["name"].required = False
        self.reading = Reading(self.instance.items if not self.is_bound else [])
        if self.instance.items:
            # Saved items are apart already: nothing in them may be read anew on the next save.
            self.initial.update(text="\n".join(self.instance.items), separator="exact")
            self.fields["text"].help_text = _(
                "One a line. To paste a list with commas, change the separator."
            )
            self.fields["file"].label = _("Or replace them from a file")

    def clean(self) -> None:
        super().clean()
        chosen = self.cleaned_data
        upload = chosen.get("file")
        if "name" in chosen and not chosen["name"]:
            stem = PurePath(upload.name).stem[:MAX_NAME_LENGTH] if upload else ""
            chosen["name"] = LineField().to_python(stem)
            if not chosen["name"]:
                self.add_error("name", _("Give the list a name."))
        if set(self.errors) <= {"name"}:
            try:
                self.reading = self._read()
            except Refusal as refusal:
                source = "file" if upload else "text"
                field = source if refusal.field == "items" else refusal.field
                code = "too_large" if isinstance(refusal, TooLarge) else "invalid"
                self.add_error(field, forms.ValidationError(refusal.message, code))
            else:
                self.instance.items, chosen["keep_case"] = (
                    self.reading.items,
                    self.reading.keep_case,
                )
        self._offer_choices()

    def _read(self) -> Reading:
        chosen = self.cleaned_data
        if self._items is not None:
            return read_items(self._items, chosen["keep_case"])
        given = {field.name: chosen[field.name] for field in fields(Options)}
        if chosen["joined_column"] and chosen["column"] not in ("", ALL_COLUMNS):
            given["column"] += f"+{chosen['joined_column']}"
        if upload := chosen["file"]:
            check_size(upload.size)
            given["separator"] = given["separator"] or "auto"
            return read_file(upload.name, upload.read(), Options(**given))
        given["separator"] = given["separator"] or self.initial.get("separator", "auto")
        return read_text(chosen["text"], Options(**given))

    def _offer_choices(self) -> None:
        """What was chosen stays on offer even when it does not fit, so that it can be undone."""
        reading = self.reading
        columns = {str(number): f"{number}: {name}" for number, name in reading.columns.items()}
        offers: dict[str, dict[str, Any]] = {
            "column": columns and columns | {ALL_COLUMNS: _("Every column")},
            "joined_column": columns if self.data.get("column") in columns else {},
            "sheet": {name: name for name in reading.sheets} if len(reading.sheets) > 1 else {},
            "encoding": ENCODINGS if reading.guessed_encoding or self.data.get("encoding") else {},
        }
        for name, offer in offers.items():
            current = {str(self.data[name]): self.data[name]} if self.data.get(name) else {}
            first = ("", _("Nothing")) if name == "joined_column" else _GUESS
            choices = [*(offer | {k: v for k, v in current.items() if k not in offer}).items()]
            self.fields[name].widget.choices = [first, *choices] if choices else []

    @property
    def offered(self) -> list[forms.BoundField]:
        """The choices about reading that apply to what was given."""
        names = ["sheet", "header", "column", "joined_column", "encoding"]
        return [self[name] for name in names if self.fields[name].widget.choices]
