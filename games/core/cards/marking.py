"""Says who marks a game's squares, and what a player shows for each."""

from games.core.language import gettext as _
from games.core.language import gettext_noop
from games.core.refusal import Conflict

CALLED, BY_HOST, BY_PLAYERS = "called", "host", "players"
MARKINGS = {
    CALLED: gettext_noop("Someone calls them"),
    BY_HOST: gettext_noop("The host ticks things as they happen"),
    BY_PLAYERS: gettext_noop("Players tick their own"),
}

NO_PROOF, NOTE, PHOTO, PERSON = "none", "note", "photo", "person"
PROOFS = {
    NO_PROOF: gettext_noop("None"),
    NOTE: gettext_noop("A note"),
    PHOTO: gettext_noop("A photo"),
    PERSON: gettext_noop("Another player signs it"),
}


class NobodyCalls(Conflict):
    def __init__(self) -> None:
        super().__init__("not_called", _("Nobody calls this game, so it has no calls."))


def instructions_for(marking: str, proof: str) -> str:
    """Returns the line that a printed card bears where its organiser wrote none."""
    if marking == BY_HOST:
        return _("Tick each square when it happens.")
    if proof == PERSON:
        return _("Find a different person to sign each square.")
    if proof == NOTE:
        return _("Tick each square that you complete, and write a note in it.")
    if proof == PHOTO:
        return _("Take a photo for each square, and tick it.")
    return _("Tick each square that you complete.")
