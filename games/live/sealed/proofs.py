"""Writes the proof of an event's sealed draws. It names cards, and never people."""

import json
from typing import Any

from django.http import HttpResponse

from games.core.cards.manifest import Manifest
from games.core.play import sealing
from games.live.sealed.drawing import NotSealed
from games.models import Event, Seal, Unsealing
from games.models.event import NoCardsYet
from games.orders import manifests
from games.web.downloads import attachment
from games.web.file_names import name_in

Json = dict[str, Any]
_FIXED_AT_THE_START = ("turn", "text", "cards_dealt", "cards_digest", "in_play", "keeps")


def proof_of(event: Event, with_cards: bool = True) -> Json:
    # The cards are read last, so that they include any top-up that a round was unsealed with.
    turns = list(Unsealing.objects.filter(seal__event=event.pk))
    made = Seal.objects.filter(event=event.pk).exclude(digest="").select_related("deal")
    # An order that was cancelled or has failed gave nobody a card.
    seals = [each for each in made if each.is_withdrawn or (each.deal and each.deal.manifest_key)]
    if not seals:
        raise NoCardsYet if event.is_sealed else NotSealed
    proof: Json = {"method": sealing.METHOD, "event": event.name, "seal": None, "rounds": []}
    withdrawn = []
    for seal in seals:
        own = [turn for turn in turns if turn.seal_id == seal.pk]
        manifest = None if seal.is_withdrawn else manifests.cached(seal.deal)
        rounds = [_round(seal, terms, own, manifest, with_cards) for terms in seal.terms]
        if manifest:
            proof |= {"seal": seal.digest, "rounds": rounds}
        else:
            withdrawn.append({"seal": seal.digest, "rounds": rounds})
    return proof | {"withdrawn": withdrawn}


def as_json(event: Event) -> str:
    return json.dumps(proof_of(event), ensure_ascii=False)


def download(event: Event) -> HttpResponse:
    return HttpResponse(
        as_json(event), headers=attachment(name_in(event.language, event.name, "proof"), "json")
    )


def _round(
    seal: Seal, terms: Json, turns: list[Unsealing], manifest: Manifest | None, with_cards: bool
) -> Json:
    index = terms["round"] - 1
    dealt = manifest.rounds[index] if manifest else None
    labels = list(dealt.rules.labels) if dealt else terms["items"]
    pairs = enumerate(zip(terms["items"], labels, strict=True), 1)
    found = {"round": index + 1, "label": dealt.banner.label if dealt else ""} | terms
    found["corrections"] = [{"item": n, "now": now} for n, (was, now) in pairs if was != now]
    own = [turn for turn in turns if turn.round_index == index]
    if own:
        *earlier, latest = (_turn(seal, turn, terms, labels) for turn in own)
        found |= latest | {"earlier": earlier}
    if dealt and with_cards:
        # A top-up's cards come in once an unsealing has fixed them.
        fixed = max([terms["sealed_cards"], *(turn.cards_dealt for turn in own)])
        rows = sealing.card_rows(dealt)[:fixed]
        found["cards"] = [{"number": number, "squares": squares} for number, *squares in rows]
    return found


def _turn(seal: Seal, turn: Unsealing, terms: Json, labels: list[Any]) -> Json:
    found = {name: getattr(turn, name) for name in _FIXED_AT_THE_START}
    found["unsealed_at"] = turn.created_at.isoformat(timespec="seconds")
    # The calls wait with the secret, since they may be answers that the room has yet to find.
    if not (turn.is_shown or seal.is_withdrawn):
        return found
    secret = sealing.secret_of(seal.roots[turn.round_index], turn.turn)
    about = (terms["commitment"], *(found[name] for name in sealing.BINDING_A_TURN))
    return found | {
        "secret": secret,
        "first_block": sealing.block_of(secret, about, 0).hex(),
        "calls": [labels[value - 1] for value in turn.drawn[: turn.calls_made]],
        "drawn": len(turn.drawn),
        "undone": turn.undone,
        "awards": turn.awards,
    }
