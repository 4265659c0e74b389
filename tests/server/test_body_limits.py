"""Each refusal here comes while the body is still unsent."""

import errno
import json
from tempfile import SpooledTemporaryFile

import pytest
from django.conf import settings
from django.urls import resolve

from bingo_site.web.application import pool_for
from bingo_site.web.proxies import apply_proxy_headers
from games.web.serving import Pool, serving_of

MB = 2**20


def code_of(response):
    return response.status, json.load(response)["errors"][0]["code"]


def test_the_token_is_checked_first(server):
    headers = {"Authorization": "Bearer wrong", "Content-Length": 500 * MB}
    answer = server.begin("POST", "/api/v1/lists/pictures", headers).getresponse()
    assert code_of(answer) == (401, "unauthorized")


@pytest.mark.parametrize(("path", "most"), [("orders", 1), ("lists", 16), ("lists/pictures", 512)])
def test_each_route_has_its_own_limit(server, path, most):
    line = server.begin("POST", f"/api/v1/{path}", {"Content-Length": most * MB + 1})
    answer = line.getresponse()
    assert answer.status == 413
    assert f"up to {most} MB" in json.load(answer)["errors"][0]["cause"]


def test_a_page_asks_for_a_sign_in_or_for_less(server, web):
    size = {"Content-Length": 100 * MB}
    answer = server.begin("POST", "/lists/new/pictures", size).getresponse()
    assert answer.headers["Location"].startswith("/accounts/login/")
    assert server.begin("POST", "/accounts/login/", size).getresponse().status == 413
    session = {"Cookie": web.cookies[settings.SESSION_COOKIE_NAME].OutputString([])}
    answer = server.begin("POST", "/lists/new", size | session).getresponse()
    assert (answer.status, b"up to 32 MB" in answer.read()) == (413, True)


def send_in_chunks(server, path, body):
    line = server.connect()
    chunks = (body[at : at + 50_000] for at in range(0, len(body), 50_000))
    line.request("POST", path, chunks, {"Authorization": f"Bearer {server.token}"})
    return line.getresponse()


def test_a_body_of_unstated_length_is_counted_as_it_arrives(server):
    body = b'{"name": "A", "items": ["a", "b"]}'.rjust(2 * MB)
    assert send_in_chunks(server, "/api/v1/lists", body).status == 201
    assert code_of(send_in_chunks(server, "/api/v1/orders", body)) == (413, "too_large")


def test_an_upload_with_no_room_to_wait_in_names_the_disk(server, monkeypatch):
    def full(self):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(SpooledTemporaryFile, "rollover", full)
    assert code_of(send_in_chunks(server, "/api/v1/lists", bytes(2 * MB))) == (503, "disk_full")


@pytest.mark.parametrize(
    ("proxies", "visitor"), [(0, "127.0.0.1"), (1, "2001:db8::1"), (2, "198.51.100.2")]
)
def test_only_our_own_proxies_say_who_the_visitor_is(settings, proxies, visitor):
    settings.BINGO_PROXIES = proxies
    headers = [(b"x-forwarded-for", b"198.51.100.1, 198.51.100.2:80, [2001:db8::1]:443")]
    headers.append((b"x_forwarded_for", b"198.51.100.3"))
    scope = apply_proxy_headers({"headers": headers, "client": ("127.0.0.1", 1)})
    assert (scope["client"][0], scope["headers"]) == (visitor, headers[:1])


ID = "3f2c8a1e-5b7d-4c69-9e0a-6d41b2f7c853"
LARGER = {
    512: "lists/new/pictures lists/ID api/v1/lists/pictures api/v1/lists/ID/pictures",
    32: """ lists/new lists/add lists/read lists/ID/read games/new games/preview games/ID/edit
        games/ID/preview make make/preview events/new events/ID/edit games/uploads/logo
        api/v1/games/ID/logo api/v1/games/ID/background api/v1/games/ID/sponsor
        api/v1/games/ID/font api/v1/games/ID/title-font api/v1/events/ID/logo """,
    16: """ events/ID/players/add events/ID/players/read api/v1/events/ID/players
        api/v1/events/ID/players/upload api/v1/lists api/v1/lists/read api/v1/lists/upload
        api/v1/lists/ID api/v1/lists/ID/upload """,
    1: "api/v1/games api/v1/events/ID events/ID",
}
POOLS = {
    Pool.STATIC: "static/web/site.js healthz",
    Pool.STORAGE: """ d/x/a.pdf readyz h/x/pictures/a a/x/pictures/a p/x/pictures/a
        s/x/pictures/a lists/ID/pictures/a api/v1/lists/ID/pictures/a """,
    Pool.CLAIMS: "p/x/bingo",
    Pool.JOINS: "join j/x",
    Pool.PHONES: "p/x p/x/marks p/x/live",
    Pool.SCREENS: "a/x",
    Pool.PRINTING: "p/x/cards.pdf events/ID/calling-cards.pdf api/v1/events/ID/calling-cards",
    Pool.EXPORTS: "accounts/export events/ID/cards.json api/v1/orders/ID/manifest",
    Pool.PROOFS: "v/x v/x/check v/x/proof.json",
    Pool.HOST: "h/x h/x/claim h/x/players c/x/1 api/v1/events/ID/night/call",
    Pool.ORNAMENTS: "ornaments/a/b/emblem.svg ornaments/a/b/c.svg",
    Pool.THUMBNAILS: "illustrations/starters/a.webp events/ID/card.webp",
    Pool.GENERAL: "d/x events/ID nowhere",
}


def paths_in(table):
    return {"/" + path.replace("ID", ID): key for key in table for path in table[key].split()}


def test_the_views_declare_their_limits_and_their_pools():
    limits, pools = paths_in(LARGER), paths_in(POOLS)
    assert {path: serving_of(resolve(path).func).body_mb for path in limits} == limits
    assert {path: pool_for(path) for path in pools} == pools
