"""Every change to an event's programme is made here, and its plan is worked out here."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import TypedDict
from uuid import UUID

from django.utils.translation import gettext as _

from games.books import with_book_layout
from games.cards.capacity import DEFAULT_CARDS
from games.cards.programme import Occasion, Prize, blamed_on_round
from games.cards.rounds import MAX_ROUNDS, banners_for, is_usual_label
from games.cards.rules import Setup
from games.language import grouped
from games.library import quotas
from games.models import Event, FrozenGame, Game, Order, PictureUse, Player, Round
from games.models.workspace import workspace_locked
from games.orders import deletion, placing
from games.orders.placing import NO_KEY, AlreadyDealt, IdempotentRequest
from games.plan import Plan
from games.play.patterns import DEFAULT_PRIZES
from games.printing.design import Design
from games.refusal import Refusal, blamed_on

MAX_AVOIDED = 600


@dataclass(frozen=True)
class RoundChoice:
    """A blank label or colour gets the usual one, and no prizes mean those of the game."""

    game_id: UUID | None
    label: str = ""
    colour: str = ""
    prizes: tuple[Prize, ...] = ()
    skips_unused: bool = False
    # This is the event's own copy of a game, for a round whose saved game has been deleted.
    frozen_id: int | None = None


class EventChanges(TypedDict, total=False):
    """Whatever is left out stays as it is."""

    name: str
    date: date | None
    one_winner: bool
    # Left out of a new event, it is that of the first round's game.
    language: str
    rounds: Sequence[RoundChoice]
    avoid: Sequence[UUID]
    # This names one of the owner's stored pictures. A blank removes the logo.
    logo: str


@dataclass(frozen=True)
class PrintChoices:
    # Each round has so many cards. Left out, there is a card or a book for each guest.
    cards: int | None = None
    per_book: int = 0
    cover: bool = False
    # Left out, these are the first game's paper, and whatever suits a book best.
    paper: str = ""
    per_page: int | None = None

    @property
    def design_changes(self) -> dict[str, object]:
        chosen = {"paper": self.paper, "per_page": self.per_page}
        return {name: value for name, value in chosen.items() if value}


def choices_of(event: Event) -> list[RoundChoice]:
    """Labels and colours that are the usual ones come back blank, so that rounds can move."""
    rounds = list(event.rounds.all())
    return [
        RoundChoice(
            each.saved_game_id,
            "" if is_usual_label(each.label, each.index) else each.label,
            "" if each.colour == usual.colour else each.colour,
            each.named_prizes,
            each.skips_unused,
            None if each.saved_game_id else each.game_id,
        )
        for each, usual in zip(rounds, banners_for(len(rounds) or 1), strict=False)
    ]


def plan_of(
    event: Event, printing: PrintChoices, rounds: Sequence[RoundChoice] | None = None
) -> Plan:
    """Returns what an order would print, with the games as they stand now."""
    rows = _rows(event, choices_of(event) if rounds is None else rounds)
    with blamed_on("rounds", "round_labels", "round_colours"):
        banners = Round.banners(rows, event.language)
    games: dict[object, tuple[Setup, Design]] = {}
    planned = []
    for row, banner in zip(rows, banners, strict=True):
        with blamed_on_round(row.index, row.label):
            if (key := row.saved_game_id or row.game_id) not in games:
                games[key] = _game_of(row)
        planned.append(replace(row.planned(*games[key]), banner=banner))
    logos = [event.logo, *(design.logo for _setup, design in games.values())]
    logo = next(filter(None, logos), "") if printing.cover else ""
    occasion = Occasion(
        event.name, event.date.isoformat() if event.date else "", logo, printing.cover
    )
    guests = Player.objects.filter(event=event.pk, is_guest=True).count()
    needed = guests * (printing.per_book or 1)
    cards = needed or DEFAULT_CARDS if printing.cards is None else printing.cards
    if rounds is None and cards < needed:
        message = _(
            "There are %(guests)s guests. Order at least %(cards)s, so that each has theirs."
        )
        raise Refusal("cards", message % {"guests": grouped(guests), "cards": grouped(needed)})
    plan = Plan(tuple(planned), cards, event.one_winner, occasion)
    plan = plan.with_design({"language": event.language})
    plan = plan.with_design({"name_line": True}) if guests else plan
    return with_book_layout(plan, printing.per_book, printing.paper, printing.per_page)


def save_event(
    workspace_id: int, event_id: UUID | None, changes: EventChanges, *, seen: str | None = None
) -> Event:
    """Makes an event, or changes one. A programme that could not print a card is refused."""
    if not event_id:
        changes = EventChanges(rounds=()) | changes
    # Typesetting is slow, so it is done before the lock.
    event = _edited(workspace_id, event_id, changes, seen)
    if (rounds := _new_rounds(event, changes)) is not None:
        with blamed_on("rounds", "prizes", "items", "round_labels", *_DESIGN_FIELDS):
            plan_of(event, PrintChoices(cards=1), rounds).check()
    with workspace_locked(workspace_id):
        event = _edited(workspace_id, event_id, changes, seen)
        # The orders go first, as a worker that holds one may be waiting for the event.
        event.orders.update(name=event.name)
        # Play changes the other columns meanwhile, without the workspace's lock.
        event.save(update_fields=["name", "date", "one_winner", "language"] if event_id else None)
        if (rounds := _new_rounds(event, changes)) is not None:
            _replace_rounds(event, rounds)
        if (logo := changes.get("logo", event.logo)) != event.logo:
            _replace_logo(event, logo)
        if "avoid" in changes:
            event.avoid.set(_to_avoid(event, changes["avoid"]))
        return Event.still_there(workspace_id, event.pk)


def order_cards(
    event: Event,
    printing: PrintChoices,
    *,
    now: datetime,
    seed: str = "",
    once: IdempotentRequest = NO_KEY,
    seen: str | None = None,
    on_phones: bool = False,
) -> Order:
    if placed := once.earlier_order(event.workspace_id):
        return placed
    if placing.is_dealt(event):
        raise AlreadyDealt
    seen = seen or event.edit_version
    return placing.order_programme(
        event,
        plan_of(event, printing),
        seen,
        now=now,
        design_changes=printing.design_changes,
        seed=seed,
        once=once,
        on_phones=on_phones,
    )


def event_like(original: Event) -> Event:
    """Returns an unsaved event with the same settings, and as yet no rounds."""
    same = ("name", "date", "logo", "one_winner", "language", "asks_names", "phones_see_calls")
    settings = {name: getattr(original, name) for name in same}
    return Event(workspace_id=original.workspace_id, has_programme=True, **settings)


def copy_for_next_week(original: Event) -> Event:
    """The copy has the same programme, and avoids the cards of the whole series so far."""
    with workspace_locked(original.workspace_id):
        original = Event.still_there(original.workspace_id, original.pk)
        quotas.admit_event(original.workspace_id)
        copy = event_like(original)
        copy.date = original.date and min(original.date, date.max - _WEEK) + _WEEK
        copy.save(force_insert=True)
        frozen: dict[int | None, FrozenGame] = {}
        for game in FrozenGame.objects.filter(pk__in=original.rounds.values("game")):
            frozen[game.pk] = FrozenGame.objects.create(event=copy, stored=game.stored)
        rows = _rows(original, choices_of(original), unchecked=True)
        for row, old in zip(rows, original.rounds.all(), strict=True):
            row.event, row.game = copy, frozen.get(old.game_id)
        Round.objects.bulk_create(rows)
        used = PictureUse.objects.filter(event=original).values_list("picture", flat=True)
        PictureUse.record(set(used), event=copy)
        # Earlier copies of the same week belong to the series too.
        series = {original, *original.avoid.all(), *original.avoided_by.all()}
        copy.avoid.set(sorted(series, key=lambda each: each.created_at)[-MAX_AVOIDED:])
        return copy


def delete_event(workspace_id: int, event_id: UUID) -> None:
    with workspace_locked(workspace_id):
        deletion.delete_events(Event.objects.filter(workspace=workspace_id, pk=event_id))


_WEEK = timedelta(weeks=1)
_DESIGN_FIELDS = tuple(Design.__dataclass_fields__)


def _edited(
    workspace_id: int, event_id: UUID | None, changes: EventChanges, seen: str | None
) -> Event:
    """Returns the event with its new name, date and rule for ties, and saves nothing."""
    if event_id:
        event = Event.still_there(workspace_id, event_id)
        event.require_version(seen)
    else:
        quotas.admit_event(workspace_id)
        event = Event(workspace_id=workspace_id)
        first = [each.game_id for each in changes["rounds"][:1] if each.game_id]
        for game in Game.objects.filter(workspace=workspace_id, pk__in=first):
            event.language = game.design.language
    event.language = changes.get("language", event.language)
    event.name, event.date = changes.get("name", event.name), changes.get("date", event.date)
    event.one_winner = changes.get("one_winner", event.one_winner)
    if not event.name:
        raise Refusal("name", _("Give the event a name."))
    return event


def _new_rounds(event: Event, changes: EventChanges) -> Sequence[RoundChoice] | None:
    """Returns None if the programme stays. One that is dealt may only be sent back as it is."""
    if (rounds := changes.get("rounds")) is None or not placing.is_dealt(event):
        return rounds
    if _as_values(_rows(event, rounds)) != _as_values(event.rounds.all()):
        raise AlreadyDealt
    return None


def _replace_rounds(event: Event, rounds: Sequence[RoundChoice]) -> None:
    if not event.has_programme and event.first_order_id:
        quotas.admit_event(event.workspace_id)
    placing.reopen(event)
    rows = _rows(event, rounds)
    event.rounds.all().delete()
    Round.objects.bulk_create(rows)
    Event.objects.filter(pk=event.pk).update(has_programme=True)


def _replace_logo(event: Event, logo: str) -> None:
    """The old one is kept if the covers that were ordered show it."""
    used = set(PictureUse.objects.filter(event=event).values_list("picture", flat=True))
    if event.logo != (event.occasion or {}).get("logo"):
        used.discard(event.logo)
    with quotas.admitting_files(event.workspace_id):
        PictureUse.record((used | {logo}) - {""}, event=event)
        Event.objects.filter(pk=event.pk).update(logo=logo)


def _rows(event: Event, rounds: Sequence[RoundChoice], unchecked: bool = False) -> list[Round]:
    """Returns the rounds as unsaved rows."""
    if not 1 <= len(rounds) <= MAX_ROUNDS:
        message = _("An event has 1 to %(most)d rounds. Add or remove some.")
        raise Refusal("rounds", message % {"most": MAX_ROUNDS})
    games = Game.objects.filter(workspace=event.workspace_id).in_bulk(
        {each.game_id for each in rounds}
    )
    frozen = set(FrozenGame.objects.filter(event=event.pk).values_list("pk", flat=True))
    rows = []
    for index, each in enumerate(rounds):
        game = games.get(each.game_id)
        if not (game or each.frozen_id in frozen or unchecked):
            with blamed_on_round(index, each.label):
                raise Refusal("rounds", _("Its game is not there, or was deleted. Choose another."))
        prizes = each.prizes or tuple(map(Prize, game.prizes if game else DEFAULT_PRIZES))
        rows.append(
            Round(
                event=event,
                index=index,
                saved_game=game,
                game_id=None if game else each.frozen_id,
                label=each.label,
                colour=each.colour,
                prizes=[prize.pattern for prize in prizes],
                prize_names=[prize.name for prize in prizes],
                skips_unused=each.skips_unused,
            )
        )
    return rows


def _as_values(rows: Iterable[Round]) -> list[object]:
    rows = list(rows)
    labels = ["" if is_usual_label(row.label, row.index) else row.label for row in rows]
    banners = banners_for(len(rows), labels, [row.colour for row in rows])
    return [
        (row.saved_game_id, banner, row.named_prizes, row.skips_unused)
        for row, banner in zip(rows, banners, strict=True)
    ]


def _game_of(row: Round) -> tuple[Setup, Design]:
    if row.saved_game:
        return row.saved_game.setup(), row.saved_game.design.with_blanks_filled()
    assert row.game
    design = row.game.design
    # The cards a page of a book were chosen for the whole programme, and may not suit this game.
    return row.game.setup, replace(design, per_page=None) if design.per_book else design


def _to_avoid(event: Event, ids: Sequence[UUID]) -> list[Event]:
    mine = Event.objects.filter(workspace=event.workspace_id, pk__in=ids[: MAX_AVOIDED + 1])
    found = list(mine.exclude(pk=event.pk).only("pk"))
    if len(ids) > MAX_AVOIDED or len(found) < len(set(ids)):
        message = _("Name up to %(most)d other events of this account.")
        raise Refusal("avoid", message % {"most": MAX_AVOIDED})
    return found
