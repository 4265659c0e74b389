"""Each song keeps its clip through whatever is done to its list and its event."""

import itertools

import hypothesis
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
from tests.harness import broker
from tests.harness.api import Api

_NUMBERS = itertools.count(100)
songs = st.integers(0, 2)


class LifeOfClips(RuleBasedStateMachine):
    """A song is known by its place in the list."""

    @initialize()
    def begin(self):
        self.api = Api(User.objects.for_email(f"{next(_NUMBERS)}@example.org"))
        self.listed = [{"file": f"{n}.mp3", "start": n, "length": None} for n in range(12)]
        body = {"name": "Songs", "items": [f"Song {n}" for n in range(12)], "clips": self.listed}
        self.words = "lists/" + self.api.post("lists", body).json()["id"]
        game = self.api.post("games", {"list_id": self.words[6:], "grid": 3}).json()["id"]
        order = self.api.post("orders", {"game_id": game, "cards": 2, "rounds": 2}).json()
        self.at, self.chosen, self.correction = f"events/{order['event_id']}", {}, None
        broker.deliver_all()

    def do(self, method, path, body=None):
        answer = self.api.send(method, path, body or {})
        assert answer.status_code < 300, answer.text
        broker.deliver_all()
        return answer.content and answer.json()

    def played(self, number=1):
        return self.api.get(f"{self.at}/clips", round=number).json()["items"]

    @rule(song=songs, is_other_file=st.booleans())
    def choose(self, song, is_other_file):
        file = f"{next(_NUMBERS)}.ogg" if is_other_file else self.listed[song]["file"]
        self.chosen[song] = {"file": file, "start": next(_NUMBERS), "length": 9}
        item = self.played()[song]["item"]
        self.do("put", f"{self.at}/clips", {"item": item, "clip": self.chosen[song]})

    @rule(song=songs)
    def forget(self, song):
        self.do("delete", f"{self.at}/clips?round=2&item={self.played()[song]['item']}")
        self.chosen.pop(song, None)

    @rule(song=songs, part=st.sampled_from(["file", "start"]))
    def edit_the_list(self, song, part):
        """What is edited later wins."""
        value = next(_NUMBERS) if part == "start" else f"{next(_NUMBERS)}.wav"
        self.listed[song] = self.listed[song] | {part: value}
        self.do("patch", self.words, {"clips": self.listed})
        if song in self.chosen:
            self.chosen[song] = self.chosen[song] | {part: value}

    @rule()
    def save_in_the_list(self):
        self.do("post", f"{self.at}/clips/save")
        self.listed = [self.chosen.get(n, clip) for n, clip in enumerate(self.listed)]
        assert self.api.get(self.words).json()["clips"] == self.listed

    @rule(song=songs)
    def correct(self, song):
        items = [{"from": self.played()[song]["item"], "to": f"Song {next(_NUMBERS)}"}]
        self.correction = self.do("post", f"{self.at}/corrections", {"items": items})["id"]

    @precondition(lambda self: self.correction)
    @rule()
    def take_back(self):
        self.do("post", f"orders/{self.correction}/take-back")
        self.correction = None

    @rule()
    def deal_again(self):
        self.do("post", f"{self.at}/redeal")
        self.correction = None

    @rule(how=st.sampled_from(["copy", "duplicate"]))
    def copy(self, how):
        self.at, self.correction = f"events/{self.do('post', f'{self.at}/{how}')['id']}", None
        self.do("post", f"{self.at}/orders", {"cards": 2})

    @invariant()
    def every_round_plays_the_latest_clip_of_each_song(self):
        expected = [self.chosen.get(n, clip) for n, clip in enumerate(self.listed)]
        for number in (1, 2):
            assert [each["clip"] for each in self.played(number)] == expected


def test_each_song_keeps_its_clip(site):
    settings = hypothesis.settings(max_examples=6, stateful_step_count=14)
    run_state_machine_as_test(LifeOfClips, settings=settings)
