"""Answers the calls for the treasurer's report, and for jackpots that roll over."""

from typing import Any, Literal
from uuid import UUID

from django.http import HttpRequest
from ninja import Router, Schema
from pydantic import Field, StrictBool, StrictInt

from games.events.api.event_schemas import EventOut
from games.events.api.events import read_event
from games.live.api.results import RaffleOut
from games.models import Event
from games.models.roles import Action
from games.sales import report_files, rollovers
from games.sales.api.sales import SaleOut
from games.sales.report import Report, Total
from games.web import access
from games.web.api.money import Amount
from games.web.api.schemas import Body, answers, example, file_answer
from games.web.rules import needs
from games.web.serving import Pool, served

router = Router(tags=["Report"])


class TotalOut(Schema):
    sales: int
    books: int
    takings: str


class MethodOut(TotalOut):
    method: str


class SellerOut(TotalOut):
    seller: str
    by_method: list[MethodOut]


class PaymentOut(Schema):
    round: int
    pattern: str
    prize: str
    player: str
    card: int
    book: int | None
    call: int = Field(description="It was awarded after so many calls.")
    won_on_call: int | None = Field(description="Null once its cards have been withdrawn.")
    within: bool | None
    amount: str | None = Field(description="This card's share.")


class ReportOut(Schema):
    currency: str
    takings: str
    prizes_paid: str
    net: str = Field(description="The takings less the prizes paid.")
    attendance: int = Field(description="The buyers, and the guests and phones with free cards.")
    books_sold: int
    books_left: int
    first_book: int | None
    last_book: int | None
    by_method: list[MethodOut]
    by_seller: list[SellerOut]
    voids: list[SaleOut]
    prizes: list[PaymentOut] = Field(description="There is one for each winning card.")
    raffles: list[RaffleOut]


class RolloverOut(Schema):
    round: int
    pattern: str
    within: int = Field(description="The limit that it would get.")


class RolloverIn(Body):
    model_config = example(round=1, pattern="full-house", amount="550.00")

    round: StrictInt
    pattern: str = Field(max_length=100)
    amount: Amount | None = None
    """Left out, the amount stays."""
    roll_over: StrictBool = True
    """False turns the offer down."""


@router.get(
    "events/{uuid:id}/report",
    response=answers({200: ReportOut}, 409),
    openapi_extra=file_answer("text/csv", "application/pdf"),
)
@needs(Action.EDIT)
@served(Pool.PRINTING)
def read_report(
    request: HttpRequest, id: UUID, format: Literal["json", "csv", "pdf"] = "json"
) -> Any:
    event = read_event(request, id)
    return _described(Report(event)) if format == "json" else report_files.download(event, format)


@router.get("events/{uuid:id}/rollovers", response=answers({200: list[RolloverOut]}))
@needs(Action.EDIT)
def list_rollovers(request: HttpRequest, id: UUID) -> Any:
    """For a copy for next week, these are the jackpots that the week before did not pay."""
    offers = rollovers.offered_to(read_event(request, id))
    return [{"round": o.row.index + 1, "pattern": o.pattern, "within": o.within} for o in offers]


@router.post("events/{uuid:id}/rollovers", response=answers({200: EventOut}, 409))
@needs(Action.EDIT)
def roll_over(request: HttpRequest, id: UUID, payload: RolloverIn) -> Event:
    """Gives such a jackpot one more call."""
    event, by = read_event(request, id), access.actor(request)
    rollovers.settle(
        event, payload.round, payload.pattern, by, rolls=payload.roll_over, amount=payload.amount
    )
    return read_event(request, id)


def _described(report: Report) -> dict[str, Any]:
    plain = report.event.money.plain

    def total(each: Total, name: str) -> dict[str, Any]:
        return each._asdict() | {name: each.name, "takings": plain(each.takings)}

    return {
        "currency": report.event.currency,
        "takings": plain(report.total.takings),
        "prizes_paid": plain(report.prizes_paid),
        "net": plain(report.net),
        "attendance": report.attendance,
        "books_sold": report.total.books,
        "books_left": len(report.stock.free),
        "first_book": report.first_book,
        "last_book": report.last_book,
        "by_method": [total(each, "method") for each in report.by_method],
        "by_seller": [
            total(seller, "seller") | {"by_method": [total(each, "method") for each in methods]}
            for seller, methods in report.by_seller
        ],
        "voids": report.voids,
        "prizes": [
            vars(each.award)
            | each._asdict()
            | {"amount": None if each.amount is None else plain(each.amount)}
            for each in report.payments
        ],
        "raffles": report.raffles,
    }
