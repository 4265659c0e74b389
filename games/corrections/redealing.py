"""Deals an event again. Its old cards stay whole until a worker has dealt and checked the new."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from uuid import UUID

from django.db.models import Max
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from games.core.cards import runs
from games.core.cards.draw_methods import PREPARED, SEALED
from games.core.cards.marking import CALLED
from games.core.cards.ranges import as_ranges
from games.core.cards.seeds import choose_seed
from games.core.language import grouped
from games.core.plan import Plan
from games.core.refusal import Conflict, Refusal
from games.core.stored_plans import plan_to_stored
from games.events import deals, deletion, holdings, later_orders, ordering, pricing, programmes
from games.events.drafts import Draft, OrderChoices
from games.events.programmes import RoundChoice, sounds_by_game
from games.models import Deal, Event, Game, Holding, LogEntry, Order, PictureUse, Round, Seal
from games.models.log import SITE
from games.models.workspace import share_of
from games.orders import lifecycle, limits
from games.orders.placing import Placement, place

Kind = Holding.Kind


@dataclass(frozen=True)
class Redeal:
    """Whatever is None is as before."""

    event: Event
    rounds: Sequence[RoundChoice] | None = None
    cards: int | None = None
    draw_method: str | None = None

    @cached_property
    def draft(self) -> Draft:
        rounds = programmes.choices_as_now(self.event) if self.rounds is None else self.rounds
        return programmes.draft_of(self.event, rounds)

    @cached_property
    def paper(self) -> list[range]:
        """Returns the places that were printed."""
        dealing = self.event.ready_deal.dealing_orders()
        return runs.merged(order.places for order in dealing if order.prints_cards)

    @property
    def usual_cards(self) -> int:
        return max(self.cards_so_far, self.event.guests.count() * self.event.ready_deal.hand)

    @property
    def cards_so_far(self) -> int:
        """Counts those of each round that are for paper, if any are, with top-ups under way."""
        coming = later_orders.coming_top_ups(deal := self.event.ready_deal)
        more = sum(each.cards for each in coming if each.prints_cards or not self.paper)
        return (runs.count(self.paper) or deal.places) + more

    @property
    def cards_for_phones(self) -> int:
        """Counts those that follow the printed ones, in an order of their own."""
        is_in_use = self.paper and (self.event.room_for_phones or self.event.phones.exists())
        dealt = self.event.ready_deal.places - runs.count(self.paper)
        return max(dealt, self.event.phones.filter(holding=None).count()) if is_in_use else 0

    @cached_property
    def choices(self) -> OrderChoices:
        deal = self.event.ready_deal
        return replace(
            OrderChoices(**self.event.order_choices),
            cards=self.usual_cards if self.cards is None else self.cards,
            per_book=deal.per_book,
            cover=deal.plan.options.has_cover,
            on_phones=not self.paper,
            one_winner=False if self.draw_method == SEALED else None,
            draw_method=self.draw_method,
        )

    @cached_property
    def plan(self) -> Plan:
        return ordering.with_claim_url(self.draft.plan(self.choices), self.event)

    def check(self) -> list[str]:
        """Refuses what could not be dealt, or returns the warnings."""
        warnings = self.plan.check()
        self.require_room(self.plan.cards)
        if self.cards_for_phones:
            replace(self.plan, cards=self.cards_for_phones).check_dealing(self.plan.total)
        return self.plan.check_dealing() if self.choices.on_phones else warnings

    def require_room(self, cards: int) -> None:
        held = [row for row in self.holdings() if row.kind in (*Holding.IN_THE_ROOM, Kind.PHONE)]
        sold = self.event.holdings.filter(kind=Kind.SOLD).values_list("stop", flat=True)
        if any(self._moved(stop) != stop for stop in sold):
            message = _(
                "Books that have been sold would get other numbers. "
                "Correct the cards instead, or void those sales first."
            )
            raise Conflict("books_sold", message)
        if (needed := max((row.stop for row in held), default=0)) > cards:
            message = _(
                "Some of the first %(n)s were sold, or are on phones. "
                "Deal at least so many, or take those back first."
            )
            raise Refusal("cards", message % {"n": grouped(-(-needed // self._hand))})

    def origins(self) -> list[int | None]:
        """Says which of the present rounds each new one is: by its game, its label, or its turn."""
        left, found = list(self.event.rounds.all()), dict[int, int]()
        for by_label in (True, False):
            for new in (each for each in self.draft.rounds if each.index not in found):
                same = (r for r in left if r.saved_game_id == new.saved_game_id)
                if old := next((r for r in same if r.label == new.label or not by_label), None):
                    found[new.index] = old.index
                    left.remove(old)
        # A round whose game was swapped for another is still the same round of the evening.
        spare = {each.index for each in left}
        return [found.get(n, n if n in spare else None) for n in range(len(self.draft.rounds))]

    def holdings(self) -> list[Holding]:
        """Returns unsaved rows for the new cards, where the printed places close up ranks.

        A former guest's place is free again, since its new cards bear no name.
        """
        rows, unwanted = [], [Kind.UNPRINTED] if self.paper else Holding.FOR_PHONES
        for row in self.event.holdings.exclude(kind__in=unwanted):
            row.pk = row.named_at = None
            row.start, row.stop = self._moved(row.start), self._moved(row.stop)
            if row.start < row.stop and (row.player_id or row.kind != Kind.GUEST):
                rows.append(row)
        return rows

    def _moved(self, place: int) -> int:
        kept = self.paper or [range(self.event.ready_deal.places)]
        return sum(len(range(run.start, min(run.stop, place))) for run in kept)

    @property
    def _hand(self) -> int:
        return self.event.ready_deal.hand


def deal_again(redeal: Redeal, placement: Placement) -> Order:
    event, old = redeal.event, redeal.event.ready_deal
    if placed := placement.earlier_order(event.workspace_id):
        return placed
    plan, rows = redeal.plan, redeal.draft.rounds
    order = Order(workspace_id=event.workspace_id, name=event.name, event=event, game=_game(redeal))
    order.seed, order.on_phones = choose_seed(None), redeal.choices.on_phones
    order.own_warnings, order.numbers = redeal.check(), as_ranges(range(1, plan.total + 1), "-")
    order.redeal = {
        "follows": [old.pk, old.edition],
        "cards_so_far": redeal.cards_so_far,
        "origins": redeal.origins(),
        "choices": asdict(replace(redeal.choices, one_winner=None, draw_method=None)),
        "stakes": [pricing.checked(event, row, row.prize_stakes) for row in rows],
        "rounds": [[str(row.saved_game_id or ""), row.corrections] for row in rows],
    }

    def propose() -> None:
        _require_unchanged(order, Event.still_there(event.workspace_id, event.pk))
        if event.orders.filter(status__in=Order.IN_FLIGHT, redeal__isnull=False).exists():
            message = _("This event is being dealt again already. Wait for that, or cancel it.")
            raise Conflict("already_dealing", message)
        for_phones = redeal.cards_for_phones * len(rows)
        limits.spend_cards(share_of(event.workspace_id), for_phones, placement.now)
        deal = ordering.deal_for(event, plan)
        deal.number, deal.kept_plan = old.number + 1, plan_to_stored(plan)
        deal.save()
        Seal.make_for(deal)
        order.deal = deal
        PictureUse.add(plan.files, event=event)

    return place(order, plan, placement, propose)


def _game(redeal: Redeal) -> Game | None:
    """An order stays one straight from its game while every round is just that game."""
    game = redeal.event.ready_deal.original_order.game
    rows = redeal.draft.rounds
    return (
        game
        if game and all(r.saved_game == game and r.prizes == game.prizes for r in rows)
        else None
    )


def _require_unchanged(order: Order, event: Event) -> Deal:
    assert order.redeal
    if not event.deal or [event.deal.pk, event.deal.edition] != order.redeal["follows"]:
        message = _(
            "The cards were corrected or dealt again meanwhile, so they were left as they are. "
            "Look at them, and deal again if you still want to."
        )
        raise Conflict("changed_meanwhile", message)
    return event.deal


def bring_into_force(order: Order) -> bool:
    """A worker has just stored the new cards' manifest. The event's orders are locked."""
    event, details, plan = order.event.lock(), order.redeal or {}, order.deal.plan
    old, redeal = _require_unchanged(order, event), Redeal(event)
    # An order that waited, or was tried again, must not drop what has been added or sold since.
    redeal.require_room(plan.cards)
    if (runs.count(redeal.paper) or old.places) > max(details["cards_so_far"], plan.cards):
        message = _("More cards were ordered meanwhile. Deal again, with enough for all of them.")
        raise Conflict("changed_meanwhile", message)
    held, for_phones = redeal.holdings(), redeal.cards_for_phones
    _retire(old, event)
    _replace_rounds(event, plan, details["rounds"], details.get("stakes", []))
    _replace_holdings(event, held, plan, details["origins"])
    if order.on_phones and event.room_for_phones:
        is_for_all = event.room_for_phones >= old.places
        event.room_for_phones = plan.cards if is_for_all else min(event.room_for_phones, plan.cards)
    event.deal_id, event.order_choices = order.deal_id, details["choices"]
    event.draw_method = SEALED if plan.is_sealed else PREPARED
    event.one_winner = event.one_winner and not plan.is_sealed
    event.save()
    Deal.objects.filter(pk=order.deal_id).update(kept_plan=None, is_ready=True)
    Order.objects.filter(pk=order.pk).update(redeal=None)
    event.record(SITE, LogEntry.Kind.DEALT_AGAIN, order=str(order.pk))
    deals.add(order)
    if for_phones:
        quietly = Placement(SITE, notify=False, is_prepaid=True)
        later_orders.top_up(event, for_phones, quietly, on_phones=True)
    return True


def _retire(deal: Deal, event: Event) -> None:
    """Its manifest stays, so that its cards can be told from forgeries."""
    deal.kept_plan, deal.replaced_at = plan_to_stored(deal.plan), timezone.now()
    deal.save()
    with translation.override(event.workspace.keeper.reading_language):
        reason = str(deals.DealtAgain())
    for order in deal.orders.all():
        lifecycle.withdraw(order, reason, deal.replaced_at)


def _replace_rounds(
    event: Event, plan: Plan, rounds: list[tuple[str, list[object]]], stakes: list[object]
) -> None:
    attempt = event.rounds.aggregate(last=Max("attempt", default=0))["last"] + 1
    playing = event.rounds.filter(index=event.play.round_index)
    by_hand = playing.filter(marking=CALLED, by_hand=True).exists() and not plan.is_sealed
    plays_sounds = sounds_by_game(event)
    deletion.end_play(event)
    holdings.forget_cards(event.players.all())
    ordering.forget_rounds(event)
    rows = [Round(saved_game_id=UUID(pk) if pk else None, corrections=own) for pk, own in rounds]
    for row in rows:
        row.plays_sounds = plays_sounds.get(row.saved_game_id)
    for row, own_stakes in zip(rows, stakes, strict=False):
        row.stakes = own_stakes
    ordering.freeze_rounds(event, plan, rows)
    # The new cards have the old numbers. A phone's late marks and claims name an earlier attempt.
    event.rounds.update(attempt=attempt)
    event.rounds.filter(marking=CALLED).update(by_hand=by_hand)


def _replace_holdings(
    event: Event, rows: list[Holding], plan: Plan, origins: list[int | None]
) -> None:
    """What was sold for one round alone follows that round to its new place."""
    event.holdings.all().delete()
    kept = [row for row in rows if row.round_index is None or row.round_index in origins]
    for row in kept:
        row.round_index = None if row.round_index is None else origins.index(row.round_index)
        row.stop = min(row.stop, plan.cards)
    Holding.objects.bulk_create(row for row in kept if row.start < row.stop)
