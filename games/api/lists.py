from datetime import datetime
from typing import Any, Literal
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import File, Form, Router, Schema, Status, UploadedFile
from ninja.pagination import paginate
from pydantic import StrictBool, StrictInt

from games.api.errors import require_valid
from games.api.paging import Paging
from games.api.schemas import Body, answers, example, file_answer, one_of
from games.forms.word_list import WordListForm
from games.lists.options import SEPARATORS
from games.models import WordList
from games.orders.records import list_download
from games.refusal import Refusal
from games.starters import STARTERS, Starter

router = Router(tags=["Word lists"])


class ListIn(Body):
    model_config = example(name="Trees", text="Oak, Ash, Elm, Yew, Fir, Box, Bay, Lime, Pine")

    name: str = ""
    text: str | None = None
    """Read as the paste box reads it."""
    items: list[str] | None = None
    """Instead of text: items that are apart already."""
    keep_case: StrictBool = False
    separator: str = one_of("auto", SEPARATORS)
    header: StrictBool | None = None
    column: str | StrictInt = ""
    """A name, a number from 1, two of those with + between, or "all"."""


class UploadIn(Schema):
    name: str = ""
    keep_case: bool | None = None
    separator: str = one_of("auto", SEPARATORS)
    header: bool | None = None
    column: str = ""
    sheet: str = ""
    encoding: str = ""


class ReadingOut(Schema):
    items: list[str]
    notes: list[str] = []


class ListOut(ReadingOut):
    id: UUID
    name: str
    keep_case: bool
    created_at: datetime


class StarterOut(Schema):
    name: str
    title: str
    items: list[str]


Saved = dict[str, Any]


@router.get("lists", response=answers({200: list[ListOut]}))
@paginate(Paging)
def list_lists(request: HttpRequest, q: str = "") -> Any:
    """Newest first. `q` searches names and items."""
    return WordList.search(request.user, q)


@router.post("lists", response=answers({201: ListOut}))
def create_list(request: HttpRequest, payload: ListIn) -> Status[Saved]:
    """`notes` says what was merged, dropped or assumed."""
    return Status(201, _save(_form(WordList(owner_id=request.user.pk), payload.model_dump())))


@router.post("lists/read", response=answers({200: ReadingOut}))
def read_without_saving(request: HttpRequest, payload: ListIn) -> Any:
    return _form(WordList(), payload.model_dump() | {"name": "Unsaved"}).reading


@router.post("lists/upload", response=answers({201: ListOut}))
def upload_list(
    request: HttpRequest, file: File[UploadedFile], payload: Form[UploadIn]
) -> Status[Saved]:
    """From a text, CSV, Excel, OpenDocument or JSON file. The name defaults to the file's."""
    return Status(201, _save_upload(WordList(owner_id=request.user.pk), request, payload))


@router.get("lists/{uuid:id}", response=answers({200: ListOut}))
def read_list(request: HttpRequest, id: UUID) -> WordList:
    return get_object_or_404(WordList.of(request.user), pk=id)


@router.put("lists/{uuid:id}", response=answers({200: ListOut}), operation_id="put_list")
@router.patch("lists/{uuid:id}", response=answers({200: ListOut}))
def update_list(request: HttpRequest, id: UUID, payload: ListIn) -> Saved:
    """Changes the fields that are sent, and keeps the others."""
    words = read_list(request, id)
    kept: dict[str, Any] = {"name": words.name, "keep_case": words.keep_case}
    if payload.text is None and payload.items is None:
        return _save(_form(words, kept | payload.changes() | {"items": words.items}))
    return _save(_form(words, payload.model_dump() | kept | payload.changes()))


@router.post("lists/{uuid:id}/upload", response=answers({200: ListOut}))
def replace_items_from_file(
    request: HttpRequest, id: UUID, file: File[UploadedFile], payload: Form[UploadIn]
) -> Saved:
    return _save_upload(read_list(request, id), request, payload)


@router.delete("lists/{uuid:id}", response=answers({204: None}))
def delete_list(request: HttpRequest, id: UUID) -> Status[None]:
    """Its games stay, and need another list. Past orders do not change."""
    read_list(request, id).delete()
    return Status(204, None)


@router.post("lists/{uuid:id}/duplicate", response=answers({201: ListOut}))
def duplicate_list(request: HttpRequest, id: UUID) -> Status[WordList]:
    return Status(201, read_list(request, id).duplicate())


@router.get(
    "lists/{uuid:id}/export",
    response=answers({}),
    openapi_extra=file_answer("text/plain", "text/csv"),
)
def export_list(
    request: HttpRequest, id: UUID, format: Literal["txt", "csv"] = "txt"
) -> HttpResponse:
    return list_download(read_list(request, id), format)


@router.get("starters", response=answers({200: list[StarterOut]}))
@paginate(Paging)
def list_starters(request: HttpRequest) -> list[Starter]:
    """Ready-made lists, whose items can be sent to `POST lists`."""
    return list(STARTERS.values())


def _form(words: WordList, given: dict[str, Any]) -> WordListForm:
    items = given.get("items")
    if (given.get("text") is None) == (items is None):
        raise Refusal("items", "Send either text or items, and not both.")
    form = WordListForm(given, instance=words, items=items)
    require_valid(form, {"text": "text" if items is None else "items"})
    return form


def _save_upload(words: WordList, request: HttpRequest, payload: UploadIn) -> Saved:
    kept = {"name": words.name, "keep_case": words.keep_case}
    given = {name: value for name, value in payload.dict().items() if value not in ("", None)}
    form = WordListForm(kept | given, request.FILES, instance=words)
    require_valid(form, {"text": "file"})
    return _save(form)


def _save(form: WordListForm) -> Saved:
    return {**vars(form.save()), "notes": form.reading.notes}
