"""Makes one event from another."""

from datetime import date, timedelta

from games.events.programmes import MAX_AVOIDED, choices_of, rows_of
from games.library import quotas
from games.models import ChosenClip, Event, FrozenGame, LogEntry, PictureUse, Player, Round
from games.models.log import Actor
from games.models.owned import name_of_copy
from games.models.workspace import workspace_locked

_WEEK = timedelta(weeks=1)


def event_like(original: Event) -> Event:
    """Returns an unsaved event with the same settings, and as yet no rounds."""
    same = (
        "name",
        "date",
        "logo",
        "one_winner",
        "draw_method",
        "language",
        "asks_names",
        "phones_see_calls",
        "order_choices",
        "time_zone",
        "approval",
        "hall_size",
        "poster_note",
        "price",
        "currency",
    )
    settings = {name: getattr(original, name) for name in same}
    return Event(workspace_id=original.workspace_id, **settings)


def copy_for_next_week(original: Event, by: Actor) -> Event:
    """The copy has the same programme, and avoids the cards of the whole series so far."""
    with workspace_locked(original.workspace_id):
        original = Event.still_there(original.workspace_id, original.pk)
        copy = event_like(original)
        copy.date = original.date and min(original.date, date.max - _WEEK) + _WEEK
        _save_as_copy(copy, original, by, week_after=str(original.pk))
        # Earlier copies of the same week belong to the series too.
        series = {original, *original.avoid.all(), *original.avoided_by.all()}
        copy.avoid.set(sorted(series, key=lambda each: each.created_at)[-MAX_AVOIDED:])
        return copy


def duplicate(original: Event, by: Actor, *, name: str = "", with_guests: bool = False) -> Event:
    """The copy has the same date and programme, and no cards yet. Its guests get new links."""
    with workspace_locked(original.workspace_id):
        original = Event.still_there(original.workspace_id, original.pk)
        copy = event_like(original)
        copy.name = name or name_of_copy(original.name)
        _save_as_copy(copy, original, by)
        copy.avoid.set(original.avoid.all())
        guests = original.guests.order_by("pk").values("name", "email", "group")
        Player.objects.bulk_create(
            Player(event=copy, is_guest=True, has_joined=False, **guest)
            for guest in (guests if with_guests else ())
        )
        return copy


def _save_as_copy(copy: Event, original: Event, by: Actor, **details: str) -> None:
    quotas.admit_event(original.workspace_id)
    copy.save(force_insert=True)
    copy.record(by, LogEntry.Kind.PLANNED, copy_of=str(original.pk), **details)
    frozen: dict[int | None, FrozenGame] = {}
    for game in FrozenGame.objects.filter(pk__in=original.rounds.values("game")):
        frozen[game.pk] = FrozenGame.objects.create(event=copy, stored=game.stored)
    rows = rows_of(original, choices_of(original), unchecked=True)
    for row, old in zip(rows, original.rounds.all(), strict=True):
        row.event, row.game = copy, frozen.get(old.game_id)
    Round.objects.bulk_create(rows)
    choices = original.chosen_clips.values("label", "listed", "clip", "is_confirmed")
    ChosenClip.objects.bulk_create(ChosenClip(event=copy, **each) for each in choices)
    PictureUse.record(PictureUse.names(event=original), event=copy)
