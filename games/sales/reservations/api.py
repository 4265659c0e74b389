from datetime import datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from ninja import Router, Schema, Status
from ninja.pagination import paginate
from pydantic import Field, StrictInt

from games.core.guest_lists.addresses import LONGEST_ADDRESS
from games.core.guest_lists.checking import LONGEST_NAME
from games.events import programmes
from games.events.api.event_schemas import EventOut
from games.events.api.events import read_event
from games.live.api.results import RowId
from games.models import Event, Reservation
from games.models.roles import Action
from games.sales.reservations import listing, posters, reserving
from games.sales.selling import MOST_A_SALE
from games.web import access
from games.web.api.paging import Paging
from games.web.api.schemas import Body, answers, example, file_answer, line
from games.web.rules import needs
from games.web.serving import Pool, served

router = Router(tags=["Sales"])


class ReservationIn(Body):
    model_config = example(name="Table 4", books=2)

    name: Annotated[str, *line(LONGEST_NAME)]
    email: Annotated[str, *line(LONGEST_ADDRESS)] = ""
    books: StrictInt = Field(1, ge=1, le=MOST_A_SALE)


class ReservationOut(Schema):
    id: int
    name: str
    email: str = Field(description="A team's helper gets a blank.")
    books: int
    status: Literal["reserved", "collected", "cancelled"]
    created_at: datetime

    @staticmethod
    def resolve_email(reservation: Reservation, context: dict[str, Any]) -> str:
        return reservation.email if access.space(context["request"]).may_edit else ""


@router.get("events/{uuid:id}/reservations", response=answers({200: list[ReservationOut]}))
@needs(Action.HOST)
@paginate(Paging)
def list_reservations(request: HttpRequest, id: UUID) -> Any:
    """The oldest come first. One that nobody has confirmed is not among them."""
    return listing.record_of(read_event(request, id))


@router.post("events/{uuid:id}/reservations", response=answers({201: ReservationOut}, 409))
@needs(Action.EDIT)
def add_reservation(request: HttpRequest, id: UUID, payload: ReservationIn) -> Any:
    """It stands at once, as one taken by telephone does, and no mail is sent."""
    event, by = read_event(request, id), access.actor(request)
    return Status(201, reserving.add(event, by=by, now=timezone.now(), **payload.model_dump()))


@router.delete(
    "events/{uuid:id}/reservations/{int:reservation}", response=answers({204: None}, 409)
)
@needs(Action.EDIT)
def cancel_reservation(request: HttpRequest, id: UUID, reservation: RowId) -> Status[None]:
    """It stays in the list, and no mail is sent."""
    found = get_object_or_404(listing.record_of(read_event(request, id)), pk=reservation)
    reserving.cancel(found, access.actor(request), timezone.now())
    return Status(204, None)


@router.post("events/{uuid:id}/revoke-reserve", response=answers({200: EventOut}, 409))
@needs(Action.EDIT)
def revoke_reserve(request: HttpRequest, id: UUID) -> Event:
    """Ends the link on the posters, and makes another. Reservations stand."""
    programmes.renew_link(read_event(request, id), "reserve", access.actor(request))
    return read_event(request, id)


@router.get(
    "events/{uuid:id}/poster",
    response=answers({}, 409, 503),
    openapi_extra=file_answer("application/pdf"),
)
@needs(Action.EDIT)
@served(Pool.PRINTING)
def read_poster(request: HttpRequest, id: UUID) -> HttpResponse:
    """It is one page in the event's look, with `reserve_url` as a QR code."""
    return posters.download(read_event(request, id), timezone.now(), for_a_program=True)
