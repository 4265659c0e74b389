from base64 import b64encode
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.cards.capacity import capacity_of
from games.forms.game import GameForm
from games.forms.order import OrderForm
from games.models import Game
from games.plan import Plan
from games.printing.sample import sample_page
from games.refusal import Refusal
from games.views.pages import confirm_deletion, page_of

_PRESETS = {"list": "word_list", "game": "game"}
_MOST_DIGITS_SHOWN = 18


@login_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "games/games.html", {"page": page_of(request, Game.of(request.user))})


@login_required
def edit(request: HttpRequest, pk: UUID | None = None) -> HttpResponse:
    game = get_object_or_404(Game.of(request.user), pk=pk) if pk else Game(owner_id=request.user.pk)
    initial = {field: request.GET[name] for name, field in _PRESETS.items() if name in request.GET}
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
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        plan = form.instance.plan(cards=1)
        context |= {
            "plan": plan,
            "sets": _in_figures(capacity_of(plan.setup).sets),
            **_sample(plan),
        }
    return render(request, "games/parts/preview.html", context)


@login_required
@require_safe
def sample(request: HttpRequest, pk: UUID) -> HttpResponse:
    game = get_object_or_404(Game.of(request.user), pk=pk)
    try:
        return render(request, "games/parts/sample.html", _sample(game.plan(cards=1)))
    except Refusal as refusal:
        return render(request, "games/parts/warnings.html", {"warnings": [refusal.message]})


def _sample(plan: Plan) -> dict[str, object]:
    page = sample_page(plan.setup, plan.design)
    return {"sample": page, "sample_url": f"data:image/png;base64,{b64encode(page.png).decode()}"}


def _in_figures(count: int) -> str:
    digits = len(str(count))
    if digits <= _MOST_DIGITS_SHOWN:
        return f"{count:,}"
    return format_html("{} 10<sup>{}</sup>", _("Over"), digits - 1)


@login_required
@require_safe
def advice(request: HttpRequest, pk: UUID) -> HttpResponse:
    """What ordering this many cards would be warned of, shown as the number is typed."""
    game = get_object_or_404(Game.of(request.user), pk=pk)
    warnings = OrderForm(request.GET).warnings(game)
    return render(request, "games/parts/warnings.html", {"warnings": warnings})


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
