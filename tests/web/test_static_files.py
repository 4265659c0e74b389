import re

import pytest

from games.events import phones
from games.models import Event


def static_files_of(response):
    return re.findall(r'"(/static/[^"]+)"', response.text)


def test_a_phone_fetches_few_files_and_keeps_them_for_good(client, ready_order):
    Event.objects.update(phones_from=1, phones_to=1)
    player = phones.join(Event.objects.get())
    files = static_files_of(client.get(player.get_absolute_url()))
    assert len(files) == 4
    for address in files:
        response = client.get(address)
        assert "immutable" in response["Cache-Control"]
        assert len(response.getvalue()) == int(response["Content-Length"]) > 0


@pytest.mark.parametrize("name", ["bundles/site.css", "games/site.js"])
@pytest.mark.parametrize("query", ["", "?v=another"])
def test_a_file_is_not_kept_under_another_versions_address(client, name, query):
    response = client.get(f"/static/{name}{query}")
    assert response.getvalue()
    assert "immutable" not in response.get("Cache-Control", "")
