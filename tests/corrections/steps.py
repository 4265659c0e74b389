"""What an organiser's script does in the tests of corrections."""

import json
import re
from dataclasses import dataclass

from games.core.cards.ranges import expand
from tests.guests.steps import ok, pages_at, ready
from tests.harness import broker

TYPO, RIGHT = "strawbery", "strawberry"
FRUIT = [
    *(TYPO, "apple", "pear", "plum", "cherry", "lemon", "lime", "melon"),
    *("mango", "peach", "grape", "kiwi", "fig", "quince", "papaya", "guava"),
]
MEND = {"items": [{"from": TYPO, "to": RIGHT}]}


@dataclass
class Party:
    api: object
    client: object
    words: str
    game: str
    id: str = ""
    first: dict = None

    @property
    def at(self):
        return f"events/{self.id}"

    def plan(self, rounds=1, **fields):
        prizes = [{"pattern": "line", "name": "Champagn"}, {"pattern": "full-house"}]
        each = {"game_id": self.game, "prizes": prizes}
        body = {"name": "Fair", "date": "2030-05-04", "rounds": [each] * rounds} | fields
        self.id = ok(self.api.post("events", body), 201)["id"]
        return self

    def like(self, event):
        return Party(self.api, self.client, self.words, self.game, event["id"])

    def order(self, **choices):
        self.first = self.made("orders", choices)
        return self

    def post(self, path, body=None, **options):
        return self.api.post(f"{self.at}/{path}", body or {}, **options)

    def made(self, path, body=None):
        return ready(self.api, self.post(path, body))

    def correct(self, body=MEND, **more):
        return self.made("corrections", body | more)

    def read(self, path="", **query):
        return json.loads(self.api.get(f"{self.at}/{path}".rstrip("/"), **query).getvalue())

    def again(self, order):
        return ok(self.api.get(f"orders/{order['id']}"))

    def cards(self):
        return [card for each in self.read("manifest")["rounds"] for card in each["cards"]]

    def holding(self, item):
        return [card["number"] for card in self.cards() if any(item in r for r in card["rows"])]

    def add_guests(self, count, mailed=True):
        guests = [{"name": f"Guest {n}", "email": f"{n}@example.org"} for n in range(count)]
        ok(self.post("players", {"players": guests}), 201)
        if mailed:
            ok(self.post("invitations"), 202)
            broker.deliver_all()
        return self.read("players")["items"]

    def text_at(self, url):
        return " ".join(pages_at(self.client, url))

    def text_of(self, order, kind="cards"):
        """Returns what the order's links give now."""
        files = self.again(order)["files"]
        return " ".join(self.text_at(file["url"]) for file in files if file["kind"] == kind)

    def win(self):
        """Calls until card 1 has a line, and awards it."""
        while self.post("awards", {"cards": [1]}).status_code != 201:
            ok(self.post("night/call"))

    def edit_list(self, items, **arrays):
        ok(self.api.send("patch", f"lists/{self.words}", {"items": items, **arrays}))


def numbers_in(text):
    return [int(number) for number in re.findall(r"(?:Card|Ticket) (\d+)", text)]


def changed_by(order):
    return expand(order["changed"]) if order["changed"] else []


def refusal(response, status=422):
    return ok(response, status)["errors"][0]
