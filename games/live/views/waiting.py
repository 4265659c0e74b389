import secrets

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.models import Event, Order

_SECONDS_TO_WAIT = range(3, 9)


def not_yet(request: HttpRequest, event: Event) -> HttpResponse:
    """An event has its links before it has cards."""
    response = render(request, "live/not_yet.html", {"name": event.name}, status=404)
    if event.orders.filter(status__in=Order.IN_FLIGHT).exists():
        # A whole hall may be waiting, and must not ask again at one moment.
        response["Refresh"] = str(secrets.choice(_SECONDS_TO_WAIT))
    return response
