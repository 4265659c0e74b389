"""Serves an event's results, and its rounds as playlists."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.live import results
from games.live.downloads import playlist_download, results_download
from games.live.ticking import hours
from games.models import Event, Proof
from games.models.roles import Action
from games.web import access
from games.web.event_views import with_event
from games.web.serving import Pool, served


@with_event
@require_safe
def page(request: HttpRequest, event: Event) -> HttpResponse:
    rounds = [
        each
        for each in results.rounds_of(event)
        if each.began_at or each.awards or not each.withdrawn_at
    ]
    context = {"event": event, "rounds": rounds, "draws": event.draws.all()}
    context["raffles"] = results.raffles_of(event)
    context["seal"] = event.seals.exclude(digest="").last()
    # Winners' names outlast the guests and the phones, so they can be removed from here too.
    has_names = event.awards.filter(winners__name__gt="").exists()
    has_names |= Proof.objects.filter(player__event=event).exists()
    has_names |= event.raffles.filter(winners__name__gt="").exists()
    with hours.in_its_zone(event):
        return render(request, "live/results.html", context | {"has_names": has_names})


@login_required
@require_safe
@never_cache
@served(Pool.PRINTING)
def download(request: HttpRequest, pk: UUID, extension: str) -> HttpResponse:
    event = access.find(request, Event, pk)
    if extension == "csv":
        # It holds the winners' addresses.
        access.require(request, Action.EDIT)
    return results_download(event, extension)


@login_required
@require_safe
@never_cache
def playlist(request: HttpRequest, pk: UUID, number: int, extension: str) -> HttpResponse:
    return playlist_download(access.find(request, Event, pk), number, extension)
