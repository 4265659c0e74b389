"""Places the order that deals an event's cards, and settles its programme."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from uuid import UUID

from django.db import transaction

from games.core.cards.draw_methods import PREPARED, SEALED
from games.core.cards.marking import BY_HOST
from games.core.cards.ranges import as_ranges
from games.core.cards.rounds import banners_for
from games.core.cards.seeds import choose_seed
from games.core.plan import Plan
from games.core.reach import Reach
from games.events import copying, programmes
from games.events.drafts import Draft, OrderChoices
from games.library import quotas
from games.models import Deal, Event, FrozenGame, Game, LogEntry, Order, PictureUse, Round, Seal
from games.orders.placing import Placement, place
from games.web.links import for_the_room, room_reach


def order_cards(
    draft: Draft,
    choices: OrderChoices,
    placement: Placement,
    *,
    seed: str = "",
    seen: str | None = None,
    is_planned: bool = False,
) -> Order:
    """A saved event must still be the version that was `seen`. A new one is saved with its order.

    That counts against the quota of events only if it `is_planned`, as one made by hand is.
    """
    event, is_new = draft.event, draft.is_new
    if placed := placement.earlier_order(event.workspace_id):
        return placed
    if not is_new and programmes.is_dealt(event):
        raise programmes.AlreadyDealt
    seen, plan = seen or (None if is_new else event.edit_version), draft.plan(choices)
    order = Order(workspace_id=event.workspace_id, name=event.name, event=event, game=draft.game)
    order.seed, order.on_phones = choose_seed(seed), choices.on_phones
    order.own_warnings, order.numbers = plan.check(), as_ranges(range(1, plan.total + 1), "-")
    plan = with_claim_url(plan, event)

    def settle() -> None:
        if not is_new:
            (stored := Event.still_there(event.workspace_id, event.pk)).require_version(seen)
            programmes.reopen(stored)
            order.event = stored.lock()
            forget_rounds(stored)
        order.deal = _open_deal(order.event, plan, choices)
        # Placing has just looked for the game that an order is straight from.
        kept = {order.game_id} if draft.game and order.game_id and is_new else None
        freeze_rounds(order.event, plan, draft.rounds, kept)
        if is_planned:
            quotas.admit_event(event.workspace_id)
            event.record(placement.by, LogEntry.Kind.PLANNED)

    return place(order, plan, placement, settle)


def order_again(earlier: Order, placement: Placement) -> Order:
    """Makes a new event like the order's, from its games and lists as they are now."""
    if placed := placement.earlier_order(earlier.workspace_id):
        return placed
    event = Event.still_there(earlier.workspace_id, earlier.event_id)
    choices = OrderChoices(**event.order_choices)
    like = programmes.draft_of(event, programmes.choices_as_now(event))
    if (game := earlier.game) and game.can_be_ordered:
        labels, colours = [each.label for each in like.rounds], [r.colour for r in like.rounds]
        banners = banners_for(len(labels), labels, colours, game.design.language)
        draft = Draft.of_game(game, banners)
        for row, old in zip(draft.rounds, like.rounds, strict=True):
            row.prize_names, row.corrections = old.prize_names, old.corrections
            row.stakes = old.stakes
        draft.event.price, draft.event.currency = event.price, event.currency
        draft.event.draw_method = event.draw_method
        return order_cards(draft, replace(choices, one_winner=event.one_winner), placement)
    draft = Draft(copying.event_like(event), like.rounds, game)
    return order_cards(draft, choices, placement, is_planned=event.was_planned)


def remember_choices(event: Event, choices: OrderChoices) -> None:
    """The order form shows them again, however its page was left."""
    with transaction.atomic():
        if not programmes.is_dealt(event := event.lock()):
            event.order_choices = asdict(choices)
            event.save()


def with_claim_url(plan: Plan, event: Event) -> Plan:
    """A code holds no address that a phone cannot reach. The host's Scan button needs none."""
    if not any(each.design.qr_code for each in plan.rounds):
        return plan
    address = "" if room_reach() == Reach.COMPUTER else for_the_room(event.scan_path)
    return plan.with_design({"claim_url": address})


def deal_for(event: Event, plan: Plan) -> Deal:
    """Returns an unsaved deal."""
    sizes = {"cards": plan.cards, "rounds": len(plan.rounds), "per_book": plan.per_book}
    return Deal(event=event, print_options=asdict(plan.options), is_sealed=plan.is_sealed, **sizes)


def _open_deal(event: Event, plan: Plan, choices: OrderChoices) -> Deal:
    (deal := deal_for(event, plan)).save()
    event.deal = deal
    event.one_winner = plan.one_winner
    event.draw_method = SEALED if plan.is_sealed else PREPARED
    event.order_choices = asdict(
        replace(choices, cards=plan.cards, one_winner=None, draw_method=None)
    )
    # The join link gives cards away.
    event.room_for_phones = plan.cards if choices.on_phones and not event.has_price else 0
    event.save(force_insert=not event.created_at)
    Seal.make_for(deal)
    if files := plan.files | {event.logo} - {""}:
        PictureUse.record(files, event=event)
    return event.deal


def forget_rounds(event: Event) -> None:
    event.rounds.all().delete()
    forget_unplayed_games(event)


def forget_unplayed_games(event: Event) -> None:
    played = Round.with_withdrawn.filter(event=event).exclude(game=None).values("game")
    FrozenGame.objects.filter(event=event).exclude(pk__in=played).delete()


def freeze_rounds(
    event: Event, plan: Plan, rows: Sequence[Round], kept: set[UUID] | None = None
) -> None:
    """Each round keeps a copy of its game, and still names the saved one if that is `kept`."""
    if kept is None:
        saved = [row.saved_game_id for row in rows]
        own = Game.objects.filter(workspace=event.workspace_id, pk__in=filter(None, saved))
        kept = set(own.values_list("pk", flat=True))
    frozen = FrozenGame.freeze(event, plan.rounds)
    Round.objects.bulk_create(
        Round(
            event=event,
            index=index,
            game=frozen[each.setup, each.design],
            saved_game_id=row.saved_game_id if row.saved_game_id in kept else None,
            prizes=[prize.pattern for prize in each.prizes],
            prize_names=[prize.name for prize in each.prizes],
            stakes=row.stakes,
            skips_unused=each.skips_unused,
            corrections=row.corrections,
            marking=each.design.marking,
            plays_sounds=(bool(each.setup.clips) or None)
            if row.plays_sounds is None
            else row.plays_sounds,
            by_hand=each.design.marking == BY_HOST,
            **asdict(each.banner),
        )
        for index, (each, row) in enumerate(zip(plan.rounds, rows, strict=True))
    )
