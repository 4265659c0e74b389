from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.core.lists.tags import read_tags
from games.core.refusal import Refusal


class TagsField(forms.Field):
    """Gives None if a page was sent without the field, so that the list keeps its tags."""

    def __init__(self) -> None:
        super().__init__(
            label=_("Tags"),
            help_text=_(
                "Tags help you find it again. Separate them with commas: Year 2, spelling."
            ),
            required=False,
            widget=forms.TextInput(attrs={"dir": "auto"}),
        )

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> list[str] | None:
        try:
            return None if value is None else read_tags([value])
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None
