"""Keeps the network that a laptop lets in to the pages of players, screens and hosts."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin

from bingo_site.operating.network import network

# A path may begin with one of these. None of them knows a sign-in.
OPEN = {"a", "c", "h", "j", "join", "m", "ornaments", "p", "static", "try", "u"}


class NetworkGateMiddleware(MiddlewareMixin):
    """Goes by the address that the connection came to, which no header can change."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if (host := request.META.get("SERVER_NAME")) not in network.ever_opened:
            return None
        network.note_visit(host, request.META.get("REMOTE_ADDR", ""))
        if request.path_info.removeprefix("/").partition("/")[0] in OPEN:
            return None
        if request.path_info == "/":
            return redirect("join-by-code")
        with translation.override(translation.get_language_from_request(request)):
            return render(request, "operating/not_open.html", status=403)
