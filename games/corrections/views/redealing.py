"""Serves the page that deals an event again."""

import json
from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from games.core.refusal import Refusal
from games.corrections import consequences, redealing, saved_edits
from games.corrections.forms.redealing import RedealForm
from games.events import outline
from games.events.views.previews import advice_on, samples_of
from games.models import Event
from games.orders.placing import Placement
from games.web import access
from games.web.confirmations import Confirmation
from games.web.deletions import Deletion
from games.web.event_views import with_event
from games.web.pages import posted
from games.web.submissions import redirect_to_new


@with_event
def deal_again(request: HttpRequest, event: Event) -> HttpResponse:
    form, notes = RedealForm(posted(request), event=event), [*consequences.of_redeal(event)]
    version = json.dumps([event.deal_id, event.ready_deal.edition])
    confirmation = Confirmation(request, Deletion({}, version=version), notes)
    placement = Placement(access.actor(request))
    if confirmation.is_given and (
        order := form.submit(lambda: redealing.deal_again(form.redeal(), placement))
    ):
        return redirect_to_new(request, order, event.get_absolute_url())
    games = outline.saved_games(event.workspace_id).filter(pk__in=event.rounds.values("saved_game"))
    edits = saved_edits.of(event).to_deal_again
    context = {
        "event": event,
        "form": form,
        "confirmation": confirmation,
        "games": [(game, edits.get(game)) for game in games.order_by("name")],
    }
    return render(request, "corrections/deal_again.html", context)


@with_event
@require_POST
def preview(request: HttpRequest, event: Event) -> HttpResponse:
    context: dict[str, Any] = {}
    if (form := RedealForm(request.POST, event=event)).is_valid():
        try:
            redeal = form.redeal()
            redeal.check()
            context = advice_on(redeal.plan, redeal.choices.on_phones)
            with suppress(Refusal):
                context |= samples_of(redeal.plan, redeal.choices.on_phones)
        except Refusal as refusal:
            context = {"warnings": [refusal.message]}
    return render(request, "corrections/redeal_preview.html", context)
