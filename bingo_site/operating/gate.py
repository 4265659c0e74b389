"""Keeps the network that a laptop lets in to the pages of players, screens, hosts and the door."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import is_valid_path
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin

from bingo_site.operating.network import network
from games.web.links import absolute

# A path may begin with one of these. None of them knows a sign-in.
OPEN = {
    "a",
    "c",
    "door",
    "h",
    "help",
    "j",
    "join",
    "m",
    "ornaments",
    "p",
    "static",
    "try",
    "u",
    "v",
}


class NetworkGateMiddleware(MiddlewareMixin):
    """Goes by the address that the connection came to, which no header can change."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if (host := request.META.get("SERVER_NAME")) not in network.ever_opened:
            return None
        network.note_visit(host, visitor := request.META.get("REMOTE_ADDR", ""))
        # A screen on this very computer then outlasts a change of its address.
        is_a_page = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
        if visitor == host and is_a_page and request.path_info.startswith(("/a/", "/h/")):
            return redirect(absolute(request.get_full_path()))
        if request.path_info.removeprefix("/").partition("/")[0] in OPEN:
            return None
        if request.path_info == "/" or not is_valid_path(request.path_info):
            return redirect("join-by-code")
        with translation.override(translation.get_language_from_request(request)):
            return render(request, "operating/not_open.html", status=403)
