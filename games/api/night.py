from collections.abc import Callable
from dataclasses import asdict
from typing import Any, Literal
from uuid import UUID

from django.http import HttpRequest
from ninja import Router, Schema, Status
from pydantic import Field, StrictBool, StrictInt

from games.api.orders import OrderIn, read_order
from games.api.schemas import Body, answers
from games.night import calling, phones
from games.night.stage import Stage
from games.orders import forecasts
from games.refusal import Refusal

router = Router(tags=["Game night"])

Label = int | str


class ForecastOut(Schema):
    pattern: str
    mean_calls: float
    median_calls: int
    fewest_calls: int
    most_calls: int
    minutes: int
    tie_chance: float
    win_by_call: list[float]


class OutlookOut(Schema):
    forecasts: list[ForecastOut]
    advice: list[str]


class NightIn(Body):
    round: StrictInt | None = None
    """From 1. Each round keeps its own calls."""
    prize: str | None = None
    by_hand: StrictBool | None = None
    phones_from: StrictInt | None = None
    """With `phones_to`: the places in each round, from 1, that phones may take. Null for none."""
    phones_to: StrictInt | None = None


class CallIn(Body):
    call: str | StrictInt | None = None
    """What was drawn, where calls are entered by hand."""
    after: StrictInt | None = None
    """How many calls have been made. If that is no longer so, the answer is 409."""


class NightOut(Schema):
    host_url: str
    join_url: str
    round: int
    prize: str
    by_hand: bool
    called: list[Label]
    phones_from: int | None
    phones_to: int | None
    players: int


class ClaimOut(Schema):
    won: bool
    card: int
    code: str
    round: int
    pattern: str
    calls_made: int
    won_on_call: int | None
    rows: list[list[Label | None]]
    lit: list[tuple[int, int]] = Field(description="Row and column, from 0, of the nearest win.")
    missing: list[Label]
    needs: int = Field(description="How many of the missing it needs: all, but for an early five.")
    ties: list[int] = Field(description="Cards that won on the same call.")
    earlier: list[int] = Field(description="Cards that won on an earlier call.")


_FORECAST_ANSWERS = answers({200: OutlookOut, 202: None}, 409, 503)
_NIGHT_ANSWERS = answers({200: NightOut}, 409, 503)


@router.post("orders/forecast", response=_FORECAST_ANSWERS)
def forecast_without_ordering(request: HttpRequest, payload: OrderIn, pattern: str = "") -> Any:
    """For each prize, or one pattern. A large order answers 202: ask again in a second."""
    plan = payload.plan(payload.game(request))
    return forecasts.for_plan(request.user.pk, plan, pattern) or Status(202, None)


@router.get("orders/{uuid:id}/forecast", response=_FORECAST_ANSWERS)
def forecast_order(request: HttpRequest, id: UUID, round: int = 1, pattern: str = "") -> Any:
    """The same, on the order's real cards."""
    return forecasts.for_order(read_order(request, id), round, pattern) or Status(202, None)


@router.get("orders/{uuid:id}/claim", response=answers({200: ClaimOut}, 409, 503))
def check_claim(
    request: HttpRequest, id: UUID, card: str, pattern: str = "", calls: int | None = None
) -> ClaimOut:
    """For the prize and the calls on the screen, or a pattern and so many of the printed calls."""
    stage = Stage.of(read_order(request, id))
    found, verdict = stage.claim(card, pattern, calls)
    labels: list[Any] = [None, *stage.rules.labels]
    described = {
        "won": verdict.won,
        "card": verdict.number,
        "round": found.rounds[0] + 1,
        "pattern": verdict.pattern.name,
        "rows": [[labels[value] for value in row] for row in found.squares[0].tolist()],
        "lit": [divmod(square, stage.rules.columns) for square in sorted(verdict.lit)],
        "missing": [labels[value] for value in verdict.missing],
    }
    return ClaimOut(**asdict(verdict) | described)


@router.get("orders/{uuid:id}/night", response=_NIGHT_ANSWERS)
def read_night(request: HttpRequest, id: UUID) -> NightOut:
    """The game as the caller's screen shows it."""
    return _described(Stage.of(read_order(request, id)))


@router.patch("orders/{uuid:id}/night", response=_NIGHT_ANSWERS)
def change_night(request: HttpRequest, id: UUID, payload: NightIn) -> NightOut:
    stage, sent = Stage.of(read_order(request, id)), payload.changes()
    with calling.changing(stage):
        if payload.round is not None:
            calling.choose_round(stage, payload.round)
        if payload.prize is not None:
            calling.choose_prize(stage, payload.prize)
        if payload.by_hand is not None:
            calling.choose_by_hand(stage, payload.by_hand)
        ends = (sent.get(end, getattr(stage.night, end)) for end in ("phones_from", "phones_to"))
        phones.set_aside(stage, *ends)
    return _described(stage)


@router.post("orders/{uuid:id}/night/call", response=_NIGHT_ANSWERS)
def make_call(request: HttpRequest, id: UUID, payload: CallIn) -> NightOut:
    """The next of the printed order, or the one that is sent."""
    stage = Stage.of(read_order(request, id))
    with calling.changing(stage):
        if payload.after not in (None, made := len(stage.calling.called)):
            raise Refusal("status", f"{made} calls have been made by now. Read the night again.")
        if payload.call is None:
            calling.call_next(stage)
        else:
            calling.call_by_hand(stage, str(payload.call))
    return _described(stage)


_ACTIONS: dict[str, Callable[[Stage], None]] = {
    "undo": calling.undo,
    "restart": calling.restart,
    "take-back": phones.take_back,
    "revoke-host": lambda stage: calling.revoke(stage, "host"),
    "revoke-join": lambda stage: calling.revoke(stage, "join"),
}
Action = Literal["undo", "restart", "take-back", "revoke-host", "revoke-join"]


@router.post("orders/{uuid:id}/night/{action}", response=_NIGHT_ANSWERS)
def act_on_night(request: HttpRequest, id: UUID, action: Action) -> NightOut:
    """Undo a call, restart the round, take back the phones' cards, or replace a link."""
    stage = Stage.of(read_order(request, id))
    with calling.changing(stage):
        _ACTIONS[action](stage)
    return _described(stage)


def _described(stage: Stage) -> NightOut:
    night = stage.night
    return NightOut(
        host_url=stage.host_url,
        join_url=stage.join_url,
        round=night.round + 1,
        prize=stage.prize.name,
        by_hand=stage.calling.by_hand,
        called=[stage.rules.labels[value - 1] for value in stage.calling.called],
        phones_from=night.phones_from,
        phones_to=night.phones_to,
        players=night.players.count(),
    )
