from base64 import b64decode, b64encode
from contextlib import suppress
from functools import cached_property

from django import forms
from django.core.signing import BadSignature, Signer
from django.utils.translation import gettext_lazy as _

from games.forms.fields import PICTURE_TYPES
from games.forms.submitting import ActionForm
from games.library.uploads import prepare_picture
from games.refusal import Refusal

_LOGO_SALT = "unsaved-logo"


class LogoForm(ActionForm):
    """Takes a logo, and keeps it through a refusal. Its template includes `parts/logo.html`."""

    saved_logo_url = ""

    logo_file = forms.FileField(
        label=_("Logo"),
        help_text=_("PNG, JPEG or WebP."),
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput(attrs={"accept": PICTURE_TYPES}),
    )
    remove_logo = forms.BooleanField(label=_("Remove the logo"), required=False)

    def clean_logo_file(self) -> bytes | None:
        upload = self.cleaned_data["logo_file"]
        try:
            return prepare_picture(upload) if upload else self._logo_sent_before()
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None

    def _logo_sent_before(self) -> bytes | None:
        with suppress(BadSignature):
            if "remove_logo" not in self.data:
                return b64decode(Signer(salt=_LOGO_SALT).unsign(self.data.get("kept_logo", "")))
        return None

    @cached_property
    def _unsaved_logo(self) -> str:
        logo = self.cleaned_data.get("logo_file") if self.is_bound else None
        return b64encode(logo or self._logo_sent_before() or b"").decode()

    @property
    def kept_logo(self) -> str:
        """A page cannot choose a file again, so an unsaved logo travels in the form."""
        return self._unsaved_logo and Signer(salt=_LOGO_SALT).sign(self._unsaved_logo)

    @property
    def lost_files(self) -> list[str]:
        return []

    @property
    def logo_url(self) -> str:
        if self._unsaved_logo:
            # A browser tells JPEG from PNG by the bytes.
            return f"data:image/png;base64,{self._unsaved_logo}"
        return self.saved_logo_url

    @property
    def changes_logo(self) -> bool:
        return bool(self.cleaned_data["logo_file"] or self.cleaned_data["remove_logo"])
