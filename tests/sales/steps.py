"""What a treasurer's script does."""

from urllib.parse import urlsplit

from tests.corrections.steps import Party
from tests.guests.steps import ok

HOUSE = {"pattern": "full-house"}


class Night(Party):
    def plan(self, *prizes, rounds=2, **fields):
        each = {"game_id": self.game, "prizes": list(prizes) or [HOUSE]}
        body = {"name": "Fair", "rounds": [each] * rounds, "price": "2.50", "currency": "GBP"}
        self.id = ok(self.api.post("events", body | fields), 201)["id"]
        return self

    def like(self, event):
        return Night(self.api, self.client, self.words, self.game, event["id"])

    def patch(self, **fields):
        return self.api.send("patch", self.at, fields)

    def sell(self, books=None, **fields):
        return ok(self.post("sales", fields | ({"books": books} if books else {})), 201)

    def void(self, sale):
        assert self.api.send("delete", f"{self.at}/sales/{sale['id']}").status_code == 204

    def check(self, card):
        return self.read("claim", card=card)

    def winning_calls(self, round=1):
        """Works out from the manifest the call on which each card has a full house."""
        dealt = self.read("manifest")["rounds"][round - 1]
        turn = {call: n for n, call in enumerate(dealt["calls"], 1)}
        return {c["number"]: max(turn[n] for row in c["rows"] for n in row) for c in dealt["cards"]}

    def call_to(self, count):
        while len(self.read("night")["called"]) < count:
            ok(self.post("night/call"))

    def stake(self, **terms):
        """Gives each round's last prize these terms."""
        rounds = self.read()["rounds"]
        for each in rounds:
            each["prizes"][-1] |= terms
        return self.patch(rounds=rounds)

    def page(self, url, **query):
        return self.client.get(urlsplit(url).path, query)
