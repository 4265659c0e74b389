from datetime import datetime
from typing import Any
from uuid import UUID

from django.http import HttpRequest, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from ninja import Router, Schema, Status

from games.models import Game, Order
from games.orders.links import Link
from games.orders.placing import order_game
from games.orders.records import record_download

router = Router(tags=["orders"])


class OrderIn(Schema):
    game_id: UUID
    cards: int
    seed: str | None = None


class FileOut(Schema):
    kind: str
    name: str
    bytes: int
    sha256: str
    url: str


class OrderOut(Schema):
    id: UUID
    game_id: UUID | None
    cards: int
    status: Order.Status
    progress: float
    warnings: list[str]
    verified: list[str]
    error: str | None
    created_at: datetime
    expires_at: datetime | None
    download_url: str
    share_url: str
    files: list[FileOut]

    @staticmethod
    def resolve_error(order: Order) -> str | None:
        return order.error or None

    @staticmethod
    def resolve_download_url(order: Order) -> str:
        return Link(order).url

    @staticmethod
    def resolve_share_url(order: Order) -> str:
        return Link(order, cards_only=True).url

    @staticmethod
    def resolve_files(order: Order) -> list[dict[str, Any]]:
        return [{**vars(step), "url": url} for step, url in Link(order).files(timezone.now())]


@router.post("orders", response={202: OrderOut})
def create_order(request: HttpRequest, payload: OrderIn) -> Status[Order]:
    game = get_object_or_404(Game.of(request.user), pk=payload.game_id)
    return Status(202, order_game(game, payload.cards, now=timezone.now(), seed=payload.seed or ""))


@router.get("orders/{uuid:id}", response=OrderOut)
def read_order(request: HttpRequest, id: UUID) -> Order:
    return get_object_or_404(Order.of(request.user).defer("frozen_plan"), pk=id)


@router.get("orders/{uuid:id}/manifest")
def read_manifest(request: HttpRequest, id: UUID) -> StreamingHttpResponse:
    return record_download(read_order(request, id), "json")
