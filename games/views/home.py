from functools import cache

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from games.cards.kinds import KINDS
from games.cards.rules import Setup
from games.models import Game, Order, WordList
from games.orders.quotas import account_locked
from games.printing.design import Design
from games.printing.sample import sample_page
from games.starters import STARTERS

_RECENT = 3
_NUMBER_GAMES = {name: kind for name, kind in KINDS.items() if "items" not in kind.choices}


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "games/welcome.html")
    context = {
        "starters": STARTERS.values(),
        "kinds": _NUMBER_GAMES,
        "games": Game.of(request.user)[:_RECENT],
        "orders": Order.of(request.user).defer("frozen_plan")[:_RECENT],
    }
    return render(request, "games/home.html", context)


@require_safe
@cache_control(public=True, max_age=24 * 60 * 60)
def illustration(request: HttpRequest, slug: str) -> HttpResponse:
    """The site's illustrations are real cards, from the press."""
    if slug not in STARTERS and slug not in _NUMBER_GAMES:
        raise Http404
    return HttpResponse(_card_of(slug), content_type="image/png")


@cache
def _card_of(slug: str) -> bytes:
    setup, design = Setup(slug), Design(per_page=1)
    if starter := STARTERS.get(slug):
        setup, design = (
            Setup(items=tuple(starter.items)),
            Design(starter.title, theme=starter.theme),
        )
    return sample_page(setup, design, {}, trimmed=True).png


@login_required
@require_POST
def start(request: HttpRequest, slug: str) -> HttpResponse:
    """Copy a starter list into the account with a game for it, unless that is there already."""
    if slug not in STARTERS:
        raise Http404
    starter, owner = STARTERS[slug], request.user
    assert owner.is_authenticated
    named = {"owner": owner, "name": starter.name}
    # Locked, so that the second half of a double click finds what the first made.
    with account_locked(owner.pk):
        namesakes = WordList.objects.filter(**named)
        words = next((words for words in namesakes if words.items == starter.items), None)
        words = words or WordList.objects.create(**named, items=starter.items)
        return redirect(
            words.games.first()
            or words.games.create(**named, title=starter.title, theme=starter.theme)
        )
