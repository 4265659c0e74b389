"""Finds what the host has put on the screens: a raffle, or a player's note or photo."""

from typing import NamedTuple

from games.live import results
from games.live.live_game import Call, LiveGame
from games.live.ticking import progress
from games.models import Proof


class ShownProof(NamedTuple):
    who: str
    call: Call
    note: str
    photo: str


def raffle_in(live: LiveGame) -> results.RaffleSummary | None:
    shown = live.play.spotlight.get("raffle")
    raffle = live.event.raffles.filter(pk=shown).first() if shown else None
    return results.summary_of_raffle(raffle) if raffle else None


def proof_in(live: LiveGame) -> ShownProof | None:
    """One that has changed since the host chose it is not shown, since nobody has looked at it."""
    if not (shown := live.play.spotlight.get("proof")):
        return None
    rows = Proof.objects.filter(pk=shown.partition("-")[0], is_sent_back=False)
    if not (proof := rows.select_related("player").first()) or proof.fingerprint != shown:
        return None
    call = progress.squares_of(live, proof.card, (), ())[proof.square].call
    who = progress.Progress(proof.card, proof.player.name).who
    return ShownProof(who, call, proof.note, proof.shown_photo)
