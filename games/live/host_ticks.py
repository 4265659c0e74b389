"""The host ticks things as they happen. To the log and to claims, a tick is a call by hand."""

from django.utils.translation import gettext as _

from games.core.cards.marking import BY_HOST
from games.core.play import entries
from games.core.refusal import Conflict
from games.live import calling, mending
from games.live.live_game import LiveGame


@calling.change
def set_tick(live: LiveGame, value: int, is_ticked: bool) -> list[str]:
    """It can be sent again, and returns what clearing a tick does to the awards."""
    calling.require_under_way(live)
    if live.marking != BY_HOST or value not in live.rules.values:
        raise Conflict("stale", _("That is not on this round’s board. Look at the board again."))
    ticked = live.round.called
    if is_ticked and value not in ticked:
        live.log(entries.Called(value), call=live.rules.labels[value - 1])
        calling.clear_the_screens(live)
    elif not is_ticked and value in ticked:
        return mending.remove_call(live, ticked.index(value) + 1)
    return []
