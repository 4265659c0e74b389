"""Offers an event's calling cards, with what drawing from a hat means for the game."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.live import calling_cards
from games.live.downloads import calling_cards_download
from games.models import Event
from games.web.event_views import with_event
from games.web.serving import Pool, served


class _Choice(forms.Form):
    round = forms.IntegerField()
    size = forms.ChoiceField(choices=[("small", "small"), ("flashcard", "flashcard")])


@with_event
@require_safe
def page(request: HttpRequest, event: Event) -> HttpResponse:
    context = {"event": event, "decks": calling_cards.decks_of(event)}
    return render(request, "live/calling_cards.html", context)


@with_event
@require_safe
@served(Pool.PRINTING)
def download(request: HttpRequest, event: Event) -> HttpResponse:
    choice = _Choice({"round": 1, "size": "small"} | request.GET.dict())
    if not choice.is_valid():
        raise Http404
    return calling_cards_download(event, choice.cleaned_data["round"], choice.cleaned_data["size"])
