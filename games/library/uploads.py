"""Turns uploaded files into what the library saves."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import PurePath
from typing import Any

from django.core.files.uploadedfile import UploadedFile

from games.core.lists import pictures
from games.core.lists.limits import check_size
from games.core.lists.options import Options
from games.core.lists.reading import read_file
from games.core.lists.report import Reading
from games.core.refusal import Refusal, blamed_on
from games.core.text import one_line
from games.files.pictures import count_uploads
from games.library.lists import NewPicture
from games.models.owned import MAX_NAME_LENGTH


def read_upload(
    file: "UploadedFile[Any]", options: Options, into: Reading | None = None
) -> Reading:
    with blamed_on("file", "items", "clues", "headings", "clips"):
        check_size(file.size or 0)
        return read_file(file.name or "", file.read(), options, into)


def list_name_for(file: "UploadedFile[Any]") -> str:
    return one_line(PurePath(file.name or "").stem[:MAX_NAME_LENGTH])


def prepare_pictures(
    workspace_id: int, files: Sequence["UploadedFile[Any]"], now: datetime
) -> tuple[list[NewPicture], list[Refusal]]:
    """Returns the pictures that can be used, and why each of the others cannot."""
    prepared, refusals = [], []
    with blamed_on("files", "pictures"):
        pictures.check_count(len(files))
    count_uploads(workspace_id, len(files), now)
    for file in files:
        name, data = file.name or "", file.read(pictures.MAX_PICTURE_BYTES + 1)
        try:
            with blamed_on("files", "pictures"):
                caption = pictures.caption_for(name)
                prepared.append(NewPicture(caption, pictures.prepare(name, data)))
        except Refusal as refusal:
            refusals.append(refusal)
    return prepared, refusals
