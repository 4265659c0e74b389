"""Finds the event that an organiser's request is about."""

from collections.abc import Callable
from functools import wraps
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from games.models import Event
from games.refusal import Refusal
from games.web import access

View = Callable[..., HttpResponse]


def own_event(request: HttpRequest, pk: UUID) -> Event:
    return access.find(request, Event.objects.select_related("first_order"), pk)


def with_event(view: Callable[[HttpRequest, Event], HttpResponse]) -> View:
    """Gives the view its event. A refusal leads back to the event's page."""

    @wraps(view)
    def for_the_owner(request: HttpRequest, pk: UUID) -> HttpResponse:
        event = own_event(request, pk)
        try:
            return view(request, event)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect(event)

    return login_required(never_cache(for_the_owner))
