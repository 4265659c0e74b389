"""Keeps the squares that a player has marked, so that they follow to another device.

A hall taps all at once, so taps are saved in batches. A card's marks count its squares that can be
marked, in reading order, and are kept under the card's number and its round's attempt.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import Any, NamedTuple
from urllib.parse import parse_qsl
from uuid import UUID

import numpy as np
from django.db import transaction
from pydantic import BaseModel, Field, ValidationError

from games.core.cards.manifest import Manifest
from games.core.cards.rules import BLANK
from games.core.refusal import Refusal
from games.files.storage import FileLost, StorageDown
from games.models import Event, Player, Round
from games.orders import manifests


class Reply(NamedTuple):
    status: int
    body: dict[str, Any]


class Taps(NamedTuple):
    """They are single changes, so that two devices can mark one card."""

    token: str
    card: int
    # A page says which attempt it shows. A program means the present one, and gives one square.
    attempt: int | None
    changes: Mapping[int, bool]
    square: tuple[int, int, bool] | None = None


class _Mark(BaseModel, strict=True):
    card: int = Field(ge=1, lt=2**31)
    row: int = Field(ge=0)
    column: int = Field(ge=0)
    marked: bool


class _Checked(NamedTuple):
    key: str
    changes: Mapping[int, bool]
    # These are the row and column of each square that can be marked, if the answer is to use them.
    squares: list[list[int]] | None


_NOT_YOURS = Reply(404, {"code": "not_found", "message": "This link does not hold that card."})
UNAVAILABLE = Reply(503, {"code": "unavailable", "message": "It was not saved. Send it again."})


def key_of_marks(card: int, attempt: int) -> str:
    return f"{card}-{attempt}"


def read_form(token: str, fields: Mapping[str, str]) -> Taps | Reply:
    """Reads what a player's page sends."""
    if not (key := re.fullmatch(r"(\d{1,9})-(\d{1,9})", fields.get("card", ""), re.ASCII)):
        return _NOT_YOURS
    changes = {
        int(square): name == "on"
        for name in ("on", "off")
        for square in re.findall(r"\b[0-9]{1,2}\b", fields.get(name, ""))
    }
    return Taps(token, int(key[1]), int(key[2]), changes)


def read_encoded_form(token: str, body: bytes) -> Taps | Reply:
    return read_form(token, dict(parse_qsl(body.decode("latin-1"))))


def read_json(token: str, body: bytes) -> Taps | Reply:
    try:
        sent = _Mark.model_validate_json(body)
    except ValidationError as error:
        fault = error.errors()[0]
        cause = ": ".join(filter(None, [*map(str, fault["loc"]), fault["msg"]]))
        return _invalid(f"{cause}. Send JSON with card, row, column and marked.")
    return Taps(token, sent.card, None, {}, (sent.row, sent.column, sent.marked))


def save(batch: Sequence[Taps]) -> list[Reply]:
    """Answers each with all of its card's marks. One event's trouble stops no other's taps."""
    rows = Player.objects.filter(token__in={taps.token for taps in batch}).exclude(holding=None)
    names = ("token", "event", "holding__start", "holding__stop")
    holders = {token: (event, range(*ends)) for token, event, *ends in rows.values_list(*names)}
    events = Event.objects.in_bulk({event for event, _places in holders.values()})
    manifest_of, attempts_of = cache(partial(_manifest_of, events)), cache(_attempts_of)
    replies: dict[int, Reply] = {}
    wanted: dict[str, dict[int, _Checked]] = {}
    for index, taps in enumerate(batch):
        event, places = holders.get(taps.token, (None, range(0)))
        if isinstance(manifest := manifest_of(event), Reply):
            replies[index] = manifest
        elif isinstance(
            checked := _check(taps, manifest, places, partial(attempts_of, event)), Reply
        ):
            replies[index] = checked
        else:
            wanted.setdefault(taps.token, {})[index] = checked
    replies |= _apply(wanted, skip_locked=True)
    # Waiting for one row while holding others could deadlock, so those go one by one.
    for token, own in wanted.items():
        if next(iter(own)) not in replies:
            replies |= _apply({token: own}, skip_locked=False)
    return [replies.get(index, _NOT_YOURS) for index in range(len(batch))]


def _manifest_of(events: Mapping[UUID, Event], pk: UUID | None) -> Manifest | Reply:
    if not (pk and pk in events and events[pk].has_cards):
        return _NOT_YOURS
    try:
        return manifests.cached(events[pk].deal)
    except (Refusal, StorageDown, FileLost):
        return UNAVAILABLE


def _attempts_of(event: UUID | None) -> dict[int, int]:
    return dict(Round.objects.filter(event=event).values_list("index", "attempt"))


def _check(
    taps: Taps, manifest: Manifest, places: range, attempts: "partial[dict[int, int]]"
) -> _Checked | Reply:
    cards, at = manifest.cards, taps.card - 1
    if not (0 <= at < len(cards) and int(cards.places[at]) in places):
        return _NOT_YOURS
    if taps.square is None:
        return _Checked(key_of_marks(taps.card, taps.attempt or 0), taps.changes, None)
    *square, is_marked = taps.square
    squares = np.argwhere(cards.squares[at] != BLANK).tolist()
    if square not in squares:
        return _invalid("The card has nothing to mark there. Rows and columns count from 0.")
    key = key_of_marks(taps.card, attempts().get(int(cards.rounds[at]), 0))
    return _Checked(key, {squares.index(square): bool(is_marked)}, squares)


def _apply(wanted: Mapping[str, Mapping[int, _Checked]], skip_locked: bool) -> dict[int, Reply]:
    if not wanted:
        return {}
    replies, rows = {}, Player.objects.select_related(None).filter(token__in=wanted)
    with transaction.atomic():
        locked = rows.select_for_update(no_key=True, skip_locked=skip_locked)
        players = list(locked.only("token", "marks", "has_joined"))
        for player in players:
            for index, each in wanted[player.token].items():
                marks: list[Any] = _changed(player.marks, each)
                if squares := each.squares:
                    marks = [squares[n] for n in marks if n < len(squares)]
                replies[index] = Reply(200, {"marks": marks})
        Player.objects.bulk_update(players, ["marks"], 100)
        if unopened := [player.pk for player in players if not player.has_joined]:
            Player.objects.filter(pk__in=unopened).update(has_joined=True, taken_from="")
    return replies


def _changed(marks: dict[str, list[int]], taps: _Checked) -> list[int]:
    if not taps.changes:
        return marks.get(taps.key, [])
    squares = dict.fromkeys(marks.get(taps.key, []), True) | dict(taps.changes)
    card, _dash, attempt = taps.key.partition("-")
    if earlier := next((each for each in marks if each.startswith(f"{card}-")), None):
        # A device that was offline may still be marking from before the round began again.
        if int(earlier.partition("-")[2]) > int(attempt):
            return []
        del marks[earlier]
    marks[taps.key] = sorted(square for square, is_marked in squares.items() if is_marked)
    return marks[taps.key]


def _invalid(message: str) -> Reply:
    return Reply(422, {"code": "invalid", "message": message})
