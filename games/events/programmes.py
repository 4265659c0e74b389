"""Every change to an event's programme and links is made here."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from decimal import Decimal
from functools import cache
from typing import Literal, TypedDict
from uuid import UUID

from django.utils.translation import gettext as _

from games.core.cards.draw_methods import CannotScreen
from games.core.cards.marking import CALLED
from games.core.cards.programme import Prize, blamed_on_round
from games.core.cards.rounds import MAX_ROUNDS, banners_for, is_usual_label
from games.core.corrections.carrying import carried_on
from games.core.corrections.changes import Change
from games.core.play.patterns import DEFAULT_PRIZES
from games.core.play.stakes import Stakes
from games.core.printing.design import Design
from games.core.refusal import Conflict, Refusal, blamed_on
from games.events import deletion, pricing
from games.events.drafts import Draft, OrderChoices
from games.library import quotas
from games.models import Event, FrozenGame, Game, LogEntry, Order, PictureUse, Round
from games.models.log import Actor
from games.models.tokens import new_join_code, new_link_token, new_reserve_code
from games.models.workspace import workspace_locked
from games.web.time_zones import zone_names

MAX_AVOIDED = 600

LinkName = Literal["host", "join", "screen", "door", "reserve"]


class AlreadyDealt(Conflict):
    def __init__(self) -> None:
        message = _(
            "This event’s cards have been dealt. Top it up for more cards. "
            "To change them, correct them or deal again."
        )
        super().__init__("already_dealt", message)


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
    stakes: Stakes = field(default_factory=dict)


class EventChanges(TypedDict, total=False):
    """Whatever is left out stays as it is."""

    name: str
    date: date | None
    one_winner: bool
    draw_method: str
    opens_at: datetime | None
    closes_at: datetime | None
    time_zone: str
    approval: str
    price: Decimal | None
    currency: str
    hall_size: int | None
    reservations_closed: bool
    poster_note: str
    # Left out of a new event, it is that of the first round's game.
    language: str
    rounds: Sequence[RoundChoice]
    avoid: Sequence[UUID]
    # This names one of the owner's stored pictures. A blank removes the logo.
    logo: str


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
            each.prize_stakes,
        )
        for each, usual in zip(rounds, banners_for(len(rounds) or 1), strict=False)
    ]


def choices_as_now(event: Event) -> list[RoundChoice]:
    """Returns the rounds that would play an event that has cards again, from its saved games.

    What has been deleted since is played as it was, from the event's own copy.
    """
    games = Game.objects.filter(pk__in=event.rounds.values("saved_game")).in_bulk()
    follows_prizes = event.deal is not None and event.deal.original_order.game_id is not None

    def as_now(choice: RoundChoice, row: Round) -> RoundChoice:
        if not ((game := games.get(choice.game_id)) and game.can_be_ordered):
            return replace(choice, game_id=None, frozen_id=row.game_id)
        prizes = tuple(Prize(each, dict(choice.prizes).get(each, "")) for each in game.prizes)
        return replace(choice, prizes=prizes) if follows_prizes else choice

    return list(map(as_now, choices_of(event), event.rounds.all()))


def draft_of(event: Event, rounds: Sequence[RoundChoice] | None = None) -> Draft:
    return Draft(event, rows_of(event, choices_of(event) if rounds is None else rounds))


def save_event(
    workspace_id: int,
    event_id: UUID | None,
    changes: EventChanges,
    by: Actor,
    *,
    seen: str | None = None,
) -> Event:
    """Makes an event, or changes one. A programme that could not print a card is refused."""
    if not event_id:
        changes = EventChanges(rounds=()) | changes
    # Typesetting is slow, so it is done before the lock.
    event = _edited(workspace_id, event_id, changes, seen)
    if (rounds := _new_rounds(event, changes)) is not None:
        with blamed_on("rounds", "prizes", "items", "round_labels", *_DESIGN_FIELDS):
            replace(draft_of(event, rounds).plan(OrderChoices()), cards=1).check()
    with workspace_locked(workspace_id):
        event = _edited(workspace_id, event_id, changes, seen)
        if event.deal and "draw_method" in changes and event.is_sealed != event.deal.is_sealed:
            # An order that failed must not be tried again with the other method.
            reopen(event)
        # The orders go first, as a worker that holds one may be waiting for the event.
        event.orders.update(name=event.name)
        if event_id and changes.keys() & {*_OF_SALES}:
            pricing.settle_with_sales(event)
        if event_id and "hall_size" in changes:
            pricing.require_room_for_the_reserved(event)
        # Play changes the other columns meanwhile, without the workspace's lock.
        event.save(update_fields=_EDITED if event_id else None)
        if (rounds := _new_rounds(event, changes)) is not None:
            _replace_rounds(event, rounds, by)
        elif "rounds" in changes:
            pricing.set_stakes(event, [each.stakes for each in changes["rounds"]], by)
        pricing.require_payable(event)
        if (logo := changes.get("logo", event.logo)) != event.logo:
            _replace_logo(event, logo)
        if "avoid" in changes:
            event.avoid.set(_to_avoid(event, changes["avoid"]))
        if event_id:
            event.record(by, LogEntry.Kind.EDITED, fields=sorted(changes))
            event.tell_screens()
        return Event.still_there(workspace_id, event.pk)


def renew_link(event: Event, link: LinkName, by: Actor) -> None:
    """Phones that have joined keep their cards."""
    with event.changing(by, LogEntry.Kind.LINK_RENEWED, link=link) as event:
        if link == "reserve":
            event.reserve_code = new_reserve_code()
        else:
            setattr(event, f"{link}_token", new_link_token())
        if link == "join":
            event.join_code = new_join_code()


def is_dealt(event: Event) -> bool:
    """A first order that failed or was cancelled has given nobody a card, and does not count."""
    return event.has_cards or event.orders.filter(status__in=Order.IN_FLIGHT).exists()


def reopen(event: Event) -> None:
    """Lets the programme change, or refuses. The caller holds the workspace's lock."""
    if event.deal_id:
        # A worker finishes an order under its lock, so the answer cannot change after this.
        list(event.orders.select_for_update(no_key=True))
        if is_dealt(event.lock()):
            raise AlreadyDealt
        deletion.discard_cards(event)


_OF_TICKING = ("opens_at", "closes_at", "time_zone", "approval")
_OF_SALES = ("price", "currency")
_OF_RESERVING = ("hall_size", "reservations_closed", "poster_note")
_TAKEN_AS_GIVEN = (*_OF_TICKING, *_OF_SALES, *_OF_RESERVING)
_EDITED = (
    "name",
    "date",
    "one_winner",
    "draw_method",
    "language",
    "order_choices",
    *_TAKEN_AS_GIVEN,
)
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
    if "one_winner" in changes:
        event.order_choices.pop("one_winner", None)
    if event.order_choices and changes.get("name", event.name) != event.name:
        event.order_choices["bears_name"] = True
    event.name, event.date = changes.get("name", event.name), changes.get("date", event.date)
    event.one_winner = changes.get("one_winner", event.one_winner)
    _choose_draw_method(event, changes)
    vars(event).update({k: v for k, v in changes.items() if k in _TAKEN_AS_GIVEN})
    pricing.check_price(event)
    if event.opens_at and event.closes_at and event.closes_at <= event.opens_at:
        raise Refusal("closes_at", _("Play must close after it opens. Choose a later time."))
    if event.time_zone and event.time_zone not in zone_names():
        raise Refusal("time_zone", _("There is no such zone. Name one as in Europe/London."))
    if not event.name:
        raise Refusal("name", _("Give the event a name."))
    return event


def _choose_draw_method(event: Event, changes: EventChanges) -> None:
    if "draw_method" in changes:
        if changes["draw_method"] != event.draw_method and is_dealt(event):
            message = _("The cards have been dealt. To draw their calls another way, deal again.")
            raise Conflict("already_dealt", message)
        event.draw_method = changes["draw_method"]
        event.order_choices.pop("draw_method", None)
    if event.is_sealed and event.one_winner:
        raise CannotScreen


def _new_rounds(event: Event, changes: EventChanges) -> Sequence[RoundChoice] | None:
    """Returns None if the programme stays. One that is dealt may only be sent back as it is."""
    if (rounds := changes.get("rounds")) is None or not is_dealt(event):
        return rounds
    if _as_values(rows_of(event, rounds)) != _as_values(event.rounds.all()):
        raise AlreadyDealt
    return None


def _replace_rounds(event: Event, rounds: Sequence[RoundChoice], by: Actor) -> None:
    if not event.was_planned:
        quotas.admit_event(event.workspace_id)
        event.record(by, LogEntry.Kind.PLANNED)
    reopen(event)
    rows = rows_of(event, rounds)
    event.rounds.all().delete()
    Round.objects.bulk_create(rows)


def _replace_logo(event: Event, logo: str) -> None:
    """The old one is kept if the covers that were ordered show it."""
    used = PictureUse.names(event=event)
    if not (event.deal and event.deal.print_options.get("logo") == event.logo):
        used.discard(event.logo)
    with quotas.admitting_files(event.workspace_id):
        PictureUse.record((used | {logo}) - {""}, event=event)
        Event.objects.filter(pk=event.pk).update(logo=logo)


def rows_of(event: Event, rounds: Sequence[RoundChoice], unchecked: bool = False) -> list[Round]:
    """Returns the rounds as unsaved rows."""
    if not 1 <= len(rounds) <= MAX_ROUNDS:
        message = _("An event has 1 to %(most)d rounds. Add or remove some.")
        raise Refusal("rounds", message % {"most": MAX_ROUNDS})
    games = Game.objects.filter(workspace=event.workspace_id).in_bulk(
        {each.game_id for each in rounds}
    )
    copies = FrozenGame.objects.filter(event=event.pk)
    frozen = dict[int | None, str](copies.values_list("pk", "stored__design__marking"))
    corrections = _corrections_of(event)
    plays_sounds = sounds_by_game(event)
    rows, still_due = [], cache(_still_due)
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
                stakes=pricing.stored(each.stakes, [prize.pattern for prize in prizes]),
                skips_unused=each.skips_unused,
                plays_sounds=plays_sounds.get(each.game_id),
                marking=game.design.marking if game else frozen.get(each.frozen_id) or CALLED,
                corrections=still_due(game, corrections(index, each.game_id)) if game else [],
            )
        )
    return rows


def sounds_by_game(event: Event) -> dict[UUID | None, bool | None]:
    """New rounds of a game play sounds if its earlier ones did."""
    chosen = Round.objects.filter(event=event.pk).exclude(plays_sounds=None)
    return dict(chosen.values_list("saved_game", "plays_sounds"))


def _still_due(game: Game, changes: tuple[Change, ...]) -> list[Change]:
    """A change that the saved game has caught up with must not come back after a later edit."""
    if not (changes and game.can_be_ordered):
        return list(changes)
    return carried_on(changes, [], game.setup(), game.design.with_blanks_filled())


def _corrections_of(event: Event) -> Callable[[int, UUID | None], tuple[Change, ...]]:
    """A round that has moved, or is new, gets those of the first round that plays its game."""
    rows = Round.objects.filter(event=event.pk).exclude(saved_game=None)
    own: dict[tuple[int, UUID | None], tuple[Change, ...]] = {
        (index, game): tuple(map(Change.from_stored, corrections))
        for index, game, corrections in rows.values_list("index", "saved_game", "corrections")
    }
    usual = {game: corrections for (_index, game), corrections in reversed(own.items())}
    return lambda index, game: own.get((index, game), usual.get(game, ()))


def _as_values(rows: Iterable[Round]) -> list[object]:
    rows = list(rows)
    labels = ["" if is_usual_label(row.label, row.index) else row.label for row in rows]
    banners = banners_for(len(rows), labels, [row.colour for row in rows])
    return [
        (row.saved_game_id, banner, row.named_prizes, row.skips_unused)
        for row, banner in zip(rows, banners, strict=True)
    ]


def _to_avoid(event: Event, ids: Sequence[UUID]) -> list[Event]:
    mine = Event.objects.filter(workspace=event.workspace_id, pk__in=ids[: MAX_AVOIDED + 1])
    found = list(mine.exclude(pk=event.pk).select_related(None).only("pk"))
    if len(ids) > MAX_AVOIDED or len(found) < len(set(ids)):
        message = _("Name up to %(most)d other events of this account.")
        raise Refusal("avoid", message % {"most": MAX_AVOIDED})
    return found
