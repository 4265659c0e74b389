from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.forms.fields import LineField
from games.lists.reading import Reading, read_items, read_text
from games.models import WordList
from games.refusal import Refusal


class WordListForm(forms.ModelForm[WordList]):
    """Takes text to read or, from the API, items that are already apart."""

    text = forms.CharField(
        label=_("Items"),
        help_text=_("One a line, or separated by commas."),
        required=False,
        strip=False,
        widget=forms.Textarea(attrs={"rows": 16, "dir": "auto"}),
    )
    separator = forms.ChoiceField(
        label=_("Split the text"),
        required=False,
        choices=[
            ("auto", _("Work it out")),
            ("lines", _("One item a line")),
            ("comma", _("At every comma")),
        ],
    )

    class Meta:
        model = WordList
        fields = ["name"]
        field_classes = {"name": LineField}
        error_messages = {"name": {"required": _("Give the list a name.")}}

    def __init__(self, *args: Any, items: list[str] | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._items = items
        self.reading: Reading | None = None
        if self.instance.items:
            # Saved items are apart already: a comma in one must not split it on the next save.
            self.initial.update(text="\n".join(self.instance.items), separator="lines")

    def clean(self) -> None:
        super().clean()
        if self.has_error("text") or self.has_error("separator"):
            return
        try:
            self.reading = self._read()
        except Refusal as refusal:
            self.add_error("text", refusal.message)
        else:
            self.instance.items = self.reading.items

    def _read(self) -> Reading:
        if self._items is not None:
            return read_items(self._items)
        return read_text(self.cleaned_data["text"], self.cleaned_data["separator"] or "auto")
