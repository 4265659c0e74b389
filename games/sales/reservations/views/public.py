"""Serves the page behind the poster, and the one behind the mail. Neither needs a sign-in."""

from base64 import b64encode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone, translation
from django.views.decorators.cache import never_cache

from games.core.refusal import Refusal
from games.guests.stationery import stationery_of
from games.models import Event, LogEntry
from games.models.log import PLAYER
from games.quotas import OverLimit
from games.sales.reservations import hall, posters, reserving
from games.sales.reservations.forms import RequestForm
from games.sales.reservations.hall import Hall
from games.web.pages import posted
from games.web.serving import Pool, served
from games.web.submissions import keep_answer_briefly, sent_form
from games.web.visitors import network_of


@never_cache
@served(Pool.JOINS)
def reserve(request: HttpRequest, code: str) -> HttpResponse:
    if not (event := Event.objects.filter(reserve_code=code.upper()).first()):
        return _gone(request, of_a_poster=True)
    # A code that was never handed out shows nothing of its event.
    if not (event.has_reservations or event.reservations.exists()):
        return _gone(request, of_a_poster=True)
    with translation.override(event.locale):
        form, now, refusal = RequestForm(posted(request)), timezone.now(), None
        if form.is_valid():
            try:
                if not sent_form(request).is_repeat:
                    reserving.ask(event, network=network_of(request), now=now, **form.cleaned_data)
                keep_answer_briefly(request)
                return _page(request, "asked", event, email=form.cleaned_data["email"])
            except Refusal as refused:
                form.show(refusal := refused)
        form.offer_up_to(left := Hall(event).left)
        closed = hall.why_closed(event, now)
        response = _page(request, "reserve", event, form=form, left=left, closed=closed)
    if isinstance(refusal, OverLimit):
        response.status_code, response["Retry-After"] = refusal.http_status, refusal.seconds
    return response


@never_cache
@served(Pool.JOINS)
def reservation(request: HttpRequest, token: str) -> HttpResponse:
    """Only a button changes anything, since mail scanners open every link."""
    now, problem = timezone.now(), ""
    if not (found := reserving.behind(token, now).first()):
        return _gone(request, of_a_poster=False)
    event = found.event
    with translation.override(event.locale):
        try:
            if "confirm" in request.POST:
                reserving.confirm(found, now, request.POST.get("seen"))
            elif "cancel" in request.POST:
                reserving.cancel(found, PLAYER, now)
            if request.method == "POST":
                return redirect(found)
        except Refusal as refusal:
            problem = refusal.message
        due = "" if event.price is None else event.money.brief(event.price * found.books)
        # The poster's link may have been revoked to shut out this very visitor.
        renewals = event.log.filter(kind=LogEntry.Kind.LINK_RENEWED, at__gt=found.created_at)
        is_revoked = renewals.filter(details__link="reserve").exists()
        can_ask = not (is_revoked or hall.why_closed(event, now))
        context = {"reservation": found, "problem": problem, "due": due, "can_ask": can_ask}
        response = _page(request, "own", event, **context)
    response.status_code = 409 if problem else 200
    return response


def _page(request: HttpRequest, name: str, event: Event, **context: object) -> HttpResponse:
    stationery, (prize, condition) = stationery_of(event), posters.top_prize_of(event)
    context |= {
        "event": event,
        "day": stationery.day,
        "price": "" if event.price is None else event.money.brief(event.price),
        "prize": f"{prize} {condition}".strip(),
        "pictures": stationery.pictures,
        "sources": {
            use: f"data:image/{picture.subtype};base64,{b64encode(picture.data).decode()}"
            for use, picture in stationery.pictures.items()
        },
    }
    response = render(request, f"sales/reservations/{name}.html", context)
    response["Content-Language"] = event.locale
    return response


def _gone(request: HttpRequest, *, of_a_poster: bool) -> HttpResponse:
    return render(request, "sales/reservations/gone.html", {"of_a_poster": of_a_poster}, status=404)
