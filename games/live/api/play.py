from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated, Any, Literal
from uuid import UUID

from django.http import HttpRequest
from ninja import Path, Router, Schema
from pydantic import Field, StrictBool, StrictInt

from games.core.cards.capacity import MAX_CARDS
from games.events import programmes
from games.live import awarding, calling, joining, mending, phones
from games.live.finding import game_in_api
from games.live.live_game import LiveGame
from games.models.roles import Action
from games.models.workspace import workspace_locked
from games.orders.placing import Placement
from games.web import access
from games.web.api.event_routes import under_both
from games.web.api.schemas import Body, answers
from games.web.rules import needs
from games.web.serving import Pool, served

router = Router(tags=["Game night"])

Label = int | str


class NightIn(Body):
    round: StrictInt | None = None
    """Rounds count from 1. Each keeps its own calls."""
    prize: str | None = None
    by_hand: StrictBool | None = None
    phones: StrictInt | None = Field(None, ge=0, le=MAX_CARDS)
    """So many phones may join, each with cards that were never printed. 0 lets none."""
    phones_from: StrictInt | None = None
    """Phones may take the printed places from this to `phones_to`. Null allows none."""
    phones_to: StrictInt | None = None
    asks_names: StrictBool | None = None
    """A phone must then give a name to join."""
    phones_see_calls: StrictBool | None = None


class CallIn(Body):
    call: str | StrictInt | None = None
    """This is what was drawn, where calls are entered by hand."""
    after: StrictInt | None = None
    """Unless exactly so many calls have been made, the answer is 409."""


class DrawnIn(Body):
    call: str | StrictInt
    """This is what was really drawn."""


class UnsealIn(Body):
    text: str = Field(max_length=1_000)
    """This is something that the room has just seen, such as six dice."""
    round: StrictInt | None = None
    """Unless this round is being played, the answer is 409."""


class NightOut(Schema):
    host_url: str
    join_url: str
    round: int
    prize: str
    marking: str
    by_hand: bool
    sealed: bool = Field(description="The round must be unsealed before its next call.")
    text: str | None = Field(description="What a sealed round was unsealed with.")
    called: list[Label]
    phones: int = Field(description="How many can join, with the cards dealt so far.")
    phones_from: int | None
    phones_to: int | None
    players: int
    join_code: str
    asks_names: bool
    phones_see_calls: bool
    ended: bool = Field(description="The last prize has been awarded, or the host ended the game.")


class MendedOut(NightOut):
    notes: list[str] = Field(description="What the change means for each award made since.")


class ClaimOut(Schema):
    won: bool
    in_play: bool = Field(description="A card that is not in play has not won.")
    card: int
    code: str
    round: int
    pattern: str
    calls_made: int
    won_on_call: int | None
    within: bool | None = Field(description="It won in time for the jackpot. Null with no limit.")
    player: str = Field(description="The name of whoever has it, if that is known.")
    rows: list[list[Label | None]]
    lit: list[tuple[int, int]] = Field(description="Row and column, from 0, of the nearest win.")
    missing: list[Label]
    needs: int = Field(description="How many of the missing it needs: all, but for an early five.")
    ties: list[int] = Field(description="Cards that won on the same call.")
    earlier: list[int] = Field(description="Cards that won on an earlier call.")


_NIGHT_ANSWERS = answers({200: NightOut}, 409, 503)
_MENDED_ANSWERS = answers({200: MendedOut}, 409, 503)
CallNumber = Annotated[int, Path(le=2**31)]


@under_both(router, "GET", "claim", response=answers({200: ClaimOut}, 409, 503))
@needs(Action.HOST)
@served(Pool.HOST)
def check_claim(
    request: HttpRequest, id: UUID, card: str, pattern: str = "", calls: int | None = None
) -> ClaimOut:
    """Judges by the screen's prize and calls, or by a pattern and so many printed calls."""
    live = game_in_api(request, id)
    if calls is not None:
        # It would tell of calls that are still to come.
        access.require(request, Action.EDIT)
    found, verdict = live.claim(card, pattern, calls)
    rules = live.manifest.round_of(found).rules
    stake = live.at_round(int(found.rounds[0])).round.stake_of(verdict.pattern.name)
    labels: list[Any] = [None, *rules.labels]
    described = {
        "won": verdict.won,
        "in_play": verdict.in_play is not False,
        "card": verdict.number,
        "within": stake.is_in_time(verdict.won_on_call),
        "player": awarding.name_on(live, verdict.number),
        "round": found.rounds[0] + 1,
        "pattern": verdict.pattern.name,
        "rows": [[labels[value] for value in row] for row in found.squares[0].tolist()],
        "lit": [divmod(square, rules.columns) for square in sorted(verdict.lit)],
        "missing": [labels[value] for value in verdict.missing],
    }
    return ClaimOut(**asdict(verdict) | described)


@under_both(router, "GET", "night", response=_NIGHT_ANSWERS)
@needs(Action.HOST)
def read_night(request: HttpRequest, id: UUID) -> NightOut:
    """Returns the game as the caller's screen shows it."""
    return _described(game_in_api(request, id))


@under_both(router, "PATCH", "night", response=answers({200: NightOut}, 409, 429, 503))
@needs(Action.HOST)
def change_night(request: HttpRequest, id: UUID, payload: NightIn) -> NightOut:
    live, by, sent = game_in_api(request, id), access.actor(request), payload.changes()
    before = dict(zip(("phones_from", "phones_to"), phones.ends_of(live.event), strict=True))
    options = payload.model_dump(include={"asks_names", "phones_see_calls"}, exclude_none=True)
    if sent.keys() - {"round", "prize", "by_hand"}:
        access.require(request, Action.EDIT)
    # All of it is changed, or none.
    with workspace_locked(live.event.workspace_id):
        if payload.round is not None:
            calling.choose_round(live, payload.round)
        if payload.prize is not None:
            calling.choose_prize(live, payload.prize)
        if payload.by_hand is not None:
            calling.choose_by_hand(live, payload.by_hand)
        if options:
            phones.set_options(live.event, by, **options)
        if (ends := {end: sent.get(end, before[end]) for end in before}) != before:
            phones.set_aside(live.event, ends["phones_from"], ends["phones_to"], by)
        if payload.phones is not None:
            phones.make_room(live.event, payload.phones, Placement(by))
    return read_night(request, id)


@under_both(router, "POST", "night/call", response=_NIGHT_ANSWERS)
@needs(Action.HOST)
@served(Pool.HOST)
def make_call(request: HttpRequest, id: UUID, payload: CallIn) -> NightOut:
    """Makes the next call of the printed order, or the one that is sent."""
    live = game_in_api(request, id)
    calling.make_call(live, None if payload.call is None else str(payload.call), payload.after)
    return _described(live)


@under_both(router, "POST", "night/unseal", response=_NIGHT_ANSWERS)
@needs(Action.HOST)
@served(Pool.HOST)
def unseal(request: HttpRequest, id: UUID, payload: UnsealIn) -> NightOut:
    """Fixes the cards in play and the calls of a sealed round. The same text may be sent twice."""
    live = game_in_api(request, id)
    calling.unseal(live, payload.text, payload.round)
    return _described(live)


@under_both(router, "PUT", "night/calls/{int:number}", response=_MENDED_ANSWERS)
@needs(Action.HOST)
@served(Pool.HOST)
def replace_call(request: HttpRequest, id: UUID, number: CallNumber, payload: DrawnIn) -> MendedOut:
    """Replaces a call of a round by hand, in its place. Calls count from 1, and awards stay."""
    live = game_in_api(request, id)
    return _mended(live, mending.replace_call(live, number, str(payload.call)))


@under_both(router, "POST", "night/calls/{int:number}", response=_MENDED_ANSWERS)
@needs(Action.HOST)
@served(Pool.HOST)
def insert_call(request: HttpRequest, id: UUID, number: CallNumber, payload: DrawnIn) -> MendedOut:
    """Puts a call that was missed before the one that has this number."""
    live = game_in_api(request, id)
    return _mended(live, mending.insert_call(live, number, str(payload.call)))


@under_both(router, "DELETE", "night/calls/{int:number}", response=_MENDED_ANSWERS)
@needs(Action.HOST)
@served(Pool.HOST)
def remove_call(request: HttpRequest, id: UUID, number: CallNumber) -> MendedOut:
    """Removes a call of a round by hand that was never drawn."""
    live = game_in_api(request, id)
    return _mended(live, mending.remove_call(live, number))


_ACTIONS: dict[str, Callable[[LiveGame], None]] = {
    "undo": calling.undo,
    "reveal": calling.reveal,
    "restart": calling.restart,
    "end": calling.end,
    "reopen": calling.reopen,
    "take-back": lambda live: phones.take_back(live.event, live.by),
    "take-back-unopened": lambda live: joining.remove_unopened(live.event, live.by),
    "revoke-host": lambda live: programmes.renew_link(live.event, "host", live.by),
    "revoke-join": lambda live: programmes.renew_link(live.event, "join", live.by),
}
_NOT_ON_THE_HOSTS_SCREEN = ("take-back", "revoke-host", "revoke-join")
NightAction = Literal[
    "undo",
    "reveal",
    "restart",
    "end",
    "reopen",
    "take-back",
    "take-back-unopened",
    "revoke-host",
    "revoke-join",
]


@under_both(router, "POST", "night/{action}", response=_NIGHT_ANSWERS)
@needs(Action.HOST)
@served(Pool.HOST)
def act_on_night(request: HttpRequest, id: UUID, action: NightAction) -> NightOut:
    """Changes the last call, the round or the game, takes back phones' cards, or renews a link."""
    live = game_in_api(request, id)
    if action in _NOT_ON_THE_HOSTS_SCREEN:
        access.require(request, Action.EDIT)
    _ACTIONS[action](live)
    return read_night(request, id)


def _mended(live: LiveGame, notes: list[str]) -> MendedOut:
    return MendedOut(**dict(_described(live)), notes=notes)


def _described(live: LiveGame) -> NightOut:
    event, (first, last) = live.event, phones.ends_of(live.event)
    return NightOut(
        host_url=live.host_url,
        join_url=live.join_url,
        round=live.index + 1,
        prize=live.prize.name,
        marking=live.marking,
        by_hand=live.round.by_hand,
        sealed=live.awaits_text,
        text=live.unsealing.text if live.unsealing else None,
        called=[live.rules.labels[value - 1] for value in live.round.called],
        phones=phones.room_of(event),
        phones_from=first,
        phones_to=last,
        join_code=event.join_code,
        asks_names=bool(event.asks_names),
        ended=live.play.ended,
        phones_see_calls=event.phones_see_calls,
        players=event.phones.count(),
    )
