"""Makes the panels of an event's page that are about phones, hosting and results."""

from django.contrib import messages
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from games.core.cards import runs
from games.core.cards.marking import BY_PLAYERS
from games.core.cards.ranges import as_ranges, describe
from games.core.language import grouped, translated
from games.events import holdings, in_play, programmes, songs
from games.events.deals import DrawInputs
from games.files import storage
from games.live import phones
from games.live.forms import PhonesForm
from games.live.live_game import LiveGame
from games.live.results import latest_awards_of
from games.live.ticking import hours
from games.models import Event, Holding, Winner
from games.models.workspace import workspace_locked
from games.orders.placing import Placement
from games.web import access
from games.web.event_views import with_event
from games.web.links import for_the_room
from games.web.pages import posted, qr_code_for_phones
from games.web.panels import NextStep, Panel

_MOST_AWARDS_SHOWN = 5


def on_phones(request: HttpRequest, event: Event) -> Panel | HttpResponse | None:
    if not (event.has_cards or posted(request, "room_for_phones")):
        return None
    form, by = (
        PhonesForm(posted(request, "room_for_phones"), initial=_options(event)),
        access.actor(request),
    )

    def save() -> bool:
        options = dict(form.cleaned_data)
        with workspace_locked(event.workspace_id):
            form.require_unchanged(_options(event.lock()))
            phones.make_room(event, options.pop("room_for_phones"), Placement(by))
            phones.set_options(event, by, **options)
        return True

    if form.submit(save):
        return redirect(f"{event.get_absolute_url()}#phones")
    if event.has_cards and not event.ready_deal.has_calls:
        form.fields["phones_see_calls"].label = _("Show the host’s ticks on phones")
    context = _joined(event) | {"form": form, "join_url": for_the_room(event.join_path)}
    context["has_calls_to_show"] = event.deal and event.deal.markings != {BY_PLAYERS}
    if is_on := bool(event.room_for_phones):
        context["join_qr"] = qr_code_for_phones(event.join_path)
        context |= {
            "join_address": for_the_room(reverse("join-by-code")),
            "set_aside": _set_aside(event),
        }
    count = event.phones.count()
    summary = ngettext("%(n)s player on a phone", "%(n)s players on phones", count)
    summary = summary % {"n": grouped(count)} if count else ""
    step = None
    if is_on and not count and event.has_cards and event.ready_deal.original_order.on_phones:
        step = NextStep(_("Nobody has joined yet."), _("Show the join link"), "#phones")
    return Panel("live/panels/phones.html", context, summary, is_on or form.is_bound, step)


def _options(event: Event) -> dict[str, object]:
    options = {name: getattr(event, name) for name in PhonesForm.base_fields}
    return options | {"asks_names": bool(event.asks_names)}


def _joined(event: Event) -> dict[str, object]:
    """A limit that is lowered takes no card back, so more may have joined than it allows."""
    joined = event.phones.count()
    return {"event": event, "joined": joined, "room": max(joined, phones.room_of(event))}


def _set_aside(event: Event) -> str:
    """Names the printed cards that phones may take. Only the API sets any aside."""
    aside = holdings.runs_of(event, Holding.Kind.SET_ASIDE)
    if not aside or event.ready_deal.original_order.on_phones:
        return ""
    if size := event.ready_deal.per_book:
        books = {place // size + 1 for run in aside for place in run}
        return describe(as_ranges(books, "-"), of_books=True)
    rows = list(event.holdings.filter(kind=Holding.Kind.SET_ASIDE))
    return describe(runs.as_text(holdings.numbers_of(event.ready_deal, rows)))


@with_event
@require_safe
def joined(request: HttpRequest, event: Event) -> HttpResponse:
    return render(request, "live/panels/joined.html", _joined(event))


@with_event
@require_POST
def switch_phones(request: HttpRequest, event: Event) -> HttpResponse:
    is_on = request.POST.get("phones") == "on"
    room = event.room_for_phones or phones.usual_room(event) if is_on else 0
    phones.make_room(event, room, Placement(access.actor(request)))
    if room and not event.phones.exists():
        event.ask_names_unless_chosen()
    return redirect(f"{event.get_absolute_url()}#phones")


@with_event
@require_POST
def take_back(request: HttpRequest, event: Event) -> HttpResponse:
    phones.take_back(event, access.actor(request))
    messages.success(request, _("The phones’ cards are free again."))
    return redirect(f"{event.get_absolute_url()}#phones")


@with_event
@require_POST
def revoke(request: HttpRequest, event: Event) -> HttpResponse:
    asked = request.POST.get("link")
    link: programmes.LinkName = (
        "join" if asked == "join" else "screen" if asked == "screen" else "host"
    )
    programmes.renew_link(event, link, access.actor(request))
    messages.success(request, _("The old link no longer works. The new one is below."))
    return redirect(f"{event.get_absolute_url()}#{link}-link")


def hosting(request: HttpRequest, event: Event) -> Panel | None:
    if not event.has_cards:
        return None
    try:
        live = LiveGame(event)
    except storage.FileLost:
        return Panel("live/panels/play.html", {"is_lost": True}, opens_section=True)
    except storage.StorageDown:
        return Panel("live/panels/play.html", {})
    manifest, not_begun = live.manifest, len(DrawInputs.of(event).rounds)
    # A top-up that brought ties back says so last. It stays beside the button that mends it.
    lost_promise = manifest.warnings[-1:] if manifest.screened > manifest.one_winner else ()
    ties = [*in_play.warnings_about_ties(event, manifest), *map(translated, lost_promise)]
    with_sounds = live.rounds_with_sounds
    context = {
        "live": live,
        "opening": _opening(event),
        "host_qr": qr_code_for_phones(event.host_path),
        "screen_url": for_the_room(event.screen_path),
        "music_rounds": [
            (n, g.banner)
            for n, g in enumerate(manifest.programme, 1)
            if g.is_called and not manifest.seal and (g.rules.second_lines or n - 1 in with_sounds)
        ],
        "has_sounds": bool(with_sounds),
        "lists_behind": list(songs.lists_behind(event)),
        "ties": ties,
        "not_begun": 0 if manifest.seal else not_begun,
    }
    step = _step_of_play(event, has_begun=event.rounds.exclude(began_at=None).exists())
    is_open = bool(ties) or bool(step and step.url == event.host_path)
    return Panel("live/panels/play.html", context, opens_section=is_open, next_step=step)


def _opening(event: Event) -> str:
    return _("Open the caller") if event.ready_deal.has_calls else _("Open the host’s page")


def _step_of_play(event: Event, has_begun: bool) -> NextStep | None:
    caller = _opening(event)
    is_only_ticked = event.ready_deal.markings == {BY_PLAYERS}
    if event.play.ended or (is_only_ticked and hours.is_over(event, timezone.now())):
        results = reverse("results", args=[event.pk])
        return NextStep(_("The game is over."), _("See the results"), results)
    if has_begun:
        return NextStep(_("The game is under way."), caller, event.host_path)
    if event.phones.exists() and is_only_ticked:
        return NextStep(_("Players have joined."), caller, event.host_path)
    if event.phones.exists():
        return NextStep(_("Players have joined. Start when you like."), caller, event.host_path)
    return None


def results(request: HttpRequest, event: Event) -> Panel | None:
    if not (event.has_results or event.rounds.exclude(began_at=None).exists()):
        return None
    count = Winner.objects.filter(
        award__event=event, award__attempt=F("award__round__attempt")
    ).count()
    summary = ngettext("%(n)s winner", "%(n)s winners", count) % {"n": grouped(count)}
    latest = latest_awards_of(event, _MOST_AWARDS_SHOWN)
    return Panel(
        "live/panels/winners.html", {"awards": latest}, summary if count else "", bool(count)
    )
