"""The method, against its document and against forgers."""

import json
import re
from collections import Counter
from copy import deepcopy
from dataclasses import replace
from itertools import chain
from pathlib import Path

import pytest

from games.core.cards.importing import from_json
from games.core.play import sealing
from games.core.play.state import Unsealing
from tests.guests.steps import ok
from tests.harness.commands import bingo
from tests.sealed.steps import problems_in

DOC = (Path(__file__).parents[2] / "docs/sealed-draw.md").read_text(encoding="utf-8")
ROOT = "00" * 32


def block(language):
    return re.search(f"```{language}\n(.*?)```", DOC, re.DOTALL)[1]


@pytest.fixture
def vector():
    return json.loads(block("json"))


def test_the_drawing_gives_the_test_vector(vector):
    (given,) = vector["rounds"]
    words = [[given["items"][item - 1] for item in card["squares"]] for card in given["cards"]]
    cards = [{"number": n, "rows": [w[:3], w[3:6], w[6:]]} for n, w in enumerate(words, 1)]
    saved = {"game": "words", "prizes": ["corners"]}
    saved["rounds"] = [{"calls": given["items"], "cards": cards}]
    manifest, (terms,) = sealing.sealed(from_json(json.dumps(saved).encode()), [ROOT])
    assert (manifest.seal, terms) == (vector["seal"], {name: given[name] for name in terms})
    assert not manifest.calls.any()
    unsealing = Unsealing(1, given["text"], 2, given["cards_digest"], given["in_play"])
    order = sealing.calling_order(ROOT, terms["commitment"], terms["pool"], unsealing)
    assert [given["items"][item - 1] for item in order] == given["calls"]
    assert sealing.secret_of(ROOT, 1) == given["secret"]


def test_the_documents_own_program_gives_the_calls(vector):
    program = {}
    exec(block("python"), program)
    (given,) = vector["rounds"]
    assert [given["items"][item - 1] for item in program["draw"](given, given)] == given["calls"]


def test_every_order_is_about_as_likely():
    first = Unsealing(sealing.MOST_TURNS, "", 1, "", "1")
    unsealings = (replace(first, text=str(n)) for n in range(6_000))
    counts = Counter(tuple(sealing.calling_order(ROOT, "", range(4), u)) for u in unsealings)
    # With 23 degrees of freedom, chance passes 50 about once in a thousand.
    assert len(counts) == 24
    assert sum((count - 250) ** 2 / 250 for count in counts.values()) < 50


def test_a_word_that_would_favour_the_first_item_is_passed_over(monkeypatch):
    monkeypatch.setattr(sealing, "_words", lambda *_: iter([2**32 - 1, 2**32 - 2, 1, 0]))
    assert [*sealing.calling_order(ROOT, "", [1, 2, 3], Unsealing(1, "", 1, "", ""))] == [3, 2, 1]


def forgeries(value, path=()):
    """Yields where each change is and what it puts there: every value altered, or left out."""
    if isinstance(value, dict):
        for name, each in value.items():
            yield from forgeries(each, (*path, name))
    elif isinstance(value, list):
        for index, each in enumerate(value):
            yield from forgeries(each, (*path, index))
        if value:
            yield from [(path, value[:-1]), (path, [*value, value[0]])]
        if len(value) > 1:
            yield path, [value[1], value[0], *value[2:]]
    elif isinstance(value, str):
        yield path, value[:-1] + ("2" if value.endswith("1") else "1")
    else:
        yield from [(path, value + 1), (path, value - 1)]


def forged(proof, path, value):
    holder = proof = deepcopy(proof)
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = value
    return proof


def test_no_change_to_what_the_draw_rests_on_goes_unnoticed(night):
    night.plan(rounds=1).order(cards=2).made("top-up", {"cards": 2})
    night.sell(numbers="1-3")
    for count, actions in [(12, ["restart"]), (12, ["end", "reopen"]), (18, [])]:
        night.unseal()
        night.call(count)
        for action in actions:
            night.act(action)
    ok(night.post("awards", {"cards": [1]}), 201)
    proof = night.proof()
    # Nothing but the room's memory vouches for these.
    free = {"event", "label", "unsealed_at", "undone", "awards"}
    changes = [(path, value) for path, value in forgeries(proof) if free.isdisjoint(path)]
    assert {"secret", "text", "calls", "in_play", "squares", "earlier"} <= {
        *chain(*(path for path, _value in changes))
    }
    assert [each for each in changes if not problems_in(forged(proof, *each))] == []
    award = ("rounds", 0, "awards", 0)
    assert "was not in play" in problems_in(forged(proof, (*award, "cards"), [4]))[0]
    assert "had not won" in problems_in(forged(proof, (*award, "call"), 8))[0]
    for name in proof["rounds"][0].keys() - {"label", "unsealed_at"}:
        without = {key: value for key, value in proof["rounds"][0].items() if key != name}
        assert problems_in(forged(proof, ("rounds", 0), without)), name


def test_the_command_says_what_holds_and_what_does_not(vector, tmp_path):
    text, first_call = json.dumps(vector), vector["rounds"][0]["calls"][0]
    for content, code, said in [
        (text, 0, "card 2 won corners on call 9."),
        (text.replace("3 1 4", "3 1 5"), 1, "Round 1: its text or cards in play are not"),
        (text.replace(f'["{first_call}"', '["\\u001b[2K"'), 1, "call 1 is"),
        (text.replace('"text"', '"text": "6 6", "text"'), 1, "not whole JSON"),
        (text[:-9], 1, "not whole JSON"),
        ("[" * 100_000, 1, "not whole JSON"),
        ('{"format": 4, "rounds": []}', 1, "not the proof of a sealed draw"),
        (text.replace("sealed-1", "sealed-2"), 1, "Upgrade"),
        (json.dumps(vector | {"rounds": [7]}), 1, "missing or damaged"),
        (json.dumps(vector | {"rounds": [], "seal": None}), 1, "The seal is not"),
    ]:
        (tmp_path / "proof.json").write_text(content)
        done = bingo("verify", "proof.json", cwd=tmp_path)
        assert (done.returncode, said in done.stdout) == (code, True), done.stdout
        assert done.stdout.endswith("does NOT hold.\n" if code else "The proof holds.\n")
    done = bingo("verify", "absent.json", cwd=tmp_path)
    assert (done.returncode, "Cannot read absent.json" in done.stderr) == (1, True)


@pytest.mark.parametrize(
    ("forged", "cause"),
    [
        ({"corrections": [{"item": 4, "now": "ant"}, {"item": 1, "now": "dog"}]}, "into another"),
        ({"text": "other", "drawn": 0, "calls": [], "awards": []}, "not those that it was drawn"),
        (
            {"awards": [{"pattern": "corners", "cards": [2, 2], "call": 9, "taken_back": False}]},
            "a card twice",
        ),
        (
            {"awards": [{"pattern": "corners", "cards": [2], "call": 9, "taken_back": False}] * 2},
            "one prize twice",
        ),
    ],
)
def test_a_forgery_that_agrees_with_itself_is_caught(vector, forged, cause):
    (problem,) = problems_in(vector | {"rounds": [vector["rounds"][0] | forged]})
    assert cause in problem


def test_calling_cards_withdrawn_hides_no_false_winner(vector):
    assert problems_in(vector | {"withdrawn": [vector]}) == ["It lists one seal twice."]
    awards = [vector["rounds"][0]["awards"][0] | {"cards": [7]}]
    moved = vector | {"rounds": [vector["rounds"][0] | {"awards": awards}]}
    (problem,) = problems_in(vector | {"seal": None, "rounds": [], "withdrawn": [moved]})
    assert "was not in play" in problem
