"""Tells a repeat of a form from a new request, and answers it without doing anything twice.

A repeat has the same contents, from the same showing of a page. It gets the first answer if the
page has not been left in between, as in a double click, or if the view has called `keep_answer`
and what it named still stands. Everything else reaches the view.
"""

import hashlib
import json
import time
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from http.cookies import SimpleCookie
from typing import Any, NamedTuple

from django.apps import apps
from django.conf import settings
from django.contrib import messages
from django.contrib.messages.storage.cookie import CookieStorage
from django.core.files.uploadedfile import UploadedFile
from django.db import OperationalError
from django.db.models import Model, Q
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, UnreadablePostError
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.crypto import get_random_string, salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from games.files.full_disk import is_disk_full
from games.models import Order, Submission
from games.models.owned import Owned, Versioned
from games.web.ended_sign_in import leads_to_sign_in

# After this long, a request that never finished is taken to have died with its process.
_LEASE = timedelta(minutes=5)
_WAIT_SECONDS, _POLL_SECONDS = 30, 0.05
_MASKED_TOKEN_LENGTH = 64
_NOT_TYPED = {"csrfmiddlewaretoken", "form_key", "from_page", "space", "visit"}
_ATTRIBUTE = "sent_form"


class _Standing(NamedTuple):
    until: datetime | None = None
    row: str = ""
    version: str = ""


@dataclass
class SentForm:
    """Describes this request, beside the record of what the same form did before."""

    record: Submission
    digest: str
    visit: str
    # This is the same for a repeat, and cannot be worked out from anything that is stored.
    secret: str
    is_repeat: bool = False
    standing: _Standing = field(default_factory=_Standing)

    @property
    def is_same_visit(self) -> bool:
        return bool(self.visit) and self.visit == self.record.visit

    def left_as_it_is(self, thing: Versioned) -> bool:
        """Tells whether the thing's latest change was made by this very form."""
        return (self.record.row, self.record.row_version) == (_name_of(thing), thing.edit_version)


def sent_form(request: HttpRequest) -> SentForm:
    """A request that names no showing of a form is always new."""
    return getattr(request, _ATTRIBUTE, SentForm(Submission(), "", "", get_random_string(50)))


def keep_answer(request: HttpRequest, thing: Model | None = None, *, version: str = "") -> None:
    """Lets this answer stand for a repeat after Back, while the thing is there at that version."""
    row = _name_of(thing) if thing else ""
    sent_form(request).standing = _Standing(timezone.now() + Submission.KEPT_FOR, row, version)


def keep_answer_briefly(request: HttpRequest) -> None:
    """A form that sends something, or signs in, may be meant again later but not at once."""
    sent_form(request).standing = _Standing(timezone.now() + Submission.SOON)


def redirect_to_new(request: HttpRequest, thing: Owned, address: str = "") -> HttpResponse:
    """Leads to what a form has made, or to the address. A repeat is led there too."""
    keep_answer(request, thing, version=thing.edit_version if isinstance(thing, Order) else "")
    return redirect(address or thing.get_absolute_url())


class SubmissionMiddleware(MiddlewareMixin):
    """It goes above the middleware for sessions and CSRF, so that it sees their cookies."""

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        # Joining knows a repeat by itself, and a hall cannot spare the writes that this takes.
        if request.path.startswith("/j/") or not (showing := showing_of(request)):
            return None
        try:
            record = _claim(_keyed("key", showing))
        except OperationalError as error:
            if not is_disk_full(error):
                raise
            # The form goes ahead unrecorded, since it may be the one that deletes an order.
            return None
        if record is None:
            return render(request, "web/still_working.html", status=409)
        typed = sorted(pair for pair in request.POST.lists() if pair[0] not in _NOT_TYPED)
        files = [_file_digest(file) for _name, each in request.FILES.lists() for file in each]
        digest, visit = _keyed("digest", [showing, typed, files]), request.POST.get("visit", "")
        secret = _keyed("secret", [showing, digest])
        sent = SentForm(record, digest, visit and _keyed("visit", visit), secret)
        sent.is_repeat = record.digest == digest and (sent.is_same_visit or _still_stands(record))
        setattr(request, _ATTRIBUTE, sent)
        if not (sent.is_repeat and record.location):
            return None
        if not (sent.is_same_visit and _is_recent(record)):
            messages.info(request, _("You had already sent that, so it was not done again."))
        return HttpResponseRedirect(record.location)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not hasattr(request, _ATTRIBUTE):
            return response
        sent = sent_form(request)
        record = sent.record
        if sent.is_repeat:
            response.cookies.update(_cookies_again(sent) if record.location else {})
        elif _had_effect(request, response):
            record.digest, record.visit = sent.digest, sent.visit
            record.stands_until, record.row, record.row_version = sent.standing
            record.location = response.get("Location", "")
            record.cookies = [cookie.OutputString() for cookie in response.cookies.values()]
            record.owner_id, record.sent_at = request.user.pk, timezone.now()
        if record.digest:
            record.busy_until = None
            record.save()
        else:
            record.delete()
        return response


def _cookies_again(sent: SentForm) -> SimpleCookie:
    """After Back the first answer's messages are left out, since "Saved" may no longer be true."""
    cookies = SimpleCookie()
    for cookie in sent.record.cookies if _is_recent(sent.record) else []:
        cookies.load(cookie)
    if not sent.is_same_visit:
        cookies.pop(CookieStorage.cookie_name, None)
    return cookies


def showing_of(request: HttpRequest) -> list[str] | None:
    """Names the browser, one showing of a page in it, and the address that the form went to."""
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    by_script = {"HX-Request", "X-Requested-With", "Authorization"}
    if request.method != "POST" or not browser or any(h in request.headers for h in by_script):
        return None
    try:
        token = request.POST.get("csrfmiddlewaretoken", "")
    except UnreadablePostError:
        return None
    # Django masks the token anew for each page, so it names a showing where nothing else does.
    key = request.POST.get("form_key") or (token if len(token) == _MASKED_TOKEN_LENGTH else "")
    return [browser, key, request.path] if key else None


def _claim(key: str) -> Submission | None:
    """Waits for any other request of this form to finish, and returns None if it does not."""
    deadline = time.monotonic() + _WAIT_SECONDS
    while time.monotonic() < deadline:
        now = timezone.now()
        busy = {"busy_until": now + _LEASE}
        record, is_new = Submission.objects.get_or_create(key=key, defaults=busy | {"sent_at": now})
        if is_new:
            return record
        free = Submission.objects.filter(Q(busy_until=None) | Q(busy_until__lt=now), key=key)
        if free.update(**busy):
            return Submission.objects.filter(key=key).first() or record
        time.sleep(_POLL_SECONDS)
    return None


def _had_effect(request: HttpRequest, response: HttpResponse) -> bool:
    """A redirect means success, unless it leads to the sign-in or brings only errors."""
    if not isinstance(response, HttpResponseRedirect):
        return bool(sent_form(request).standing.until)
    levels = {message.level for message in messages.get_messages(request)}
    return not leads_to_sign_in(response) and levels != {messages.ERROR}


def _still_stands(record: Submission) -> bool:
    if not record.stands_until or record.stands_until <= timezone.now():
        return False
    if not record.row:
        return True
    label, pk = record.row.split()
    thing = apps.get_model(label)._default_manager.filter(pk=pk).first()
    return thing is not None and (
        not record.row_version or record.row_version == thing.edit_version
    )


def _name_of(thing: Model) -> str:
    return f"{thing._meta.label} {thing.pk}"


def _is_recent(record: Submission) -> bool:
    return timezone.now() - record.sent_at < Submission.SOON


def _file_digest(file: "UploadedFile[Any]") -> str:
    digest = hashlib.sha256(json.dumps(file.name).encode())
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return digest.hexdigest()


def _keyed(purpose: str, value: object) -> str:
    return salted_hmac(f"submission-{purpose}", json.dumps(value), algorithm="sha256").hexdigest()
