"""Asks before a deletion, and names what it will remove."""

import hashlib
import json
from collections.abc import Callable, Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.models import Order
from games.models.owned import Owned
from games.web.deletions import Deletion, in_words
from games.web.submissions import keep_answer


class Confirmation:
    """Its page includes `parts/deletion.html`. A confirmation holds only for what it named."""

    def __init__(self, request: HttpRequest, deletion: Deletion, notes: Sequence[str] = ()) -> None:
        self.goes, self.stays = in_words(deletion.goes), in_words(deletion.stays)
        self.notes = notes
        shown = json.dumps([deletion.goes, deletion.version, notes])
        self.named = hashlib.sha256(shown.encode()).hexdigest()[:16]
        self.is_outdated = request.POST.get("named", self.named) != self.named
        self.is_given = request.method == "POST" and not self.is_outdated


def confirm_deletion(
    request: HttpRequest,
    thing: Owned,
    confirmation: Confirmation,
    *,
    delete: Callable[[], object],
    then: str,
) -> HttpResponse:
    if not confirmation.is_given:
        context = {"thing": thing, "kind": thing._meta.model_name, "confirmation": confirmation}
        return render(request, "web/delete.html", context)
    delete()
    keep_answer(request)
    # An order leads to its event, which has the same name.
    done = (
        _("Deleted the order “%(name)s”.") if isinstance(thing, Order) else _("Deleted “%(name)s”.")
    )
    messages.success(request, done % {"name": thing.name})
    return redirect(then)
