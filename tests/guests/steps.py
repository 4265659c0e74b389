from urllib.parse import urlsplit

from tests.harness import broker
from tests.harness.pdfs import page_texts

GUESTS = [
    {"name": "Zed", "email": "zed@example.org", "group": "Table 10"},
    {"name": "अनु शर्मा", "email": "anu@example.org", "group": "Table 9"},
    {"name": "=Bo <b>", "email": "bo@example.org", "group": "Table 10"},
    {"name": "Cy"},
]


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def ready(api, response):
    order = ok(response, 202)
    broker.deliver_all()
    order = ok(api.get(f"orders/{order['id']}"))
    assert order["status"] == "ready", order["error"]
    return order


def players(api, event):
    return {player["name"]: player for player in ok(api.get(f"{event}/players"))["items"]}


def path_of(url):
    return urlsplit(url).path


def pages_at(client, url):
    return page_texts(b"".join(client.get(path_of(url))))
