from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.forms.game import GameForm
from games.forms.order import OrderForm
from games.models import Game
from games.views.pages import confirm_deletion, page_of


@login_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "games/games.html", {"page": page_of(request, Game.of(request.user))})


@login_required
def edit(request: HttpRequest, pk: UUID | None = None) -> HttpResponse:
    game = get_object_or_404(Game.of(request.user), pk=pk) if pk else Game(owner_id=request.user.pk)
    initial = {"word_list": request.GET["list"]} if "list" in request.GET else {}
    data = request.POST if request.method == "POST" else None
    form = GameForm(data, instance=game, initial=initial)
    if form.is_valid():
        return redirect(form.save())
    return render(request, "games/game_form.html", {"form": form, "saved": pk})


@login_required
@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    """What the choices so far would give, shown beside the form."""
    form = GameForm(request.POST, instance=Game(owner_id=request.user.pk))
    plan = form.instance.plan(cards=1) if form.is_valid() else None
    return render(request, "games/parts/preview.html", {"form": form, "plan": plan})


@login_required
@never_cache
def order_cards(request: HttpRequest, pk: UUID) -> HttpResponse:
    game = get_object_or_404(Game.of(request.user), pk=pk)
    form = OrderForm(request.POST if request.method == "POST" else None)
    if order := form.place(game):
        return redirect(order)
    return render(request, "games/game.html", {"game": game, "form": form})


@login_required
def delete(request: HttpRequest, pk: UUID) -> HttpResponse:
    game = get_object_or_404(Game.of(request.user), pk=pk)
    consequence = _("Its word list and its past orders stay as they are.")
    return confirm_deletion(
        request, game, consequence=consequence, delete=game.delete, then="games"
    )
