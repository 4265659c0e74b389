from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.forms.fields import LineField
from games.forms.uploads import PICTURE_TYPES, as_error, prepared
from games.lists.pictures import caption_for, check_count, distinct_captions
from games.models import WordList
from games.orders import pictures
from games.refusal import Refusal


class _ManyFiles(forms.FileInput):
    allow_multiple_selected = True


class PictureListForm(forms.ModelForm[WordList]):
    """Adds the files to the pictures that are `kept`, which are pairs of a caption and a name.

    A file that cannot be used does not hold up the others. It ends up in `refused`.
    """

    uploads = forms.Field(
        label=_("Add pictures"),
        help_text=_(
            "PNG, JPEG or WebP, up to 20 MB each and 500 MB at once. Choose as many as you like: "
            "their file names become their captions."
        ),
        required=False,
        widget=_ManyFiles(attrs={"accept": PICTURE_TYPES}),
    )

    class Meta:
        model = WordList
        fields = ["name"]
        field_classes = {"name": LineField}

    def __init__(
        self, *args: Any, kept: Sequence[tuple[str, str]] | None = None, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].required = False
        self.kept = self._kept_on_the_page() if kept is None else list(kept)
        self.refused: list[Refusal] = []
        self._added: list[tuple[str, bytes]] = []

    def clean_name(self) -> str:
        return str(self.cleaned_data["name"] or self.instance.name or _("Pictures"))

    def clean_uploads(self) -> None:
        uploads = self.cleaned_data["uploads"] or []
        try:
            check_count(len(self.kept) + len(uploads))
        except Refusal as refusal:
            raise as_error(refusal) from None
        for upload in uploads:
            try:
                self._added.append((caption_for(upload.name), prepared(upload)))
            except Refusal as refusal:
                self.refused.append(refusal)
        if not self.kept and not self._added:
            nothing = forms.ValidationError(_("A list needs at least one picture. Choose some."))
            raise forms.ValidationError([*map(as_error, self.refused)] or nothing)

    def save(self, commit: bool = True) -> WordList:
        words = self.instance
        added = pictures.store(words.owner_id, [data for _c, data in self._added], timezone.now())
        words.items = distinct_captions([caption for caption, _p in [*self.kept, *self._added]])
        words.pictures = [name for _c, name in self.kept] + added
        return super().save(commit)

    def _kept_on_the_page(self) -> list[tuple[str, str]]:
        return [
            (LineField().to_python(self.data.get(f"caption-{name}")) or caption, name)
            for caption, name in zip(self.instance.items, self.instance.pictures, strict=True)
            if f"remove-{name}" not in self.data
        ]
