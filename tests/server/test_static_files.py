import re

import pytest
from django.core.signals import request_started
from django.templatetags.static import static
from django.utils import timezone

from games.live import joining, phones
from games.models import Event
from tests.harness.orders import ORGANISER


def static_files_of(response):
    return re.findall(r'"(/static/[^"]+)"', response.text)


def test_a_phone_fetches_few_files_and_keeps_them_for_good(client, ready_order):
    phones.set_aside(Event.objects.get(), 1, 1, ORGANISER)
    player = joining.join(Event.objects.get(), "", timezone.now())
    files = static_files_of(client.get(player.get_absolute_url()))
    assert len(files) == 4
    for address in files:
        response = client.get(address)
        assert "immutable" in response["Cache-Control"]
        assert len(response.getvalue()) == int(response["Content-Length"]) > 0


@pytest.mark.parametrize("name", ["bundles/site.css", "web/site.js"])
@pytest.mark.parametrize("query", ["", "?v=another"])
def test_a_file_is_not_kept_under_another_versions_address(client, name, query):
    response = client.get(f"/static/{name}{query}")
    assert response.getvalue()
    assert "immutable" not in response.get("Cache-Control", "")


@pytest.fixture
def asked_of_django():
    paths = []

    def note(environ, **others):
        paths.append(environ["PATH_INFO"])

    request_started.connect(note)
    yield paths
    request_started.disconnect(note)


@pytest.mark.parametrize("name", ["bundles/site.css", "web/site.js"])
def test_django_is_asked_once_for_a_file_under_its_digest(server, asked_of_django, name):
    first, second = (server.get(static(name)) for _ in range(2))
    assert first.read() == second.read() != b""
    assert "immutable" in second.headers["Cache-Control"]
    assert second.headers["X-Content-Type-Options"] == "nosniff"
    assert len(asked_of_django) == 1


def test_a_kept_file_answers_only_a_plain_request_for_it(server, asked_of_django):
    address = static("web/site.js")
    whole = server.get(address)
    contents, tag = whole.read(), whole.headers["ETag"]
    assert server.begin("GET", address, {"Range": "bytes=0-4"}).getresponse().read() == contents[:5]
    assert server.begin("GET", address, {"If-None-Match": tag}).getresponse().status == 304
    assert server.begin("POST", address).getresponse().status == 405
    for _ in range(2):
        assert server.get("/static/web/site.js?v=0123").read() == contents
    assert len(asked_of_django) == 6
