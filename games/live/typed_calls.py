"""Works out which call a host has typed."""

import re
from collections.abc import Callable

from django.utils.translation import gettext as _

from games.core.cards.draw_methods import NoPreparedCalls
from games.core.cards.marking import NobodyCalls
from games.core.refusal import Refusal
from games.live.live_game import Call, LiveGame


def value_of(live: LiveGame, typed: str) -> int:
    """Takes an item, with or without its second line, or a clue, or a number and any letter."""
    calls = live.every_call()
    # A browser sends a line break as two characters.
    if exact := [call for call in calls if call.label == typed.replace("\r\n", "\n")]:
        return exact[0].value
    typed = " ".join(typed.split())
    wanted = (
        re.sub(r"[ -](?=\d+$)", "", typed)
        if live.rules.has_numbers and typed[:1].isalpha()
        else typed
    )

    def names(call: Call) -> list[str]:
        lettered = [call.heading + call.label, f"0{call.label}"] if live.rules.has_numbers else []
        return [call.lines.name, call.spoken, *lettered]

    def other_names(call: Call) -> list[str]:
        clues = live.rules.clues[call.value - 1] if live.rules.clues else ()
        joined = [between.join(call.lines) for between in (" ", " - ", " / ", ", ")]
        return [call.lines.text, *clues, *(joined if call.lines.second_line else ())]

    def matching(names_of: Callable[[Call], list[str]]) -> list[Call]:
        return [c for c in calls if wanted.casefold() in map(str.casefold, names_of(c))]

    found = [c for c in calls if typed == c.label] or matching(names) or matching(other_names)
    if len(found) > 1 and len({call.lines.text for call in found}) == 1:
        message = _("Several items are called “%(call)s”. Add the second line, as in “%(both)s”.")
        raise Refusal("call", message % {"call": typed[:40], "both": found[0].lines.name})
    if len(found) != 1:
        message = _("“%(call)s” is not one call of this game. Check it, or pick it on the board.")
        raise Refusal("call", message % {"call": typed[:40]})
    return found[0].value


def new_value_of(live: LiveGame, typed: str) -> int:
    """Refuses one that has been called, or a round whose calls are not entered by hand."""
    require_by_hand(live)
    if (value := value_of(live, typed)) in live.round.called:
        if (call := live.call(value)).is_nameless:
            raise Refusal("call", _("That picture has been called already."))
        raise Refusal("call", _("“%(call)s” has been called already.") % {"call": call.spoken})
    return value


def require_by_hand(live: LiveGame) -> None:
    if live.is_ticked_by_players:
        raise NobodyCalls
    if live.is_sealed:
        raise NoPreparedCalls
    if not live.round.by_hand:
        raise Refusal(
            "call", _("This round follows the prepared calls. Switch to calls by hand first.")
        )
