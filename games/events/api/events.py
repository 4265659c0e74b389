from typing import Any
from uuid import UUID

from django.http import HttpRequest
from django.utils import timezone
from ninja import File, Router, Status, UploadedFile
from ninja.pagination import paginate

from games.events import copying, deletion, in_play, later_orders, ordering, programmes
from games.events.api.event_schemas import (
    DuplicateIn,
    EventIn,
    EventOrderIn,
    EventOut,
    InPlayIn,
    LogEntryOut,
)
from games.events.api.orders import OrderRequest
from games.events.drafts import OrderChoices
from games.events.programmes import EventChanges
from games.library.design_files import store_upload
from games.models import Event, Order
from games.models.roles import Action
from games.orders import manifests
from games.orders.api import OrderOut
from games.web import access
from games.web.api.idempotency import IdempotencyKey
from games.web.api.paging import Paging
from games.web.api.schemas import answers
from games.web.editing import note_change
from games.web.rules import needs
from games.web.serving import FILE_MB, served

router = Router(tags=["Events"])


def _save(request: HttpRequest, id: UUID | None, changes: EventChanges) -> Event:
    saved = programmes.save_event(access.workspace_id(request), id, changes, access.actor(request))
    return note_change(request, saved)


@router.get("events", response=answers({200: list[EventOut]}))
@needs(Action.SEE)
@paginate(Paging)
def list_events(request: HttpRequest, q: str = "") -> Any:
    """The newest come first. `q` searches their names and their rounds' labels."""
    return Event.search(access.workspace_id(request), q).prefetch_related("rounds")


@router.post("events", response=answers({201: EventOut}, 409))
@needs(Action.EDIT)
def create_event(request: HttpRequest, payload: EventIn) -> Status[Event]:
    """A programme that could not print a card is refused, at the round that it concerns."""
    return Status(201, _save(request, None, payload.event_changes()))


@router.get("events/{uuid:id}", response=answers({200: EventOut}))
@needs(Action.SEE)
def read_event(request: HttpRequest, id: UUID) -> Event:
    return access.find(request, Event, id)


@router.put("events/{uuid:id}", response=answers({200: EventOut}, 409), operation_id="put_event")
@router.patch("events/{uuid:id}", response=answers({200: EventOut}, 409))
@needs(Action.EDIT)
def update_event(request: HttpRequest, id: UUID, payload: EventIn) -> Event:
    """Changes the fields that are sent, and keeps the others."""
    return _save(request, read_event(request, id).pk, payload.event_changes())


@router.delete("events/{uuid:id}", response=answers({204: None}))
@needs(Action.EDIT)
def delete_event(request: HttpRequest, id: UUID) -> Status[None]:
    """Its guests, results, orders, files and links go too."""
    deletion.delete_event(read_event(request, id))
    return Status(204, None)


@router.post("events/{uuid:id}/logo", response=answers({200: EventOut}, 409, 429, 503))
@needs(Action.EDIT)
@served(body_mb=FILE_MB)
def upload_event_logo(request: HttpRequest, id: UUID, file: File[UploadedFile]) -> Event:
    """It goes on the covers of books. Without one, they take the first game's that has one."""
    event = read_event(request, id)
    stored = store_upload(event.workspace_id, "logo", file, timezone.now())
    return _save(request, event.pk, {"logo": stored.name})


@router.post("events/{uuid:id}/copy", response=answers({201: EventOut}, 409))
@needs(Action.EDIT)
def copy_event(request: HttpRequest, id: UUID) -> Status[Event]:
    """Makes next week's event, which avoids the cards of this one and of those that it avoids."""
    return Status(201, copying.copy_for_next_week(read_event(request, id), access.actor(request)))


@router.post("events/{uuid:id}/duplicate", response=answers({201: EventOut}, 409))
@needs(Action.EDIT)
def duplicate_event(
    request: HttpRequest, id: UUID, payload: DuplicateIn | None = None
) -> Status[Event]:
    """Makes an event with the same date, programme and settings, and no cards yet."""
    event, by, sent = read_event(request, id), access.actor(request), payload or DuplicateIn()
    return Status(201, copying.duplicate(event, by, name=sent.name, with_guests=sent.guests))


@router.post("events/{uuid:id}/orders", response=answers({202: OrderOut}, 409, 429))
@needs(Action.EDIT)
def order_event(
    request: HttpRequest, id: UUID, key: IdempotencyKey, payload: EventOrderIn | None = None
) -> Status[Order]:
    """Deals the cards, and settles the programme. For more cards after that, top up."""
    payload = payload or EventOrderIn.model_validate({})
    event, placement = read_event(request, id), payload.placement(request, key)
    if order := placement.earlier_order(event.workspace_id):
        return Status(202, order)
    choices = OrderChoices(**payload.choices("seed"))
    draft, seed = programmes.draft_of(event), "" if payload.seed is None else str(payload.seed)
    return Status(202, ordering.order_cards(draft, choices, placement, seed=seed))


@router.put("events/{uuid:id}/in-play", response=answers({200: EventOut}, 409, 503))
@needs(Action.EDIT)
def set_cards_in_play(request: HttpRequest, id: UUID, payload: InPlayIn) -> Event:
    """Claims, ties and forecasts then use only these cards, and those that phones have taken."""
    in_play.hand_out(read_event(request, id), payload.numbers, access.actor(request))
    deal = (event := read_event(request, id)).ready_deal
    deal.warnings += in_play.warnings_about_ties(event, manifests.cached(deal))
    return event


@router.post("events/{uuid:id}/reshuffle", response=answers({202: OrderOut}, 409, 429))
@needs(Action.EDIT)
def reshuffle_event(
    request: HttpRequest, id: UUID, key: IdempotencyKey, payload: OrderRequest | None = None
) -> Status[Order]:
    """Draws new calls for the rounds that have not begun. Older caller's sheets are withdrawn."""
    placement = (payload or OrderRequest()).placement(request, key)
    return Status(202, later_orders.reshuffle(read_event(request, id), placement))


@router.get("events/{uuid:id}/log", response=answers({200: list[LogEntryOut]}))
@needs(Action.EDIT)
@paginate(Paging)
def list_log(request: HttpRequest, id: UUID) -> Any:
    """Says what was done to the event, the oldest first."""
    return read_event(request, id).log.select_related("account")
