"""The mailed links need no sign-in, and change nothing: mail scanners open them."""

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.files import storage
from games.orders import lost_files
from games.orders.links import Link, current_sheet
from games.web import access
from games.web.serving import Pool, served


def replaced_sheet_facts(request: HttpRequest, link: Link) -> dict[str, object]:
    """Only the signed-in owner is given the current sheet, whose address opens another order."""
    replaced, event = link.replaced_sheet(), link.order.event
    is_owner = replaced and access.is_allowed(request, link.order)
    return {"replaced": replaced, "sheet": is_owner and current_sheet(event, timezone.now())}


@require_safe
@never_cache
def page(request: HttpRequest, token: str) -> HttpResponse:
    link = Link.find(token)
    if link is None:
        return render(request, "orders/download_unknown.html", status=404)
    files = link.files(timezone.now())
    gone = not files and not link.order.in_flight
    context = {
        "link": link,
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
    if (replaced := link.replaced_sheet()) and replaced.name == name:
        facts = {"order": link.order, **replaced_sheet_facts(request, link)}
        return render(request, "orders/download_replaced.html", facts, status=410)
    files = link.files(timezone.now())
    if not files:
        response = page(request, token)
        if link.order.in_flight:
            # A script must not take this page for the file.
            response.status_code, response["Retry-After"] = 503, "5"
        return response
    for step, _url in files:
        if step.name == name:
            try:
                return storage.download(step)
            except storage.FileLost:
                context: dict[str, object] = {"order": link.order}
                context["loss"] = lost_files.to_show(link.order)
                context["is_own"] = access.is_allowed(request, link.order)
                return render(request, "orders/download_lost.html", context, status=410)
    raise Http404
