"""Makes the addresses that leave the site, in mail, files and answers.

None comes from a request's Host header.
"""

from contextlib import suppress

from django.conf import settings

from games.core.reach import Reach


def absolute(path: str) -> str:
    """Returns a link for an organiser."""
    return f"{settings.BINGO_BASE_URL}{path}"


def for_the_room(path: str) -> str:
    """Returns a link for a player, a screen or a host, which a laptop may serve to its network."""
    return f"{network_address() or settings.BINGO_BASE_URL}{path}"


def room_reach() -> Reach:
    """Says who can open the links of `for_the_room`."""
    return Reach.NETWORK if network_address() else Reach(settings.BINGO_REACH)


def network_address() -> str:
    """Returns where phones are being let in, if they are. A file tells the worker too."""
    if settings.BINGO_NETWORK_NOTE:
        with suppress(OSError):
            return str(settings.BINGO_NETWORK_NOTE.read_text())
    return ""
