"""Answers the calls about an order's status, files, links and mail."""

from datetime import datetime
from typing import Literal, cast
from uuid import UUID

from django.http import HttpRequest
from django.utils import timezone
from ninja import Router, Schema
from ninja.pagination import paginate
from pydantic import Field

from games.models import Order, Step
from games.models.jobs import MailOutcome
from games.models.roles import Action
from games.orders import mailing
from games.orders.links import Link
from games.web import access
from games.web.api.paging import Paging
from games.web.api.schemas import answers
from games.web.rules import needs

router = Router(tags=["Orders"])

FileKind = Literal["cards", "caller", "zip"]


class FileOut(Schema):
    kind: FileKind
    name: str = Field(examples=["bingo-cards.pdf"])
    bytes: int
    sha256: str
    url: str = Field(description="Needs no token, and ends when `download_url` is revoked.")

    @classmethod
    def of(cls, step: Step, url: str) -> "FileOut":
        kind = cast(FileKind, step.kind)
        return cls(kind=kind, name=step.name, bytes=step.bytes, sha256=step.sha256, url=url)


class OrderOut(Schema):
    id: UUID
    name: str
    event_id: UUID
    game_id: UUID | None
    purpose: Order.Purpose
    reference: str | None
    notify: bool
    original_id: UUID | None = Field(description="The first order of the same cards.")
    cards: int = Field(description="In each round.")
    numbers: str | None = Field(
        description="The cards that it prints, once that is known.", examples=["501-550"]
    )
    changed: str | None = Field(
        description="Of a correction: the cards that now differ, as a reprint takes them.",
        examples=["2-4, 7"],
    )
    rounds: int
    books: int
    pages: int
    on_phones: bool = Field(description="Its cards are for phones, and are not printed.")
    status: Order.Status
    progress: float = Field(ge=0, le=1)
    warnings: list[str]
    verified: list[str] = Field(examples=[["All 500 cards hold different words."]])
    seal: str | None = Field(description="Of a sealed draw, once dealt. It binds `commitments`.")
    commitments: list[str] = Field(description="Of a sealed draw: one for each called round.")
    error: str | None
    created_at: datetime
    expires_at: datetime | None
    download_url: str = Field(description="The organiser's page, which the mail links to.")
    share_url: str = Field(description="A page of the cards alone, for a print shop.")
    files: list[FileOut]
    mail: MailOutcome | None = Field(description="Of the mail about the order's present status.")
    mail_error: str | None = Field(description="Why that mail was delayed or given up.")

    @staticmethod
    def resolve_mail(order: Order) -> MailOutcome | None:
        return mail.delivery if (mail := mailing.current_mail(order)) else None

    @staticmethod
    def resolve_mail_error(order: Order) -> str | None:
        return mail.error or None if (mail := mailing.current_mail(order)) else None

    @staticmethod
    def resolve_seal(order: Order) -> str | None:
        return seal.digest if (seal := order.deal.published_seal) else None

    @staticmethod
    def resolve_commitments(order: Order) -> list[str]:
        return [*filter(None, seal.commitments)] if (seal := order.deal.published_seal) else []

    @staticmethod
    def resolve_numbers(order: Order) -> str | None:
        return order.numbers or None

    @staticmethod
    def resolve_reference(order: Order) -> str | None:
        return order.reference or None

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
    def resolve_files(order: Order) -> list[FileOut]:
        return [FileOut.of(step, url) for step, url in Link(order).files(timezone.now())]


ORDERS = Order.objects.select_related("event", "deal").prefetch_related("steps", "mails")


def find_order(request: HttpRequest, id: UUID) -> Order:
    return access.find(request, ORDERS, id)


@router.get("orders/{uuid:id}/files", response=answers({200: list[FileOut]}))
@needs(Action.EDIT)
@paginate(Paging)
def list_files(request: HttpRequest, id: UUID) -> list[FileOut]:
    """There are none unless the order is ready."""
    return OrderOut.resolve_files(find_order(request, id))


@router.post("orders/{uuid:id}/resend", response=answers({200: OrderOut}, 409, 429))
@needs(Action.EDIT)
def resend_mail(request: HttpRequest, id: UUID) -> Order:
    mailing.resend(find_order(request, id).pk, timezone.now())
    return find_order(request, id)


@router.post("orders/{uuid:id}/revoke", response=answers({200: OrderOut}))
@needs(Action.EDIT)
def revoke_links(
    request: HttpRequest, id: UUID, link: Literal["both", "download", "share"] = "both"
) -> Order:
    """The old address stops working, and the answer has the new one."""
    order = find_order(request, id)
    for name in ("download", "share"):
        if link in (name, "both"):
            Link(order, cards_only=name == "share").revoke(access.actor(request))
    return order
