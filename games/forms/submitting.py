from collections.abc import Callable
from typing import ClassVar, TypeVar

from django import forms

from games.refusal import Refusal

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
