"""An event's life, as steps in any order. Each new action on an event gets a rule here."""

import itertools
import json

import hypothesis
from django.test import Client
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from bingo_site.accounts.models import User
from games.events import consequences
from games.models import Claim, Draw, Event, Order, Player, Winner
from games.refusal import Refusal
from tests.api.conftest import Api
from tests.harness import broker

_NUMBERS = itertools.count()


class Life(RuleBasedStateMachine):
    @initialize(has_programme=st.booleans())
    def begin(self, has_programme):
        self.api = Api(User.objects.for_email(f"{next(_NUMBERS)}@example.org"))
        self.game = self.api.post("games", {"game": "30", "prizes": ["line"]}).json()["id"]
        self.open_event(has_programme)

    def open_event(self, has_programme=False):
        if has_programme:
            body = {"name": "Fair", "rounds": [{"game_id": self.game}] * 2}
            self.id = self.api.post("events", body).json()["id"]
            self.order()
        else:
            body = {"game_id": self.game, "cards": 4, "rounds": 2}
            self.id = self.api.post("orders", body).json()["event_id"]
            broker.deliver_all()

    @property
    def event(self):
        return Event.objects.get(pk=self.id)

    def send(self, method, path, body=None):
        """Whatever the state, a step is done or refused with a reason."""
        answer = self.api.send(method, f"events/{self.id}/{path}", body or {})
        assert answer.status_code in (200, 201, 202, 204, 409, 422), answer.text
        broker.deliver_all()
        return answer

    def read(self, path):
        return json.loads(self.api.get(f"events/{self.id}/{path}").getvalue())

    def counts(self):
        """Counts what is stored, under the names that a confirmation uses."""
        players, events = Player.objects.filter(event=self.id), Event.objects.filter(pk=self.id)
        return {
            "guests": players.filter(is_guest=True).count(),
            "guests’ cards": players.filter(is_guest=True).exclude(place=None).count(),
            "phones": players.filter(is_guest=False).count(),
            "winners": Winner.objects.filter(award__event=self.id).count(),
            "draws": Draw.objects.filter(event=self.id).count(),
            "claims": Claim.objects.filter(event=self.id).count(),
            "cards": sum(events.values_list("last_card", flat=True)),
            "calls": sum(
                len(each or ()) for each in events.values_list("rounds__called", flat=True)
            ),
            "sold": events.exclude(sold="").count(),
            "its event": events.count(),
            "orders": Order.objects.filter(event=self.id).count(),
        }

    @precondition(lambda self: not self.event.is_printed)
    @rule()
    def order(self):
        cards = self.event.guests.count() + 4
        assert self.send("post", "orders", {"cards": cards}).status_code == 202

    @rule(count=st.sampled_from([1, 3]))
    def add_guests(self, count):
        guests = [{"name": "Guest", "email": f"{next(_NUMBERS)}@example.org"} for _ in range(count)]
        self.send("post", "players", {"players": guests})

    @rule()
    def mail(self):
        if self.send("post", "invitations").status_code == 202:
            guests = [each for each in self.read("players")["items"] if each["email"]]
            assert all(each["mail"] == "sent" for each in guests if each["cards"])

    @rule(what=st.sampled_from(["top-up", "reprint", "reshuffle"]))
    def order_more(self, what):
        bodies = {"top-up": {"cards": 2}, "reprint": {"numbers": str(self.event.last_card)}}
        self.send("post", what, bodies.get(what))

    @rule()
    def sell(self):
        self.send("put", "in-play", {"numbers": "1-2"})

    @precondition(lambda self: self.event.is_printed)
    @rule()
    def join_and_claim(self):
        last = self.event.last_card // 2
        self.send("patch", "night", {"phones_from": last, "phones_to": last})
        if (joined := Client().post(self.event.join_path)).status_code == 302:
            assert Client().post(f"{joined.url}/bingo").status_code < 500

    @precondition(lambda self: self.event.is_printed)
    @rule(is_awarded=st.booleans())
    def play(self, is_awarded):
        card = 1 + self.read("manifest")["rounds"][self.event.round_index]["cards"][0]["number"]
        while self.send("post", "night/call").status_code == 200 and is_awarded:
            if self.send("post", "awards", {"cards": [card]}).status_code == 201:
                break

    @rule()
    def erase_names(self):
        self.send("delete", "players")
        assert not Winner.objects.filter(award__event=self.id).exclude(name="").exists()

    @precondition(lambda self: self.event.orders.exists())
    @rule(which=st.integers(0, 3))
    def delete_an_order(self, which):
        orders, before = self.event.orders.order_by("-created_at"), self.counts()
        order = orders[which % len(orders)]
        try:
            goes = dict(consequences.of_order(order).goes)
        except Refusal:
            goes = {}
        answer = self.api.send("delete", f"orders/{order.pk}")
        assert answer.status_code == (204 if goes else 409)
        goes["orders"] = sum(goes.pop(kind, 0) for kind in ("files", "later orders", "reprints"))
        went = {kind: count - self.counts()[kind] for kind, count in before.items()}
        assert went == dict.fromkeys(before, 0) | goes
        assert (went["guests"], went["winners"], went["draws"]) == (0, 0, 0)
        if went["its event"]:
            self.open_event()

    @invariant()
    def no_place_has_two_holders(self):
        places = [place for player in self.event.players.all() for place in player.places]
        assert len(set(places)) == len(places)
        assert all(place < self.event.last_card // 2 for place in places)

    @invariant()
    def nobody_counts_as_sent_cards_that_have_gone(self):
        assert all(
            each["cards"] for each in self.read("players")["items"] if each["mail"] == "sent"
        )

    @invariant()
    def the_results_show_every_award_once(self):
        shown = self.read("results")
        rounds = [(each["round"], each["withdrawn_at"]) for each in shown["rounds"]]
        assert len(shown["awards"]) == self.event.awards.count()
        assert all(rounds.count((a["round"], a["withdrawn_at"])) == 1 for a in shown["awards"])


def test_nothing_goes_that_a_confirmation_did_not_name(site, settings):
    settings.BINGO_MAILS_A_SECOND = 1_000
    run_state_machine_as_test(
        Life, settings=hypothesis.settings(max_examples=12, stateful_step_count=20)
    )
