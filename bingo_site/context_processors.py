from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

from games.guests import server


def site_details(request: HttpRequest) -> dict[str, object]:
    """Lets pages say where mail goes, and when other devices cannot open the site's links."""
    return {
        "mail_folder": settings.BINGO_MAIL_FOLDER,
        "guests_mail_is_saved": server.only_saves(),
        "only_here": urlsplit(settings.BINGO_BASE_URL).hostname
        in ("localhost", "127.0.0.1", "::1"),
    }
