from django.contrib.auth import get_user_model
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from games.cards.kinds import KINDS
from games.models import Game, Order, WordList
from games.starters import STARTERS

_RECENT = 5


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "games/welcome.html")
    context = {
        "starters": STARTERS.values(),
        "kinds": KINDS,
        "games": Game.of(request.user)[:_RECENT],
        "orders": Order.of(request.user).defer("frozen_plan")[:_RECENT],
    }
    return render(request, "games/home.html", context)


@login_required
@require_POST
@transaction.atomic
def start(request: HttpRequest, slug: str) -> HttpResponse:
    """Copy a starter list into the account with a game for it, unless that is there already."""
    if slug not in STARTERS:
        raise Http404
    starter = STARTERS[slug]
    # Locked, so that the second half of a double click finds what the first made.
    owner = get_user_model().objects.select_for_update().get(pk=str(request.user.pk))
    namesakes = WordList.of(owner).filter(name=starter.name)
    words = next((words for words in namesakes if words.items == starter.items), None)
    words = words or WordList.objects.create(owner=owner, name=starter.name, items=starter.items)
    game = words.games.first() or words.games.create(
        owner=owner, name=starter.name, title=starter.title
    )
    return redirect(game)
