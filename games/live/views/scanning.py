"""Leads from a card's QR code to its verdict, or at the door to its sale."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from games.core.refusal import Refusal
from games.core.scans import PHOTO_MB, card_in_photo
from games.models import Event
from games.models.roles import Action
from games.web import access
from games.web.serving import Pool, served


@require_safe
@never_cache
@served(Pool.HOST)
def scan(request: HttpRequest, key: str, card: str) -> HttpResponse:
    """A camera that follows the code comes here. To a player it says nothing about the game."""
    event = get_object_or_404(Event, scan_key=key)
    is_host = constant_time_compare(request.COOKIES.get("host", ""), event.host_token)
    is_at_the_door = constant_time_compare(request.COOKIES.get("door", ""), event.door_token)
    if is_at_the_door and event.has_price and not is_host:
        return redirect(reverse("door", args=[event.door_token], query={"card": card}))
    if is_host or access.may(request, Action.HOST, event):
        return redirect(reverse("claim", args=[event.host_token], query={"card": card}))
    return render(request, "live/scanned.html")


def _is_a_hosts(token: str) -> bool:
    return Event.objects.filter(host_token=token).exists()


@csrf_exempt
@require_POST
@served(Pool.UPLOADS, body_mb=PHOTO_MB + 1, is_link_trusted=_is_a_hosts)
def read_photo(request: HttpRequest, token: str) -> JsonResponse:
    """Works whatever address the code holds. A page without https gets photos, but no live view."""
    if not _is_a_hosts(token):
        raise Http404
    photo = request.FILES.get("photo")
    try:
        name, data = (photo.name or "", photo.read()) if photo else ("", b"")
        return JsonResponse({"card": card_in_photo(name, data)})
    except Refusal as refusal:
        return JsonResponse({"problem": refusal.message}, status=refusal.http_status)
