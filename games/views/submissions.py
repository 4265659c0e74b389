"""Gives a form one effect however often it is sent: by a double click, a reload, or after Back."""

import hashlib
import json
import re
import time
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.db import OperationalError
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, UnreadablePostError
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import get_random_string, salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from games.files.full_disk import is_disk_full
from games.models import Submission
from games.models.owned import Owned
from games.views.ended_sign_in import leads_to_sign_in

# After this long, a request that never finished is taken to have died with its process.
_LEASE = timedelta(minutes=5)
_WAIT_SECONDS, _POLL_SECONDS = 30, 0.05
# Phones share a thread or two, so one that waits holds up the whole hall.
_JOIN_WAIT_SECONDS = 1
_MASKED_TOKEN_LENGTH = 64
_NOT_TYPED = {"csrfmiddlewaretoken", "form_key", "from_page", "key", "version"}
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_ATTRIBUTE = "sent_form"


@dataclass
class SentForm:
    """Describes this request, beside the record of what the same form did before."""

    record: Submission
    digest: str
    file_digests: list[str]
    # This is the same for a repeat, and cannot be worked out from anything that is stored.
    secret: str
    # A view that has an effect and answers with a page, not a redirect, sets this.
    had_effect: bool = False

    @property
    def is_repeat(self) -> bool:
        return self.record.digest == self.digest

    def has_saved(self, file: "UploadedFile[Any]") -> bool:
        """After Back, a form still holds the files that it sent before."""
        return _file_digest(file) in self.record.file_digests


def sent_form(request: HttpRequest) -> SentForm:
    """A request that names no showing of a form is always new."""
    unnamed = SentForm(Submission(), "new", [], get_random_string(50))
    return getattr(request, _ATTRIBUTE, unnamed)


class SubmissionMiddleware(MiddlewareMixin):
    """It goes above the middleware for sessions and CSRF, so that it sees their cookies."""

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        if not (showing := _showing(request)):
            return None
        wait = _JOIN_WAIT_SECONDS if request.path.startswith("/j/") else _WAIT_SECONDS
        try:
            record = _claim(_keyed("key", showing), wait)
        except OperationalError as error:
            if not is_disk_full(error):
                raise
            # The form goes ahead unrecorded, since it may be the one that deletes an order.
            return None
        if record is None:
            return render(request, "games/still_working.html", status=409)
        typed = sorted(pair for pair in request.POST.lists() if pair[0] not in _NOT_TYPED)
        files = [_file_digest(file) for _name, each in request.FILES.lists() for file in each]
        digest = _keyed("digest", [showing, typed, files])
        sent = SentForm(record, digest, files, _keyed("secret", [showing, digest]))
        setattr(request, _ATTRIBUTE, sent)
        if record.location and not _still_leads_somewhere(record.location):
            record.digest, record.location, record.file_digests = "", "", []
        if not (sent.is_repeat and record.location):
            return None
        if not _is_recent(record):
            messages.info(request, _("You had already sent that, so it was not done again."))
        return HttpResponseRedirect(record.location)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not hasattr(request, _ATTRIBUTE):
            return response
        sent = sent_form(request)
        record = sent.record
        if sent.is_repeat:
            for cookie in record.cookies if record.location and _is_recent(record) else []:
                response.cookies.load(cookie)
        elif sent.had_effect or _succeeded(request, response):
            record.digest, record.file_digests = sent.digest, sent.file_digests
            record.location = response.get("Location", "")
            record.cookies = [cookie.OutputString() for cookie in response.cookies.values()]
            record.owner_id, record.sent_at = request.user.pk, timezone.now()
        if record.digest:
            record.busy_until = None
            record.save()
        else:
            record.delete()
        return response


def _showing(request: HttpRequest) -> list[str] | None:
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


def _claim(key: str, wait: float) -> Submission | None:
    """Waits for any other request of this form to finish, and returns None if it does not."""
    deadline = time.monotonic() + wait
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


def _succeeded(request: HttpRequest, response: HttpResponse) -> bool:
    """A redirect means success, unless it leads to the sign-in or brings only errors."""
    if not isinstance(response, HttpResponseRedirect) or leads_to_sign_in(response):
        return False
    return {message.level for message in messages.get_messages(request)} != {messages.ERROR}


def _still_leads_somewhere(location: str) -> bool:
    """Once what a form made has been deleted, the form may make it again."""
    kinds = [model for model in apps.get_models() if issubclass(model, Owned)]
    return all(
        any(kind._default_manager.filter(pk=pk).exists() for kind in kinds)
        for pk in _UUID.findall(location)
    )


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
