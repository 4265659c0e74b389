"""Shows a list that its owner has shared by link."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.files import pictures
from games.library.lists import copy_list
from games.models import WordList
from games.web import access
from games.web.serving import Pool, served
from games.web.submissions import redirect_to_new


@never_cache
def page(request: HttpRequest, token: str) -> HttpResponse:
    words = get_object_or_404(WordList, share_token=token)
    if request.method != "POST":
        return render(request, "library/lists/shared.html", {"words": words, "token": token})
    if not request.user.is_authenticated:
        return redirect_to_login(request.path)
    messages.success(request, _("This is your own copy. Change it as you like."))
    return redirect_to_new(request, copy_list(words, access.workspace_id(request)))


@require_safe
@served(Pool.STORAGE)
def picture(request: HttpRequest, token: str, name: str) -> HttpResponse:
    return pictures.shown(name, get_object_or_404(WordList, share_token=token).contents.pictures)
