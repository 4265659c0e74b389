from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.core.text import one_line
from games.library.forms.tags import TagsField
from games.models import WordList
from games.models.owned import MAX_NAME_LENGTH
from games.web.forms.fields import PICTURE_TYPES, LineField
from games.web.forms.submitting import ActionForm


class _ManyFiles(forms.FileInput):
    allow_multiple_selected = True


class PictureListForm(ActionForm):
    shown_at = {"files": "uploads", "pictures": "uploads"}

    name = LineField(label=_("Name"), max_length=MAX_NAME_LENGTH, required=False)
    tags = TagsField()
    uploads = forms.Field(
        label=_("Add pictures"),
        help_text=_(
            "PNG, JPEG or WebP, up to 20 MB each and 500 MB at once. Choose as many as you like: "
            "their file names become their captions."
        ),
        required=False,
        widget=_ManyFiles(attrs={"accept": PICTURE_TYPES}),
    )

    def __init__(self, *args: Any, words: WordList) -> None:
        super().__init__(*args)
        self.initial.update(name=words.name, tags=words.tags)
        self._entries = words.contents.entries

    @property
    def captions(self) -> dict[str, str]:
        return {
            e.picture: one_line(self.data.get(f"caption-{e.picture}", "")) for e in self._entries
        }

    @property
    def removed(self) -> set[str]:
        return {entry.picture for entry in self._entries if f"remove-{entry.picture}" in self.data}

    @property
    def rows(self) -> list[tuple[str, str, bool]]:
        """Returns each picture's name and caption, and whether it is ticked for removal."""
        captions, removed = self.captions, self.removed
        return [
            (e.picture, captions[e.picture] or e.text, e.picture in removed) for e in self._entries
        ]
