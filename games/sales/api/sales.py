from datetime import datetime
from typing import Annotated, Any
from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Router, Schema, Status
from ninja.pagination import paginate
from pydantic import Field, StrictBool, StrictInt

from games.core.guest_lists.checking import LONGEST_NAME
from games.events import programmes
from games.events.api.event_schemas import EventOut
from games.events.api.events import read_event
from games.live.api.results import RowId
from games.models import Event, Sale
from games.models.roles import Action
from games.sales import selling
from games.sales.selling import MOST_A_SALE, Purchase, Seller
from games.web import access
from games.web.api.idempotency import IdempotencyKey
from games.web.api.money import Amount
from games.web.api.paging import Paging
from games.web.api.schemas import Body, answers, example, line, one_of
from games.web.links import for_the_room
from games.web.rules import needs

router = Router(tags=["Sales"])
_Id = Annotated[StrictInt, Field(ge=1, le=2**63 - 1)]


class SaleIn(Body):
    model_config = example(books=2, name="Table 4", method="cash")

    books: StrictInt | None = Field(None, ge=1, le=MOST_A_SALE)
    """So many of the next books are sold. Give either this or `numbers`."""
    numbers: str = Field("", max_length=selling.LONGEST_NUMBERS)
    """These very books are sold, as in `17-19`."""
    name: Annotated[str, *line(LONGEST_NAME)] = ""
    email: Annotated[str, *line(254)] = ""
    paid: Amount | None = None
    """Left out, it is the price of the books."""
    method: Annotated[str, *one_of(Sale.Method.values)] = Sale.Method.CASH.value
    on_phone: StrictBool = False
    """The books are played at the answer's `url`, and no paper is handed over."""
    adds_to: _Id | None = None
    """The books go to the buyer of this earlier sale, and onto the same phone."""
    reservation: _Id | None = None
    """This collects a reservation, and takes its name."""
    anyway: StrictBool = False
    """Sell books even if others have reserved them."""


class SaleOut(Schema):
    id: int
    books: list[int] = Field(description="Their numbers. Where cards are loose, their places.")
    paid: str
    method: str
    name: str
    email: str = Field(description="A team's helper gets a blank.")
    on_phone: bool
    url: str | None = Field(description="It shows all of the buyer's books, if a phone can.")
    reservation: int | None = Field(validation_alias="reservation_id")
    seller: str = Field(validation_alias="sold_by")
    sold_at: datetime
    void: bool
    voided_at: datetime | None
    voided_by: str

    @staticmethod
    def resolve_paid(sale: Sale) -> str:
        return sale.event.money.plain(sale.paid)

    @staticmethod
    def resolve_name(sale: Sale) -> str:
        return sale.buyer.name if sale.buyer else ""

    @staticmethod
    def resolve_email(sale: Sale, context: dict[str, Any]) -> str:
        return sale.buyer.email if sale.buyer and access.space(context["request"]).may_edit else ""

    @staticmethod
    def resolve_url(sale: Sale) -> str | None:
        return for_the_room(path) if (path := selling.phone_path(sale)) else None

    @staticmethod
    def resolve_void(sale: Sale) -> bool:
        return bool(sale.voided_at)


@router.post("events/{uuid:id}/sales", response=answers({201: SaleOut}, 409))
@needs(Action.HOST)
def sell_books(request: HttpRequest, id: UUID, key: IdempotencyKey, payload: SaleIn) -> Any:
    """Records a sale, and puts its books in play. It takes no money."""
    purchase, seller = Purchase(**payload.model_dump()), Seller(access.actor(request))
    return Status(201, selling.sell(read_event(request, id), purchase, seller, key))


@router.get("events/{uuid:id}/sales", response=answers({200: list[SaleOut]}))
@needs(Action.HOST)
@paginate(Paging)
def list_sales(request: HttpRequest, id: UUID) -> Any:
    """The oldest come first, and those that were voided are among them."""
    return selling.record_of(read_event(request, id))


@router.delete("events/{uuid:id}/sales/{int:sale}", response=answers({204: None}, 409))
@needs(Action.HOST)
def void_sale(request: HttpRequest, id: UUID, sale: RowId) -> Status[None]:
    """Its books leave play, and can be sold again. It stays on the record."""
    event = read_event(request, id)
    selling.void(event, get_object_or_404(event.sales, pk=sale).pk, Seller(access.actor(request)))
    return Status(204, None)


@router.post("events/{uuid:id}/revoke-door", response=answers({200: EventOut}, 409))
@needs(Action.EDIT)
def revoke_door(request: HttpRequest, id: UUID) -> Event:
    """Ends the door's link, and makes another."""
    programmes.renew_link(read_event(request, id), "door", access.actor(request))
    return read_event(request, id)
