"""An event's life, as steps in any order. Each new action on an event gets a rule here."""

import itertools
import json
import re
from functools import cache

import hypothesis
from django.test import Client
from django.utils import timezone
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
from games.core.cards import runs
from games.core.cards.ranges import expand
from games.core.refusal import Refusal
from games.events import consequences, holdings, in_play
from games.files import storage
from games.live import record
from games.live.live_game import LiveGame
from games.models import Claim, Draw, Event, Order, Player, Proof, Winner
from games.orders import manifests
from games.orders.links import Link
from tests.harness import broker
from tests.harness.api import Api
from tests.harness.pdfs import page_texts
from tests.live.challenge import Phone

_NUMBERS = itertools.count()
_ITEMS = [f"w{n}" for n in range(100, 118)]


@cache
def _text_of(key):
    return " ".join(page_texts(storage.read(key)))


class Life(RuleBasedStateMachine):
    @initialize(is_planned=st.booleans(), is_called=st.sampled_from([True, True, False]))
    def begin(self, is_planned, is_called):
        self.is_called = is_called
        account = User.objects.for_email(f"{next(_NUMBERS)}@example.org")
        self.api, self.web = Api(account), Client()
        self.web.force_login(account)
        self.words = self.api.post("lists", {"name": "Words", "items": _ITEMS}).json()["id"]
        game = {"list_id": self.words, "grid": 3, "prizes": ["line"]}
        game |= {} if is_called else {"marking": "players", "proof": "note"}
        self.game = self.api.post("games", game).json()["id"]
        self.open_event(is_planned)

    def open_event(self, is_planned=False):
        self.forget()
        if is_planned:
            body = {"name": "Fair", "rounds": [{"game_id": self.game}] * 2}
            self.id = self.api.post("events", body).json()["id"]
            self.order({})
        else:
            body = {"game_id": self.game, "cards": 4, "rounds": 2}
            self.id = self.api.post("orders", body).json()["event_id"]
            broker.deliver_all()

    def forget(self):
        # These are the cards that each guest was last mailed about, and the log as last seen.
        self.mailed, self.logged = {}, []

    @property
    def event(self):
        return Event.objects.get(pk=self.id)

    def send(self, method, path, body=None):
        """Whatever the state, a step is done or refused with a reason."""
        entries = self.event.log.count()
        answer = self.api.send(method, f"events/{self.id}/{path}", body or {})
        assert answer.status_code in (200, 201, 202, 204, 409, 422), answer.text
        if answer.status_code >= 400:
            assert self.event.log.count() == entries
        elif not path.startswith(("night", "awards", "invitations", "raffles")):
            assert self.event.log.filter(account__isnull=False).count()
            assert self.event.log.count() > entries
        broker.deliver_all()
        return answer

    def read(self, path, **query):
        return json.loads(self.api.get(f"events/{self.id}/{path}", **query).getvalue())

    def counts(self):
        """Counts what is stored, under the names that a confirmation uses."""
        players, events = Player.objects.filter(event=self.id), Event.objects.filter(pk=self.id)
        return {
            "guests": players.filter(is_guest=True).count(),
            "guests’ cards": players.filter(is_guest=True).exclude(holding=None).count(),
            "phones": players.filter(is_guest=False, is_buyer=False).count(),
            "winners": Winner.objects.filter(award__event=self.id).count(),
            "draws": Draw.objects.filter(event=self.id).count(),
            "claims": Claim.objects.filter(event=self.id).count(),
            "proofs": Proof.objects.filter(player__event=self.id).count(),
            "cards": sum(each.last_card for each in events),
            "calls": sum(
                len(each or ()) for each in events.values_list("rounds__called", flat=True)
            ),
            "sold": events.filter(counts_all_printed=False).count(),
            "its event": events.count(),
            "orders": Order.objects.filter(event=self.id).count(),
        }

    @precondition(lambda self: not self.event.has_cards)
    @rule(how=st.sampled_from([{}, {"per_book": 1}, {"on_phones": True}]))
    def order(self, how):
        cards = self.event.guests.count() + 4
        assert self.send("post", "orders", {"cards": cards} | how).status_code == 202

    @rule()
    def move_to_a_new_team(self):
        team = self.api.post("teams", {"name": "Committee"}).json()["id"]
        answer = self.api.post(f"events/{self.id}/move", {"team_id": team})
        assert answer.status_code == 200, answer.text
        self.api.client.defaults["HTTP_BINGO_TEAM"] = team

    @rule(count=st.sampled_from([1, 3]))
    def add_guests(self, count):
        guests = [{"name": "Guest", "email": f"{next(_NUMBERS)}@example.org"} for _ in range(count)]
        taken = self.taken_cards()
        for guest in self.send("post", "players", {"players": guests}).json()["items"]:
            self.check_newly_given(guest["cards"], taken)

    @rule(with_address=st.booleans())
    def add_a_longer_list(self, with_address):
        """Only its last row is new, though it may bring addresses for those who had none."""
        before = list(self.event.guests.order_by("pk").values_list("pk", "name", "email"))
        rows = [f"{name},{email or f'{pk}@example.com'}" for pk, name, email in before]
        rows.append(f"Late {next(_NUMBERS)},{'late@example.org' * with_address}")
        taken, file = self.taken_cards(), "\n".join(["Name,Email", *rows]).encode()
        (late,) = self.api.upload(f"events/{self.id}/players/upload", "a.csv", file).json()["items"]
        self.check_newly_given(late["cards"], taken)
        others = self.event.guests.exclude(pk=late["id"]).order_by("pk")
        assert [f"{guest.name},{guest.email}" for guest in others] == rows[:-1]

    def taken_cards(self, with_sold=True):
        """These have been sold, or are some player's."""
        sold = in_play.handed_out(self.event, in_books=False)
        held = {card for each in self.read("players")["items"] for card in each["cards"]}
        return held.union(expand(sold) if sold and with_sold else ())

    def check_newly_given(self, cards, taken):
        assert not taken.intersection(cards)
        for card in cards if self.event.has_cards else ():
            if self.is_called:
                assert self.read("claim", card=card, calls=1)["in_play"]
            else:
                assert LiveGame(self.event).is_in_play(card)

    @precondition(lambda self: self.event.guests.exists())
    @rule(number=st.sampled_from([None, 1, 2, 3]))
    def give_another_card(self, number):
        guest, taken = self.event.guests.last(), self.taken_cards()
        own = self.read(f"players/{guest.pk}")["cards"]
        moved = self.send("post", f"players/{guest.pk}/move", {"number": number})
        if moved.status_code == 200 and moved.json()["cards"] != own:
            self.check_newly_given(moved.json()["cards"], taken)

    @precondition(lambda self: self.event.players.exists())
    @rule()
    def remove_a_player(self):
        self.send("delete", f"players/{self.event.players.first().pk}")

    @rule(again=st.booleans())
    def mail(self, again):
        players = self.read("players")["items"]
        owed = {each["id"] for each in players if again or each["mail"] == "none"}
        if self.send("post", "invitations", {"again": again}).status_code == 202:
            guests = [each for each in self.read("players")["items"] if each["email"]]
            assert all(each["mail"] == "sent" for each in guests if each["cards"])
            self.mailed |= {each["id"]: each["cards"] for each in guests if each["id"] in owed}

    @rule(what=st.sampled_from(["top-up", "reprint", "reshuffle"]))
    def order_more(self, what):
        self.send("post", what, self.body_of(what))

    def body_of(self, what):
        bodies = {"top-up": {"cards": 2}, "reprint": {"numbers": str(self.event.last_card)}}
        return bodies.get(what, {})

    @rule(numbers=st.sampled_from(["1-2", "2-3, 6", "books 1-3", None]))
    def sell(self, numbers):
        self.send("put", "in-play", {"numbers": numbers})

    @rule(room=st.sampled_from([0, 1, 3]))
    def switch_phones(self, room):
        if self.send("patch", "night", {"phones": room}).status_code == 200:
            assert self.read("night")["phones"] == room

    @rule()
    def set_printed_cards_aside(self):
        last = self.event.last_card // 2
        self.send("patch", "night", {"phones_from": last, "phones_to": last})

    @precondition(lambda self: self.event.has_cards)
    @rule()
    def join_and_claim(self):
        if not self.event.room_for_phones:
            self.switch_phones(2)
        # A script that sets printed cards aside says that they were not sold after all.
        taken = self.taken_cards(with_sold=not self.event.holdings.filter(kind="set-aside"))
        if (joined := Client().post(self.event.join_path)).status_code == 302:
            self.check_newly_given(
                self.read(f"players/{self.event.phones.last().pk}")["cards"], taken
            )
            assert Client().post(f"{joined.url}/bingo").status_code < 500

    def cards(self):
        """Returns each card's number and code, with its squares."""
        rounds = self.read("manifest")["rounds"]
        return {(c["number"], c["code"]): c["rows"] for each in rounds for c in each["cards"]}

    def what_a_correction_keeps(self):
        night = {name: value for name, value in self.read("night").items() if name != "called"}
        marks = list(self.event.players.order_by("pk").values_list("marks"))
        kept = self.counts() | {"orders": None}
        return kept, night, self.read("players"), marks, in_play.handed_out(self.event)

    @precondition(lambda self: self.event.has_cards)
    @rule(
        which=st.integers(0, 8),
        more=st.sampled_from([{}, {"round": 2}, {"design": {"per_page": 2, "paper": "letter"}}]),
        meanwhile=st.sampled_from([None, "top-up", "reprint", "reshuffle"]),
    )
    def correct(self, which, more, meanwhile):
        """Another order may be waiting for a worker while the correction is made."""
        old = manifests.cached(self.event.deal).programme[1].rules.labels[which]
        new = f"w{next(_NUMBERS)}x"
        before, kept, edition = (
            self.cards(),
            self.what_a_correction_keeps(),
            self.event.deal.edition,
        )
        if meanwhile:
            self.api.post(f"events/{self.id}/{meanwhile}", self.body_of(meanwhile))
        made = self.send("post", "corrections", {"items": [{"from": old, "to": new}]} | more).json()
        assert self.api.get(f"orders/{made['id']}").json()["status"] == "ready"
        assert self.read("manifest")["edition"] == self.event.deal.edition == edition + 1
        after = self.cards()
        assert all(json.dumps(after[c]).replace(new, old) == json.dumps(before[c]) for c in before)
        assert meanwhile or self.what_a_correction_keeps() == kept

    @precondition(lambda self: self.event.deal and self.event.deal.edition > 1)
    @rule()
    def take_back_a_correction(self):
        latest, kept = self.event.deal.latest_correction, self.what_a_correction_keeps()
        assert self.api.post(f"orders/{latest.pk}/take-back").status_code == 202
        broker.deliver_all()
        written = [json.dumps(each["cards"]) for each in self.read("manifest")["rounds"]]
        for change in (each for each in latest.changes if each.kind == "item"):
            assert not any(f'"{change.after.text}"' in written[index] for index in change.rounds)
        assert self.what_a_correction_keeps() == kept

    @precondition(lambda self: self.event.has_cards)
    @rule(cards=st.sampled_from([None, None, 3, 9]), meanwhile=st.sampled_from([None, "top-up"]))
    def deal_again(self, cards, meanwhile):
        def what_stays():
            counts, players = self.counts(), self.read("players")["items"]
            counted = [counts[kind] for kind in ("guests", "phones", "winners", "draws", "sold")]
            return counted, {each["id"]: each["url"] for each in players}

        kept, (number, code), old = what_stays(), next(iter(self.cards())), self.event.deal_id
        answer = self.api.post(f"events/{self.id}/redeal", {"cards": cards})
        if meanwhile:
            self.api.post(f"events/{self.id}/{meanwhile}", self.body_of(meanwhile))
        broker.deliver_all()
        is_renumbering = "Books that have been sold would get other numbers" in answer.text
        assert answer.status_code == 202 or (cards and answer.status_code == 422) or is_renumbering
        assert what_stays() == kept
        assert (self.event.deal_id != old) == (answer.status_code == 202)
        if answer.status_code == 202:
            players = self.read("players")["items"]
            assert not any(each["mail"] == "sent" for each in players)
            assert not self.event.phones.filter(holding=None).exists()
            refused = self.read("claim", card=f"{number}-{code}")
            assert refused["errors"][0]["code"] == "old_card"

    @precondition(lambda self: self.event.guests.exists())
    @rule(prints=st.booleans())
    def rename_a_guest(self, prints):
        guest = self.event.guests.first()
        own = self.send("patch", f"players/{guest.pk}", {"name": f"G{next(_NUMBERS)}"}).json()
        on_paper = any(place in run for place in guest.places[:1] for run in self.paper())
        offered = self.read("players")["new_names"]
        assert not on_paper or {*own["cards"]} <= {*expand(offered)}
        if prints and offered:
            assert self.send("post", "reprint", {"numbers": offered}).status_code == 202
            assert self.read("players")["new_names"] == ""

    def paper(self):
        return holdings.printed_places(self.event)

    @rule(how=st.sampled_from(["copy", "duplicate", "again"]))
    def go_on_to_next_week(self, how):
        """The event that is left behind stays as it was."""
        if how == "again" and not self.event.deal:
            return
        before = self.counts()
        path = (
            f"orders/{self.event.order_id}/again" if how == "again" else f"events/{self.id}/{how}"
        )
        made = self.api.post(path, {"guests": True} if how == "duplicate" else {}).json()
        broker.deliver_all()
        assert self.counts() == before
        self.id = made.get("event_id", made["id"])
        self.forget()

    @precondition(lambda self: not self.is_called and self.event.has_cards)
    @rule()
    def finish_and_draw_a_raffle(self):
        holders = [each for each in self.read("players")["items"] if each["cards"]]
        for holder in holders[-1:]:
            phone = Phone(holder["url"], {"number": holder["cards"][0], "code": "", "rows": []})
            phone.finish(note="A book")
            drawn = self.send("post", "raffles", {"among": "finishers", "prize": "A hamper"})
            assert len(drawn.json()["winners"]) == 1

    @precondition(lambda self: self.is_called and self.event.has_cards)
    @rule(is_awarded=st.booleans())
    def play(self, is_awarded):
        card = (
            1 + self.read("manifest")["rounds"][self.event.play.round_index]["cards"][0]["number"]
        )
        while self.send("post", "night/call").status_code == 200 and is_awarded:
            if self.send("post", "awards", {"cards": [card]}).status_code == 201:
                break

    @rule()
    def erase_names(self):
        self.send("delete", "players")
        assert not Winner.objects.filter(award__event=self.id).exclude(name="").exists()
        assert not self.counts()["proofs"]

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
        goes.pop("sold of these", None)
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
    def whoever_counts_as_sent_was_told_of_the_cards_that_they_have(self):
        for each in self.read("players")["items"]:
            assert each["mail"] != "sent" or each["cards"] == self.mailed[each["id"]] != []

    @invariant()
    def every_file_on_offer_is_true_of_todays_cards(self):
        event = self.event
        unprinted, guests = (holdings.runs_of(event, kind) for kind in ("unprinted", "guest"))
        for_phones = runs.without(unprinted, guests)
        for order in event.orders.all():
            files, printed = Link(order).files(timezone.now()), []
            for step, _url in files:
                manifest, text = manifests.cached(event.deal), _text_of(step.key)
                if step.kind == "caller":
                    assert step.draw == event.deal.draw
                    said = {label for game in manifest.programme for label in game.rules.labels}
                    assert {*re.findall(r"w\d+x?", text)} == said
                    continue
                cards = manifest.numbered([int(n) for n in re.findall(r"Card (\d+)", text)])
                assert not any(place in run for place in cards.places for run in for_phones)
                assert all(code in text for code in cards.codes)
                assert sorted(re.findall(r"w\d+x?", text)) == sorted(
                    manifest.programme[index].rules.labels[value - 1]
                    for index, squares in zip(cards.rounds, cards.squares, strict=True)
                    for value in squares[squares > 0]
                )
                printed += cards.numbers.tolist()
            if order.status == "ready" and order.prints_cards:
                assert sorted(printed) == expand(order.numbers)

    @invariant()
    def the_log_is_only_added_to(self):
        before, self.logged = self.logged, list(self.event.log.values())
        assert self.logged[: len(before)] == before

    @precondition(lambda self: self.event.has_cards)
    @invariant()
    def the_log_gives_the_state_of_play(self):
        kept = record.Record(event := self.event, is_whole=True).state
        assert record.replayed(event, manifests.cached(event.deal)) == kept

    @invariant()
    def its_page_opens(self):
        assert self.web.get(f"/events/{self.id}").status_code == 200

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
