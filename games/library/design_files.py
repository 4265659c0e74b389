"""Stores the files that a design names: its logo, its artwork, a sponsor's advert and its fonts."""

import math
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from typing import Any, NamedTuple

from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from games.core.lists import artwork
from games.core.lists.pictures import prepare
from games.core.printing.design import FONT_FIELDS, Design
from games.core.printing.text.fonts import check_font
from games.core.refusal import Refusal, blamed_on
from games.files import pictures
from games.library.quotas import admit_bytes
from games.models import PictureUse
from games.quotas import DAY, key_of, spend

_MB_A_DAY = 1_000
_PREPARE: dict[str, Callable[[str, bytes], bytes]] = {
    "logo": prepare,
    "cover": prepare,
    "background": artwork.prepare_background,
    "sponsor": artwork.prepare_sponsor,
}


class DesignFile(NamedTuple):
    """Names a stored file. Only the artwork's size in pixels is kept."""

    name: str
    width: int = 0
    height: int = 0


def store_upload(
    workspace_id: int, field: str, file: "UploadedFile[Any]", now: datetime
) -> DesignFile:
    """Stores a file for this field of a design. It waits a day for a game to use it."""
    name, data = file.name or "", file.read(artwork.MAX_ARTWORK_BYTES + 1)
    pictures.count_uploads(workspace_id, 1, now)
    with blamed_on("file", "pictures", "font"):
        if field in FONT_FIELDS:
            check_font(name, data)
        else:
            data = _PREPARE[field](name, data)
    admit_bytes(workspace_id, len(data))
    # A file that no game uses yet is not among what the account keeps, so it is counted here.
    # A logo is no larger than a square's picture, and has the same limit as those.
    if _PREPARE.get(field) is not prepare:
        megabytes = math.ceil(len(data) / 2**20)
        spend(
            key_of("design-files", workspace_id),
            _MB_A_DAY,
            DAY,
            _("MB of uploads a day"),
            now,
            megabytes,
        )
    [stored] = pictures.store([data], now, spared_for=DAY)
    return DesignFile(stored, *(artwork.size_of(data) if field == "background" else ()))


def file_in(design: Design, field: str) -> DesignFile | None:
    if (name := getattr(design, field)) not in design.files:
        return None
    size = (design.background_width, design.background_height) if field == "background" else ()
    return DesignFile(name, *size)


def with_file(design: Design, field: str, file: DesignFile | None) -> Design:
    name, width, height = file or DesignFile("")
    changes: dict[str, Any] = {field: name}
    if field == "background":
        changes |= {"background_width": width, "background_height": height}
    return replace(design, **changes)


def require_own_fonts(workspace_id: int, design: Design) -> None:
    """A font's name is typed, so it might be a path, or the name of another account's file."""
    for field in FONT_FIELDS:
        if file := file_in(design, field):
            uses = PictureUse.objects.filter(picture=file.name, game__workspace=workspace_id)
            if not (pictures.is_font(file.name) and uses.exists()):
                message = _("None of your games has that font. Name a typeface, or upload a font.")
                raise Refusal(field, message)
