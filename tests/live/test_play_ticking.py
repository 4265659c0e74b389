"""Play where players tick their own, as steps in any order, against a model of paper cards.

Each new action in such a round gets a rule here.
"""

import itertools
from dataclasses import dataclass, field

import hypothesis
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from bingo_site.accounts.models import User
from games.live import record
from games.live.live_game import LiveGame
from games.models import Allowance, Claim, Event, Player
from tests.harness.api import Api
from tests.live.challenge import EVERY_SQUARE, Challenge, game_of

_NUMBERS = itertools.count()
PHONES, CARDS, PRIZES = 3, 7, ("line", "corners")
ROWS = [[(r, c) for c in range(3)] for r in range(3)]
LINES = [*ROWS, *zip(*ROWS, strict=True), [(0, 0), (1, 1), (2, 2)], [(0, 2), (1, 1), (2, 0)]]
WAYS = {"line": LINES, "corners": [[(0, 0), (0, 2), (2, 0), (2, 2)]]}
phones, cards = st.integers(0, PHONES - 1), st.integers(0, CARDS - 1)
squares, prizes = st.sampled_from(EVERY_SQUARE), st.sampled_from(PRIZES)


@dataclass
class Card:
    # Each ticked square has the place of whoever signed it.
    ticks: dict = field(default_factory=dict)
    claimed: set = field(default_factory=set)
    counted: set = field(default_factory=set)

    def has(self, prize):
        return any({*way} <= {*self.ticks, (1, 1)} for way in WAYS[prize])

    def clear(self, square):
        self.ticks.pop(square, None)
        broken = {prize for prize in self.claimed if not self.has(prize)}
        self.claimed, self.counted = self.claimed - broken, self.counted - broken


class Ticking(RuleBasedStateMachine):
    @initialize(waits=st.booleans())
    def begin(self, waits):
        api = Api(User.objects.for_email(f"ticking-{next(_NUMBERS)}@example.org"))
        game = game_of(api, marking="players", proof="person", prizes=PRIZES)
        self.game = Challenge(api, game, cards=CARDS, approval="host" if waits else "auto")
        self.codes = [card["code"] for card in self.game.rounds[0]["cards"]]
        self.cards = [Card() for _ in range(CARDS)]
        self.waits, self.is_closed, self.has_ended, self.raffles = waits, False, False, 0

    @property
    def is_open(self):
        return not (self.is_closed or self.has_ended)

    @rule(place=phones, square=squares, signer=cards)
    def tick(self, place, square, signer):
        own = self.cards[place].ticks
        is_new = signer != place and signer not in {n for at, n in own.items() if at != square}
        answer = self.game.phones[place].mark(*square, person=self.codes[signer])
        assert answer.status_code == (409 if not self.is_open else 200 if is_new else 422)
        if self.is_open and is_new:
            own[square] = signer

    @rule(place=phones, way=st.sampled_from([*LINES, *WAYS["corners"] * 3]))
    def go_round_the_room_and_claim(self, place, way):
        own = self.cards[place].ticks
        spare = (n for n in range(CARDS) if n != place and n not in own.values())
        for square, signer in zip(sorted({*way} - {*own, (1, 1)}), spare, strict=False):
            self.tick(place, square, signer)
        self.press_bingo(place)

    @rule(place=phones, square=squares)
    def clear(self, place, square):
        answer = self.game.phones[place].mark(*square, False)
        assert answer.status_code == (200 if self.is_open else 409)
        if self.is_open:
            self.cards[place].clear(square)

    @rule(place=phones)
    def press_bingo(self, place):
        # The limit on claims a minute has a test of its own.
        Claim.objects.update(created_at="2020-01-01T00:00Z")
        card, answer = self.cards[place], self.game.phones[place].bingo()
        assert answer.status_code == (200 if self.is_open else 409)
        new = {p for p in PRIZES if self.is_open and card.has(p)} - card.claimed - card.counted
        assert answer.json()["won"] or not new
        assert not answer.json()["won"] or new or card.claimed or card.counted
        card.claimed |= new
        card.counted |= set() if self.waits else new

    @rule(place=phones, prize=prizes)
    def approve(self, place, prize):
        card = self.cards[place]
        is_there = prize in card.claimed | card.counted
        assert bool(self.game.press(f"approve:{place + 1}:{prize}")) != is_there
        card.counted |= {prize} if is_there else set()

    @rule(place=cards, prize=prizes)
    def vouch_for_paper(self, place, prize):
        assert not self.game.press(f"count:{place + 1}:{prize}")
        self.cards[place].counted.add(prize)

    @rule(place=cards, prize=prizes)
    def take_back(self, place, prize):
        assert not self.game.press(f"take-back:{place + 1}:{prize}")
        self.cards[place].claimed.discard(prize)
        self.cards[place].counted.discard(prize)

    @rule(place=phones, which=st.integers(0, 7))
    def send_back(self, place, which):
        own = sorted(self.cards[place].ticks)
        square = own[which % len(own)] if own else EVERY_SQUARE[which]
        refusal = self.game.press(f"send-back:{place + 1}:{EVERY_SQUARE.index(square)}")
        assert bool(refusal) != bool(own)
        self.cards[place].clear(square)

    @rule(place=phones)
    def give_the_card_to_someone_else(self, place):
        player = Player.objects.get(event=self.game.event["id"], holding__start=place)
        assert not self.game.press(f"remove:{player.pk}")
        self.game.phones[place], self.cards[place] = self.game.join("New", place), Card()

    @rule(step=st.sampled_from(["close", "end", "restart", *["open"] * 4]))
    def open_or_stop(self, step):
        if step in ("close", "open"):
            self.is_closed, self.has_ended = step == "close", False
            self.game.send(
                "patch", "", {"closes_at": "2020-01-01T00:00Z" if self.is_closed else None}
            )
        self.game.post(f"night/{step if step in ('end', 'restart') else 'reopen'}")
        self.has_ended = step == "end"
        if step == "restart":
            self.cards = [Card() for _ in range(CARDS)]

    @rule()
    def raffle(self):
        finishers = {n + 1 for n, card in enumerate(self.cards) if card.counted}
        drawn = self.game.post("raffles", {"among": "finishers", "count": len(finishers) or 1})
        assert {each["number"] for each in drawn.json().get("winners", [])} == finishers
        self.raffles += bool(finishers)

    @invariant()
    def progress_and_results_are_those_of_the_cards(self):
        Allowance.objects.all().delete()
        rows = {row["card"] - 1: row for row in self.game.read("progress")["items"]}
        assert {n: {*row["patterns"]} for n, row in rows.items() if row["patterns"]} == {
            n: card.counted for n, card in enumerate(self.cards) if card.counted
        }
        for card, phone in zip(self.cards, self.game.phones, strict=False):
            sheet = phone.sheet
            assert {EVERY_SQUARE[n] for n in sheet["marks"]} == card.ticks.keys()
            waiting = dict.fromkeys(card.claimed, "waiting")
            assert sheet["finishes"] == waiting | dict.fromkeys(card.counted, "counts")

    @invariant()
    def the_rows_say_what_the_log_says(self):
        event = Event.objects.get(pk=self.game.event["id"])
        assert record.replayed(event, LiveGame(event).manifest) == record.Record(event, True).state
        assert event.raffles.count() == self.raffles


def test_finishes_follow_the_ticks_whatever_is_done(site):
    run_state_machine_as_test(
        Ticking, settings=hypothesis.settings(max_examples=6, stateful_step_count=30)
    )
