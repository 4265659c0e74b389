from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.cards.words import GRIDS, squares_needed
from games.forms.word_list import WordListForm
from games.models import WordList
from games.orders.records import list_download
from games.views.pages import confirm_deletion, page_of

_MOST_ITEMS_SHOWN = 300


@login_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    found = WordList.search(request.user, query)
    return render(request, "games/lists.html", {"page": page_of(request, found), "query": query})


@login_required
def edit(request: HttpRequest, pk: UUID | None = None) -> HttpResponse:
    mine = WordList.of(request.user)
    words = get_object_or_404(mine, pk=pk) if pk else WordList(owner_id=request.user.pk)
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form = WordListForm(*sent, instance=words)
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved “%(name)s”.") % {"name": words.name})
        for note in form.reading.notes:
            messages.info(request, note)
        return redirect("lists" if pk else f"{reverse('game-new')}?list={words.pk}")
    return render(request, "games/list_form.html", {"saved": pk, **_tally(form)})


@login_required
@require_POST
def read(request: HttpRequest) -> HttpResponse:
    """The items as they would be read, shown beside the form before anything is saved."""
    form = WordListForm(request.POST, request.FILES)
    form.full_clean()
    given = request.FILES or request.POST.get("text", "").strip()
    problems = [*form.errors.get("text", []), *form.errors.get("file", [])] if given else []
    return render(request, "games/parts/reading.html", {"problems": problems, **_tally(form)})


@login_required
@require_safe
def export(request: HttpRequest, pk: UUID, extension: str) -> HttpResponse:
    return list_download(get_object_or_404(WordList.of(request.user), pk=pk), extension)


@login_required
@require_POST
def duplicate(request: HttpRequest, pk: UUID) -> HttpResponse:
    copy = get_object_or_404(WordList.of(request.user), pk=pk).duplicate()
    messages.success(request, _("This is the copy. Change it as you like."))
    return redirect(copy)


@login_required
def delete(request: HttpRequest, pk: UUID) -> HttpResponse:
    words = get_object_or_404(WordList.of(request.user), pk=pk)
    consequence = _("Games that use this list will need another. Past orders stay as they are.")
    return confirm_deletion(
        request, words, consequence=consequence, delete=words.delete, then="lists"
    )


def _tally(form: WordListForm) -> dict[str, object]:
    found = len(form.reading.items)
    needs = {grid: squares_needed(grid, free=True) for grid in GRIDS}
    grids = [{"size": grid, "needed": n, "missing": max(0, n - found)} for grid, n in needs.items()]
    shown = form.reading.items[:_MOST_ITEMS_SHOWN]
    return {
        "form": form,
        "found": found,
        "grids": grids,
        "shown": shown,
        "more": found - len(shown),
    }
