from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.models import Event


def not_yet(request: HttpRequest, event: Event) -> HttpResponse:
    """An event has its links before it has cards."""
    return render(request, "live/not_yet.html", {"name": event.name}, status=404)
