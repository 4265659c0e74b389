"""Tells phones and screens of the game. `bingo web` answers these itself, without a thread."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.live import broadcast, joining
from games.web.serving import Pool, served


@require_safe
@never_cache
@served(Pool.PHONES)
def stream(request: HttpRequest, kind: str, token: str) -> HttpResponse:
    """This sends one message, after which the page asks again."""
    message = _message(request, broadcast.Link(kind, token))
    return HttpResponse(f"retry: 1000\ndata: {message}\n\n", content_type="text/event-stream")


@require_safe
@never_cache
@served(Pool.PHONES)
def state(request: HttpRequest, kind: str, token: str) -> HttpResponse:
    message = _message(request, broadcast.Link(kind, token))
    return HttpResponse(message, content_type="application/json")


def _message(request: HttpRequest, link: broadcast.Link) -> str:
    events, unopened = broadcast.events_of([link])
    if not events:
        raise Http404
    if unopened and request.method == "GET":
        joining.note_opened(unopened)
    update = broadcast.update_for(events[link])
    return update.for_phones if link.kind == "p" else update.for_screens
