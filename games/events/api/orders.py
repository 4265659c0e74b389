"""Answers the calls that place orders, or that change which cards an event has."""

from dataclasses import replace
from typing import Any, Literal
from uuid import UUID

from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone
from ninja import Query, Router, Schema, Status
from ninja.pagination import paginate
from pydantic import ConfigDict, Field, StrictBool, StrictInt

from games.core.cards.capacity import DEFAULT_CARDS, MAX_CARDS, capacity_of
from games.core.cards.rounds import MAX_ROUNDS, banners_for
from games.core.cards.seeds import choose_seed
from games.core.printing.design import MOST_A_BOOK
from games.events import deletion, later_orders, ordering, retrying
from games.events.deals import DealtAgain
from games.events.downloads import manifest_download
from games.events.drafts import AS_IN_THE_GAME, Draft, OrderChoices
from games.files import artwork_warnings
from games.models import Event, Game, Order
from games.models.roles import Action
from games.orders.api import ORDERS, OrderOut, find_order
from games.orders.placing import Placement
from games.web import access
from games.web.api.event_routes import event_at, under_both
from games.web.api.idempotency import IdempotencyKey, fingerprint
from games.web.api.paging import Paging
from games.web.api.schemas import Body, Texts, answers, example, file_answer
from games.web.rules import needs
from games.web.serving import Pool, served

router = Router(tags=["Orders"])


class OrderRequest(Body):
    """Every request that makes an order takes these."""

    reference: str | None = Field(default=None, max_length=1_000, pattern=r"^[^\x00]*$")
    """Any text of yours. It comes back with the order, also in webhooks."""
    notify: StrictBool = True
    """With false, no mail says that the order is ready or has failed."""

    def placement(self, request: HttpRequest, key: str) -> Placement:
        return Placement(
            access.actor(request),
            reference=self.reference or "",
            notify=self.notify,
            key=key,
            fingerprint=fingerprint(request.path, self),
        )

    def choices(self, *left_out: str) -> dict[str, Any]:
        return self.model_dump(exclude={*OrderRequest.model_fields, *left_out})


class AgainQuery(OrderRequest):
    model_config = ConfigDict(extra="ignore")

    notify: bool = True


class OrderIn(OrderRequest):
    model_config = example(game_id="3f2c8a1e-5b7d-4c69-9e0a-6d41b2f7c853", cards=500)

    game_id: UUID
    cards: StrictInt = Field(DEFAULT_CARDS, json_schema_extra={"minimum": 1, "maximum": MAX_CARDS})
    """Each round has so many. For 90-ball it counts tickets."""
    rounds: StrictInt = Field(1, json_schema_extra={"minimum": 1, "maximum": MAX_ROUNDS})
    round_labels: Texts = []
    round_colours: Texts = []
    """Write each as #rrggbb."""
    per_book: StrictInt = Field(0, json_schema_extra={"minimum": 0, "maximum": MOST_A_BOOK})
    """Print books that hold so many cards of each round. 0 prints round by round."""
    pads: StrictBool | None = None
    """Put one round of several books on each sheet. Left out, it is as the game says."""
    one_winner: StrictBool = False
    """Find a calling order that gives each of the game's prizes a single winner."""
    shows_prizes: StrictBool = False
    """Print the prizes on the cards."""
    seed: str | StrictInt | None = None
    """The same seed and game give the same cards and calls. It is random unless given."""

    @property
    def seed_text(self) -> str:
        return "" if self.seed is None else str(self.seed)

    @property
    def printing(self) -> OrderChoices:
        own = self.model_dump(include={"cards", "per_book", "pads", "shows_prizes", "one_winner"})
        return replace(AS_IN_THE_GAME, **own)

    def draft(self, request: HttpRequest) -> Draft:
        game = access.find(request, Game.objects.select_related("word_list"), self.game_id)
        language = game.design.language
        banners = banners_for(self.rounds, self.round_labels, self.round_colours, language)
        return Draft.of_game(game, banners)


class TopUpIn(OrderRequest):
    cards: StrictInt = Field(json_schema_extra={"minimum": 1, "maximum": MAX_CARDS})
    """Each round gets so many more."""


class ReprintIn(OrderRequest):
    model_config = example(numbers="5, 10-20", paper="letter")

    numbers: str = Field(max_length=later_orders.LONGEST_NUMBERS)
    paper: str = ""
    """A name, or a size such as 5x7in. Left blank, it is the paper of the first order."""
    per_page: StrictInt | None = None
    large_print: StrictBool = False
    """Use the largest text, black on white, for low vision, and one card a page unless told."""


class CheckOut(Schema):
    sets: int = Field(description="How many cards can differ in what they hold.", examples=[325])
    capacity: int = Field(description="How many cards can differ at all, if only in layout.")
    pages: int
    warnings: list[str]


# Ninja needs all the methods of one path on one router, so these two are here.
@router.get("orders", response=answers({200: list[OrderOut]}))
@needs(Action.EDIT)
@paginate(Paging)
def list_orders(request: HttpRequest, status: Order.Status | None = None) -> Any:
    """The newest come first."""
    orders = ORDERS.filter(workspace=access.workspace_id(request)).order_by("-created_at", "id")
    return orders.filter(status=status) if status else orders


@router.get("orders/{uuid:id}", response=answers({200: OrderOut}))
@needs(Action.EDIT)
def read_order(request: HttpRequest, id: UUID) -> Order:
    return find_order(request, id)


@router.post("orders", response=answers({202: OrderOut}, 429))
@needs(Action.EDIT)
@served(Pool.ORDERS)
def create_order(request: HttpRequest, payload: OrderIn, key: IdempotencyKey) -> Status[Order]:
    """Queues the order. Read it until its status is `ready`, or wait for the mail."""
    placement = payload.placement(request, key)
    # This comes first, since the game may have changed or gone since the request was first made.
    if order := placement.earlier_order(access.workspace_id(request)):
        return Status(202, order)
    draft, seed = payload.draft(request), payload.seed_text
    return Status(202, ordering.order_cards(draft, payload.printing, placement, seed=seed))


@router.post("orders/check", response=answers({200: CheckOut}))
@needs(Action.EDIT)
def check_without_ordering(request: HttpRequest, payload: OrderIn) -> CheckOut:
    """Gives the refusal or the warnings that this order would get, and the game's capacity."""
    plan = payload.draft(request).plan(payload.printing)
    choose_seed(payload.seed_text)
    warnings, capacity = plan.check(), capacity_of(plan.rounds[0].setup)
    warnings += artwork_warnings.for_advice(plan)
    return CheckOut(
        sets=capacity.sets, capacity=capacity.cards, pages=plan.pages, warnings=warnings
    )


@router.delete("orders/{uuid:id}", response=answers({204: None}, 409))
@needs(Action.EDIT)
def delete_order(request: HttpRequest, id: UUID) -> Status[None]:
    """Its files and cards go, with the orders that rest on them. Guests and results stay."""
    deletion.delete_order(read_order(request, id), access.actor(request))
    return Status(204, None)


@under_both(
    router,
    "GET",
    "manifest",
    response=answers({}, 409, 503),
    openapi_extra=file_answer("application/json", "text/csv"),
)
@needs(Action.EDIT)
@served(Pool.EXPORTS)
def read_manifest(
    request: HttpRequest, id: UUID, format: Literal["json", "csv"] = "json"
) -> StreamingHttpResponse:
    """Gives every card of the event, and in JSON the calls. It outlasts the PDFs."""
    return manifest_download(_with_its_cards(request, id), format)


@router.post("orders/{uuid:id}/cancel", response=answers({200: OrderOut}, 409))
@needs(Action.EDIT)
def cancel_order(request: HttpRequest, id: UUID) -> Order:
    retrying.cancel(read_order(request, id), access.actor(request))
    return read_order(request, id)


@router.post("orders/{uuid:id}/retry", response=answers({200: OrderOut}, 409, 429, 503))
@needs(Action.EDIT)
def retry_order(request: HttpRequest, id: UUID) -> Order:
    """Restarts a failed or cancelled order, or rebuilds an expired one with the same cards."""
    retrying.retry(read_order(request, id), access.actor(request), timezone.now())
    return read_order(request, id)


@router.post("orders/{uuid:id}/again", response=answers({202: OrderOut}, 409, 429))
@needs(Action.EDIT)
def order_new_cards_like_these(
    request: HttpRequest, id: UUID, key: IdempotencyKey, query: Query[AgainQuery]
) -> Status[Order]:
    """Orders from the games and lists as they are now, for a new event.

    It ignores any body, so `reference` and `notify` go in the query.
    """
    return Status(202, ordering.order_again(read_order(request, id), query.placement(request, key)))


@under_both(router, "POST", "top-up", response=answers({202: OrderOut}, 409, 429))
@needs(Action.EDIT)
def top_up_order(
    request: HttpRequest, id: UUID, payload: TopUpIn, key: IdempotencyKey
) -> Status[Order]:
    """Places an order of more cards, numbered on, for the same calls."""
    event, placement = _with_its_cards(request, id), payload.placement(request, key)
    return Status(202, later_orders.top_up(event, payload.cards, placement))


@under_both(router, "POST", "reprint", response=answers({202: OrderOut}, 409, 429, 503))
@needs(Action.EDIT)
def reprint_cards(
    request: HttpRequest, id: UUID, payload: ReprintIn, key: IdempotencyKey
) -> Status[Order]:
    """Places an order that prints some of the same cards again."""
    event, placement = _with_its_cards(request, id), payload.placement(request, key)
    return Status(202, later_orders.reprint(event, placement=placement, **payload.choices()))


def _with_its_cards(request: HttpRequest, id: UUID) -> Event:
    """An order's path must not answer with the cards that have taken the place of its own."""
    event = event_at(request, id)
    if event.orders.filter(pk=id, deal__replaced_at__isnull=False).exists():
        raise DealtAgain
    return event
