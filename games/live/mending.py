"""Puts right the calls that were entered by hand, and says what that does to the awards."""

from django.utils.translation import gettext as _

from games.core.play import entries, standing
from games.core.play.claims import name_of
from games.core.play.patterns import label_of
from games.core.play.state import Award
from games.core.refusal import Refusal
from games.live import calling
from games.live.live_game import LiveGame
from games.live.typed_calls import new_value_of, require_by_hand, value_of

_MOST_NAMED = 12


@calling.change
def replace_call(live: LiveGame, number: int, typed: str) -> list[str]:
    _require_call(live, number)
    if value_of(live, typed) == live.round.called[number - 1]:
        return []
    value = new_value_of(live, typed)
    return _mend(live, entries.CallReplaced(number, value), call=live.rules.labels[value - 1])


@calling.change
def insert_call(live: LiveGame, number: int, typed: str) -> list[str]:
    """The call that had this number, and those after it, move along."""
    _require_call(live, number)
    value = new_value_of(live, typed)
    return _mend(live, entries.CallInserted(number, value), call=live.rules.labels[value - 1])


@calling.change
def remove_call(live: LiveGame, number: int) -> list[str]:
    _require_call(live, number)
    return _mend(live, entries.CallRemoved(number))


def doubts(live: LiveGame) -> list[str]:
    """Names the awards, of any round, that the calls no longer bear out."""
    return [_doubt(live.at_round(a.round_index), a) for a in live.state.awards if not a.holds]


def _require_call(live: LiveGame, number: int) -> None:
    require_by_hand(live)
    if not 1 <= number <= len(live.round.called):
        message = _("This round has no call %(n)d. Choose one that has been made.")
        raise Refusal("number", message % {"n": number})


def _mend(
    live: LiveGame,
    entry: entries.CallReplaced | entries.CallInserted | entries.CallRemoved,
    **more: object,
) -> list[str]:
    before = {
        award.pattern: _rivals(live, award)
        for award in live.state.awards
        if award.round_index == live.index and award.calls_made >= entry.number
    }
    live.log(entry, **more)
    awards = [a for a in live.state.awards if a.round_index == live.index and a.pattern in before]
    return [_outcome(live, award, before[award.pattern]) for award in awards]


def _rivals(live: LiveGame, award: Award) -> dict[int, int]:
    """Returns the other cards in play that won as soon as the winner or sooner, and when."""
    calls = standing.won_on(live.manifest, live.state, live.index, award.pattern)
    won = min((calls[card] for card in award.cards if card in calls), default=award.calls_made)
    return {
        card: call
        for card, call in calls.items()
        if call <= won and card not in award.cards and live.is_in_play(card)
    }


def _outcome(live: LiveGame, award: Award, known: dict[int, int]) -> str:
    if not award.holds:
        return _doubt(live, award)
    facts = {"prize": label_of(award.pattern)}
    if not (
        new := [(call, card) for card, call in _rivals(live, award).items() if card not in known]
    ):
        return _("The award of “%(prize)s” still holds.") % facts
    if not live.is_called:
        facts["cards"] = ", ".join(name_of(n, live.rules) for _call, n in sorted(new)[:_MOST_NAMED])
        message = _("As the ticks now stand, “%(prize)s” was won as soon or sooner by: %(cards)s.")
        return message % facts
    facts["cards"] = ", ".join(
        _("%(card)s on call %(n)d") % {"card": name_of(card, live.rules), "n": call}
        for call, card in sorted(new)[:_MOST_NAMED]
    )
    message = _(
        "By the corrected calls, “%(prize)s” was won as soon or sooner by: %(cards)s. "
        "The award stays as it is until you undo it."
    )
    return message % facts


def _doubt(live: LiveGame, award: Award) -> str:
    calls = standing.won_on(live.manifest, live.state, live.index, award.pattern, award.cards)
    false = [n for n in award.cards if calls.get(n, award.calls_made + 1) > award.calls_made]
    if not false:
        message = _(
            "By the corrected calls, “%(prize)s” was won on the other side of the jackpot’s limit. "
            "Undo the award, and award it again."
        )
        return message % {"prize": label_of(award.pattern)}
    message = _(
        "By the corrected calls, %(cards)s had not won “%(prize)s”. "
        "The award stays as it is until you undo it."
    )
    if not live.is_called:
        message = _(
            "As the ticks now stand, %(cards)s had not won “%(prize)s”. "
            "The award stays as it is until you undo it."
        )
    cards = ", ".join(name_of(card, live.rules) for card in false[:_MOST_NAMED])
    return message % {"cards": cards, "prize": label_of(award.pattern)}
