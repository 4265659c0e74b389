from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from games.lists import pictures
from games.lists.limits import TooLarge
from games.refusal import Refusal

PICTURE_TYPES = "image/png,image/jpeg,image/webp"


def prepared(upload: "UploadedFile[Any]") -> bytes:
    return pictures.prepare(upload.name or "", upload.read(pictures.MAX_PICTURE_BYTES + 1))


def as_error(refusal: Refusal) -> forms.ValidationError:
    """The API answers the code "too_large" with its own status."""
    code = "too_large" if isinstance(refusal, TooLarge) else "invalid"
    return forms.ValidationError(refusal.message, code)
