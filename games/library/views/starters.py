"""Shows the library of ready-made lists, which needs no sign-in, and takes lists from it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.core import thumbnails
from games.core.language import LANGUAGES, card_language, current_language
from games.core.starters import STARTERS, SUBJECTS, Starter
from games.core.text import one_line
from games.library.forms.generator import kinds_matching
from games.library.starters import copy_starter, game_from_starter
from games.locales import usual_design
from games.web import access
from games.web.pages import cached_publicly
from games.web.serving import Pool, served
from games.web.submissions import redirect_to_new

# With fewer lists, most subjects would be a heading over one or two.
_FEWEST_FOR_HEADINGS = 30


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    language = card_language(request.GET.get("language") or current_language())
    query, subject = one_line(request.GET.get("q", "")), request.GET.get("subject", "")
    by_language = {code: STARTERS.search(code, query) for code in LANGUAGES}
    found = by_language[language]
    by_subject = {name: [each for each in found if each.subject == name] for name in SUBJECTS}
    subjects = [(name, _(SUBJECTS[name]), lists) for name, lists in by_subject.items() if lists]
    if not by_subject.get(subject):
        subject = ""
    context = {
        "query": query,
        "chosen_language": language,
        "languages": [(code, LANGUAGES[code], len(lists)) for code, lists in by_language.items()],
        "is_found_elsewhere": any(by_language.values()),
        "generators": kinds_matching(query),
        "subject": subject,
        "subjects": subjects,
        "is_short": len(found) < _FEWEST_FOR_HEADINGS,
        "found": by_subject[subject] if subject else found,
    }
    return render(request, "library/starters/index.html", context)


@require_safe
def page(request: HttpRequest, slug: str) -> HttpResponse:
    return render(request, "library/starters/page.html", {"starter": _starter(slug)})


@require_safe
@cached_publicly
@served(Pool.THUMBNAILS)
def thumbnail(request: HttpRequest, slug: str) -> HttpResponse:
    return HttpResponse(thumbnails.starter_thumbnail(_starter(slug)), content_type="image/webp")


@login_required
@require_http_methods(["GET", "POST"])
def start(request: HttpRequest, slug: str) -> HttpResponse:
    """A visitor who had to sign in first comes back with a GET, and is shown the list."""
    starter = _starter(slug)
    if request.method == "GET":
        return redirect("starter", slug)
    paper = usual_design(request)["paper"]
    return redirect(game_from_starter(access.workspace_id(request), starter, paper=paper))


@login_required
@require_http_methods(["GET", "POST"])
def copy(request: HttpRequest, slug: str) -> HttpResponse:
    starter = _starter(slug)
    if request.method == "GET":
        return redirect("starter", slug)
    words = copy_starter(
        access.workspace_id(request), starter, paper=usual_design(request)["paper"]
    )
    messages.success(request, _("This is your own copy. Change it as you like."))
    return redirect_to_new(request, words, f"{words.get_absolute_url()}?then_order=1")


def _starter(slug: str) -> Starter:
    if slug not in STARTERS:
        raise Http404
    return STARTERS[slug]
