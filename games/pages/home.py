from functools import lru_cache

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.core.cards.kinds import KINDS
from games.core.cards.rules import Setup
from games.core.language import card_language, current_language
from games.core.plan import Plan
from games.core.previews import first_page
from games.core.printing.design import Design
from games.core.starters import STARTERS
from games.events.views.events import rows_of, with_sizes
from games.models import Event, Game
from games.teams import inviting
from games.web import access
from games.web.pages import cached_publicly

_RECENT, _RECENT_FOR_A_HELPER = 3, 10
_NUMBER_GAMES = {name: kind for name, kind in KINDS.items() if "items" not in kind.choices}


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    language = card_language(current_language())
    featured = STARTERS.featured(language)
    if not request.user.is_authenticated:
        return render(request, "pages/welcome.html", {"starters": featured})
    invitations = inviting.addressed_to(request.user.get_username())
    if not access.space(request).may_edit:
        rows = rows_of(with_sizes(Event.of(access.workspace_id(request)))[:_RECENT_FOR_A_HELPER])
        return render(
            request, "pages/home_for_a_helper.html", {"rows": rows, "invitations": invitations}
        )
    context = {
        "invitations": invitations,
        "starters": featured,
        "cards_language": language,
        "kinds": _NUMBER_GAMES,
        "games": Game.of(access.workspace_id(request))[:_RECENT],
        "rows": rows_of(with_sizes(Event.of(access.workspace_id(request)))[:_RECENT]),
    }
    return render(request, "pages/home.html", context)


@require_safe
@cached_publicly
def illustration(request: HttpRequest, slug: str) -> HttpResponse:
    """The site's illustrations are real cards, from the press."""
    if slug not in STARTERS and slug not in _NUMBER_GAMES:
        raise Http404
    # The address names the language, since any cache may keep the picture.
    language = card_language(request.GET.get("language", "en"))
    return HttpResponse(_card_of(slug, language), content_type="image/png")


@lru_cache(maxsize=32)
def _card_of(slug: str, language: str) -> bytes:
    setup, design = Setup(slug), Design(per_page=1, language=language)
    if starter := STARTERS.get(slug):
        setup, design = starter.setup, starter.design
    return first_page(Plan.of_game(setup, design, 1), {}, trimmed=True).png
