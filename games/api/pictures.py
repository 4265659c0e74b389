from uuid import UUID

from django.http import HttpRequest, HttpResponse
from ninja import File, Form, Router, Status, UploadedFile

from games.api.lists import ListOut, read_list, save_pictures
from games.api.schemas import answers, file_answer
from games.models import WordList
from games.orders import pictures
from games.refusal import Refusal

router = Router(tags=["Pictures"])


@router.post("lists/pictures", response=answers({201: ListOut}, 429, 503))
def create_list_of_pictures(
    request: HttpRequest, files: File[list[UploadedFile]], name: Form[str] = ""
) -> Status[WordList]:
    """PNG, JPEG or WebP. The files' names become the items, which are the captions."""
    return Status(201, save_pictures(WordList(owner_id=request.user.pk), name, [], files))


@router.post("lists/{uuid:id}/pictures", response=answers({200: ListOut}, 429, 503))
def add_pictures(request: HttpRequest, id: UUID, files: File[list[UploadedFile]]) -> WordList:
    words = read_list(request, id)
    if not words.pictures:
        raise Refusal("files", "This is a list of words. Make a new list for pictures.")
    return save_pictures(
        words, words.name, list(zip(words.items, words.pictures, strict=True)), files
    )


@router.get(
    "lists/{uuid:id}/pictures/{name}",
    response=answers({}, 503),
    openapi_extra=file_answer("image/jpeg", "image/png"),
)
def read_picture(request: HttpRequest, id: UUID, name: str) -> HttpResponse:
    return pictures.shown(name, read_list(request, id).pictures)
