"""Play, as steps in any order, against a model that knows only the balls really drawn.

Each new action in play gets a rule here.
"""

import itertools
import json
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
from games.live import record
from games.live.live_game import LiveGame
from games.models import Claim, Event
from tests.harness import broker
from tests.harness.api import Api

_NUMBERS = itertools.count()
_ITEMS = [f"w{n}" for n in range(100, 113)]
PRIZES, PHONES, CARDS = ["line", "full-house"], 4, 6
places, some = st.integers(0, CARDS - 1), st.integers(0, 99)


@dataclass
class Prize:
    round: int
    pattern: str
    places: list
    # So many balls had been drawn.
    after: int
    void: bool = False
    is_closed: bool = False
    passed_over: tuple = ()


@dataclass
class Shout:
    id: int
    pattern: str
    place: int
    after: int
    is_turned_down: bool = False
    # The host missed the very next ball, and nobody can say which came first.
    is_unsure: bool = False


@dataclass
class Cage:
    drawn: list = field(default_factory=list)
    # The host has entered these. None stands for a ball that was missed.
    typed: list = field(default_factory=list)
    shouts: list = field(default_factory=list)
    prize: int = 0


class Play(RuleBasedStateMachine):
    @initialize()
    def begin(self):
        self.api = Api(User.objects.for_email(f"{next(_NUMBERS)}@example.org"))
        words = self.api.post("lists", {"name": "Words", "items": _ITEMS}).json()["id"]
        game = self.api.post("games", {"list_id": words, "grid": 3, "prizes": PRIZES}).json()["id"]
        event = self.api.post("events", {"name": "Fair", "rounds": [{"game_id": game}] * 2}).json()
        self.id, self.host = event["id"], event["host_url"]
        self.send("post", "orders", {"cards": CARDS, "seed": "play"})
        broker.deliver_all()
        self.send("patch", "night", {"phones_from": 1, "phones_to": PHONES, "by_hand": True})
        self.phones = [Client().post(event["join_url"]).url for _ in range(PHONES)]
        manifest = b"".join(self.api.get(f"events/{self.id}/manifest").streaming_content)
        self.cards = [each["cards"] for each in json.loads(manifest)["rounds"]]
        self.cages, self.now, self.prizes, self.ended = [Cage(), Cage()], 0, [], False

    def send(self, method, path, body=None):
        return self.api.send(method, f"events/{self.id}/{path}", body or {})

    def read(self, path, **query):
        return self.api.get(f"events/{self.id}/{path}", **query).json()

    def press(self, action, **fields):
        sent = {"do": action, "seen": f"{self.now}/{len(self.entered)}", **fields}
        return Client().post(self.host, sent, headers={"X-Requested-With": "fetch"}).context

    # The model

    @property
    def cage(self):
        return self.cages[self.now]

    @property
    def entered(self):
        return [ball for ball in self.cage.typed if ball]

    @property
    def is_right(self):
        return all(cage.typed == cage.drawn for cage in self.cages)

    @property
    def pattern(self):
        return PRIZES[self.cage.prize]

    def number(self, place, round_=None):
        return self.cards[self.now if round_ is None else round_][place]["number"]

    def won_on(self, round_, place, pattern, balls=None):
        rows, balls = self.cards[round_][place]["rows"], balls or self.cages[round_].drawn
        diagonals = [[rows[n][n] for n in range(3)], [rows[n][2 - n] for n in range(3)]]
        ways = [*rows, *zip(*rows, strict=True), *diagonals]
        ways = ways if pattern == "line" else [[*itertools.chain(*rows)]]
        counts = range(1, len(balls) + 1)
        return next((n for n in counts if any({*w} <= {None, *balls[:n]} for w in ways)), None)

    def had_won(self, round_, place, pattern, after):
        return (self.won_on(round_, place, pattern) or 99) <= after

    def given(self, round_, pattern):
        found = (p for p in self.prizes if (p.round, p.pattern, p.void) == (round_, pattern, False))
        return next(found, None)

    @property
    def announced(self):
        latest = next((each for each in reversed(self.prizes) if not each.void), None)
        if latest and not latest.is_closed and latest.after == len(self.cages[latest.round].drawn):
            return latest if latest.round == self.now or not self.cage.drawn else None
        return None

    def close_past_prizes(self):
        announced = self.announced
        for prize in self.prizes:
            prize.is_closed |= prize is not announced

    def unused(self, pick):
        left = [each for each in _ITEMS if each not in (*self.cage.drawn, *self.cage.typed)]
        return left[pick % len(left)] if left else None

    # The hosts

    @precondition(lambda self: not self.ended)
    @rule(picks=st.lists(some, min_size=1, max_size=6), by_api=st.booleans())
    def draw(self, picks, by_api):
        for pick in picks:
            if ball := self.unused(pick):
                if by_api:
                    assert self.send("post", "night/call", {"call": ball}).status_code == 200
                else:
                    # The answer is lost, and the screen sends it again.
                    seen = f"{self.now}/{len(self.entered)}"
                    assert not self.press("call", call=ball)["problem"]
                    assert not self.press("call", call=ball, again="yes", seen=seen)["problem"]
                self.cage.drawn.append(ball)
                self.cage.typed.append(ball)

    @precondition(lambda self: not self.ended and len({*self.cage.drawn, *self.cage.typed}) < 11)
    @rule(pick=some, other=some, is_missed=st.booleans())
    def draw_and_err(self, pick, other, is_missed):
        for shout in self.cage.shouts:
            shout.is_unsure |= is_missed and shout.after == len(self.cage.drawn)
        self.cage.drawn.append(self.unused(pick))
        wrong = self.unused(other)
        self.cage.typed += [None, wrong] if is_missed else [wrong]
        self.cage.drawn += [wrong] * is_missed
        assert not self.press("call", call=wrong)["problem"]

    @precondition(lambda self: self.cage.typed != self.cage.drawn)
    @rule(by_api=st.booleans())
    def put_the_calls_right(self, by_api):
        for index, (real, typed) in enumerate(zip(self.cage.drawn, self.cage.typed, strict=True)):
            if real != typed and by_api:
                sent = self.send(
                    "put" if typed else "post", f"night/calls/{index + 1}", {"call": real}
                )
                assert sent.status_code == 200
            elif real != typed:
                at = f"{self.now}/{LiveGame(self.event).round.called[index]}"
                assert not self.press("replace" if typed else "insert", at=at, call=real)["problem"]
        self.cage.typed = list(self.cage.drawn)

    @precondition(lambda self: not self.ended and self.unused(0))
    @rule(pick=some, how=st.sampled_from(["undo", "remove", "untype"]))
    def type_a_stray_ball_and_take_it_back(self, pick, how):
        made, stray = len(self.entered), self.unused(pick)
        self.press("call", call=stray)
        if how == "remove":
            self.send("delete", f"night/calls/{made + 1}")
        else:
            for _twice in range(2):
                self.press(how, call=stray, seen=f"{self.now}/{made + (how == 'undo')}")

    @rule(order=st.sampled_from(["play", "on", "stop", "fade"]))
    def play_the_calls_as_sounds(self, order):
        """From now on each call reveals the one before, which must change no verdict."""
        self.press("sounds:on")
        Client().post(f"{self.host}/sound", {"screen": "laptop", "status": "here"})
        assert self.press(f"sound:{order}")["live"].sound.order == order

    @precondition(lambda self: not self.ended and self.entered)
    @rule()
    def undo_by_mistake_and_enter_it_again(self):
        self.press("undo")
        self.press("call", call=self.entered[-1])

    @rule(chosen=st.lists(places, min_size=1, max_size=2, unique=True))
    def award(self, chosen):
        seem_to_win = [
            p
            for p in chosen
            if self.entered and self.won_on(self.now, p, self.pattern, self.entered)
        ]
        cards = [self.number(place) for place in seem_to_win or chosen]
        statuses = self.statuses()
        heard = [
            s.place
            for s in self.cage.shouts
            if s.pattern == self.pattern and statuses[s.id] != "false"
        ]
        answer = self.send("post", "awards", {"cards": cards})
        is_due = seem_to_win and not (self.ended or self.given(self.now, self.pattern))
        assert (answer.status_code == 201) == bool(is_due), answer.text
        if is_due:
            self.prizes.append(
                Prize(self.now, self.pattern, seem_to_win, len(self.cage.drawn), passed_over=heard)
            )
            left = [
                (n, index)
                for n in range(self.now, 2)
                for index in range(self.cages[n].prize, 2)
                if not self.given(n, PRIZES[index])
            ]
            self.ended = not left
            if left:
                self.now, self.cages[left[0][0]].prize = left[0]

    @precondition(lambda self: any(not each.void for each in self.prizes))
    @rule()
    def undo_the_award(self):
        latest = [each for each in self.read("results")["awards"] if not each["void"]][-1]
        self.press(f"unaward:{latest['id']}")
        undone = [each for each in self.prizes if not each.void][-1]
        self.prizes = [each for each in self.prizes if each is not undone]
        self.now, self.ended = undone.round, False
        self.cage.prize = PRIZES.index(undone.pattern)

    @precondition(lambda self: self.is_right and self.cage.shouts)
    @rule(pick=some)
    def turn_a_claim_down(self, pick):
        shout = self.cage.shouts[pick % len(self.cage.shouts)]
        was = self.statuses()[shout.id]
        answer = self.send("post", f"claims/{shout.id}/dismiss")
        assert answer.status_code == (200 if was in ("waiting", "dismissed") else 409)
        if was == "waiting":
            true = {pk for pk, status in self.statuses().items() if status != "false"}
            for each in self.cage.shouts:
                is_same = (each.place, each.pattern) == (shout.place, shout.pattern)
                each.is_turned_down |= is_same and each.id in true

    @precondition(lambda self: self.cage.drawn)
    @rule()
    def start_the_round_again(self):
        self.close_past_prizes()
        self.press("restart")
        self.cages[self.now], self.ended = Cage(), False
        for prize in self.prizes:
            prize.void |= prize.round == self.now

    @rule(round_=st.integers(0, 1))
    def choose_a_round(self, round_):
        if round_ != self.now:
            self.close_past_prizes()
        self.press(f"round:{round_ + 1}")
        self.now, self.ended = round_, False

    @rule()
    def end_or_reopen(self):
        self.send("post", "night/reopen" if self.ended else "night/end")
        self.ended = not self.ended
        if self.ended:
            refusal = self.send("post", "night/call", {"call": _ITEMS[0]})
            assert (refusal.status_code, refusal.json()["errors"][0]["code"]) == (409, "ended")

    # The phones

    @rule(place=st.integers(0, PHONES - 1))
    def press_bingo(self, place):
        known, award = self.statuses(), self.is_right and self.announced
        may_tie = award and self.ties_with(award, place)
        # False claims are limited by the clock, which has no part in this.
        Claim.objects.update(created_at="2020-01-01T00:00Z")
        answer = Client().post(
            f"{self.phones[place]}/bingo", headers={"Accept": "application/json"}
        )
        for new in (each for each in self.claims() if each["id"] not in known):
            cage = self.cages[new["round"] - 1]
            cage.shouts.append(Shout(new["id"], new["pattern"], place, len(cage.drawn)))
            if new["status"] == "awarded":
                assert may_tie or not self.is_right
                self.given(new["round"] - 1, new["pattern"]).places.append(place)
        if self.is_right:
            own = [s for s in self.cage.shouts if (s.place, s.pattern) == (place, self.pattern)]
            is_open = not (self.ended or self.given(self.now, self.pattern))
            wins = is_open and self.won_on(self.now, place, self.pattern)
            wins = wins and not any(each.is_turned_down for each in own)
            has_it = (
                award and place in award.places and self.won_on(award.round, place, award.pattern)
            )
            assert answer.json()["won"] == bool(wins or has_it)
            assert not may_tie or place in award.places

    def ties_with(self, award, place):
        def call_of(each):
            return self.won_on(award.round, each, award.pattern)

        was_heard = place in award.passed_over
        return call_of(place) and call_of(place) in map(call_of, award.places) and not was_heard

    # What is always true

    @property
    def event(self):
        return Event.objects.get(pk=self.id)

    def claims(self):
        return self.read("claims", limit=100)["items"]

    def statuses(self):
        return {each["id"]: each["status"] for each in self.claims()}

    @invariant()
    def the_log_gives_the_state_that_is_kept(self):
        event = self.event
        kept = record.Record(event, is_whole=True).state
        assert record.replayed(event, LiveGame(event).manifest) == kept

    @invariant()
    def the_api_and_the_phones_agree_with_the_host(self):
        night, told = self.read("night"), Client().get(f"{self.phones[0]}/state").json()
        expected = (self.now + 1, self.pattern, self.ended)
        assert (night["round"], night["prize"], night["ended"]) == expected
        assert (told["round"], told["prize"]["pattern"], told["ended"]) == expected
        assert (night["called"], told["calls_made"]) == (self.entered, len(self.entered))

    @precondition(lambda self: self.is_right)
    @invariant()
    def verdicts_follow_the_balls_really_drawn(self):
        place = len(self.cage.drawn) % CARDS
        verdict = self.read("claim", card=self.number(place))
        assert verdict["won_on_call"] == self.won_on(self.now, place, self.pattern)
        statuses = self.statuses()
        for index, cage in enumerate(self.cages):
            for shout in (each for each in cage.shouts if not each.is_unsure):
                if not self.had_won(index, shout.place, shout.pattern, shout.after):
                    expected = "false"
                elif prize := self.given(index, shout.pattern):
                    expected = "awarded" if shout.place in prize.places else "dismissed"
                else:
                    expected = "dismissed" if shout.is_turned_down else "waiting"
                assert statuses[shout.id] == expected

    @precondition(lambda self: self.is_right)
    @invariant()
    def results_follow_the_balls_really_drawn(self):
        for shown, prize in zip(self.read("results")["awards"], self.prizes, strict=True):
            cards = [self.number(place, prize.round) for place in prize.places]
            assert (shown["cards"], shown["void"]) == (cards, prize.void)
            if not prize.void:
                won = [
                    self.had_won(prize.round, p, prize.pattern, prize.after) for p in prize.places
                ]
                assert (shown["call"], shown["holds"]) == (prize.after, all(won))


def test_verdicts_and_results_follow_the_balls_really_drawn(site):
    run_state_machine_as_test(
        Play,
        settings=hypothesis.settings(max_examples=8, stateful_step_count=30),
    )
