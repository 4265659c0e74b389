"""A sealed draw, as steps in any order, against a model that knows only what the room has seen."""

import itertools
from dataclasses import dataclass, field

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
from games.core.cards.ranges import expand
from games.live import record
from games.live.live_game import LiveGame
from games.models import Event
from tests.guests.steps import ok
from tests.harness.api import Api
from tests.sealed.steps import SealedNight

_NUMBERS = itertools.count()
_ITEMS, BOOKS = [f"w{n}" for n in range(100, 112)], 4
books = st.integers(0, BOOKS - 1)


@dataclass
class Try:
    text: str
    books: set
    seen: list = field(default_factory=list)
    made: int = 0
    is_shown: bool = False


class SealedPlay(RuleBasedStateMachine):
    @initialize()
    def begin(self):
        api = Api(User.objects.for_email(f"sealed{next(_NUMBERS)}@example.org"))
        words = ok(api.post("lists", {"name": "Words", "items": _ITEMS}), 201)["id"]
        game = ok(api.post("games", {"list_id": words, "grid": 3}), 201)["id"]
        self.night = SealedNight(api, Client(), words, game).plan({"pattern": "corners"})
        self.night.order(cards=BOOKS, per_book=1, seed="sealed")
        self.cards, self.sales = self.night.cards(), {0: self.night.sell(numbers="1")}
        self.tries, self.current, self.awards = [[], []], [None, None], []
        self.now, self.ended = 0, False

    @property
    def attempt(self):
        return self.current[self.now]

    @property
    def is_sealed(self):
        each = self.attempt
        return not each or (each.is_shown and len(each.seen) == each.made < len(_ITEMS))

    def has_won(self, book):
        rows, each = self.cards[self.now * BOOKS + book]["rows"], self.attempt
        corners = {rows[0][0], rows[0][2], rows[2][0], rows[2][2]}
        return bool(each) and book in each.books and corners <= {*each.seen[: each.made]}

    def show_secrets(self, rounds):
        for each in filter(None, (self.current[index] for index in rounds)):
            each.is_shown = True

    @rule(book=st.integers(1, BOOKS - 1))
    def sell_or_void(self, book):
        if book in self.sales:
            self.night.void(self.sales.pop(book))
        else:
            self.sales[book] = self.night.sell(numbers=str(book + 1))

    @precondition(lambda self: not self.ended and self.is_sealed)
    @rule(text=st.sampled_from(["1 2 3", "6 6 6"]), calls=st.sampled_from([0, 3, 12]))
    def unseal(self, text, calls):
        assert ok(self.night.post("night/call"), 409)["errors"][0]["code"] == "sealed"
        for _twice in range(2):
            self.night.unseal(text)
        before, new = self.attempt, Try(text, {*self.sales})
        if before and before.seen:
            new = Try(text, before.books, list(before.seen), before.made)
        self.current[self.now] = new
        self.tries[self.now].append(new)
        self.call(calls)

    @precondition(lambda self: not self.ended and not self.is_sealed)
    @rule(count=st.sampled_from([1, 12]))
    def call(self, count):
        each = self.attempt
        count = min(count, len(each.seen if each.is_shown else _ITEMS) - each.made)
        called = self.night.call(count)
        assert called[: len(each.seen)] == each.seen[: len(called)]
        each.seen, each.made = max(each.seen, called, key=len), each.made + count

    @precondition(lambda self: not self.ended and self.attempt and self.attempt.made)
    @rule()
    def undo(self):
        self.night.act("undo")
        self.attempt.made -= 1

    @precondition(
        lambda self: self.attempt and not self.ended and self.now not in dict(self.awards)
    )
    @rule(book=books)
    def award(self, book):
        # The calls differ from run to run, and which steps can follow must not.
        self.call(len(_ITEMS))
        if self.is_sealed:
            self.unseal("2 2 2", len(_ITEMS))
        answer = self.night.post("awards", {"cards": [self.now * BOOKS + book + 1]})
        assert answer.status_code == (201 if self.has_won(book) else 422)
        if self.has_won(book):
            self.awards.append((self.now, answer.json()["id"]))
            self.ended = self.now == 1 or 1 in dict(self.awards)
            self.show_secrets([0, 1] if self.ended else [0])
            self.now = self.now if self.ended else 1

    @precondition(lambda self: self.awards)
    @rule()
    def undo_the_award(self):
        (self.now, pk), self.ended = self.awards.pop(), False
        assert self.night.api.send("delete", f"{self.night.at}/awards/{pk}").status_code == 204

    @precondition(lambda self: self.attempt)
    @rule()
    def restart(self):
        self.night.act("restart")
        self.show_secrets([self.now])
        self.current[self.now], self.ended = None, False
        self.awards = [each for each in self.awards if each[0] != self.now]

    @rule()
    def end_or_reopen(self):
        self.night.act("reopen" if self.ended else "end")
        self.ended = not self.ended
        self.show_secrets([0, 1] if self.ended else [])

    @rule()
    def go_to_the_other_round(self):
        self.now = 1 - self.now
        ok(self.night.api.send("patch", f"{self.night.at}/night", {"round": self.now + 1}))

    @invariant()
    def the_proof_holds_and_has_all_that_the_room_has_seen(self):
        for index, given in enumerate(self.night.proof()["rounds"]):
            turns = [*given["earlier"], given] if "turn" in given else []
            for turn, each in zip(turns, self.tries[index], strict=True):
                cards = sorted(index * BOOKS + book + 1 for book in each.books)
                assert (turn["text"], expand(turn["in_play"])) == (each.text, cards)
                assert turn.get("calls") == (each.seen[: each.made] if each.is_shown else None)
                assert ("secret" in turn) == each.is_shown

    @invariant()
    def verdicts_and_the_log_agree_with_the_room(self):
        book, live = len(self.sales) - 1, LiveGame(Event.objects.get(pk=self.night.id))
        assert self.night.check(self.now * BOOKS + book + 1)["won"] == self.has_won(book)
        assert (live.index, live.awaits_text) == (self.now, self.is_sealed)
        assert record.replayed(live.event, live.manifest) == live.state


def test_the_proof_follows_what_the_room_has_seen(site):
    run_state_machine_as_test(
        SealedPlay, settings=hypothesis.settings(max_examples=3, stateful_step_count=25)
    )
