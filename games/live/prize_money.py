"""Puts into words what is being played for, and how long a jackpot has left."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.core.play.claims import Verdict
from games.core.play.patterns import Pattern
from games.live.live_game import LiveGame


def title_of(live: LiveGame, prize: Pattern) -> str:
    """A jackpot that has run out shows its consolation."""
    stake = live.round.stake_of(prize.name)
    is_in_time = stake.is_in_time(len(live.round.called))
    if award := stake.within and live.state.award_of(live.index, prize.name):
        is_in_time = award.is_in_time
    title = prize.label if is_in_time is False else prize.title
    return live.event.money.beside(title, prize.prize, stake.pays(is_in_time))


def titled_prizes(live: LiveGame) -> list[tuple[Pattern, str]]:
    return [(prize, title_of(live, prize)) for prize in live.prizes]


def countdown(live: LiveGame) -> str:
    """Speaks of the round's next jackpot, also while a lesser prize comes before it."""
    for prize in live.prizes[live.round.prize_index :]:
        limit = live.round.stake_of(prize.name).within
        if limit and not live.state.award_of(live.index, prize.name):
            return _calls_left(limit, len(live.round.called))
    return ""


def _calls_left(limit: int, made: int) -> str:
    if made > limit:
        return _("The jackpot ran out at call %(n)d") % {"n": limit}
    if made == limit:
        return _("This is the last call for the jackpot")
    if made:
        left = limit - made
        return ngettext(
            "%(n)d more call for the jackpot", "%(n)d more calls for the jackpot", left
        ) % {"n": left}
    return ngettext("Jackpot within %(n)d call", "Jackpot within %(n)d calls", limit) % {"n": limit}


def about_a_win(live: LiveGame, verdict: Verdict) -> list[str]:
    stake, said = live.round.stake_of(verdict.pattern.name), []
    if (is_in_time := stake.is_in_time(verdict.won_on_call)) is not None:
        in_time = _("It is in time for the jackpot, whose limit is call %(n)d.")
        too_late = _("It is too late for the jackpot, whose limit was call %(n)d.")
        said.append((in_time if is_in_time else too_late) % {"n": stake.within})
    if (pays := stake.pays(is_in_time)) is not None:
        consolation, prize = _("The consolation is %(amount)s."), _("The prize is %(amount)s.")
        amount = live.event.money.brief(pays)
        said.append((consolation if is_in_time is False else prize) % {"amount": amount})
    return [" ".join(said)] if said else []
