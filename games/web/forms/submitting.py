from collections.abc import Callable, Mapping
from hashlib import sha256
from typing import ClassVar, TypeVar

from django import forms
from django.utils.translation import gettext as _

from games.core.refusal import Refusal

Result = TypeVar("Result")


class ActionForm(forms.Form):
    """Parses the input of one change, and shows that change's refusal beside the right field."""

    # This maps a refusal's field to the form's, where their names differ.
    shown_at: ClassVar[dict[str | None, str]] = {}

    @property
    def is_restored(self) -> bool:
        """After a new sign-in, the page's script sends what was typed, only to have it shown."""
        return "restored" in self.data

    @property
    def lost_files(self) -> list[str]:
        """Names the files that were sent, since a page cannot choose them again."""
        return [file.name or "" for name in self.files for file in self.files.getlist(name)]

    def submit(self, change: Callable[[], Result]) -> Result | None:
        """Returns the change's result, or None with the reason among the form's errors."""
        try:
            return change() if self.is_valid() and not self.is_restored else None
        except Refusal as refusal:
            self.show(refusal)
            return None

    def show(self, refusal: Refusal) -> None:
        field = self.shown_at.get(refusal.field, refusal.field)
        self.add_error(field if field in self.fields else None, refusal.message)


class SettingsForm(ActionForm):
    """Changes a few fields of a row that has other forms too. Its page sends `seen` back."""

    @property
    def seen(self) -> str:
        return self._version_of(self.initial)

    def require_unchanged(self, stored: Mapping[str, object]) -> None:
        """Takes the fields as they are under the lock. Saving what is there already is no loss."""
        version = self._version_of(stored)
        if version not in (self.data.get("seen", version), self._version_of(self.cleaned_data)):
            raise Refusal(
                None,
                _(
                    "This was changed somewhere else after you opened it, so nothing was saved. "
                    "What you typed is still here: save again to replace the newer version."
                ),
            )

    def _version_of(self, values: Mapping[str, object]) -> str:
        return sha256(repr([values.get(name) for name in self.fields]).encode()).hexdigest()[:16]
