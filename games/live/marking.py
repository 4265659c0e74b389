"""Keeps the squares that a player has marked, so that they follow to another device.

A hall taps all at once, so taps are saved in batches. A card's marks count its squares that can be
marked, in reading order, and are kept under the card's number and its round's attempt.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple
from uuid import UUID

import numpy as np
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.core.cards.manifest import Manifest
from games.core.cards.marking import BY_PLAYERS, PHOTO
from games.core.cards.rules import BLANK
from games.core.refusal import Refusal
from games.files.storage import FileLost, StorageDown
from games.live.taps import NOT_YOURS, UNAVAILABLE, Reply, Taps, invalid, refusal
from games.live.ticking import finishing, hours, proofs
from games.live.ticking.proofs import CardKey, Offered, Proofs, Signer
from games.models import Claim, Event, Holding, Player, Round
from games.models.player import key_of_marks
from games.orders import manifests


class _Ticking(NamedTuple):
    """Holds what else a tap needs where players tick their own squares."""

    round: Round
    place: int
    proof: str
    offers: Mapping[int, Offered]
    signers: Mapping[int, Signer | None]


class _Checked(NamedTuple):
    card: int
    attempt: int
    changes: Mapping[int, bool]
    # These are the row and column of each square that can be marked, if the answer is to use them.
    squares: list[list[int]] | None
    ticking: _Ticking | None


# This is the locked row, the tap's place in its batch, and the tap.
_Tap = tuple[Player, int, _Checked]


class _Game:
    """Reads what a batch needs of an event, each thing at most once."""

    def __init__(self, event: Event) -> None:
        self.event = event

    @cached_property
    def manifest(self) -> Manifest | Reply:
        try:
            return manifests.cached(self.event.deal) if self.event.has_cards else NOT_YOURS
        except (Refusal, StorageDown, FileLost):
            return UNAVAILABLE

    @cached_property
    def rounds(self) -> dict[int, Round]:
        rows = Round.objects.filter(event=self.event.pk).only("index", "attempt", "began_at")
        return {row.index: row for row in rows}


def save(batch: Sequence[Taps]) -> list[Reply]:
    """Answers each with all of its card's marks. One event's trouble stops no other's taps."""
    replies: dict[int, Reply] = {}
    wanted: dict[str, dict[int, _Checked]] = {}
    for index, (taps, checked) in enumerate(zip(batch, _checked(batch), strict=True)):
        if isinstance(checked, Reply):
            replies[index] = checked
        else:
            wanted.setdefault(taps.token, {})[index] = checked
    replies |= _apply(wanted, skip_locked=True)
    # Waiting for one row while holding others could deadlock, so those go one by one.
    for token, own in wanted.items():
        if next(iter(own)) not in replies:
            replies |= _apply({token: own}, skip_locked=False)
    _follow_up(wanted)
    return [replies.get(index, NOT_YOURS) for index in range(len(batch))]


def refusal_of_photo(taps: Taps) -> Reply | None:
    """A photo is stored only for a tap that could take it."""
    if isinstance(checked := _checked([taps])[0], Reply):
        return checked
    if not (checked.ticking and checked.ticking.proof == PHOTO):
        return _refused("photo_unwanted")
    return None


def _checked(batch: Sequence[Taps]) -> list[_Checked | Reply]:
    rows = Player.objects.filter(token__in={taps.token for taps in batch}).filter(
        holding__isnull=False
    )
    holders: dict[str, tuple[UUID, set[int]]] = {}
    for token, event, *ends in rows.values_list(
        "token", "event", "holding__start", "holding__stop"
    ):
        holders.setdefault(token, (event, set()))[1].update(range(*ends))
    events = Event.objects.in_bulk({event for event, _places in holders.values()})
    games = {pk: _Game(event) for pk, event in events.items()}
    held = (holders.get(taps.token, (None, set[int]())) for taps in batch)
    return [
        _check(taps, games[event], places) if event in games else NOT_YOURS
        for taps, (event, places) in zip(batch, held, strict=True)
    ]


def _check(taps: Taps, game: _Game, places: set[int]) -> _Checked | Reply:
    if isinstance(manifest := game.manifest, Reply):
        return manifest
    cards, at = manifest.cards, taps.card - 1
    if not (0 <= at < len(cards) and int(cards.places[at]) in places):
        return NOT_YOURS
    own = manifest.programme[index := int(cards.rounds[at])]
    if taps.square is None and own.marking != BY_PLAYERS:
        return _Checked(taps.card, taps.attempt or 0, taps.changes, None, None)
    if not (row := game.rounds.get(index)):
        return NOT_YOURS
    changes, offers, squares = taps.changes, taps.offers, None
    if taps.square:
        squares = np.argwhere(cards.squares[at] != BLANK).tolist()
        if (place := [taps.square.row, taps.square.column]) not in squares:
            return invalid("The card has nothing to mark there. Rows and columns count from 0.")
        changes = {(n := squares.index(place)): taps.square.is_marked}
        offers = {n: taps.square.offered}
    if own.marking != BY_PLAYERS:
        return _Checked(taps.card, row.attempt, changes, squares, None)
    if changes and (reason := _why_closed(game.event, row, taps.attempt)):
        return refusal(409, "closed", reason)
    changes = {n: is_marked for n, is_marked in changes.items() if n < own.rules.squares}
    signers = {
        n: proofs.signer_with(game.event, manifest, index, each.person)
        for n, each in offers.items()
        if each.person and changes.get(n)
    }
    ticking = _Ticking(row, int(cards.places[at]), own.design["proof"], offers, signers)
    return _Checked(taps.card, row.attempt, changes, squares, ticking)


def _why_closed(event: Event, row: Round, attempt: int | None) -> str:
    if row.index != event.play.round_index or attempt not in (None, row.attempt):
        return _("That round is not being played.")
    return hours.why_closed(event, timezone.now())


def _apply(wanted: Mapping[str, Mapping[int, _Checked]], skip_locked: bool) -> dict[int, Reply]:
    if not wanted:
        return {}
    rows = Player.objects.prefetch_related(None).filter(token__in=wanted)
    with transaction.atomic():
        locked = rows.select_for_update(no_key=True, skip_locked=skip_locked)
        players = list(locked.only("token", "marks", "has_joined"))
        taps = [(p, index, each) for p in players for index, each in wanted[p.token].items()]
        taps = _of_cards_still_held(taps)
        kept = Proofs({CardKey(p.pk, t.card, t.attempt) for p, _index, t in taps if t.ticking})
        replies = {index: _reply_to(each, player, kept) for player, index, each in taps}
        Player.objects.bulk_update(players, ["marks"], 100)
        kept.save()
        if unopened := [player.pk for player in players if not player.has_joined]:
            Player.objects.filter(pk__in=unopened).update(has_joined=True, taken_from="")
    return replies


def _of_cards_still_held(taps: list[_Tap]) -> list[_Tap]:
    """A guest may have been given another card meanwhile, and no note may stay on the old one."""
    ticking = {player.pk for player, _index, each in taps if each.ticking}
    rows = Holding.objects.filter(player__in=ticking).values_list("player", "start", "stop")
    held = {(pk, place) for pk, start, stop in rows for place in range(start, stop)}
    return [
        (player, index, each)
        for player, index, each in taps
        if not each.ticking or (player.pk, each.ticking.place) in held
    ]


def _reply_to(taps: _Checked, player: Player, kept: Proofs) -> Reply:
    key = CardKey(player.pk, taps.card, taps.attempt)
    refused = _refusals(taps, taps.ticking, player, kept) if taps.ticking else {}
    changes = {n: is_marked for n, is_marked in taps.changes.items() if n not in refused}
    marks: list[Any] = _changed(player.marks, key, changes)
    if taps.squares and refused:
        return _refused(*refused.values())
    if squares := taps.squares:
        return Reply(200, {"marks": [squares[n] for n in marks if n < len(squares)]})
    if not taps.ticking:
        return Reply(200, {"marks": marks})
    return Reply(
        200, {"marks": marks, "proofs": proofs.described(kept.of(key)), "refused": refused}
    )


def _refusals(taps: _Checked, ticking: _Ticking, player: Player, kept: Proofs) -> dict[int, str]:
    """Keeps the proofs, and says why for each tick that cannot count."""
    key, faults = CardKey(player.pk, taps.card, taps.attempt), {}
    # Squares are cleared first, since whoever signed one may now sign another.
    for n, is_marked in sorted(taps.changes.items(), key=lambda change: change[1]):
        if not is_marked:
            kept.drop(key, n)
            continue
        offered = ticking.offers.get(n, Offered())
        is_repeat = offered == Offered() and n in player.marks.get(key_of_marks(*key[1:]), ())
        asked = None if is_repeat else ticking.proof
        faults[n] = kept.offer(key, n, offered, ticking.signers.get(n), asked)
    return {n: fault for n, fault in faults.items() if fault}


def _refused(reason: str) -> Reply:
    return invalid(str(proofs.REFUSALS[reason]), reason=reason)


def _changed(marks: dict[str, list[int]], key: CardKey, changes: Mapping[int, bool]) -> list[int]:
    name = key_of_marks(key.card, key.attempt)
    if not changes:
        return marks.get(name, [])
    squares = dict.fromkeys(marks.get(name, []), True) | dict(changes)
    if earlier := next((each for each in marks if each.startswith(f"{key.card}-")), None):
        # A device that was offline may still be marking from before the round began again.
        if int(earlier.partition("-")[2]) > key.attempt:
            return []
        del marks[earlier]
    marks[name] = sorted(square for square, is_marked in squares.items() if is_marked)
    return marks[name]


def _follow_up(wanted: Mapping[str, Mapping[int, _Checked]]) -> None:
    """These need locks that come before a player's, so they wait until the taps are saved."""
    saved = (each for own in wanted.values() for each in own.values())
    ticked = {each.ticking.round for each in saved if each.ticking and each.changes}
    if begun := [row.pk for row in ticked if not row.began_at]:
        Round.objects.filter(pk__in=begun, began_at=None).update(began_at=timezone.now())
    cleared = {
        token: cards
        for token, own in wanted.items()
        if (cards := {t.card for t in own.values() if t.ticking and not all(t.changes.values())})
    }
    claimed = Claim.objects.filter(player__token__in=cleared, won=True, is_dismissed=False)
    for player in Player.objects.filter(pk__in=claimed.values("player")) if cleared else ():
        with suppress(Refusal):
            finishing.review(player, cleared[player.token])
