"""Works out which clip plays for each of an event's items.

It is the host's choice in the sound check, or else the saved list's, or else the one that the list
had when the cards were ordered. Nothing of a clip is printed, so it may change at any time.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from games.core.cards.rules import Lines, Setup
from games.core.clips import Clip
from games.core.corrections.applying import with_those_that_fit
from games.core.corrections.changes import Change, entries_of, is_another_song, key_of
from games.core.lists.contents import Contents, Entry, ListKind
from games.core.lists.report import quote
from games.core.printing.design import Design
from games.core.refusal import Refusal
from games.library import lists
from games.models import ChosenClip, Event, Game, Round, WordList
from games.models.workspace import workspace_locked


class Song(NamedTuple):
    label: str
    lines: Lines
    clue: str
    listed: Clip | None
    choice: ChosenClip | None = None

    @property
    def key(self) -> tuple[str, str]:
        return self.label, self.listed.file if self.listed else ""

    @property
    def is_chosen(self) -> bool:
        """A file that the sound check has only found is nobody's choice."""
        if not (choice := self.choice):
            return False
        is_a_find = choice.clip and Clip(*choice.clip) == Clip(choice.clip[0]) and not choice.listed
        return choice.is_confirmed or not is_a_find

    @property
    def is_confirmed(self) -> bool:
        """It holds only for the file that the host heard."""
        heard = self.choice.clip if self.choice and self.choice.is_confirmed else None
        return bool(heard and self.clip and heard[0] == self.clip.file)

    @property
    def clip(self) -> Clip | None:
        return self.choice.laid_over(self.listed) if self.choice else self.listed


def songs_of(event: Event, indices: Collection[int]) -> dict[int, list[Song]]:
    """Returns these rounds' songs in the order of their values."""
    rows = zip(event.rounds.all(), event.ready_deal.plan.rounds, strict=False)
    games = [(dealt.setup, row.saved_game_id, tuple(row.carried_changes)) for row, dealt in rows]
    listed = {game: _as_listed(*game) for game in dict.fromkeys(games)}
    in_use = {song.key for songs in listed.values() for song in songs}
    chosen = {(each.label, each.listed_file): each for each in event.chosen_clips.order_by("pk")}
    # The list has another file for these by now, and the host's times still hold.
    older = {key[0]: choice for key, choice in chosen.items() if key not in in_use}
    own = {
        game: [
            song._replace(choice=chosen.get(song.key) or older.get(song.label)) for song in songs
        ]
        for game, songs in listed.items()
    }
    return {index: own[game] for index, game in enumerate(games) if index in indices}


def _as_listed(dealt: Setup, game_id: UUID | None, changes: Sequence[Change]) -> list[Song]:
    game = Game.objects.filter(pk__in=[game_id]).exclude(word_list=None).first()
    saved = {key_of(e): e.clip for e in _corrected(game.setup(), changes)} if game else {}
    return [
        Song(label, Lines(*key_of(entry)), entry.clue, saved.get(key_of(entry), entry.clip))
        for label, entry in zip(dealt.labels, entries_of(dealt), strict=True)
    ]


def _corrected(saved: Setup, changes: Sequence[Change]) -> list[Entry]:
    return entries_of(with_those_that_fit(saved, Design(), changes)[0])


def choose_clip(
    event: Event, index: int, label: str, clip: Clip | None, *, is_confirmed: bool = True
) -> Song:
    """With no clip, the song is called by name. A choice holds in every round that has the song."""
    with transaction.atomic():
        song = _song(event := event.lock(), index, label)
        choice = song.choice or ChosenClip(event=event, label=label)
        is_same_file = bool(clip and song.clip and clip.file == song.clip.file)
        choice.is_confirmed = is_confirmed or (song.is_confirmed and is_same_file)
        choice.listed, choice.clip = song.listed, clip
        choice.save()
        return song._replace(choice=choice)


def note_found(event: Event, finds: Sequence[tuple[int, str, str]]) -> None:
    """Takes the round, the label and the file of songs. Those that have a clip keep it."""
    with transaction.atomic():
        rounds = songs_of(event := event.lock(), {index for index, _label, _file in finds})
        bare = {(n, s.label) for n, own in rounds.items() for s in own if not (s.clip or s.choice)}
        files = {label: file for index, label, file in finds if (index, label) in bare}
        ChosenClip.objects.bulk_create(
            ChosenClip(event=event, label=label, clip=Clip.checked(file))
            for label, file in files.items()
        )


def forget_choice(event: Event, index: int, label: str) -> Song:
    with transaction.atomic():
        event = event.lock()
        # An older choice would take its place.
        while (song := _song(event, index, label)).choice:
            song.choice.delete()
        return song


def _song(event: Event, index: int, label: str) -> Song:
    songs = songs_of(event, [index]).get(index, [])
    if (song := next((each for each in songs if each.label == label), None)) is None:
        message = _("That round has no item %(item)s. It may have been corrected, so reload.")
        raise Refusal("item", message % {"item": quote(label)})
    return song


def follow_correction(event: Event, changes: Sequence[Change]) -> None:
    """The old name keeps its choice too, since another round may still have it."""
    items = (c for c in changes if c.kind == "item" and not is_another_song(c.before, c.after))
    names = {_label(each.before): _label(each.after) for each in items}
    names = {old: new for old, new in names.items() if old != new}
    rows = list(event.chosen_clips.all()) if names else []
    moved = [each for each in rows if each.label in names]
    taken = {(names[each.label], each.listed_file) for each in moved}
    stale = [each.pk for each in rows if (each.label, each.listed_file) in taken]
    event.chosen_clips.filter(pk__in=stale).delete()
    ChosenClip.objects.bulk_create(
        ChosenClip(event=event, label=names[each.label], listed=each.listed, clip=each.clip)
        for each in moved
    )


def _label(entry: Entry) -> str:
    return "\n".join(filter(None, key_of(entry)))


def lists_behind(event: Event) -> dict[WordList, Contents]:
    """Returns each saved list that lacks some of the host's choices, and what it would become."""
    if not (event.has_cards and event.chosen_clips.exists()):
        return {}
    rows: list[Round] = list(event.rounds.select_related("saved_game"))
    songs, behind = songs_of(event, range(len(rows))), dict[WordList, Contents]()
    alike = {(row.saved_game, repr(row.corrections)): row for row in rows}
    for row in alike.values():
        words = row.saved_game and row.saved_game.word_list
        if not words or words.kind not in (ListKind.WORDS, ListKind.CLUES):
            continue
        contents = behind.get(words) or words.contents
        chosen = {tuple(s.lines): s.clip for s in songs[row.index] if s.choice and s.clip}
        on_cards = _corrected(contents.applied_to(Setup()), row.carried_changes)
        entries = tuple(
            entry._replace(clip=chosen.get(key_of(printed), entry.clip))
            for entry, printed in zip(contents.entries, on_cards, strict=True)
        )
        if entries != contents.entries:
            behind[words] = Contents(contents.kind, entries)
    return behind


def save_in_lists(event: Event) -> None:
    """Other events that play these lists then have the host's choices too."""
    with workspace_locked(event.workspace_id):
        for words, contents in lists_behind(event.lock()).items():
            lists.save_list(words.workspace_id, words.pk, contents=contents)
