from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.models import Event
from games.teams import history
from games.web import access
from games.web.event_views import with_event
from games.web.pages import page_of
from games.web.panels import Panel

_LINES_IN_THE_PANEL = 8


def panel(request: HttpRequest, event: Event) -> Panel | None:
    """Someone who works alone knows who did it."""
    if not (access.space(request).team and (lines := history.lines_of(event))):
        return None
    context = {"lines": lines[:_LINES_IN_THE_PANEL], "has_more": lines[_LINES_IN_THE_PANEL:]}
    return Panel("teams/history_panel.html", context)


@with_event
@require_safe
def page(request: HttpRequest, event: Event) -> HttpResponse:
    context = {"event": event, "page": page_of(request, history.lines_of(event))}
    return render(request, "teams/history.html", context)
