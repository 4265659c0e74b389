"""Answers the calls that correct an event's cards, or deal them again."""

import datetime
from collections.abc import Sequence
from typing import Annotated, Any
from uuid import UUID

from django.db.models import Q
from django.http import HttpRequest
from ninja import Router, Schema, Status
from pydantic import Field, StrictBool, StrictInt

from games.core.cards.capacity import MAX_CARDS
from games.core.cards.draw_methods import DRAW_METHODS
from games.core.cards.programme import LONGEST_PRIZE_NAME
from games.core.cards.rounds import LONGEST_LABEL, MAX_ROUNDS
from games.core.corrections import asking
from games.core.corrections.asking import Replacement
from games.core.corrections.changes import Change
from games.core.lists.limits import MAX_CLUES, MAX_ITEM_LENGTH, MAX_ITEMS
from games.core.play.patterns import MAX_PRIZES
from games.core.printing.design import FONT_FIELDS, Design
from games.core.refusal import Refusal
from games.corrections import consequences, correcting, redealing, saved_edits, wording
from games.corrections.drafts import Correction, changes_to_event, overruling
from games.corrections.redealing import Redeal
from games.events.api.event_schemas import RoundIn
from games.events.api.events import read_event
from games.events.api.orders import OrderRequest
from games.files import artwork_warnings
from games.library.api.design import DesignIn
from games.library.design_files import require_own_fonts
from games.models import Event, Order, PictureUse
from games.models.roles import Action
from games.orders import manifests
from games.orders.api import OrderOut, find_order
from games.web.api.idempotency import IdempotencyKey
from games.web.api.schemas import Body, Name, answers, example, line, one_of
from games.web.rules import needs
from games.web.serving import LIST_MB, served

router = Router(tags=["Corrections"])
# This is room for an item's two lines.
Text = Annotated[str, Field(max_length=2 * MAX_ITEM_LENGTH + 3)]


class ItemIn(Body):
    old: Text = Field(alias="from")
    """This names an item as it is printed, or else a second line, a clue or a heading."""
    new: Text | None = Field(None, alias="to")
    """A line break in it begins a new second line."""
    second_line: Text | None = None
    clues: list[Text] | None = Field(None, max_length=MAX_CLUES, fail_fast=True)
    picture: str | None = Field(None, max_length=40, pattern=r"^[\w.]+$")
    """This names a picture of one of your lists."""


class PrizeNameIn(Body):
    round: StrictInt = 1
    pattern: str = Field(max_length=100)
    name: Annotated[str, *line(LONGEST_PRIZE_NAME)]


class LabelIn(Body):
    round: StrictInt = 1
    label: Annotated[str, *line(LONGEST_LABEL)]


class CorrectionIn(OrderRequest):
    model_config = example(items=[{"from": "Recieve", "to": "Receive"}])

    items: list[ItemIn] = Field([], max_length=MAX_ITEMS, fail_fast=True)
    design: DesignIn | None = None
    """These are a game's options for its look, its paper and its wording."""
    round: StrictInt | None = None
    """With this, `items` and `design` change only that round."""
    prizes: list[PrizeNameIn] = Field([], max_length=MAX_ROUNDS * MAX_PRIZES, fail_fast=True)
    labels: list[LabelIn] = Field([], max_length=MAX_ROUNDS, fail_fast=True)
    name: Name = ""
    date: datetime.date | None = None
    from_saved: StrictBool = False
    """Also make the edits that the saved games and lists have had since the order."""

    def changes_to(self, event: Event) -> list[Change]:
        plan, sent = event.ready_deal.plan, self.model_fields_set
        every = range(len(plan.rounds))
        rounds = every if self.round is None else [_index(self.round, every, "round")]
        replacements = [Replacement(**each.model_dump()) for each in self.items]
        _require_own_pictures(event, replacements)
        changes = asking.of_items(plan, rounds, replacements)
        changes += asking.of_design(plan, rounds, self.design.changes() if self.design else {})
        for change in (each for each in changes if each.name in FONT_FIELDS):
            require_own_fonts(event.workspace_id, Design(**{change.name: change.after}))
        for prize in self.prizes:
            index = _index(prize.round, every, "prizes")
            changes += asking.of_prize(plan, index, prize.pattern, prize.name)
        for each in self.labels:
            index = _index(each.round, every, "labels")
            changes.append(
                Change("label", "", plan.rounds[index].banner.label, each.label, (index,))
            )
        changes += changes_to_event(event, **{n: getattr(self, n) for n in sent & {"name", "date"}})
        return overruling(changes, saved_edits.of(event).changes if self.from_saved else [])


def _index(number: int, rounds: range, field: str) -> int:
    if number - 1 not in rounds:
        raise Refusal(field, f"There is no round {number}. Choose 1 to {len(rounds)}.")
    return number - 1


def _require_own_pictures(event: Event, replacements: Sequence[Replacement]) -> None:
    wanted = {each.picture for each in replacements if each.picture}
    own = Q(word_list__workspace=event.workspace_id) | Q(event=event)
    found = PictureUse.objects.filter(own, picture__in=wanted).values_list("picture", flat=True)
    if wanted - {name for name in found if name.endswith((".png", ".jpg"))}:
        raise Refusal("items", "None of your lists has that picture. Add it to one first.")


class ChangeOut(Schema):
    what: str = Field(description="It is blank for the words of a square.")
    before: str
    after: str
    where: str = Field(description="The labels of its rounds, or blank for all.")


class CorrectionCheckOut(Schema):
    changes: list[ChangeOut]
    changed: str = Field(description="The cards that would differ, as a reprint takes them.")
    consequences: list[str]
    warnings: list[str]


class RedealIn(OrderRequest):
    rounds: list[RoundIn] | None = Field(None, max_length=MAX_ROUNDS, fail_fast=True)
    """Left out, they are as before, from the saved games as they are now."""
    cards: StrictInt | None = Field(None, json_schema_extra={"minimum": 1, "maximum": MAX_CARDS})
    """Each round has so many. Left out, it has as many as were printed, with the top-ups."""
    draw_method: Annotated[str, *one_of(DRAW_METHODS)] | None = None
    """Left out, it is as before. A sealed draw gets new secrets, and drops `one_winner`."""


@router.post("events/{uuid:id}/corrections", response=answers({202: OrderOut}, 409, 429))
@needs(Action.EDIT)
@served(body_mb=LIST_MB)
def correct_cards(
    request: HttpRequest, id: UUID, payload: CorrectionIn, key: IdempotencyKey
) -> Status[Order]:
    """Orders a new edition. Every card keeps its number, code, arrangement and holder."""
    event, placement = read_event(request, id), payload.placement(request, key)
    # This comes first, since the same request would no longer find what it has replaced.
    order = placement.earlier_order(event.workspace_id)
    return Status(202, order or correcting.correct(event, payload.changes_to(event), placement))


@router.post(
    "events/{uuid:id}/corrections/check", response=answers({200: CorrectionCheckOut}, 409, 503)
)
@needs(Action.EDIT)
@served(body_mb=LIST_MB)
def check_correction(request: HttpRequest, id: UUID, payload: CorrectionIn) -> dict[str, Any]:
    """Says what the correction would change, or gives its refusal, and orders nothing."""
    correction = Correction(event := read_event(request, id), payload.changes_to(event))
    warnings = correction.check(on_artwork=artwork_warnings.for_advice)
    changed = correction.changed_among(manifests.cached(event.deal))
    labels = [each.banner.label for each in correction.plan.rounds]
    lines = (line for each in correction.changes for line in wording.lines_of(each, labels))
    notes = consequences.of_correction(correction, changed) if correction.changes else ()
    return {
        "changes": [line._asdict() for line in lines],
        "changed": correction.to_reprint(changed),
        "consequences": list(notes),
        "warnings": warnings,
    }


@router.post("orders/{uuid:id}/take-back", response=answers({202: OrderOut}, 409, 429))
@needs(Action.EDIT)
def take_back_correction(
    request: HttpRequest, id: UUID, key: IdempotencyKey, payload: OrderRequest | None = None
) -> Status[Order]:
    """Orders a further edition, which undoes this correction."""
    placement = (payload or OrderRequest()).placement(request, key)
    return Status(202, correcting.take_back(find_order(request, id), placement))


@router.post("events/{uuid:id}/redeal", response=answers({202: OrderOut}, 409, 429))
@needs(Action.EDIT)
def deal_again(
    request: HttpRequest, id: UUID, key: IdempotencyKey, payload: RedealIn | None = None
) -> Status[Order]:
    """Orders new cards in the place of the old. Players, links, sales and results stay."""
    payload = payload or RedealIn.model_validate({})
    rounds = None if payload.rounds is None else [each.choice() for each in payload.rounds]
    redeal = Redeal(read_event(request, id), rounds, payload.cards, payload.draw_method)
    return Status(202, redealing.deal_again(redeal, payload.placement(request, key)))
