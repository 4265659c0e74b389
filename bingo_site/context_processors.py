from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from bingo_site.operating.network import network
from games.guests import server
from games.web import access, spaces
from games.web.links import room_reach


def site_details(request: HttpRequest) -> dict[str, object]:
    """Lets pages say where mail goes, who may sign up, and who can open the site's links."""
    return {
        "mail_folder": settings.BINGO_MAIL_FOLDER,
        "guests_mail_is_saved": server.only_saves(),
        "sign_up": settings.BINGO_SIGNUP,
        "site_reach": settings.BINGO_REACH,
        # A template calls it only if it needs it.
        "room_reach": room_reach,
        "network": network,
    }


def workspaces(request: HttpRequest) -> dict[str, object]:
    """They are read only if a page asks, which no player's page does."""
    return {
        "spaces": SimpleLazyObject(lambda: spaces.spaces_of(request)),
        "space": SimpleLazyObject(lambda: access.shown_space(request)),
    }
