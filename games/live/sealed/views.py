"""Serves the public page of a sealed draw. Its link is the start of the seal, and opens no more."""

from datetime import datetime
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.core.cards.manifest import Manifest
from games.core.play.patterns import label_of
from games.core.proof_check import check_file
from games.core.text import whole_number
from games.live.sealed import proofs
from games.live.sealed.proofs import Json
from games.live.sealed.wording import cards_in_words
from games.models import Event, Seal
from games.models.seal import in_groups
from games.orders import manifests
from games.web.serving import Pool, served


def _found(key: str) -> tuple[Seal, Event]:
    seal = Seal.objects.filter(key=key).select_related("deal").first()
    if not (seal and (event := Event.objects.filter(pk=seal.event_id).first())):
        raise Http404
    return seal, event


@require_safe
@never_cache
@served(Pool.PROOFS)
def page(request: HttpRequest, key: str) -> HttpResponse:
    seal, event = _found(key)
    proof = proofs.proof_of(event, with_cards=False)
    # The event is read again, since the proof may speak of a top-up that came meanwhile.
    manifest = manifests.cached(_found(key)[1].deal) if proof["seal"] else None
    context = {
        "name": event.name,
        "key": key,
        "is_withdrawn": seal.is_withdrawn,
        "deal": _deal(proof, manifest) if manifest else None,
        "withdrawn": [_deal(each, None) for each in proof["withdrawn"]],
    }
    if manifest:
        context |= _looked_up(manifest, request.GET.get("number", "").strip())
    return render(request, "live/sealed/page.html", context)


@require_safe
@never_cache
@served(Pool.PROOFS)
def check(request: HttpRequest, key: str) -> HttpResponse:
    event = _found(key)[1]
    context = {"name": event.name, "key": key, "report": check_file(proofs.as_json(event))}
    return render(request, "live/sealed/check.html", context)


@require_safe
@never_cache
@served(Pool.PROOFS)
def download(request: HttpRequest, key: str) -> HttpResponse:
    return proofs.download(_found(key)[1])


def _deal(deal: Json, manifest: Manifest | None) -> Json:
    rounds = [
        {
            "name": each["label"] or _("Round %(n)s") % {"n": each["round"]},
            "commitment": each["commitment"],
            "corrections": [(each["items"][c["item"] - 1], c["now"]) for c in each["corrections"]],
            "turns": _turns(each, manifest),
        }
        for each in deal["rounds"]
    ]
    return {"seal": in_groups(deal["seal"]), "rounds": rounds}


def _turns(round_: Json, manifest: Manifest | None) -> list[Json]:
    turns, shown = [*round_["earlier"], round_] if "turn" in round_ else [], list[Json]()
    is_void, goes_on = False, False
    for turn in reversed(turns):
        # A prize that stands is listed once, with the turn that the round went on to.
        awards = [each for each in turn.get("awards", ()) if each["taken_back"] or not goes_on]
        facts = {
            "at": datetime.fromisoformat(turn["unsealed_at"]),
            "in_play": cards_in_words(manifest, turn["in_play"]),
            "added": turn["cards_dealt"] - round_["sealed_cards"],
            "is_void": is_void,
            "awards": [_award(each, manifest) for each in awards],
        }
        shown.append(turn | facts)
        goes_on = bool(turn["keeps"])
        is_void = is_void or not goes_on
    return shown


def _award(award: Json, manifest: Manifest | None) -> Json:
    books = manifest.books_of(award["cards"]) if manifest else {}
    winners = [
        _("%(name)s (card %(n)d)") % {"name": _("Book %(n)s") % {"n": books[card]}, "n": card}
        if books
        else _("Card %(n)d") % {"n": card}
        for card in award["cards"]
    ]
    return award | {"prize": label_of(award["pattern"]), "winners": winners}


def _looked_up(manifest: Manifest, typed: str) -> dict[str, Any]:
    """Returns the cards of a book, or the one card, for its holder to compare with their own."""
    cards, size = manifest.cards, manifest.per_book
    numbers = cards.places // size + 1 if size else cards.numbers
    wanted = whole_number(typed)
    faces = []
    for index in (numbers == wanted).nonzero()[0].tolist():
        dealt = manifest.round_of(card := cards[[index]])
        rows = card.cut_to(dealt.rules).squares[0].tolist()
        lines = [[dealt.rules.lines(value).name if value else "" for value in row] for row in rows]
        faces.append({"label": dealt.banner.label, "number": int(card.numbers[0]), "rows": lines})
    return {"by_book": bool(size), "typed": typed[:10], "faces": faces, "last": int(numbers.max())}
