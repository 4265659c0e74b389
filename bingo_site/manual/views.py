from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from bingo_site.manual.files import PICTURE_TYPES, files
from bingo_site.manual.pages import page_of
from games.core.language import ENGLISH, current_language


@require_safe
def show(request: HttpRequest, name: str = "") -> HttpResponse:
    if not (file := files().get(name)):
        raise Http404
    if kind := PICTURE_TYPES.get(file.suffix):
        response = HttpResponse(file.read_bytes(), content_type=kind)
        patch_cache_control(response, max_age=60 * 60)
        return response
    reads_english = current_language().partition("-")[0] == ENGLISH
    context = {"page": page_of(file), "is_contents": not name, "reads_english": reads_english}
    return render(request, "manual/page.html", context)
