"""Turns what the host's page sends into a change, in the rounds that nobody calls."""

from contextlib import suppress

from django.http import QueryDict
from django.utils.translation import gettext as _

from games.core.refusal import Conflict
from games.core.text import whole_number
from games.live import calling, host_ticks, raffles
from games.live.live_game import LiveGame
from games.live.ticking import finishing, progress
from games.models import LogEntry, Raffle

ACTIONS = {
    *("ticked", "cleared", "approve", "count", "take-back", "send-back"),
    *("show", "unshow", "raffle", "raffle-again"),
}


def key_of(live: LiveGame) -> str:
    """A page names the round that it shows, since its request may arrive much later."""
    return f"{live.deal.pk}/{live.index}/{live.round.attempt}"


@calling.change
def act(live: LiveGame, action: str, detail: str, sent: QueryDict) -> list[str]:
    if sent.get("round") != key_of(live):
        raise Conflict("stale", _("Play had moved on to another round, so that was left out."))
    first, _colon, rest = detail.partition(":")
    number = whole_number(first)
    match action:
        case "ticked" | "cleared":
            return host_ticks.set_tick(live, number, action == "ticked")
        case "approve":
            for each in [detail] if detail else sent.getlist("waiting"):
                card, _colon, pattern = each.partition(":")
                # Of many, one whose player has cleared a square meanwhile is passed over.
                with suppress(*[Conflict] * (not detail)):
                    finishing.approve(live, whole_number(card), pattern)
        case "count":
            live.about([number])
            if finishing.standing_of(live, number, rest) != "counts":
                finishing.count(live, number, rest, sent.get("name", ""))
        case "take-back":
            finishing.take_back(live, number, rest)
        case "send-back":
            finishing.send_back(live, number, whole_number(rest), sent.get("word", ""))
        case "show":
            show_proof(live, detail)
        case "unshow":
            calling.clear_the_screens(live)
        case "raffle" if detail == str(live.event.raffles.count()):
            asked = sent.get("among", "")
            among = asked if asked in (Raffle.IN_PLAY, Raffle.SOLD) else Raffle.FINISHERS
            count, skips = whole_number(sent.get("count") or "1"), "skips_winners" in sent
            raffles.draw(live, among, sent.get("prize", ""), count, skips_winners=skips)
        case "raffle-again":
            raffles.draw_again(live, number)
    return []


@calling.change
def show_proof(live: LiveGame, fingerprint: str) -> None:
    """The room sees it until the host goes on, or its player changes it."""
    proofs = progress.proofs_in(live).filter(is_sent_back=False)
    proof = proofs.filter(pk=whole_number(fingerprint.partition("-")[0])).first()
    if not proof or proof.fingerprint != fingerprint:
        raise Conflict("stale", _("Its player has changed that square meanwhile. Look again."))
    live.play.shows_join_code, live.play.spotlight = False, {"proof": proof.fingerprint}
    live.event.record(live.by, LogEntry.Kind.PROOF_SHOWN, card=proof.card, square=proof.square)
