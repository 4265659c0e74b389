from collections.abc import Sequence
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.core.cards.capacity import capacity_of
from games.core.language import grouped
from games.core.refusal import blamed_on
from games.core.text import one_line, one_stop
from games.library import consequences
from games.library.forms.game import GameForm
from games.library.games import delete_game, draft_game, duplicate_game, save_game
from games.library.views.samples import sample_of
from games.locales import usual_design
from games.models import Event, Game
from games.web import access
from games.web.confirmations import Confirmation, confirm_deletion
from games.web.editing import Editing
from games.web.pages import page_of
from games.web.serving import FILE_MB, served
from games.web.submissions import redirect_to_new

_PRESETS = {"list": "word_list", "game": "game"}
_MOST_DIGITS_SHOWN, _MOST_EVENTS_NAMED = 18, 10


@login_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(
        request,
        "library/games/index.html",
        {"page": page_of(request, Game.of(access.workspace_id(request)))},
    )


def _saved_or_new(request: HttpRequest, pk: UUID | None) -> Game:
    return access.find(request, Game, pk) if pk else Game(workspace_id=access.workspace_id(request))


@login_required
@served(body_mb=FILE_MB)
def edit(request: HttpRequest, pk: UUID | None = None) -> HttpResponse:
    editing = Editing(
        request, Game.objects.all(), pk, Game(workspace_id=access.workspace_id(request))
    )
    initial = {field: request.GET[name] for name, field in _PRESETS.items() if name in request.GET}
    initial |= {} if editing.pk else usual_design(request)
    sent = (request.POST, request.FILES) if request.method == "POST" else (None, None)
    form = GameForm(*sent, game=editing.thing, initial=initial)

    def save() -> Game:
        return save_game(access.workspace_id(request), editing.pk, form.changes, seen=editing.seen)

    if saved := editing.submit(form, save):
        return redirect("event-new" if request.GET.get("then") == "event" else saved)
    context = {"form": form, "saved": editing.pk, "editing": editing}
    return render(request, "library/games/form.html", context)


@login_required
@require_POST
@served(body_mb=FILE_MB)
def preview(request: HttpRequest, pk: UUID | None = None) -> HttpResponse:
    """Shows beside the form what the choices so far would give."""
    form = GameForm(request.POST, game=_saved_or_new(request, pk))

    def sampled() -> dict[str, object]:
        plan = draft_game(access.workspace_id(request), pk, form.changes).sample_plan()
        items, wanted = plan.rounds[0].setup.labels, one_line(request.POST.get("shown_item", ""))
        item = _item_like(wanted, items)
        with blamed_on("list_id", "items"):
            page = sample_of(plan, item=item)
        page["missing_item"] = wanted if items and item is None else ""
        sets = capacity_of(plan.rounds[0].setup).sets
        return {"plan": plan, "sets": _in_figures(sets), "set_count": sets, **page}

    context = {"form": form, **(form.submit(sampled) or {})}
    return render(request, "library/games/preview.html", context)


def _item_like(typed: str, items: Sequence[str]) -> int | None:
    """Returns the index of the shortest item that holds what was typed, in any case."""
    wanted = typed.casefold()
    found = [index for index, item in enumerate(items) if wanted and wanted in item.casefold()]
    return min(found, key=lambda index: len(items[index]), default=None)


def _in_figures(count: int) -> str:
    digits = len(str(count))
    if digits <= _MOST_DIGITS_SHOWN:
        return grouped(count)
    return format_html("{} 10<sup>{}</sup>", _("Over"), digits - 1)


@login_required
@require_POST
def duplicate(request: HttpRequest, pk: UUID) -> HttpResponse:
    copy = duplicate_game(access.workspace_id(request), access.find(request, Game, pk).pk)
    messages.success(request, _("This is the copy. Change it as you like."))
    return redirect_to_new(request, copy, reverse("game-edit", args=[copy.pk]))


@login_required
def delete(request: HttpRequest, pk: UUID) -> HttpResponse:
    game = access.find(request, Game, pk)
    notes = [_("Past orders stay as they are.")]
    if game.word_list_id:
        notes = [_("Its word list and its past orders stay as they are.")]
    if waiting := Event.objects.filter(rounds__saved_game=game, rounds__game=None).distinct():
        names = "; ".join(event.name for event in waiting[:_MOST_EVENTS_NAMED])
        notes.append(
            one_stop(_("Rounds will need another game in: %(events)s.") % {"events": names})
        )
    return confirm_deletion(
        request,
        game,
        Confirmation(request, consequences.of_game(game), notes),
        delete=lambda: delete_game(game.workspace_id, pk),
        then="games",
    )
