from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.cards.words import GRIDS, squares_needed
from games.forms.picture_list import PictureListForm
from games.forms.word_list import WordListForm
from games.models import WordList
from games.models.word_list import entries_of
from games.orders import pictures
from games.orders.links import share_url
from games.orders.records import list_download
from games.refusal import Refusal
from games.views.pages import confirm_deletion, page_of

_MOST_ITEMS_SHOWN = 300

Sent = tuple[Any, ...]
Context = dict[str, object]


@login_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    found = WordList.search(request.user, query)
    return render(request, "games/lists.html", {"page": page_of(request, found), "query": query})


@login_required
def edit(request: HttpRequest, pk: UUID | None = None, of_pictures: bool = False) -> HttpResponse:
    mine = WordList.of(request.user)
    words = get_object_or_404(mine, pk=pk) if pk else WordList(owner_id=request.user.pk)
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    page = _picture_list if of_pictures or words.pictures else _word_list
    return page(request, sent, words, {"saved": pk, "share_url": share_url(words)})


def _word_list(request: HttpRequest, sent: Sent, words: WordList, context: Context) -> HttpResponse:
    form = WordListForm(*sent, instance=words)
    if not form.is_valid():
        return render(request, "games/list_form.html", context | _tally(form))
    form.save()
    messages.success(request, _("Saved “%(name)s”.") % {"name": words.name})
    if form.reading.notes:
        messages.info(request, " ".join(form.reading.notes))
    return redirect("lists" if context["saved"] else f"{reverse('game-new')}?list={words.pk}")


def _picture_list(
    request: HttpRequest, sent: Sent, words: WordList, context: Context
) -> HttpResponse:
    """Saving leads back here, where the captions can be checked."""
    form = PictureListForm(*sent, instance=words)
    try:
        if form.is_valid():
            form.save()
            messages.success(request, _("Saved “%(name)s”.") % {"name": words.name})
            for refusal in form.refused:
                messages.error(request, refusal.message)
            return redirect(words)
    except Refusal as refusal:
        form.add_error("uploads", refusal.message)
    grids = _grids(len(form.kept))
    return render(
        request,
        "games/picture_list.html",
        context | {"form": form, "grids": grids, "found": len(form.kept)},
    )


@login_required
@require_safe
def picture(request: HttpRequest, pk: UUID, name: str) -> HttpResponse:
    return pictures.shown(name, get_object_or_404(WordList.of(request.user), pk=pk).pictures)


@login_required
@require_POST
def share(request: HttpRequest, pk: UUID) -> HttpResponse:
    words = get_object_or_404(WordList.of(request.user), pk=pk)
    words.share("link" not in request.POST)
    return redirect(f"{words.get_absolute_url()}#sharing")


@login_required
@require_POST
def read(request: HttpRequest) -> HttpResponse:
    """The items as they would be read, shown beside the form before anything is saved."""
    form = WordListForm(request.POST, request.FILES)
    form.full_clean()
    given = request.FILES or request.POST.get("text", "").strip()
    problems = [
        e for name, errors in form.errors.items() if name != "name" and given for e in errors
    ]
    return render(request, "games/parts/reading.html", {"problems": problems, **_tally(form)})


@login_required
@require_safe
def export(request: HttpRequest, pk: UUID, extension: str) -> HttpResponse:
    return list_download(get_object_or_404(WordList.of(request.user), pk=pk), extension)


@login_required
@require_POST
def duplicate(request: HttpRequest, pk: UUID) -> HttpResponse:
    copy = get_object_or_404(WordList.of(request.user), pk=pk).copy_for(request.user)
    messages.success(request, _("This is the copy. Change it as you like."))
    return redirect(copy)


@login_required
def delete(request: HttpRequest, pk: UUID) -> HttpResponse:
    words = get_object_or_404(WordList.of(request.user), pk=pk)
    consequence = _("Games that use this list will need another. Past orders stay as they are.")
    return confirm_deletion(
        request, words, consequence=consequence, delete=words.delete, then="lists"
    )


def _grids(found: int) -> list[dict[str, int]]:
    needs = {grid: squares_needed(grid, free=True) for grid in GRIDS}
    return [{"size": grid, "needed": n, "missing": max(0, n - found)} for grid, n in needs.items()]


def _tally(form: WordListForm) -> Context:
    reading = form.reading
    found = len(reading.items)
    shown = entries_of(reading.items, reading.clues, reading.headings, [])[:_MOST_ITEMS_SHOWN]
    grids = [] if reading.headings else _grids(found)
    return {
        "form": form,
        "found": found,
        "grids": grids,
        "shown": shown,
        "more": found - len(shown),
    }
