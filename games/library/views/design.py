"""Serves the game form's thumbnails, and takes its files as they are chosen."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from games.core import thumbnails
from games.core.printing.text.typefaces import TYPEFACES
from games.core.printing.themes.catalogue import THEMES
from games.files import pictures
from games.library.forms.design_files import UPLOADS, DesignFilesForm, signed_file
from games.models import Picture
from games.web import access, spaces
from games.web.pages import cached_publicly
from games.web.serving import FILE_MB, served


@require_safe
@cached_publicly
def theme_thumbnail(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in THEMES:
        raise Http404
    return HttpResponse(thumbnails.theme_thumbnail(slug), content_type="image/png")


@require_safe
@cached_publicly
def typeface_thumbnail(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in TYPEFACES:
        raise Http404
    return HttpResponse(thumbnails.typeface_thumbnail(slug), content_type="image/png")


@login_required
@require_POST
@served(body_mb=FILE_MB)
def upload(request: HttpRequest, field: str) -> HttpResponse:
    """Stores a file, and answers with the name that the form then carries, or the refusal."""
    if field not in UPLOADS:
        raise Http404
    owner = access.workspace_id(request)
    form = DesignFilesForm(request.POST, request.FILES, workspace_id=owner, saved={field: None})
    form.full_clean()
    return render(request, "library/games/uploaded.html", {"upload": form.uploads[field]})


@login_required
@require_safe
def file_thumbnail(request: HttpRequest, field: str, token: str) -> HttpResponse:
    # A picture's address cannot name the workspace of its page, but its signature does.
    editable = (each.workspace_id for each in spaces.spaces_of(request) if each.may_edit)
    file = next(filter(None, (signed_file(each, field, token) for each in editable)), None)
    if not file or not Picture.objects.filter(pk=file.name).exists():
        raise Http404
    if pictures.is_font(file.name):
        picture = thumbnails.font_thumbnail(pictures.load_one(file.name))
    else:
        picture = pictures.load_small(file.name)
    is_png = picture.startswith(b"\x89PNG")
    return pictures.private_response(picture, "image/png" if is_png else "image/jpeg")
