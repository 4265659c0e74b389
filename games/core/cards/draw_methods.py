"""Says how a round's calls are drawn: with its cards, or only once the room is watching."""

from games.core.language import gettext as _
from games.core.language import gettext_noop
from games.core.refusal import Conflict, Refusal

PREPARED, SEALED = "prepared", "sealed"
DRAW_METHODS = {PREPARED: gettext_noop("Prepared calls"), SEALED: gettext_noop("Sealed draw")}


class NoPreparedCalls(Conflict):
    def __init__(self) -> None:
        message = _(
            "This is a sealed draw, so nobody can see or choose a call before it is made. "
            "To have prepared calls, deal the cards again."
        )
        super().__init__("sealed_draw", message)


class CannotScreen(Refusal):
    def __init__(self) -> None:
        message = _(
            "A sealed draw cannot keep to one winner a prize, since nobody knows its calls "
            "beforehand. Allow ties, or choose prepared calls."
        )
        super().__init__("one_winner", message)
