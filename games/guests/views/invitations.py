"""Lets the organiser send guests their cards, and lets a guest refuse more mail."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.core.language import grouped
from games.core.refusal import Refusal
from games.guests import daily_quota, invitations, letters, reachability, server, unsubscribing
from games.guests.forms import LetterForm
from games.models import Event, Invitation, Letter
from games.web import access
from games.web.event_views import with_event
from games.web.pages import posted
from games.web.submissions import keep_answer_briefly

# A mail has inline styles. In return it may fetch nothing, run nothing and send nothing.
_MAIL_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'none'; "
    "base-uri 'none'; frame-ancestors 'self'"
)


@with_event
def send(request: HttpRequest, event: Event) -> HttpResponse:
    form = LetterForm(posted(request), initial=_last_words(event))

    def queue() -> bool:
        if "test" in request.POST:
            invitations.send_test(
                event, **form.cleaned_data, by=access.actor(request), now=timezone.now()
            )
            keep_answer_briefly(request)
        else:
            by, now, again = access.actor(request), timezone.now(), "again" in request.POST
            words, anyway = form.cleaned_data, "anyway" in request.POST
            count = invitations.send(event, **words, by=by, now=now, again=again, anyway=anyway)
            _tell(request, count)
            if again:
                keep_answer_briefly(request)
        return True

    if form.submit(queue):
        return redirect("guests-send" if "test" in request.POST else "guests", event.pk)
    tests = Invitation.objects.filter(letter__event=event, player=None)
    count, now = len(invitations.to_be_mailed(event)), timezone.now()
    quota = daily_quota.of(event.workspace_id, now)
    context = {
        "event": event,
        "form": form,
        "count": count,
        "everyone": len(invitations.to_be_mailed(event, again=True)),
        "unseated": event.has_cards and event.guests.filter(holding=None).count(),
        "quota": quota,
        "over_quota": quota.obstacle_to(count, now),
        "warnings": invitations.warnings_about_sending(),
        "unreachable": reachability.obstacle(),
        "test": tests.filter(letter=event.letters.order_by("pk").last()).last(),
    }
    return render(request, "guests/send.html", context)


def _draft(request: HttpRequest, event: Event, words: dict[str, object]) -> Letter:
    return Letter(event=event, written_by_id=request.user.pk, **words)


def _last_words(event: Event) -> dict[str, object]:
    written = event.letters.filter(was_asked_for=False).order_by("pk")
    return {**(written.values("sender", "message").last() or {})}


@with_event
@require_POST
def preview(request: HttpRequest, event: Event) -> HttpResponse:
    form = LetterForm(request.POST)
    mail = letters.preview(_draft(request, event, form.cleaned_data)) if form.is_valid() else None
    return render(request, "guests/letter.html", {"mail": mail})


@with_event
@require_safe
@xframe_options_sameorigin
def framed_preview(request: HttpRequest, event: Event) -> HttpResponse:
    mail = letters.preview(_draft(request, event, _last_words(event)))
    return HttpResponse(mail.html, headers={"Content-Security-Policy": _MAIL_POLICY})


@with_event
@require_POST
def resend(request: HttpRequest, event: Event) -> HttpResponse:
    """Mails the guest that the button names, or else all whose mail failed."""
    named = request.POST.get("player", "")[:18]
    if stop := _stop_if_unreachable(request, event):
        return stop
    try:
        player = int(named) if named.isdecimal() else None
        by, now = access.actor(request), timezone.now()
        _tell(request, invitations.resend(event, player, by, now=now, anyway=True))
        keep_answer_briefly(request)
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect("guests", event.pk)


@with_event
@require_POST
def send_new(request: HttpRequest, event: Event) -> HttpResponse:
    if stop := _stop_if_unreachable(request, event):
        return stop
    by, now = access.actor(request), timezone.now()
    _tell(request, invitations.send_new_cards(event, by, now=now, anyway=True))
    return redirect("guests", event.pk)


def _stop_if_unreachable(request: HttpRequest, event: Event) -> HttpResponse | None:
    """A lone button has no room to explain, so a page asks again."""
    if "anyway" in request.POST or not (reason := reachability.obstacle()):
        return None
    context = {"event": event, "reason": reason, "player": request.POST.get("player")}
    return render(request, "guests/unreachable.html", context)


def _tell(request: HttpRequest, count: int) -> None:
    if not count:
        messages.info(request, _("Nobody was waiting for a mail, so none was sent."))
    elif not server.only_saves():
        told = ngettext("%(n)s mail is on its way.", "%(n)s mails are on their way.", count)
        messages.success(request, told % {"n": grouped(count)})


# A mail provider posts here with no cookie, as RFC 8058 has it. The signed address is the proof.
@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    if (asked := unsubscribing.read(token)) is None:
        raise Http404
    if is_done := request.method == "POST":
        unsubscribing.unsubscribe(asked)
    return render(request, "guests/unsubscribe.html", {"is_done": is_done})
