"""The door's link opens the page that sells books. It needs no sign-in."""

from urllib.parse import quote, unquote

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from games.core.guest_lists.checking import LONGEST_NAME
from games.core.play.claims import find_card
from games.core.refusal import Refusal
from games.core.scans import PHOTO_MB, card_in_photo
from games.core.text import one_line, whole_number
from games.events import old_cards
from games.live.views.waiting import not_yet
from games.models import Event, Sale
from games.models.log import Actor
from games.models.roles import Action
from games.orders import manifests
from games.orders.placing import KeyReused
from games.sales import door_lists, selling
from games.sales.door_lists import ShownSale
from games.sales.forms import SaleForm
from games.sales.report import totals_by_method
from games.sales.selling import Seller
from games.sales.stock import RestIsReserved, Stock
from games.web import access
from games.web.pages import is_from_script, remember
from games.web.serving import Pool, served

_PRICED = Event.objects.exclude(price=None)
_LONGEST_QUERY = 254


def _event(token: str) -> Event:
    return get_object_or_404(_PRICED, door_token=token)


def _seller(request: HttpRequest, event: Event) -> Seller | None:
    """A name that was given on this device comes first, since a phone gets passed round."""
    account = request.user.pk if access.may(request, Action.HOST, event) else None
    name = one_line(unquote(request.COOKIES.get("seller", "")))[:LONGEST_NAME]
    return Seller(Actor("door", account), name) if name or account else None


# The link is the secret. A form's token would add nothing, and ends with any sign-in or sign-out.
@csrf_exempt
@never_cache
def page(request: HttpRequest, token: str) -> HttpResponse:
    if not (event := _PRICED.filter(door_token=token).first()):
        return render(request, "sales/door/gone.html", status=404)
    if not event.has_cards:
        return not_yet(request, event)
    if name := one_line(request.POST.get("seller", ""))[:LONGEST_NAME]:
        remember(request, answer := redirect(request.path), "seller", quote(name), "/door/")
        return answer
    if not (seller := _seller(request, event)) or "seller" in request.GET:
        status = 401 if is_from_script(request) else 200
        return render(request, "sales/door/seller.html", {"event": event}, status=status)
    if request.method == "POST":
        return _act(request, event, seller)
    form = SaleForm(initial={"numbers": _scanned(request, event)})
    context = _parts(request, event, seller) | {"form": form, "shown": _named_sale(request, event)}
    context["can_scan"] = any(each.design.qr_code for each in event.ready_deal.plan.rounds)
    response = render(request, "sales/door/page.html", context)
    # The cookie marks this device as the door's, for when its camera follows a card's QR code.
    # The caller's screen takes that back.
    remember(request, response, "door", token, event.scan_path)
    response.delete_cookie("host", event.scan_path)
    return response


def _act(request: HttpRequest, event: Event, seller: Seller) -> HttpResponse:
    try:
        if "void" in request.POST:
            sale = selling.void(event, _number(request.POST["void"]), seller)
        else:
            purchase = (form := SaleForm(request.POST)).purchase()
            sale = selling.sell(event, purchase, seller, form.cleaned_data["key"])
    except Refusal as refusal:
        if not is_from_script(request):
            messages.error(request, refusal.message)
            return redirect(request.path)
        told = {"problem": refusal.message, "can_insist": isinstance(refusal, RestIsReserved)}
        if isinstance(refusal, KeyReused):
            told["needs_a_new_key"] = True
            told["problem"] = _(
                "Your earlier sale did arrive, and is under “Latest sales”. "
                "Press again only if this is another one."
            )
        return JsonResponse(told, status=refusal.http_status)
    if not is_from_script(request):
        return redirect(f"{request.path}?sale={sale.pk}")
    context = _parts(request, event, seller) | {"shown": ShownSale.of(sale)}
    if "void" not in request.POST and purchase.paid is None:
        context["was_at_an_old_price"] = purchase.price_seen not in (None, event.price)
    return render(request, "sales/door/update.html", context)


@require_safe
@never_cache
def parts(request: HttpRequest, token: str) -> HttpResponse:
    """The page asks for these as a name is typed, and now and then for the others' sales."""
    if not (seller := _seller(request, event := _event(token))):
        return HttpResponse(status=401)
    context = _parts(request, event, seller) | {"shown": _named_sale(request, event)}
    return render(request, "sales/door/update.html", context)


def _parts(request: HttpRequest, event: Event, seller: Seller) -> dict[str, object]:
    assert event.price is not None
    query, money = request.GET.get("q", "")[:_LONGEST_QUERY].strip(), event.money
    own = totals_by_method(list(seller.sales_at(event)))
    return {
        "event": event,
        "seller": seller.name or request.user.get_username(),
        "stock": Stock(event),
        "price": money.written(event.price),
        "plain_price": money.plain(event.price),
        "takings": [(Sale.Method(each.name).label, money.written(each.takings)) for each in own],
        "query": query,
        "reservations": door_lists.reservations_like(event, query),
        "sales": door_lists.sales_like(event, query),
    }


def _named_sale(request: HttpRequest, event: Event) -> ShownSale | None:
    pk = _number(request.GET.get("sale", ""))
    sale = selling.record_of(event).filter(pk=pk).first() if pk else None
    return ShownSale.of(sale) if sale else None


def _number(text: str) -> int:
    return whole_number(text, most_digits=17)


def _scanned(request: HttpRequest, event: Event) -> int | str:
    try:
        return _book_with(event, request.GET["card"]) if "card" in request.GET else ""
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return ""


def _book_with(event: Event, card: str) -> int:
    """The card's code must match, so that a book of another night is not sold."""
    try:
        found = find_card(manifests.cached(event.ready_deal), card)
    except Refusal:
        old_cards.refuse_if_old(event, card)
        raise
    return int(found.places[0]) // event.ready_deal.hand + 1


def _is_the_doors(token: str) -> bool:
    return _PRICED.filter(door_token=token).exists()


@csrf_exempt
@require_POST
@served(Pool.UPLOADS, body_mb=PHOTO_MB + 1, is_link_trusted=_is_the_doors)
def read_photo(request: HttpRequest, token: str) -> JsonResponse:
    event, photo = _event(token), request.FILES.get("photo")
    try:
        name, data = (photo.name or "", photo.read()) if photo else ("", b"")
        return JsonResponse({"card": _book_with(event, card_in_photo(name, data))})
    except Refusal as refusal:
        return JsonResponse({"problem": refusal.message}, status=refusal.http_status)
