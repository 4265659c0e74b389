"""Fills the picture picker and the list generator. Neither saves anything."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_POST, require_safe

from games.core.cards.sizes import USUAL_SIDES
from games.core.language import card_language, current_language
from games.core.lists import emoji_pictures
from games.core.refusal import Refusal
from games.core.text import one_line
from games.library.forms.generator import GeneratorForm
from games.library.forms.list_additions import ListAdditionForm
from games.library.forms.list_rows import as_rows
from games.models import WordList
from games.models.owned import MAX_NAME_LENGTH
from games.web.serving import FILE_MB, served

# These show what the picker holds: a rooster, an apple, a train, a rainbow and a ball.
SAMPLE_DRAWINGS = ("1F413", "1F34E", "1F682", "1F308", "26BD")
_LONGEST_QUERY, _MOST_FOUND, _ANSWERS_SHOWN = 60, 120, 6
_DRAWINGS_KEPT_SECONDS = 30 * 24 * 3600


def tools_context(kind: str = "") -> dict[str, object]:
    """A page that includes `parts/picture_picker.html` or `parts/generator.html` needs this."""
    return {"picture_groups": emoji_pictures.GROUPS, "generator": GeneratorForm(kind=kind)}


@login_required
@require_safe
def pictures(request: HttpRequest) -> HttpResponse:
    language = card_language(current_language())
    query = one_line(request.GET.get("picker-query", ""))[:_LONGEST_QUERY]
    if query:
        found = emoji_pictures.search(query, language)
        shown = found[:_MOST_FOUND]
    else:
        group = request.GET.get("picker-group") or next(iter(emoji_pictures.GROUPS))
        found = shown = emoji_pictures.in_group(group, language)
    context = {"query": query, "pictures": shown, "more": len(found) - len(shown)}
    return render(request, "library/lists/picture_choices.html", context)


@require_safe
def drawing(request: HttpRequest, slug: str) -> HttpResponse:
    # A code has at most ten code points, and the system refuses to look for a very long name.
    if len(slug) > 60 or not (file := emoji_pictures.drawing(slug)).is_file():
        raise Http404
    response = HttpResponse(file.read_bytes(), content_type="image/svg+xml")
    patch_cache_control(response, public=True, max_age=_DRAWINGS_KEPT_SECONDS)
    return response


@login_required
@require_safe
def generated(request: HttpRequest) -> HttpResponse:
    form = GeneratorForm(request.GET)
    made = form.generate()
    context: dict[str, object] = {"problems": [e for each in form.errors.values() for e in each]}
    if made:
        entries = made.contents.entries
        context |= {
            "made": made,
            "name": made.name[:MAX_NAME_LENGTH],
            "rows": as_rows(made.contents),
            "is_short": made.grid.columns < USUAL_SIDES[-1],
            "examples": entries[:: -(-len(entries) // _ANSWERS_SHOWN)],
        }
    return render(request, "library/lists/generated.html", context)


@login_required
@require_POST
@served(body_mb=FILE_MB)
def add(request: HttpRequest) -> HttpResponse:
    """Answers with the fields of the list's form, once a tool has been used on them."""
    is_new = "exact" not in request.POST
    form = ListAdditionForm(request.POST, request.FILES, words=WordList(), is_new=is_new)
    try:
        return JsonResponse(form.changed_fields() | {"left_out": form.left_out})
    except Refusal as refusal:
        return JsonResponse({"problem": refusal.message}, status=refusal.http_status)
