"""Unseals a round, and draws its calls. The game is locked."""

from itertools import islice

from django.utils.translation import gettext as _

from games.core.cards.ranges import as_ranges
from games.core.play import entries, sealing
from games.core.refusal import Conflict
from games.events import in_play
from games.live.live_game import LiveGame
from games.models import Seal, Unsealing


class StillSealed(Conflict):
    def __init__(self) -> None:
        message = _("The calls are sealed. First type something that the room has just seen.")
        super().__init__("sealed", message)


class NotSealed(Conflict):
    def __init__(self) -> None:
        super().__init__("not_sealed", _("This is not a sealed draw."))


def unseal(live: LiveGame, typed: str) -> None:
    if not live.is_sealed:
        raise NotSealed
    text, before = sealing.normalised(typed), live.unsealing
    if before and not live.awaits_text:
        # A request whose answer was lost may come again.
        if text == before.text:
            return
        message = _("This round has been unsealed already, with “%(text)s”.")
        raise Conflict("already_unsealed", message % {"text": before.text})
    turn = Unsealing.objects.filter(seal__deal=live.deal.pk, round_index=live.index).count() + 1
    if turn > sealing.MOST_TURNS:
        message = _("This round has used all its secrets. Deal the cards again.")
        raise Conflict("no_secret_left", message)
    if before and before.drawn:
        cards = (before.cards_dealt, before.cards_digest, before.in_play)
    else:
        cards = (len(live.dealt.cards), sealing.digest_of_cards(live.dealt), _in_play_now(live))
    live.log(entries.Unsealed(turn, text, *cards))


def _in_play_now(live: LiveGame) -> str:
    if not (numbers := in_play.numbers_among(live.event, live.dealt.cards)):
        message = _("No card of this round is in play. Sell or hand out the books first.")
        raise Conflict("none_in_play", message)
    return as_ranges(numbers, "-")


def next_call(live: LiveGame) -> int:
    if live.awaits_text or not live.unsealing:
        raise StillSealed
    root = Seal.objects.values_list("roots", flat=True).get(deal=live.deal.pk)[live.index]
    pool = live.dealt.game.called_values
    order = sealing.calling_order(root, live.dealt.commitment, pool, live.unsealing)
    return next(islice(order, len(live.round.called), None))
