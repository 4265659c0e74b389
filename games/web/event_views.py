"""Finds the event that an organiser's request is about."""

from collections.abc import Callable
from functools import wraps
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from games.core.refusal import Refusal
from games.models import Event
from games.web import access

View = Callable[..., HttpResponseBase]


def with_event(view: Callable[..., HttpResponseBase]) -> View:
    """Gives the view its event. A refusal leads back to the event's page."""

    @wraps(view)
    def for_the_owner(request: HttpRequest, pk: UUID, **more: object) -> HttpResponseBase:
        event = access.find(request, Event, pk)
        try:
            return view(request, event, **more)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect(event)

    return login_required(never_cache(for_the_owner))
