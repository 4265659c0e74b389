"""Defines what the calls about an event take and answer."""

import datetime
from dataclasses import replace
from typing import Annotated, Any, cast
from uuid import UUID

from ninja import Schema
from pydantic import AfterValidator, AwareDatetime, Field, StrictBool, StrictInt, model_validator

from games.core.cards.capacity import MAX_CARDS
from games.core.cards.draw_methods import DRAW_METHODS, PREPARED
from games.core.cards.programme import LONGEST_PRIZE_NAME, Prize
from games.core.cards.rounds import LONGEST_LABEL, MAX_ROUNDS
from games.core.language import ENGLISH, LANGUAGES, in_english
from games.core.play.patterns import MAX_PRIZES
from games.core.play.stakes import MOST_CALLS, Stake
from games.core.printing.design import MOST_A_BOOK
from games.core.reach import Reach
from games.events import in_play
from games.events.api.orders import OrderRequest
from games.events.programmes import MAX_AVOIDED, EventChanges, RoundChoice
from games.models import Deal, Event, Round
from games.models.event import LARGEST_HALL, LONGEST_POSTER_NOTE
from games.web.api.money import Amount, Currency
from games.web.api.schemas import Body, Name, example, line, one_of, without_read_only
from games.web.links import absolute, for_the_room, room_reach

# Nearer to the calendar's ends, a time could not be shown in every zone.
_FIRST, _LAST = (datetime.datetime(year, 1, 1, tzinfo=datetime.UTC) for year in (1970, 3000))


def _within_reason(moment: datetime.datetime) -> datetime.datetime:
    if not _FIRST <= moment < _LAST:
        raise ValueError("Give a time from 1970 to 2999")
    return moment


Moment = Annotated[AwareDatetime, AfterValidator(_within_reason)]


class PrizeIn(Body):
    pattern: str = Field(max_length=100)
    name: Annotated[str, *line(LONGEST_PRIZE_NAME)] = ""
    """This is what the pattern wins."""
    amount: Amount | None = None
    """Tied winners share it. No card prints these three, so they can change at any time."""
    within: StrictInt | None = Field(None, ge=1, le=MOST_CALLS)
    """This makes it a jackpot, which pays `amount` only if it is won within so many calls."""
    consolation: Amount | None = None
    """A jackpot that is won later pays this."""


class RoundIn(Body):
    game_id: UUID
    label: Annotated[str, *line(LONGEST_LABEL)] = ""
    colour: str = Field("", max_length=7)
    """Write it as #rrggbb."""
    prizes: list[PrizeIn] = Field([], max_length=MAX_PRIZES, fail_fast=True)
    """They are played for in this order. Left out, they are the game's."""
    skip_unused: StrictBool = False
    """Call only the numbers that some prize of the round can use."""

    def choice(self) -> RoundChoice:
        prizes = tuple(Prize(prize.pattern, prize.name) for prize in self.prizes)
        stakes = {p.pattern: Stake(p.amount, p.within, p.consolation) for p in self.prizes}
        choice = RoundChoice(self.game_id, self.label, self.colour, prizes, self.skip_unused)
        return replace(choice, stakes=stakes)


class EventIn(Body):
    model_config = example(
        name="Charity night", rounds=[{"game_id": "3f2c8a1e-5b7d-4c69-9e0a-6d41b2f7c853"}]
    )

    name: Name = ""
    rounds: list[RoundIn] = Field([], max_length=MAX_ROUNDS, fail_fast=True)
    """They can change until the cards are dealt, and then by dealing again."""
    date: datetime.date | None = None
    one_winner: StrictBool = False
    draw_method: Annotated[str, *one_of(DRAW_METHODS)] = PREPARED
    """In a sealed draw nobody knows a call before it is made. Once dealt, deal again to change."""
    language: Annotated[str, *one_of(LANGUAGES)] = ENGLISH
    """It holds for cards, guests' mail and speech. Left out, it is that of the first game."""
    avoid: list[UUID] = Field([], max_length=MAX_AVOIDED, fail_fast=True)
    """The cards of these events do not come again, while the lists allow."""

    opens_at: Moment | None = None
    """Players who tick their own squares can do so from this time, and until `closes_at`."""
    closes_at: Moment | None = None
    time_zone: Annotated[str, *line(64)] = ""
    """Pages give those times in this zone, such as Europe/London. Blank, in the reader's."""
    approval: Annotated[str, *one_of([Event.AUTO, Event.BY_THE_HOST])] = Event.AUTO
    """A player's finish counts at once, or waits for the host."""

    price: Amount | None = None
    """A book costs so much. Only an event with a price has sales."""
    currency: Currency = ""
    hall_size: StrictInt | None = Field(None, ge=1, le=LARGEST_HALL)
    """With this and a price, people can reserve until so many books are reserved or sold."""
    reservations_closed: StrictBool = False
    """The public page takes no more. Those that were made stand."""
    poster_note: Annotated[str, *line(LONGEST_POSTER_NOTE)] = ""
    """This gives the time and the place, on the poster, on its page and in its mail."""

    @model_validator(mode="before")
    @classmethod
    def _drop_what_was_read(cls, body: Any) -> Any:
        return without_read_only(body, EventOut.model_fields.keys() - cls.model_fields.keys())

    def event_changes(self) -> EventChanges:
        rounds = {"rounds": [each.choice() for each in self.rounds]}
        return cast(EventChanges, self.changes() | (rounds if "rounds" in self.changes() else {}))


class EventOrderIn(OrderRequest):
    cards: StrictInt | None = Field(None, json_schema_extra={"minimum": 1, "maximum": MAX_CARDS})
    """Each round has so many. Left out, each player gets a card or a book, or else there are 30."""
    per_book: StrictInt = Field(0, json_schema_extra={"minimum": 0, "maximum": MOST_A_BOOK})
    """Print books that hold so many cards of each round. 0 prints round by round."""
    cover: StrictBool = False
    """Give each book a cover, with the event's name, date, logo and programme."""
    pads: StrictBool | None = None
    """Put one round of several books on each sheet. Left out, it is as the first game says."""
    paper: str = Field("", max_length=40)
    """Left blank, each game keeps its own, and books take the first game's."""
    per_page: StrictInt | None = None
    """Left out, each game keeps its own, and books take what fits best."""
    shows_prizes: StrictBool = True
    """Print each round's prizes on its cards."""
    qr_codes: StrictBool = False
    """Print a QR code on each card, whatever its game says, so that the door can scan it."""
    on_phones: StrictBool = False
    """Deal the cards for phones, which can then join, and print none."""
    seed: str | StrictInt | None = None


class DuplicateIn(Body):
    name: Name = ""
    """Left blank, it is the original's, marked as a copy."""
    guests: StrictBool = False
    """Copy the guest list too. Each guest gets a new link."""


class InPlayIn(Body):
    model_config = example(numbers="books 1-310")

    numbers: str | None = Field(max_length=in_play.LONGEST_NUMBERS)
    """Write them as for a reprint. Null puts every card in play."""


class PrizeOut(Schema):
    pattern: str
    name: str
    amount: str | None = None
    within: int | None = None
    consolation: str | None = None


class RoundOut(Schema):
    game_id: UUID | None = Field(validation_alias="saved_game_id")
    label: str
    colour: str
    prizes: list[PrizeOut]
    skip_unused: bool = Field(validation_alias="skips_unused")

    @staticmethod
    def resolve_prizes(round_: Round) -> list[dict[str, Any]]:
        return [p._asdict() | round_.stakes.get(p.pattern, {}) for p in round_.named_prizes]


class EventOut(Schema):
    id: UUID
    name: str
    date: datetime.date | None
    one_winner: bool
    draw_method: str
    proof_url: str | None = Field(description="A sealed draw's public page, once it has cards.")
    language: str
    opens_at: datetime.datetime | None
    closes_at: datetime.datetime | None
    time_zone: str
    approval: str
    price: str | None
    currency: str
    hall_size: int | None
    reservations_closed: bool
    poster_note: str
    avoid: list[UUID]
    rounds: list[RoundOut]
    order_id: UUID | None = Field(description="The first.")
    in_play: str | None = Field(description="The cards that were sold, or null for all.")
    draw: int = Field(description="Which draw of the calling order holds, from 1.")
    edition: int = Field(description="It starts at 1, and each correction of the cards raises it.")
    verified: list[str]
    warnings: list[str]
    reach: Reach = Field(description="Who can open its links, and the players' own.")
    host_url: str
    join_url: str
    screen_url: str
    door_url: str | None = Field(description="It sells books with no sign-in, if there is a price.")
    reserve_url: str | None = Field(description="The poster's, with a price and a hall's size.")
    created_at: datetime.datetime

    @staticmethod
    def resolve_avoid(event: Event) -> list[UUID]:
        return list(event.avoid.values_list("pk", flat=True))

    @staticmethod
    def resolve_price(event: Event) -> str | None:
        return None if event.price is None else event.money.plain(event.price)

    @staticmethod
    def resolve_proof_url(event: Event) -> str | None:
        seal = event.deal.published_seal if event.deal else None
        return for_the_room(seal.get_absolute_url()) if seal else None

    @staticmethod
    def resolve_door_url(event: Event) -> str | None:
        return for_the_room(event.door_path) if event.has_price else None

    @staticmethod
    def resolve_reserve_url(event: Event) -> str | None:
        return absolute(event.reserve_path) if event.has_reservations else None

    @staticmethod
    def resolve_in_play(event: Event) -> str | None:
        return (numbers := in_play.handed_out(event)) and in_english([numbers])[0]

    @staticmethod
    def resolve_draw(event: Event) -> int:
        return (event.deal or Deal()).draw

    @staticmethod
    def resolve_edition(event: Event) -> int:
        return (event.deal or Deal()).edition

    @staticmethod
    def resolve_verified(event: Event) -> list[str]:
        return list((event.deal or Deal()).verified)

    @staticmethod
    def resolve_warnings(event: Event) -> list[str]:
        return list((event.deal or Deal()).warnings)

    @staticmethod
    def resolve_reach(event: Event) -> Reach:
        return room_reach()

    @staticmethod
    def resolve_host_url(event: Event) -> str:
        return for_the_room(event.host_path)

    @staticmethod
    def resolve_join_url(event: Event) -> str:
        return for_the_room(event.join_path)

    @staticmethod
    def resolve_screen_url(event: Event) -> str:
        return for_the_room(event.screen_path)


class LogEntryOut(Schema):
    at: datetime.datetime
    by: str = Field(description="An account's address, or else `host`, `door`, `player` or `site`.")
    kind: str
    details: dict[str, Any]
