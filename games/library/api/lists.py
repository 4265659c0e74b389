from dataclasses import fields, replace
from datetime import datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from ninja import File, Form, Query, Router, Schema, Status, UploadedFile
from pydantic import BaseModel, Field, StrictBool, StrictInt

from games.core.lists.contents import Contents, ListKind
from games.core.lists.options import BY_HEADING, Options
from games.core.lists.reading import read_paths, read_text
from games.core.lists.report import Reading
from games.core.refusal import Refusal, blamed_on
from games.library import lists
from games.library.api.clips import ClipIn, ClipOut
from games.library.api.list_edits import Sent, read_edit
from games.library.api.reading import Separator, as_field
from games.library.downloads import list_download
from games.library.finding import NEWEST, SORTS, find_lists
from games.library.lists import share_url
from games.library.uploads import list_name_for, read_upload
from games.models import WordList
from games.models.roles import Action
from games.web import access
from games.web.api.paging import Paging, page_answer
from games.web.api.schemas import Body, Name, Texts, answers, example, file_answer, one_of
from games.web.editing import note_change
from games.web.rules import needs
from games.web.serving import LIST_MB, served

router = Router(tags=["Word lists"])

Sort = Annotated[str, *one_of(SORTS)]

_MOST_BYTES_AT_ONCE = 200_000


class ListIn(Body):
    model_config = example(name="Trees", text="Oak, Ash, Elm, Yew, Fir, Box, Bay, Lime, Pine")

    name: Name = ""
    tags: Texts | None = None
    """These are your own labels for the list. Left out, they stay as they are."""
    text: str | None = None
    """It is read as the paste box reads it."""
    items: Texts | None = None
    """Send these instead of text if they are apart already."""
    clues: Texts | None = None
    """For each of the items, this gives what the caller reads out."""
    headings: Texts | None = None
    """For each of the items, this gives the heading of the column that it must stand in."""
    second_lines: Texts | None = None
    """For each of the items, this gives what is printed smaller under it, such as an artist."""
    more_clues: Annotated[list[Texts], Field(fail_fast=True)] | None = None
    """For each of the items, this gives its clues after the first. Each round uses one clue."""
    clips: Annotated[list[ClipIn | None], Field(fail_fast=True)] | None = None
    """For each of the items, this gives the sound that the caller's screen plays, or null."""
    files: Texts | None = None
    """Send a music folder's paths instead of text, to take titles and artists from their names."""
    pictures: Texts | None = None
    """In a list of pictures, these are the ones to keep. The items are their captions."""
    keep_case: StrictBool = False
    separator: Separator = "auto"
    header: StrictBool | None = None
    column: str | StrictInt = ""
    """Give a name, a number from 1, two with + between, "all", or "each" for a list a column."""
    clue_column: str | StrictInt = ""
    """Name several with commas between. "auto" takes a column headed Meaning or Question."""
    second_line_column: str | StrictInt = ""
    """This column is printed smaller under each square. "auto" takes a playlist's artist."""
    drop_endings: StrictBool = False
    """This drops endings such as "- 2009 Remaster"."""
    keep_all: StrictBool = False
    """This keeps titles, headings, totals and an old card's free square."""
    keep_markers: StrictBool = False
    """This keeps numbering and bullets."""
    strip_html: StrictBool | None = None
    """Left out, HTML goes only where it makes the cells too long for a square."""


class UploadIn(Schema):
    name: Name = ""
    keep_case: bool | None = None
    separator: Separator = "auto"
    header: bool | None = None
    column: str = ""
    clue_column: str = ""
    second_line_column: str = ""
    drop_endings: bool = False
    keep_all: bool = False
    keep_markers: bool = False
    strip_html: bool | None = None
    sheet: str = ""
    encoding: str = ""


class Finding(Schema):
    q: str = ""
    tag: str = ""
    sort: Sort = NEWEST


class CopyIn(Body):
    url: str
    """This is the `share_url` of a list."""


class ReadingOut(Schema):
    items: list[str]
    clues: list[str]
    headings: list[str]
    second_lines: list[str]
    more_clues: list[list[str]]
    clips: list[ClipOut | None]
    notes: list[str] = []


class ListOut(Schema):
    id: UUID
    name: str
    items: list[str] = Field(validation_alias="arrays.items")
    clues: list[str] = Field(validation_alias="arrays.clues")
    headings: list[str] = Field(validation_alias="arrays.headings")
    pictures: list[str] = Field(validation_alias="arrays.pictures")
    second_lines: list[str] = Field(validation_alias="arrays.second_lines")
    more_clues: list[list[str]] = Field(validation_alias="arrays.more_clues")
    clips: list[ClipOut | None] = Field(validation_alias="arrays.clips")
    notes: list[str] = []
    keep_case: bool
    tags: list[str]
    share_url: str | None
    created_at: datetime
    changed_at: datetime

    @staticmethod
    def resolve_share_url(words: WordList) -> str | None:
        return share_url(words)


class PagedListOut(Schema):
    items: list[ListOut]
    count: int


@router.get("lists", response=answers({200: PagedListOut}))
@needs(Action.EDIT)
def list_lists(
    request: HttpRequest, page: Query[Paging.Input], wanted: Query[Finding]
) -> HttpResponseBase:
    """`q` searches names and items, and `tag` keeps the lists that have that tag."""
    found = find_lists(access.workspace_id(request), wanted.q, wanted.tag, wanted.sort)
    shown = found[page.offset : page.offset + page.limit]
    size = sum(WordList.objects.filter(pk__in=shown).values_list("size", flat=True))
    rows = (ListOut.from_orm(words).model_dump() for words in WordList.one_by_one(shown))
    return page_answer(rows, len(found), streamed=size > _MOST_BYTES_AT_ONCE)


@router.post("lists", response=answers({201: ListOut}, 409))
@needs(Action.EDIT)
@served(body_mb=LIST_MB)
def create_list(request: HttpRequest, payload: ListIn) -> Status[WordList]:
    """`notes` says what was merged, dropped or assumed."""
    return Status(201, _save(request, None, payload.name, _read(payload, WordList()), payload.tags))


@router.post("lists/read", response=answers({200: ReadingOut}))
@needs(Action.EDIT)
@served(body_mb=LIST_MB)
def read_without_saving(request: HttpRequest, payload: ListIn) -> Any:
    reading = _read(payload, WordList())
    return {**reading.contents.to_arrays(), "notes": reading.notes_with_options(as_field)}


@router.post("lists/upload", response=answers({201: ListOut}, 409))
@needs(Action.EDIT)
@served(body_mb=LIST_MB)
def upload_list(
    request: HttpRequest, file: File[UploadedFile], payload: Form[UploadIn]
) -> Status[WordList]:
    """Reads a spreadsheet, a document, a playlist or any text. The name defaults to the file's."""
    reading = read_upload(file, _options(payload, bool(payload.keep_case)))
    return Status(201, _save(request, None, payload.name or list_name_for(file), reading))


@router.get("lists/{uuid:id}", response=answers({200: ListOut}))
@needs(Action.EDIT)
def read_list(request: HttpRequest, id: UUID) -> WordList:
    return access.find(request, WordList, id)


@router.put("lists/{uuid:id}", response=answers({200: ListOut}, 409), operation_id="put_list")
@router.patch("lists/{uuid:id}", response=answers({200: ListOut}, 409))
@needs(Action.EDIT)
@served(body_mb=LIST_MB)
def update_list(request: HttpRequest, id: UUID, payload: ListIn) -> WordList:
    """Changes the fields that are sent, and keeps the others."""
    words, sent = read_list(request, id), payload.changes()
    if words.is_of_pictures and payload.text is None and payload.files is None:
        for field in ("second_lines", "more_clues", "clips"):
            if any(getattr(payload, field) or ()):
                raise Refusal(field, "A picture has only its caption. Leave this out.")
        # Unless they are sent, the entries are left alone, since an upload may be adding to them.
        contents = _pictures(payload, words) if sent.keys() & {"items", "pictures"} else None
        saved = lists.save_list(
            words.workspace_id, id, name=payload.name or None, contents=contents, tags=payload.tags
        )
        return note_change(request, saved)
    if sent.keys() <= {"name", "tags"}:
        saved = lists.save_list(words.workspace_id, id, name=sent.get("name"), tags=payload.tags)
        return note_change(request, saved)
    return _save(request, id, sent.get("name"), _read(payload, words), payload.tags)


@router.post("lists/{uuid:id}/upload", response=answers({200: ListOut}, 409))
@needs(Action.EDIT)
@served(body_mb=LIST_MB)
def replace_items_from_file(
    request: HttpRequest, id: UUID, file: File[UploadedFile], payload: Form[UploadIn]
) -> WordList:
    words = read_list(request, id)
    keep_case = words.keep_case if payload.keep_case is None else payload.keep_case
    return _save(request, id, payload.name or None, read_upload(file, _options(payload, keep_case)))


@router.delete("lists/{uuid:id}", response=answers({204: None}))
@needs(Action.EDIT)
def delete_list(request: HttpRequest, id: UUID) -> Status[None]:
    """Its games stay, and need another list. Past orders do not change."""
    lists.delete_list(access.workspace_id(request), read_list(request, id).pk)
    return Status(204, None)


@router.post("lists/{uuid:id}/duplicate", response=answers({201: ListOut}, 409))
@needs(Action.EDIT)
def duplicate_list(request: HttpRequest, id: UUID) -> Status[WordList]:
    return Status(201, lists.copy_list(read_list(request, id), access.workspace_id(request)))


@router.post("lists/{uuid:id}/share", response=answers({200: ListOut}))
@needs(Action.EDIT)
def share_list(request: HttpRequest, id: UUID) -> WordList:
    """Whoever has `share_url` can read the list, and copy it."""
    return lists.share_list(access.workspace_id(request), read_list(request, id).pk, shared=True)


@router.delete("lists/{uuid:id}/share", response=answers({200: ListOut}))
@needs(Action.EDIT)
def stop_sharing_list(request: HttpRequest, id: UUID) -> WordList:
    return lists.share_list(access.workspace_id(request), read_list(request, id).pk, shared=False)


@router.post("lists/copy", response=answers({201: ListOut}, 409))
@needs(Action.EDIT)
def copy_shared_list(request: HttpRequest, payload: CopyIn) -> Status[WordList]:
    token = payload.url.strip().rpartition("/")[2]
    if not (token.isascii() and token.isalnum()):
        raise Http404
    shared = get_object_or_404(WordList, share_token=token)
    return Status(201, lists.copy_list(shared, access.workspace_id(request)))


@router.get(
    "lists/{uuid:id}/export",
    response=answers({}),
    openapi_extra=file_answer("text/plain", "text/csv"),
)
@needs(Action.EDIT)
def export_list(
    request: HttpRequest, id: UUID, format: Literal["txt", "csv"] = "txt"
) -> HttpResponse:
    return list_download(read_list(request, id), format)


def _options(payload: BaseModel, keep_case: bool) -> Options:
    as_sent = {"header", "drop_endings", "keep_all", "keep_markers", "strip_html", "separator"}
    names = {each.name for each in fields(Options)} - as_sent - {"keep_case"}
    sent = payload.model_dump()
    texts = {name: text for name in names if (text := str(sent.get(name, "")).strip())}
    chosen: dict[str, Any] = texts | {name: sent[name] for name in as_sent}
    chosen["separator"] = chosen["separator"] or "auto"
    return Options(**chosen, keep_case=keep_case)


def _read(payload: ListIn, saved: WordList) -> Reading:
    """What is not sent comes from the saved list, where an item keeps all that it has."""
    keep_case = payload.changes().get("keep_case", saved.keep_case)
    items, clips = payload.items, payload.clips
    if payload.files is not None:
        if payload.text is not None or items is not None or clips:
            raise Refusal(
                "files", "Send files in place of text, items and clips, and not with them."
            )
        options = _options(payload, keep_case)
        options = replace(options, second_line_column=options.second_line_column or BY_HEADING)
        with blamed_on("files", "items", "clips"):
            return read_paths(payload.files, options)
    if items is None and payload.text is None:
        items = saved.arrays["items"] or None
    if (payload.text is None) == (items is None):
        raise Refusal("items", "Send either text or items, and not both.")
    if payload.pictures:
        raise Refusal("pictures", "Pictures are uploaded, with POST lists/pictures.")
    if items is None:
        for field in ("clues", "headings", "second_lines", "more_clues", "clips"):
            # A script may send back the last three without knowing of them.
            as_read = field not in ("clues", "headings") and saved.arrays.get(field)
            if (array := payload.model_dump(include={field})[field]) and array != as_read:
                raise Refusal(field, "This goes with items. With text, choose columns instead.")
        with blamed_on("text", "items", "clues", "headings", "clips"):
            return read_text(payload.text or "", _options(payload, keep_case))
    sent = Sent(
        items,
        payload.clues,
        payload.headings,
        payload.second_lines,
        payload.more_clues,
        None if clips is None else [clip.checked() if clip else None for clip in clips],
    )
    return read_edit(sent, saved.contents, keep_case)


def _pictures(payload: ListIn, saved: WordList) -> Contents:
    captions = saved.arrays["items"] if payload.items is None else payload.items
    names = saved.arrays["pictures"] if payload.pictures is None else payload.pictures
    if len(names) != len(captions) or "" in names:
        raise Refusal("pictures", "Give one of this list's pictures for each item.")
    return Contents(ListKind.PICTURES, Contents.from_arrays(captions, pictures=names).entries)


def _save(
    request: HttpRequest,
    list_id: UUID | None,
    name: str | None,
    reading: Reading,
    tags: list[str] | None = None,
) -> WordList:
    words = lists.save_list(
        access.workspace_id(request),
        list_id,
        name=name,
        contents=reading.contents,
        keep_case=reading.keep_case,
        tags=tags,
    )
    note_change(request, words)
    words.notes = reading.notes_with_options(as_field)
    return words
