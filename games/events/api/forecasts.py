"""Answers the calls that forecast a game, before it is ordered and after."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest
from ninja import Router, Schema, Status
from pydantic import Field

from games.events import forecasts
from games.events.api.orders import OrderIn
from games.models.roles import Action
from games.web import access
from games.web.api.event_routes import event_at, under_both
from games.web.api.schemas import answers
from games.web.rules import needs

router = Router(tags=["Game night"])


class ForecastOut(Schema):
    pattern: str
    mean_calls: float
    median_calls: int
    fewest_calls: int = Field(
        description="The low end of the usual range. Under one game in ten is won sooner."
    )
    most_calls: int = Field(
        description="The high end of the usual range. At most one game in ten takes longer."
    )
    minutes: int
    tie_chance: float
    jackpot_chance: float | None = Field(
        description="The chance that it is won within its limit of calls, if it has one."
    )
    win_by_call: list[float] = Field(
        description="Element i, from 0, is the chance that someone has won within i + 1 calls."
    )


class ForecastReportOut(Schema):
    forecasts: list[ForecastOut]
    advice: list[str]
    minutes_by_round: list[int] | None = Field(
        None, description="Once the cards are dealt, if every round is called."
    )
    evening_minutes: int | None = Field(None, description="All the rounds, without breaks.")


_FORECAST_ANSWERS = answers({200: ForecastReportOut, 202: None}, 409, 503)


@router.post("orders/forecast", response=_FORECAST_ANSWERS)
@needs(Action.EDIT)
def forecast_without_ordering(request: HttpRequest, payload: OrderIn, pattern: str = "") -> Any:
    """Forecasts each prize, or one pattern. A large order answers 202: ask again in a second."""
    plan = payload.draft(request).plan(payload.printing)
    return forecasts.for_plan(access.workspace_id(request), plan, pattern) or Status(202, None)


@under_both(router, "GET", "forecast", response=_FORECAST_ANSWERS)
@needs(Action.EDIT)
def forecast_order(request: HttpRequest, id: UUID, round: int = 1, pattern: str = "") -> Any:
    """Forecasts one round with its cards in play, and adds up the evening."""
    event = event_at(request, id)
    if not (report := forecasts.for_event(event, round, pattern)):
        return Status(202, None)
    if not event.ready_deal.is_all_called:
        return report
    minutes = forecasts.minutes_for_event(event)
    return {
        "forecasts": report.forecasts,
        "advice": report.advice,
        "minutes_by_round": minutes,
        "evening_minutes": sum(minutes),
    }
