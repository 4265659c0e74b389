from typing import Any
from uuid import UUID

from django.http import HttpRequest
from ninja import File, Form, Router, Schema, Status, UploadedFile

from games.api.errors import require_valid
from games.forms.word_list import WordListForm
from games.models import WordList
from games.refusal import Refusal

router = Router(tags=["lists"])


class HowToRead(Schema):
    separator: str = "auto"
    header: bool | None = None
    column: str | int = ""
    keep_case: bool = False


class ListIn(HowToRead):
    name: str
    text: str | None = None
    items: list[str] | None = None


class UploadIn(HowToRead):
    name: str = ""
    sheet: str = ""
    encoding: str = ""


class ListOut(Schema):
    id: UUID
    name: str
    items: list[str]
    keep_case: bool
    notes: list[str] = []


@router.post("lists", response={201: ListOut})
def create_list(request: HttpRequest, payload: ListIn) -> Status[dict[str, Any]]:
    if (payload.text is None) == (payload.items is None):
        raise Refusal("items", "Send either text or items, and not both.")
    words = WordList(owner_id=request.user.pk)
    form = WordListForm(payload.dict(), instance=words, items=payload.items)
    require_valid(form, {"text": "text" if payload.items is None else "items"})
    return Status(201, {**vars(form.save()), "notes": form.reading.notes})


@router.post("lists/upload", response={201: ListOut})
def upload_list(
    request: HttpRequest, file: File[UploadedFile], payload: Form[UploadIn]
) -> Status[dict[str, Any]]:
    form = WordListForm(payload.dict(), request.FILES, instance=WordList(owner_id=request.user.pk))
    require_valid(form, {})
    return Status(201, {**vars(form.save()), "notes": form.reading.notes})
