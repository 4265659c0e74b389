"""A host and a hall of phones, through the routes that they use."""

import json
import re
from collections import Counter

from django.test import Client

from games.live import calling
from games.live.live_game import LiveGame
from games.models import Event
from tests.harness import broker
from tests.harness.games import line_calls

JSON = {"Accept": "application/json"}


def call_ahead(event_id, count):
    """Makes the next calls under one lock, which is far quicker than a request for each."""

    @calling.change
    def make_calls(live):
        for _ in range(count):
            calling.call_next(live)

    if count:
        make_calls(LiveGame(Event.objects.get(pk=event_id)))


class Hall:
    """Two rounds of 40 cards, each for a line and a full house. Every card is on a named phone."""

    def __init__(self, api, game):
        prizes = [{"pattern": "line", "name": "=Wine"}, {"pattern": "full-house"}]
        rounds = [{"game_id": str(game.pk), "prizes": prizes}] * 2
        self.api, self.event = api, api.post("events", {"name": "Gala", "rounds": rounds}).json()
        self.at = f"events/{self.event['id']}"
        api.post(f"{self.at}/orders", {"cards": 40, "seed": "hall"})
        broker.deliver_all()
        self.change(phones_from=1, phones_to=40, asks_names=True)
        self.phones = {n: self.join(f"Player {n}").url for n in range(1, 41)}
        self.round = self.read("manifest")["rounds"][0]
        self.wins_on = line_calls(self.round)

    def read(self, path, **query):
        return json.loads(self.api.get(f"{self.at}/{path}", **query).getvalue())

    def change(self, **changes):
        assert self.api.send("patch", f"{self.at}/night", changes).status_code == 200

    def join(self, name):
        return Client().post(self.event["join_url"], {"name": name})

    def call_up_to(self, count):
        if (missing := count - len(self.read("night")["called"])) > 0:
            call_ahead(self.event["id"], missing - 1)
            self.api.post(f"{self.at}/night/call", {})

    def first_winner(self):
        card = min(self.wins_on, key=self.wins_on.get)
        self.call_up_to(self.wins_on[card])
        return card

    def tie(self):
        """Calls until two cards win on the same call, and returns them."""
        call = min(call for call, n in Counter(self.wins_on.values()).items() if n > 1)
        self.call_up_to(call)
        return [card for card, won_on in self.wins_on.items() if won_on == call][:2]

    def bingo(self, card, **fields):
        return Client().post(f"{self.phones[card]}/bingo", fields, headers=JSON)

    def state(self, card=1):
        return Client().get(f"{self.phones[card]}/state").json()

    def award(self, *cards, **more):
        return self.api.post(f"{self.at}/awards", {"cards": cards, **more})

    def press(self, action="", **fields):
        """Returns the context of the caller's screen, after any press."""
        host = Client(headers={"X-Requested-With": "fetch"})
        page = host.get(self.event["host_url"])
        sent = {"do": action, "seen": re.search(r'name="seen" value="(.*?)"', page.text)[1]}
        return (host.post(self.event["host_url"], sent | fields) if action else page).context
