"""Tells a player's page what is theirs alone. All that the phones share comes by the stream."""

from datetime import datetime

from games.live import claims
from games.live.live_game import LiveGame
from games.live.ticking import hours, progress, proofs
from games.live.ticking.proofs import CardKey, Proofs
from games.models import Claim, Player
from games.models.player import key_of_marks


def sheet_of(live: LiveGame, player: Player, now: datetime) -> dict[str, object]:
    cards, attempt, event = claims.cards_of(live, player), live.round.attempt, live.event
    kept = Proofs(keys := [CardKey(player.pk, card, attempt) for card in cards])
    claimed = Claim.objects.filter(
        player=player.pk, round=live.round.pk, attempt=attempt, won=True, is_dismissed=False
    )
    counted = progress.finishes_in(live).filter(card__in=cards)
    finishes = dict.fromkeys(claimed.values_list("card", "pattern"), "waiting")
    finishes |= dict.fromkeys(counted.values_list("card", "award__pattern"), "counts")
    change = hours.next_change(event, now)
    return {
        "cards": {
            key.card: {
                "marks": player.marks.get(key_of_marks(key.card, attempt), []),
                "proofs": proofs.described(kept.of(key)),
                "finishes": {name: s for (card, name), s in finishes.items() if card == key.card},
            }
            for key in keys
        },
        "closed": hours.why_closed(event, now),
        "closes": event.closes_at and hours.in_words(event, event.closes_at),
        # A phone's own clock may be wrong.
        "changes_in": change and (change - now).total_seconds(),
    }
