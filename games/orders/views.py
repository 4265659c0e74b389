"""The mailed links need no sign-in, and change nothing: mail scanners open them."""

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.files import storage
from games.models.roles import Action
from games.orders import lost_files
from games.orders.links import Link, current_sheet
from games.web import access
from games.web.serving import Pool, served


def replaced_sheet_facts(request: HttpRequest, link: Link) -> dict[str, object]:
    """Only an editor is given the current sheet, whose address opens another order."""
    replaced, event = link.replaced_sheet(), link.order.event
    may_edit = replaced and access.may(request, Action.EDIT, link.order)
    return {"replaced": replaced, "sheet": may_edit and current_sheet(event, timezone.now())}


@require_safe
@never_cache
def page(request: HttpRequest, token: str) -> HttpResponse:
    link = Link.find(token)
    if link is None:
        return render(request, "orders/download_unknown.html", status=404)
    if link.order.deal.replaced_at:
        return render(request, "orders/download_dealt_again.html", {"link": link}, status=410)
    files, is_coming = link.files(timezone.now()), _is_being_made(link)
    gone = not files and not is_coming
    context = {
        "link": link,
        "is_coming": is_coming,
        "order": link.order,
        "files": files,
        "loss": lost_files.to_show(link.order) if gone else None,
        **replaced_sheet_facts(request, link),
    }
    return render(request, "orders/download.html", context, status=410 if gone else 200)


@require_safe
@never_cache
@served(Pool.STORAGE)
def file(request: HttpRequest, token: str, name: str) -> HttpResponseBase:
    link = Link.find(token)
    if link is None:
        return render(request, "orders/download_unknown.html", status=404)
    if link.order.deal.replaced_at:
        return page(request, token)
    if (replaced := link.replaced_sheet()) and replaced.name == name:
        facts = {"order": link.order, **replaced_sheet_facts(request, link)}
        return render(request, "orders/download_replaced.html", facts, status=410)
    if not link.files(timezone.now()):
        response = page(request, token)
        if _is_being_made(link):
            # A script must not take this page for the file.
            response.status_code, response["Retry-After"] = 503, "5"
        return response
    if step := link.file_named(name, timezone.now()):
        try:
            return storage.download(step)
        except storage.FileLost:
            context: dict[str, object] = {"order": step.order}
            context["loss"] = lost_files.to_show(step.order)
            context["is_own"] = access.may(request, Action.EDIT, link.order)
            return render(request, "orders/download_lost.html", context, status=410)
    if link.order.deal.edition == 1:
        raise Http404
    # The corrected cards are split into other volumes, which the page lists.
    response = page(request, token)
    response.status_code = 410
    return response


def _is_being_made(link: Link) -> bool:
    correction = link.correction if link.is_open(timezone.now()) else None
    return link.order.in_flight or bool(correction and correction.in_flight)
