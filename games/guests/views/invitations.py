"""Lets the organiser send guests their cards, and lets a guest refuse more mail."""

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST

from games.core.language import grouped
from games.core.refusal import Refusal
from games.guests import invitations, unsubscribing
from games.guests.forms import LetterForm
from games.guests.letters import compose
from games.models import Event, Invitation, Letter
from games.web import access
from games.web.event_views import with_event
from games.web.pages import posted
from games.web.submissions import keep_answer_briefly


@with_event
def send(request: HttpRequest, event: Event) -> HttpResponse:
    last = event.letters.order_by("pk").values("sender", "message").last()
    form = LetterForm(posted(request), initial={**(last or {})})

    def queue() -> bool:
        if "test" in request.POST:
            invitations.send_test(
                event, **form.cleaned_data, by=access.actor(request), now=timezone.now()
            )
            keep_answer_briefly(request)
        else:
            _tell(
                request,
                invitations.send(
                    event, **form.cleaned_data, by=access.actor(request), now=timezone.now()
                ),
            )
        return True

    if form.submit(queue):
        return redirect("guests-send" if "test" in request.POST else "guests", event.pk)
    tests = Invitation.objects.filter(letter__event=event, player=None)
    context = {
        "event": event,
        "form": form,
        "count": len(invitations.to_be_mailed(event)),
        "warnings": invitations.warnings_about_sending(),
        "test": tests.order_by("pk").last(),
    }
    return render(request, "guests/send.html", context)


@with_event
@require_POST
def preview(request: HttpRequest, event: Event) -> HttpResponse:
    form = LetterForm(request.POST)
    mail = compose(Letter(event=event, **form.cleaned_data), None) if form.is_valid() else None
    return render(request, "guests/letter.html", {"mail": mail, "event": event})


@with_event
@require_POST
def resend(request: HttpRequest, event: Event) -> HttpResponse:
    """Mails the guest that the button names, or else all whose mail failed."""
    named = request.POST.get("player", "")[:18]
    try:
        player = int(named) if named.isdecimal() else None
        _tell(request, invitations.resend(event, player, access.actor(request), now=timezone.now()))
        keep_answer_briefly(request)
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect("guests", event.pk)


@with_event
@require_POST
def send_new(request: HttpRequest, event: Event) -> HttpResponse:
    _tell(request, invitations.send_new_cards(event, access.actor(request), now=timezone.now()))
    return redirect("guests", event.pk)


def _tell(request: HttpRequest, count: int) -> None:
    if not count:
        messages.info(request, _("Nobody was waiting for a mail, so none was sent."))
    elif not settings.BINGO_MAIL_FOLDER:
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
