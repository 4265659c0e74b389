from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.core.cards.sizes import USUAL_SIDES
from games.core.cards.words import GRIDS, squares_needed
from games.core.lists.tags import tag_key
from games.files import pictures
from games.library import consequences
from games.library.downloads import list_download
from games.library.finding import NEWEST, SORTS, find_lists, tags_in_use
from games.library.forms.picture_list import PictureListForm
from games.library.forms.word_list import WordListForm
from games.library.lists import (
    copy_list,
    delete_list,
    save_list,
    save_picture_list,
    share_list,
    share_url,
    undo_save,
)
from games.library.uploads import prepare_pictures
from games.library.views.list_tools import SAMPLE_DRAWINGS, tools_context
from games.models import PreviousVersion, WordList
from games.web import access
from games.web.confirmations import Confirmation, confirm_deletion
from games.web.editing import Editing
from games.web.pages import page_of
from games.web.serving import FILE_MB, PHOTOS_MB, Pool, served
from games.web.submissions import redirect_to_new

_MOST_ITEMS_SHOWN, _MOST_GAMES_NAMED = 300, 10

Sent = tuple[Any, ...]
Context = dict[str, object]


@login_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    query, tag = (request.GET.get(name, "").strip() for name in ("q", "tag"))
    sort = chosen if (chosen := request.GET.get("sort", "")) in SORTS else NEWEST
    page = page_of(request, find_lists(access.workspace_id(request), query, tag, sort))
    shown = WordList.summaries(access.workspace_id(request)).in_bulk(page.object_list)
    page.object_list = [shown[pk] for pk in page.object_list if pk in shown]
    context: Context = {
        "page": page,
        "query": query,
        "tags": tags_in_use(access.workspace_id(request)),
    }
    context |= {"tag": tag, "tag_key": tag_key(tag), "sort": sort, "sorts": SORTS}
    return render(request, "library/lists/index.html", context | {"not_by_age": sort != NEWEST})


@login_required
@served(body_mb=FILE_MB)
def new(request: HttpRequest) -> HttpResponse:
    """A new list of words takes no pictures, and so a smaller body."""
    return edit(request)


@login_required
@served(body_mb=PHOTOS_MB)
def edit(request: HttpRequest, pk: UUID | None = None, of_pictures: bool = False) -> HttpResponse:
    editing = Editing(
        request, WordList.objects.all(), pk, WordList(workspace_id=access.workspace_id(request))
    )
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    if of_pictures or editing.thing.is_of_pictures or "of_pictures" in request.POST:
        return _picture_list(request, sent, editing)
    return _word_list(request, WordListForm(*sent, words=editing.thing, is_new=not pk), editing)


def _word_list(
    request: HttpRequest, form: WordListForm, editing: Editing[WordList]
) -> HttpResponse:
    words, pk = editing.thing, editing.pk

    def save() -> WordList | None:
        words.require_version(editing.seen)
        if form.ask_before_losing():
            return None
        return save_list(
            words.workspace_id,
            pk,
            name=form.cleaned_data["name"],
            contents=form.reading.contents,
            keep_case=form.reading.keep_case,
            tags=form.cleaned_data["tags"],
            seen=editing.seen,
        )

    if not (saved := editing.submit(form, save)):
        if request.FILES or editing.was_deleted:
            form.keep_as_rows()
        previous = PreviousVersion.objects.filter(word_list=pk).only("id").first()
        context = {"saved": pk, "editing": editing, "previous": previous, **_tally(form)}
        context |= {"share_url": share_url(words), **tools_context(request.GET.get("make", ""))}
        if editing.was_changed:
            mine = set(form.reading.contents.texts)
            context["only_theirs"] = [text for text in words.contents.texts if text not in mine]
        return render(request, "library/lists/form.html", context)
    messages.success(request, _("Saved “%(name)s”.") % {"name": saved.name})
    if form.reading.notes:
        messages.info(request, " ".join(form.reading.notes))
    if "then_order" in request.GET and (game := saved.games.first()):
        return redirect(game)
    return redirect(_new_game_url(saved) if form.is_new else "lists")


def _new_game_url(words: WordList) -> str:
    return f"{reverse('game-new')}?list={words.pk}"


def _picture_list(request: HttpRequest, sent: Sent, editing: Editing[WordList]) -> HttpResponse:
    """Saving leads back here, where the captions can be checked."""
    words, pk = editing.thing, editing.pk
    form = PictureListForm(*sent, words=words)

    def save() -> WordList:
        # This form adds and removes, so even its own earlier save has left it out of date.
        words.require_version(seen := request.POST.get("version"))
        # A file that cannot be used does not hold up the others.
        added, refusals = prepare_pictures(
            words.workspace_id, form.cleaned_data["uploads"] or [], timezone.now()
        )
        for refusal in refusals:
            messages.error(request, refusal.message)
        return save_picture_list(
            words.workspace_id,
            pk,
            name=form.cleaned_data["name"],
            tags=form.cleaned_data["tags"],
            added=added,
            captions=form.captions,
            removed=form.removed,
            now=timezone.now(),
            seen=seen,
        )

    if saved := editing.submit(form, save):
        messages.success(request, _("Saved “%(name)s”.") % {"name": saved.name})
        return redirect(_new_game_url(saved) if "to_game" in request.POST else saved)
    found = len(words.entries) - len(form.removed)
    context: Context = {"saved": pk, "share_url": share_url(words), "form": form, "found": found}
    context |= {"editing": editing, "grids": _grids(found), "samples": SAMPLE_DRAWINGS}
    return render(request, "library/lists/picture_list.html", context)


@login_required
@require_safe
@served(Pool.STORAGE)
def picture(request: HttpRequest, pk: UUID, name: str) -> HttpResponse:
    return pictures.shown(name, access.find(request, WordList, pk).contents.pictures)


@login_required
@require_POST
def share(request: HttpRequest, pk: UUID) -> HttpResponse:
    words = access.find(request, WordList, pk)
    share_list(words.workspace_id, pk, "link" not in request.POST)
    return redirect(f"{words.get_absolute_url()}#sharing")


@login_required
@require_POST
@served(body_mb=FILE_MB)
def read(request: HttpRequest, pk: UUID | None = None) -> HttpResponse:
    """Shows the items as they would be read, before anything is saved."""
    words = access.find(request, WordList, pk) if pk else WordList()
    form = WordListForm(request.POST, request.FILES, words=words, is_new=pk is None)
    form.full_clean()
    given = request.FILES or request.POST.get("text", "").strip() or request.POST.get("rows")
    problems = [
        error
        for name, errors in form.errors.items()
        if given and name not in ("name", "tags")
        for error in errors
    ]
    return render(request, "library/lists/reading.html", {"problems": problems, **_tally(form)})


@login_required
@require_POST
def undo(request: HttpRequest, pk: UUID, version: UUID) -> HttpResponse:
    words = access.find(request, WordList.objects.defer("entries", "search_text"), pk)
    undo_save(words.workspace_id, pk, version)
    messages.success(request, _("The list is as it was before the last save."))
    return redirect(words)


@login_required
@require_safe
def export(request: HttpRequest, pk: UUID, extension: str) -> HttpResponse:
    return list_download(access.find(request, WordList, pk), extension)


@login_required
@require_POST
def duplicate(request: HttpRequest, pk: UUID) -> HttpResponse:
    copy = copy_list(access.find(request, WordList, pk), access.workspace_id(request))
    messages.success(request, _("This is the copy. Change it as you like."))
    return redirect_to_new(request, copy)


@login_required
def delete(request: HttpRequest, pk: UUID) -> HttpResponse:
    words = access.find(request, WordList, pk)
    notes = [_("Past orders stay as they are.")]
    if names := "; ".join(game.name for game in words.games.all()[:_MOST_GAMES_NAMED]):
        notes.insert(0, _("These games will need another list: %(games)s.") % {"games": names})
    return confirm_deletion(
        request,
        words,
        Confirmation(request, consequences.of_list(words), notes),
        delete=lambda: delete_list(words.workspace_id, pk),
        then="lists",
    )


def _grids(found: int) -> list[dict[str, int]]:
    needs = {grid: squares_needed(grid, free=True) for grid in GRIDS}
    # Few want the larger grids, so a list is not called short for them.
    shown = {grid: n for grid, n in needs.items() if grid in USUAL_SIDES or n <= found}
    return [{"size": grid, "needed": n, "missing": max(0, n - found)} for grid, n in shown.items()]


def _tally(form: WordListForm) -> Context:
    reading = form.reading
    found = len(reading.items)
    shown = reading.contents.entries[:_MOST_ITEMS_SHOWN]
    grids = [] if reading.contents.columns else _grids(found)
    return {
        "form": form,
        "found": found,
        "grids": grids,
        "shown": shown,
        "more": found - len(shown),
    }
