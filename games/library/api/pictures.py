from typing import Annotated
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from ninja import File, Form, Router, Status, UploadedFile

from games.files import pictures
from games.library.api.lists import ListOut, read_list
from games.library.lists import save_picture_list
from games.library.uploads import prepare_pictures
from games.models import WordList
from games.models.roles import Action
from games.web import access
from games.web.api.errors import Refusals
from games.web.api.schemas import Name, answers, file_answer
from games.web.rules import needs
from games.web.serving import PHOTOS_MB, Pool, served

router = Router(tags=["Pictures"])


@router.post("lists/pictures", response=answers({201: ListOut}, 409, 429, 503))
@needs(Action.EDIT)
@served(body_mb=PHOTOS_MB)
def create_list_of_pictures(
    request: HttpRequest, files: File[list[UploadedFile]], name: Annotated[Name, Form("")]
) -> Status[WordList]:
    """Takes PNG, JPEG or WebP. The files' names become the items, which are the captions."""
    return Status(201, _add(request, None, name, files))


@router.post("lists/{uuid:id}/pictures", response=answers({200: ListOut}, 409, 429, 503))
@needs(Action.EDIT)
@served(body_mb=PHOTOS_MB)
def add_pictures(request: HttpRequest, id: UUID, files: File[list[UploadedFile]]) -> WordList:
    return _add(request, read_list(request, id).pk, "", files)


@router.get(
    "lists/{uuid:id}/pictures/{name}",
    response=answers({}, 503),
    openapi_extra=file_answer("image/jpeg", "image/png"),
)
@needs(Action.EDIT)
@served(Pool.STORAGE)
def read_picture(request: HttpRequest, id: UUID, name: str) -> HttpResponse:
    return pictures.shown(name, read_list(request, id).contents.pictures)


def _add(
    request: HttpRequest, list_id: UUID | None, name: str, files: list[UploadedFile]
) -> WordList:
    """Takes all of the files or none, since a script would not notice a few that were left out."""
    added, refusals = prepare_pictures(access.workspace_id(request), files, timezone.now())
    if refusals:
        raise Refusals(refusals)
    return save_picture_list(
        access.workspace_id(request), list_id, name=name, added=added, now=timezone.now()
    )
