"""Checks the proof of a sealed draw, as docs/sealed-draw.md says to.

It uses only the standard library and none of the code that draws, so that each checks the other.
A copy of this one file is enough to check a proof.
"""

import hashlib
import hmac
import json
import re
from dataclasses import dataclass, field
from typing import Any

KNOWN_METHOD = "bingo-press-sealed-1"
_NEVER = float("inf")
# These are the marks of a round that has been unsealed.
_OF_A_TURN = {"turn", "text", "secret", "calls", "awards", "in_play", "earlier"}

Json = dict[str, Any]


class Broken(Exception):
    """The proof does not hold, for the reason given."""


@dataclass
class Report:
    # These say what holds, and what a reader should weigh.
    findings: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    @property
    def holds(self) -> bool:
        return not self.problems


def check_file(data: bytes | str) -> Report:
    try:
        proof = json.loads(data, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError):
        return Report(problems=["This is not whole JSON. Download the proof again."])
    method = proof.get("method") if isinstance(proof, dict) else None
    if not isinstance(method, str):
        return Report(problems=["This is not the proof of a sealed draw. Download that instead."])
    if method != KNOWN_METHOD:
        unknown = f"This proof uses the method {method[:40]!r}, and this check knows only"
        return Report(problems=[f"{unknown} {KNOWN_METHOD!r}. Upgrade Bingo Press."])
    report = Report()
    try:
        _check_deals(proof, report)
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
        report.problems.append("Part of this proof is missing or damaged. Download it again.")
    return report


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    """Another reader might believe the first of two values, where this one would check the last."""
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError
    return found


def _check_deals(proof: Json, report: Report) -> None:
    if proof["rounds"] or proof["seal"] or not proof["withdrawn"]:
        _check_deal(proof, "Round", report, has_cards=True)
    else:
        report.findings.append("Note: the event has no sealed cards now.")
    seals = [proof["seal"], *(deal["seal"] for deal in proof["withdrawn"])]
    if len({*seals}) < len(seals):
        report.problems.append("It lists one seal twice.")
    for deal in proof["withdrawn"]:
        _check_deal(deal, "Withdrawn round", report, has_cards=False)


def _check_deal(deal: Json, noun: str, report: Report, has_cards: bool) -> None:
    commitments = [each["commitment"] for each in deal["rounds"]]
    if not commitments or _hash("seal", *commitments) != deal["seal"]:
        report.problems.append("The seal is not that of the rounds' commitments.")
    elif has_cards:
        report.findings.append(f"The seal is {deal['seal']}. Compare it with the one on your book.")
    else:
        report.findings.append(
            f"Note: the cards with the seal {deal['seal']} were dealt again or deleted. "
            "Their calls can be checked, and their winners cannot."
        )
    for each in deal["rounds"]:
        name = f"{noun} {each['round']:d}"
        try:
            report.findings += [f"{name}: {line}" for line in _Round(each, has_cards).check()]
        except Broken as broken:
            report.problems.append(f"{name}: {broken}")


class _Round:
    def __init__(self, given: Json, has_cards: bool) -> None:
        self._given, self._findings = given, list[str]()
        self._cards: list[Json] | None = given["cards"] if has_cards else None
        self._wording = dict(enumerate(given["items"], 1))

    def check(self) -> list[str]:
        given = self._given
        self._check_commitment()
        self._take_corrections()
        turns = [*given["earlier"], given] if given.keys() & _OF_A_TURN else []
        if self._cards is not None:
            self._check_cards(given["sealed_cards"], given["sealed_digest"])
            bound = max([given["sealed_cards"], *(turn["cards_dealt"] for turn in turns)])
            _require(len(self._cards) == bound, "it lists cards that nothing vouches for.")
            if added := bound - given["sealed_cards"]:
                self._note(f"cards added after the seal was printed: {added}.")
        lock, drawn = given["lock"], list[int]()
        for number, turn in enumerate(turns, 1):
            self._check_start(turn, number, turns[number - 2] if number > 1 else None)
            if turn is given and not turn.keys() & {"secret", "calls", "awards"}:
                return [*self._findings, "it is under way, and its calls cannot be checked yet."]
            secret = bytes.fromhex(turn["secret"])
            is_next = len(secret) == 32 and hashlib.sha256(secret).hexdigest() == lock
            _require(
                is_next and secret.hex() == turn["secret"], "its secret is not the sealed one."
            )
            lock, drawn = turn["secret"], self._draw(turn, secret, drawn[: turn["keeps"]])
            self._check_calls(turn, drawn)
            standing = [award["pattern"] for award in turn["awards"] if not award["taken_back"]]
            _require(len({*standing}) == len(standing), "it awards one prize twice.")
            for award in turn["awards"]:
                self._check_award(award, turn, drawn)
        return self._findings if turns else [*self._findings, "it is sealed, and not yet played."]

    def _note(self, text: str) -> None:
        self._findings.append(f"note: {text}")

    def _check_commitment(self) -> None:
        given = self._given
        names = ("round", "lock", "sealed_cards", "sealed_digest", "per_book", "columns")
        values = [*(given[name] for name in names), _join(given["pool"]), len(given["items"])]
        values += given["items"]
        for prize in given["prizes"]:
            parts = [prize["pattern"], f"{prize['needed']:d}", *map(_join, prize["groups"])]
            values.append(",".join(parts))
        holds = _hash("round", *values) == given["commitment"]
        _require(holds, "its commitment is not that of its lock, cards, items and prizes.")

    def _take_corrections(self) -> None:
        for each in self._given["corrections"]:
            was, self._wording[each["item"]] = self._wording[each["item"]], each["now"]
            # Items that swapped their wording could pass off any order of calls as the drawn one.
            is_new = isinstance(was, str) and each["now"] not in self._given["items"]
            _require(
                is_new and isinstance(each["now"], str), "a correction turns one item into another."
            )
            self._note(f"{was!r} was corrected to {each['now']!r} after the seal was printed.")
        _require(len({*self._wording.values()}) == len(self._wording), "two items read alike.")

    def _check_cards(self, count: int, digest: str) -> None:
        if self._cards is not None:
            rows = [_join([card["number"], *card["squares"]]) for card in self._cards[:count]]
            holds = len(rows) == count and _hash("cards", *rows) == digest
            _require(holds, "its cards are not those that were fixed before the draw.")

    def _check_start(self, turn: Json, number: int, before: Json | None) -> None:
        _require(turn["turn"] == number, "one of the times that it was unsealed is left out.")
        _require(
            turn["text"] and turn["text"] == " ".join(turn["text"].split()), "its text is bad."
        )
        self._check_cards(turn["cards_dealt"], turn["cards_digest"])
        if turn["keeps"]:
            same = ("in_play", "cards_dealt", "cards_digest")
            goes_on = before and all(turn[name] == before[name] for name in same)
            holds = before and goes_on and turn["keeps"] == before["drawn"]
            _require(holds, "it went on with other cards or calls than it had.")
            self._note(f"it went on after call {turn['keeps']}, with a new secret and text.")
        elif before:
            seen = "1 call" if before["drawn"] == 1 else f"{before['drawn']} calls"
            self._note(f"it was started again, after {seen} had been seen.")

    def _draw(self, turn: Json, secret: bytes, kept: list[int]) -> list[int]:
        """Returns every item that was drawn, even if its call was then undone."""
        bag = sorted(set(self._given["pool"]).difference(kept))
        _require(0 <= turn["drawn"] - len(kept) <= len(bag), "its count of calls is impossible.")
        names = ("turn", "text", "cards_digest", "in_play", "keeps")
        about = ["draw", self._given["commitment"], *(turn[name] for name in names)]
        # A few calls could follow from another text by chance, but a whole block could not.
        stream = hmac.new(secret, _encode(*about, 0), hashlib.sha256).digest()
        holds = stream.hex() == turn["first_block"]
        _require(holds, "its text or cards in play are not those that it was drawn with.")
        drawn, block = list(kept), 1
        while len(drawn) < turn["drawn"]:
            if not stream:
                stream = hmac.new(secret, _encode(*about, block), hashlib.sha256).digest()
                block += 1
            word, stream = int.from_bytes(stream[:4], "big"), stream[4:]
            if word // len(bag) < (1 << 32) // len(bag):
                drawn.append(bag.pop(word % len(bag)))
        return drawn

    def _check_calls(self, turn: Json, drawn: list[int]) -> None:
        calls, undone = turn["calls"], turn["undone"]
        for number, (call, item) in enumerate(zip(calls, drawn, strict=False), 1):
            due = self._wording[item]
            cause = (
                f"call {number} is {call!r}, but the secret, text and cards in play give {due!r}."
            )
            _require(call == due, cause)
        _require(0 <= len(drawn) - len(calls) <= undone, "calls have been added or left out.")
        follow = "1 call follows" if len(calls) == 1 else f"{len(calls)} calls follow"
        self._findings.append(
            f"{follow} from the sealed secret and the text {turn['text']!r}, "
            f"with cards {turn['in_play']} in play."
        )
        if undone:
            self._note(f"calls undone: {undone:d}. The host had seen up to call {len(drawn)}.")

    def _check_award(self, award: Json, turn: Json, drawn: list[int]) -> None:
        prizes = {prize["pattern"]: prize for prize in self._given["prizes"]}
        prize, name, call = prizes[award["pattern"]], award["pattern"], award["call"]
        _require(award["cards"] and 0 < call <= len(drawn), f"the award of {name} is impossible.")
        if award["taken_back"]:
            self._note(f"an award of {name} to card {_join(award['cards'])} was taken back.")
        elif call > len(turn["calls"]):
            self._note(f"{name} was awarded after call {call}, which was then undone.")
        _require(len({*award["cards"]}) == len(award["cards"]), f"{name} names a card twice.")
        runs = [(int(a), int(b or a)) for a, b in re.findall(r"(\d+)(?:-(\d+))?", turn["in_play"])]
        for card in award["cards"]:
            is_in_play = any(first <= card <= last for first, last in runs)
            _require(is_in_play, f"card {card:d} was awarded {name}, but was not in play.")
        if self._cards is None:
            return
        playing = {card["number"]: card for card in self._cards[: turn["cards_dealt"]]}
        call_of = {item: number for number, item in enumerate([0, *drawn])}
        won_on = {
            number: _winning_call(playing[number]["squares"], prize, call_of)
            for first, last in runs
            for number in range(first, last + 1)
        }
        for card in award["cards"]:
            _require(won_on[card] <= call, f"card {card} had not won {name} by call {call}.")
        if award["taken_back"]:
            return
        self._findings += [f"card {n} won {name} on call {won_on[n]:.0f}." for n in award["cards"]]
        last = max(won_on[card] for card in award["cards"])
        if others := [n for n, won in won_on.items() if won <= last and n not in award["cards"]]:
            self._note(f"other cards in play had {name} as soon or sooner: {_join(others)}.")


def _winning_call(squares: list[int], prize: Json, call_of: dict[int, int]) -> float:
    marked_on = [call_of.get(item, _NEVER) for item in squares]
    complete_on = sorted(max(marked_on[square] for square in group) for group in prize["groups"])
    return float(complete_on[prize["needed"] - 1])


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Broken(otherwise)


def _join(numbers: list[int]) -> str:
    return " ".join(f"{number:d}" for number in numbers)


def _encode(*values: object) -> bytes:
    parts = []
    for value in (KNOWN_METHOD, *values):
        data = f"{value}".encode()
        parts += [str(len(data)).encode(), b":", data, b","]
    return b"".join(parts)


def _hash(*values: object) -> str:
    return hashlib.sha256(_encode(*values)).hexdigest()
