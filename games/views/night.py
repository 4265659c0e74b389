"""Serves the part of an event's page that has the links to hand out and the cards in play."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.cards.ranges import as_ranges
from games.events import calling, in_play, phones
from games.events.live_game import LiveGame
from games.files import storage
from games.forms.event import InPlayForm
from games.forms.phones import PhonesForm
from games.language import translated
from games.models import Event
from games.models.event import NoCardsYet
from games.orders.dealt_cards import DrawInputs
from games.orders.links import absolute
from games.views.own_event import with_event
from games.views.pages import qr_code


def section(request: HttpRequest, event: Event) -> dict[str, Any] | HttpResponse:
    """Returns what the section shows, or a redirect once one of its forms has been saved."""
    is_sent = "phones_from" in request.POST or "phones_only" in request.POST
    places = PhonesForm(request.POST if is_sent else None, initial=_for_phones(event))
    sold = InPlayForm(request.POST if "numbers" in request.POST else None, event=event)
    if not event.is_printed:
        if places.is_bound or sold.is_bound:
            messages.error(request, NoCardsYet().message)
        return {}
    try:
        live = LiveGame(event)
    except storage.FileLost:
        # The page stays open, since its orders say what can be done.
        return {"is_lost": True}

    def change(act: Callable[[LiveGame], None]) -> bool:
        with calling.changing(changed := LiveGame(event)):
            act(changed)
        return True

    def set_aside(game: LiveGame) -> None:
        places.require_unchanged(_for_phones(game.event))
        if "phones_from" in request.POST:
            ends = (places.cleaned_data[end] for end in ("phones_from", "phones_to"))
            phones.set_aside(game, *ends)
        elif "paper_too" in request.POST:
            game.event.phones_only = False
        game.event.asks_names = places.cleaned_data["asks_names"]
        game.event.phones_see_calls = places.cleaned_data["phones_see_calls"]

    def set_sold(game: LiveGame) -> None:
        sold.require_unchanged({"numbers": game.event.sold_as_typed})
        in_play.set_sold(game.event, game.manifest, sold.cleaned_data["numbers"])

    if places.submit(lambda: change(set_aside)):
        return redirect(f"{event.get_absolute_url()}#phones")
    if sold.submit(lambda: change(set_sold)):
        return redirect(f"{event.get_absolute_url()}#in-play")
    return {"phones_form": places, "sold_form": sold, **_state_of(live)}


def _for_phones(event: Event) -> dict[str, object]:
    return {name: getattr(event, name) for name in PhonesForm.base_fields}


def _state_of(live: LiveGame) -> dict[str, object]:
    event, manifest = live.event, live.manifest
    counts = in_play.counts_by_round(event, manifest)
    # A top-up that brought ties back says so last. It stays beside the button that mends it.
    lost_promise = manifest.warnings[-1:] if manifest.screened > manifest.one_winner else ()
    return {
        "live": live,
        "host_qr": qr_code(live.host_url),
        "join_qr": qr_code(live.join_url),
        "screen_url": absolute(event.screen_path),
        "on_phones": as_ranges(live.manifest.cards_at(event.phone_places).numbers.tolist()),
        "books_on_phones": _books_holding(event.phone_places, manifest.per_book),
        "join_address": absolute(reverse("join-by-code")),
        "music_rounds": [
            (n, g.banner) for n, g in enumerate(manifest.programme, 1) if g.rules.second_lines
        ],
        "room": len(event.phone_places),
        "joined": event.phones.count(),
        "counts": list(zip(manifest.banners, counts, strict=True)),
        "leaves_rounds_empty": bool(event.sold) and any(counts) and not all(counts),
        "counts_differ": len(set(counts)) > 1,
        "dealt_a_round": len(live.dealt.cards),
        "ties": [*in_play.warnings_about_ties(event, manifest), *map(translated, lost_promise)],
        "not_begun": len(DrawInputs.of(event).rounds),
    }


def _books_holding(places: range, per_book: int) -> str:
    return as_ranges(sorted({place // per_book + 1 for place in places})) if per_book else ""


@with_event
@require_POST
def revoke(request: HttpRequest, event: Event) -> HttpResponse:
    link = request.POST.get("link", "")
    with calling.changing(live := LiveGame(event)):
        calling.revoke(live, link if link in ("join", "screen") else "host")
    messages.success(request, _("The old link no longer works. The new one is below."))
    return redirect(event)


@with_event
@require_POST
def take_back(request: HttpRequest, event: Event) -> HttpResponse:
    with calling.changing(live := LiveGame(event)):
        phones.take_back(live)
    messages.success(request, _("The phones’ cards are free again."))
    return redirect(event)
