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
from games.lists.reading import Reading
from games.models import WordList
from games.views.pages import confirm_deletion, page_of


@login_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    query, lists = request.GET.get("q", "").strip(), WordList.of(request.user)
    found = [words for words in lists.iterator() if words.mentions(query)] if query else lists
    return render(request, "games/lists.html", {"page": page_of(request, found), "query": query})


@login_required
def edit(request: HttpRequest, pk: UUID | None = None) -> HttpResponse:
    mine = WordList.of(request.user)
    words = get_object_or_404(mine, pk=pk) if pk else WordList(owner_id=request.user.pk)
    form = WordListForm(request.POST if request.method == "POST" else None, instance=words)
    if form.is_valid() and form.reading:
        form.save()
        messages.success(request, _("Saved “%(name)s”.") % {"name": words.name})
        for note in form.reading.notes:
            messages.info(request, note)
        return redirect("lists" if pk else f"{reverse('game-new')}?list={words.pk}")
    reading = form.reading if form.is_bound else Reading(words.items, [])
    return render(request, "games/list_form.html", {"form": form, "saved": pk, **_tally(reading)})


@login_required
@require_POST
def read(request: HttpRequest) -> HttpResponse:
    """The live counter beside the form."""
    form = WordListForm(request.POST)
    form.full_clean()
    problems = form.errors.get("text") if request.POST.get("text", "").strip() else None
    return render(request, "games/parts/tally.html", {"problems": problems, **_tally(form.reading)})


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


def _tally(reading: Reading | None) -> dict[str, object]:
    found = len(reading.items) if reading else 0
    needs = {grid: squares_needed(grid, free=True) for grid in GRIDS}
    grids = [{"size": grid, "needed": n, "missing": max(0, n - found)} for grid, n in needs.items()]
    return {"reading": reading, "found": found, "grids": grids}
