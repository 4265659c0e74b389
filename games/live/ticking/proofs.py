"""Checks and keeps the proof that comes with ticks. The players' rows are locked throughout."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

import numpy as np
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.core.cards.manifest import Manifest
from games.core.cards.marking import NOTE, PERSON, PHOTO
from games.core.text import one_line
from games.events import holdings, in_play
from games.jobs import dispatch
from games.models import Event, Holding, PhotoJob, Picture, Proof
from games.models.proof import LONGEST_NOTE

# A player's page has these words too, so that a batch need know nobody's language.
REFUSALS = {
    "note_missing": _("This square needs a note."),
    "note_too_long": _("That note is too long. Shorten it."),
    "note_changed": _("This note was changed on another device. To replace it, tick it again."),
    "photo_missing": _("This square needs a photo."),
    "photo_unwanted": _("This game takes no photos."),
    "person_missing": _("This square needs the code of another player."),
    "person_unknown": _("Nobody in this game has that code. Check it on their card."),
    "person_is_you": _("That is your own code. Ask someone else for theirs."),
    "person_used": _("They have signed another square of your card. Find someone new."),
}
_COLUMNS = ("note", "signed_with", "signer", "photo", "is_photo_raw", "is_sent_back", "word")


class Offered(NamedTuple):
    """A tick comes with this. What is left out stays as it was."""

    note: str | None = None
    # This is the code on another player's card.
    person: str = ""
    # This names a picture that has just been stored.
    photo: str = ""
    # A page says which note it is replacing, since another device may have changed it.
    seen_note: str | None = None


class Signer(NamedTuple):
    card: int
    # Whoever has any of these cards is the same person.
    cards: frozenset[int]
    player_id: int | None
    name: str


def signer_with(event: Event, manifest: Manifest, index: int, typed: str) -> Signer | None:
    """Finds whose card of the round bears the code, if that card is in play."""
    cards, hand = manifest.rounds[index].cards, event.ready_deal.hand
    code = "".join(filter(str.isalnum, typed)).upper()
    if not len(found := np.flatnonzero(cards.codes == code)):
        return None
    place = int(found[0])
    holders = event.players.filter(holding__start__in={place, place - place % hand})
    if holder := next((each for each in holders.defer("marks") if place in each.places), None):
        own = cards.numbers_at(holder.places)
        return Signer(own[0], frozenset(own), holder.pk, holder.name)
    # A guest who has been given another card must not sign with the old one.
    left_behind = holdings.overlapping(event, range(place, place + 1)).filter(
        kind=Holding.Kind.GUEST
    )
    if left_behind.exists() or not in_play.numbers_among(event, cards[[place]]):
        return None
    own = cards.numbers[place - place % hand :][:hand].tolist()
    return Signer(own[0], frozenset(own), None, "")


class CardKey(NamedTuple):
    player_id: int
    card: int
    attempt: int


class Proofs:
    """Holds the proofs of some cards, and saves all the changes to them at once."""

    def __init__(self, cards: Collection[CardKey]) -> None:
        self._of: dict[CardKey, dict[int, Proof]] = {key: {} for key in cards}
        self._changed: dict[tuple[CardKey, int], Proof] = {}
        self._gone: list[int] = []
        self._photos: set[str] = set()
        rows = Proof.objects.filter(player__in={key.player_id for key in cards})
        for row in rows.annotate(signer_name=F("signer__name")) if cards else ():
            self._of.get(CardKey(row.player_id, row.card, row.attempt), {})[row.square] = row

    def of(self, key: CardKey) -> dict[int, Proof]:
        return self._of[key]

    def offer(
        self,
        key: CardKey,
        square: int,
        offered: Offered,
        signer: Signer | None,
        asked: str | None,
    ) -> str:
        """Keeps the proof, or returns why not. A square that is ticked already is `asked` none."""
        row = self._of[key].get(square) or Proof(square=square, **key._asdict())
        note = row.note if offered.note is None else one_line(offered.note)
        if len(note) > LONGEST_NOTE:
            return "note_too_long"
        if offered.seen_note is not None and row.note not in (
            "",
            note,
            one_line(offered.seen_note),
        ):
            return "note_changed"
        if offered.person and (fault := self._fault_of(signer, key, square)):
            return fault
        has = {NOTE: note, PHOTO: offered.photo or row.photo_id, PERSON: signer or row.signed_with}
        if asked in has and not has[asked]:
            return f"{asked}_missing"
        row.note, row.is_sent_back, row.word = note, False, ""
        if signer:
            row.signed_with, row.signer_id = signer.card, signer.player_id
            vars(row)["signer_name"] = signer.name
        if offered.photo:
            row.photo_id, row.is_photo_raw = offered.photo, True
            self._photos.add(offered.photo)
        if row.note or row.photo_id or row.signed_with:
            self._of[key][square] = self._changed[key, square] = row
        else:
            self.drop(key, square)
        return ""

    def drop(self, key: CardKey, square: int) -> None:
        self._changed.pop((key, square), None)
        if (row := self._of[key].pop(square, None)) and row.pk:
            self._gone.append(row.pk)

    def save(self) -> None:
        if self._gone:
            Proof.objects.filter(pk__in=self._gone).delete()
        rows = list(self._changed.values())
        Proof.objects.bulk_update([row for row in rows if row.pk], _COLUMNS, 100)
        Proof.objects.bulk_create([row for row in rows if not row.pk])
        if kept := self._photos & {row.photo_id or "" for row in rows}:
            Picture.objects.filter(pk__in=kept).update(spared_until=None)
            queued = {"state": PhotoJob.State.QUEUED, "claimable_at": timezone.now()}
            PhotoJob.objects.bulk_create(PhotoJob(photo_id=name, **queued) for name in kept)
            dispatch.announce(PhotoJob, len(kept))

    def _fault_of(self, signer: Signer | None, key: CardKey, square: int) -> str:
        if not signer:
            return "person_unknown"
        if key.card in signer.cards:
            return "person_is_you"
        for row in self._of[key].values():
            # Cards change hands, so only someone on paper is known by theirs.
            is_on_paper = not signer.player_id and row.signed_with in signer.cards
            is_same = signer.player_id and row.signer_id == signer.player_id
            if row.square != square and (is_same or is_on_paper):
                return "person_used"
        return ""


def described(rows: Mapping[int, Proof]) -> dict[int, dict[str, object]]:
    """Gives the proofs of a card, from `Proofs`, as its player's page wants them."""
    return {square: dict(_facts_of(row)) for square, row in rows.items()}


def _facts_of(row: Proof) -> Iterable[tuple[str, object]]:
    facts = {
        "note": row.note,
        "person": row.signed_with and (vars(row)["signer_name"] or f"#{row.signed_with}"),
        "photo": row.shown_photo or row.is_photo_raw,
        "sent_back": row.is_sent_back,
        "word": row.word,
    }
    return ((name, value) for name, value in facts.items() if value)
