"""What a host's script and a doubting player do."""

import json

from games.core.proof_check import check_file
from tests.guests.steps import ok
from tests.live.hall import call_ahead
from tests.sales.steps import Night

DICE = "3 1 4 1 5 6"


class SealedNight(Night):
    def plan(self, *prizes, **fields):
        return super().plan(*prizes, **{"draw_method": "sealed"} | fields)

    def unseal(self, text=DICE):
        return ok(self.post("night/unseal", {"text": text}))

    def call(self, count):
        call_ahead(self.id, count)
        return self.read("night")["called"]

    def act(self, action):
        return ok(self.post(f"night/{action}"))

    def proof(self):
        """Returns it, once it has been checked."""
        proof = self.read("proof")
        assert problems_in(proof) == []
        return proof

    def findings(self):
        return " ".join(check_file(json.dumps(self.proof())).findings)

    def public_page(self, path="", **query):
        return " ".join(self.page(self.read()["proof_url"] + path, **query).text.split())


def problems_in(proof):
    return check_file(json.dumps(proof)).problems
