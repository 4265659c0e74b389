"""Takes the files of a design, and an event's logo.

Each is stored at once, and the form then carries its signed name. So a file outlives a refusal, and
is not sent again with every preview.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django import forms
from django.core.signing import BadSignature, Signer
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.core.lists.artwork import MAX_ARTWORK_BYTES
from games.core.printing.design import FONT_FIELDS
from games.core.refusal import Refusal
from games.library.design_files import DesignFile, store_upload
from games.models import Picture
from games.web.forms.fields import PICTURE_TYPES
from games.web.forms.submitting import ActionForm


@dataclass(frozen=True)
class Upload:
    """Says how the file of one field of a design is asked for."""

    label: Any
    help: Any
    accept: str
    present: Any
    remove: Any


_FONT_HELP = _("A .ttf or .otf file whose licence lets you put it in a PDF.")
UPLOADS = {
    "logo": Upload(
        _("Logo"),
        _("PNG, JPEG or WebP."),
        PICTURE_TYPES,
        _("The present logo"),
        _("Remove the logo"),
    ),
    "cover": Upload(
        _("Logo on the covers"),
        _("PNG, JPEG or WebP."),
        PICTURE_TYPES,
        _("The present logo"),
        _("Remove the logo"),
    ),
    "background": Upload(
        _("Artwork behind the whole card"),
        _("PNG, JPEG, WebP, or the first page of a PDF."),
        f"{PICTURE_TYPES},application/pdf",
        _("The present artwork"),
        _("Remove the artwork"),
    ),
    "sponsor": Upload(
        _("A sponsor’s picture"),
        _("PNG, JPEG or WebP. A wide one suits the strip best."),
        PICTURE_TYPES,
        _("The sponsor’s present picture"),
        _("Remove the sponsor’s picture"),
    ),
    "font": Upload(
        _("Your own font for the squares"),
        _FONT_HELP,
        ".ttf,.otf",
        _("The squares’ present font"),
        _("Remove the squares’ font"),
    ),
    "title_font": Upload(
        _("Your own font for the title"),
        _FONT_HELP,
        ".ttf,.otf",
        _("The title’s present font"),
        _("Remove the title’s font"),
    ),
}


def signed_file(workspace_id: int, field: str, token: str) -> DesignFile | None:
    """Returns the file that a token names, if it was given to this account for this field."""
    with suppress(BadSignature):
        return DesignFile(*_signer(workspace_id, field).unsign_object(token))
    return None


def _signer(workspace_id: int, field: str) -> Signer:
    return Signer(salt=f"design-file:{workspace_id}:{field}")


class DesignFilesForm(ActionForm):
    """Offers an upload for each field in `saved`, which gives the file that the field has now.

    Its template includes `parts/upload.html` for each of its `uploads`.
    """

    def __init__(
        self, *args: Any, workspace_id: int, saved: Mapping[str, DesignFile | None], **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self._workspace_id = workspace_id
        self._kept = {field: self._sent_before(field) or file for field, file in saved.items()}
        for field in saved:
            upload = UPLOADS[field]
            attributes = {"accept": upload.accept, "data-most-bytes": MAX_ARTWORK_BYTES}
            self.fields[f"{field}_file"] = forms.FileField(
                label=upload.label,
                help_text=upload.help,
                required=False,
                allow_empty_file=True,
                widget=forms.FileInput(attrs=attributes),
            )
            self.fields[f"remove_{field}"] = forms.BooleanField(label=upload.remove, required=False)

    def _sent_before(self, field: str) -> DesignFile | None:
        return signed_file(self._workspace_id, field, self.data.get(f"kept_{field}", ""))

    def clean(self) -> None:
        names = [file.name for file in self._kept.values() if file]
        stored = set(Picture.objects.filter(pk__in=names).values_list("pk", flat=True))
        for field, kept in self._kept.items():
            try:
                if upload := self.cleaned_data.get(f"{field}_file"):
                    self._kept[field] = store_upload(
                        self._workspace_id, field, upload, timezone.now()
                    )
                    # A new file takes the place of one that was to be removed.
                    self.data = self.data.copy()  # type: ignore[attr-defined]
                    self.data.pop(f"remove_{field}", None)
                elif kept and kept.name not in stored and not self._is_removed(field):
                    self._kept[field] = None
                    gone = _("%(file)s: the file is no longer kept. Choose it again.")
                    self.add_error(f"{field}_file", gone % {"file": UPLOADS[field].label})
            except Refusal as refusal:
                self.add_error(f"{field}_file", refusal.message)

    def _is_removed(self, field: str) -> bool:
        return bool(self.data.get(f"remove_{field}"))

    @property
    def lost_files(self) -> list[str]:
        return []

    @property
    def chosen_files(self) -> dict[str, DesignFile | None]:
        """Without a font of its own, a design has the typeface that the form's choices name."""
        chosen = {f: None if self._is_removed(f) else file for f, file in self._kept.items()}
        return {field: file for field, file in chosen.items() if file or field not in FONT_FIELDS}

    @property
    def uploads(self) -> dict[str, dict[str, Any]]:
        return {field: self._shown(field) for field in self._kept}

    def _shown(self, field: str) -> dict[str, Any]:
        file = self._kept[field]
        token = file and _signer(self._workspace_id, field).sign_object(file)
        return {
            "name": field,
            "file": self[f"{field}_file"],
            "remove": self[f"remove_{field}"],
            "present": UPLOADS[field].present,
            "token": token,
            "url": token and reverse("game-file", args=[field, token]),
        }
