"""Shows the organiser how far everyone has got, and lets them say when play is open."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.core.cards.marking import BY_PLAYERS, PROOFS
from games.events import programmes
from games.live.downloads import progress_download
from games.live.forms import TickingForm
from games.live.live_game import LiveGame
from games.live.ticking import hours, progress
from games.models import Event
from games.models.workspace import workspace_locked
from games.web import access
from games.web.event_views import with_event
from games.web.pages import page_of, posted
from games.web.panels import Panel
from games.web.serving import Pool, served


def _round_asked(request: HttpRequest) -> int | None:
    typed = request.GET.get("round", "")
    return int(typed) if typed.isdecimal() and len(typed) < 4 else None


@with_event
@require_safe
def page(request: HttpRequest, event: Event) -> HttpResponse:
    live = progress.at_round(LiveGame(event), _round_asked(request))
    everyone, group = progress.everyone(live), request.GET.get("group")
    rows = [row for row in everyone if group in (None, row.group)]
    games = enumerate(live.manifest.programme, 1)
    context = {
        "event": event,
        "live": live,
        "rounds": [(n, game.banner) for n, game in games if game.marking == BY_PLAYERS],
        "groups": progress.by_group(everyone, live.prizes),
        "group": group,
        "page": page_of(request, rows),
    }
    return render(request, "live/progress.html", context)


@with_event
@require_safe
def card(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    live = LiveGame(event)
    live = progress.at_round(live, int(live.manifest.numbered([number]).rounds[0]) + 1)
    row, squares = progress.of_card(live, number)
    context = {"event": event, "live": live, "token": event.host_token, "row": row}
    shown = [each for each in squares if each.is_marked or each.proof]
    return render(request, "live/progress_card.html", context | {"squares": shown})


@login_required
@require_safe
@never_cache
@served(Pool.EXPORTS)
def download(request: HttpRequest, pk: UUID) -> HttpResponse:
    return progress_download(access.find(request, Event, pk), _round_asked(request))


def panel(request: HttpRequest, event: Event) -> Panel | HttpResponse | None:
    if not (event.has_cards and event.ready_deal.has_ticking):
        return None
    form = TickingForm(posted(request, "approval"), event)

    def save() -> Event:
        with workspace_locked(event.workspace_id):
            form.require_unchanged(TickingForm(None, event.lock()).initial)
            by = access.actor(request)
            return programmes.save_event(event.workspace_id, event.pk, form.changes, by)

    if form.submit(save):
        messages.success(request, _("Saved."))
        return redirect(f"{event.get_absolute_url()}#ticking")
    asked = event.rounds.filter(marking=BY_PLAYERS).values_list("game__stored__design__proof")
    context = {
        "form": form,
        "proofs": [_(PROOFS[proof]) for (proof,) in dict.fromkeys(asked)],
        "closed": hours.why_closed(event, timezone.now()),
    }
    return Panel("live/panels/ticking.html", context, opens_section=True)
