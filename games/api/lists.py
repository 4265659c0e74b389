from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.datastructures import MultiValueDict
from ninja import File, Form, Router, Schema, Status, UploadedFile
from ninja.pagination import paginate
from pydantic import StrictBool, StrictInt

from games.api.errors import require_valid
from games.api.paging import Paging
from games.api.schemas import Body, answers, example, file_answer, one_of
from games.forms.picture_list import PictureListForm
from games.forms.uploads import as_error
from games.forms.word_list import WordListForm
from games.lists.options import SEPARATORS
from games.models import WordList
from games.orders.links import share_url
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
    clues: list[str] | None = None
    """With items: for each, what the caller reads out."""
    headings: list[str] | None = None
    """With items: for each, the heading of the column that it must stand in."""
    pictures: list[str] | None = None
    """With items, for a list of pictures: the ones to keep. The items are their captions."""
    keep_case: StrictBool = False
    separator: str = one_of("auto", SEPARATORS)
    header: StrictBool | None = None
    column: str | StrictInt = ""
    """A name, a number from 1, two with + between, "all", or "each" for a list a column."""
    clue_column: str | StrictInt = ""


class UploadIn(Schema):
    name: str = ""
    keep_case: bool | None = None
    separator: str = one_of("auto", SEPARATORS)
    header: bool | None = None
    column: str = ""
    clue_column: str = ""
    sheet: str = ""
    encoding: str = ""


class CopyIn(Body):
    url: str
    """The `share_url` of a list."""


class ReadingOut(Schema):
    items: list[str]
    clues: list[str]
    headings: list[str]
    notes: list[str] = []


class ListOut(ReadingOut):
    id: UUID
    name: str
    pictures: list[str]
    keep_case: bool
    share_url: str | None
    created_at: datetime

    @staticmethod
    def resolve_share_url(words: WordList) -> str | None:
        return share_url(words)


class StarterOut(Schema):
    name: str
    title: str
    items: list[str]


@router.get("lists", response=answers({200: list[ListOut]}))
@paginate(Paging)
def list_lists(request: HttpRequest, q: str = "") -> Any:
    """Newest first. `q` searches names and items."""
    return WordList.search(request.user, q)


@router.post("lists", response=answers({201: ListOut}))
def create_list(request: HttpRequest, payload: ListIn) -> Status[WordList]:
    """`notes` says what was merged, dropped or assumed."""
    return Status(201, _save(_form(WordList(owner_id=request.user.pk), payload.model_dump())))


@router.post("lists/read", response=answers({200: ReadingOut}))
def read_without_saving(request: HttpRequest, payload: ListIn) -> Any:
    return _form(WordList(), payload.model_dump() | {"name": "Unsaved"}).reading


@router.post("lists/upload", response=answers({201: ListOut}))
def upload_list(
    request: HttpRequest, file: File[UploadedFile], payload: Form[UploadIn]
) -> Status[WordList]:
    """From a text, CSV, Excel, OpenDocument or JSON file. The name defaults to the file's."""
    return Status(201, _save_upload(WordList(owner_id=request.user.pk), request, payload))


@router.get("lists/{uuid:id}", response=answers({200: ListOut}))
def read_list(request: HttpRequest, id: UUID) -> WordList:
    return get_object_or_404(WordList.of(request.user), pk=id)


@router.put("lists/{uuid:id}", response=answers({200: ListOut}), operation_id="put_list")
@router.patch("lists/{uuid:id}", response=answers({200: ListOut}))
def update_list(request: HttpRequest, id: UUID, payload: ListIn) -> WordList:
    """Changes the fields that are sent, and keeps the others."""
    words = read_list(request, id)
    given: dict[str, Any] = {"name": words.name, "keep_case": words.keep_case} | payload.changes()
    if payload.text is not None:
        return _save(_form(_of_words(words), payload.model_dump() | given))
    given["items"] = items = words.items if payload.items is None else payload.items
    if words.pictures:
        names = words.pictures if payload.pictures is None else payload.pictures
        if len(names) != len(items) or not set(names) <= set(words.pictures):
            raise Refusal("pictures", "Send one of this list's pictures for each item.")
        return save_pictures(words, given["name"], list(zip(items, names, strict=True)), [])
    for extra in ("clues", "headings"):
        if given.get(extra) is None and (saved := getattr(words, extra)):
            by_item = dict(zip(words.items, saved, strict=True))
            given[extra] = [by_item.get(item, "") for item in items]
    if payload.headings is None and "" in (given.get("headings") or ()):
        raise Refusal("headings", "A new item needs a column. Send headings with the items.")
    return _save(_form(words, given))


@router.post("lists/{uuid:id}/upload", response=answers({200: ListOut}))
def replace_items_from_file(
    request: HttpRequest, id: UUID, file: File[UploadedFile], payload: Form[UploadIn]
) -> WordList:
    return _save_upload(_of_words(read_list(request, id)), request, payload)


@router.delete("lists/{uuid:id}", response=answers({204: None}))
def delete_list(request: HttpRequest, id: UUID) -> Status[None]:
    """Its games stay, and need another list. Past orders do not change."""
    read_list(request, id).delete()
    return Status(204, None)


@router.post("lists/{uuid:id}/duplicate", response=answers({201: ListOut}))
def duplicate_list(request: HttpRequest, id: UUID) -> Status[WordList]:
    return Status(201, read_list(request, id).copy_for(request.user))


@router.post("lists/{uuid:id}/share", response=answers({200: ListOut}))
def share_list(request: HttpRequest, id: UUID) -> WordList:
    """Whoever has `share_url` can read the list, and copy it."""
    (words := read_list(request, id)).share(True)
    return words


@router.delete("lists/{uuid:id}/share", response=answers({200: ListOut}))
def stop_sharing_list(request: HttpRequest, id: UUID) -> WordList:
    (words := read_list(request, id)).share(False)
    return words


@router.post("lists/copy", response=answers({201: ListOut}))
def copy_shared_list(request: HttpRequest, payload: CopyIn) -> Status[WordList]:
    token = payload.url.strip().rpartition("/")[2]
    if not (token.isascii() and token.isalnum()):
        raise Http404
    return Status(201, get_object_or_404(WordList, share_token=token).copy_for(request.user))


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


def _of_words(words: WordList) -> WordList:
    if words.pictures:
        raise Refusal("items", "This is a list of pictures. Send its captions as items.")
    return words


def _form(words: WordList, given: dict[str, Any]) -> WordListForm:
    items = given.get("items")
    if (given.get("text") is None) == (items is None):
        raise Refusal("items", "Send either text or items, and not both.")
    extras = {name: given[name] for name in ("clues", "headings") if given.get(name)}
    if given.get("pictures"):
        raise Refusal("pictures", "Pictures are uploaded, with POST lists/pictures.")
    if extras and items is None:
        raise Refusal(
            next(iter(extras)), "This goes with items. With text, choose columns instead."
        )
    form = WordListForm(
        given, instance=words, apart=None if items is None else {"items": items} | extras
    )
    require_valid(form, {"text": "text" if items is None else "items"})
    return form


def _save_upload(words: WordList, request: HttpRequest, payload: UploadIn) -> WordList:
    kept = {"name": words.name, "keep_case": words.keep_case}
    given = {name: value for name, value in payload.dict().items() if value not in ("", None)}
    form = WordListForm(kept | given, request.FILES, instance=words)
    require_valid(form, {"text": "file"})
    return _save(form)


def _save(form: WordListForm) -> WordList:
    words = form.save()
    vars(words)["notes"] = form.reading.notes
    return words


def save_pictures(
    words: WordList, name: str, kept: Sequence[tuple[str, str]], files: list[UploadedFile]
) -> WordList:
    """All of the files or none, since a script would not notice a few that were left out."""
    form = PictureListForm(
        {"name": name}, MultiValueDict({"uploads": files}), instance=words, kept=kept
    )
    if form.is_valid():
        for refusal in form.refused:
            form.add_error("uploads", as_error(refusal))
    require_valid(form, {"uploads": "files"})
    return form.save()
