"""Checks an event's price, and sets what its prizes pay. The caller holds the workspace's lock."""

from collections.abc import Collection, Sequence
from typing import Any

from django.utils.translation import gettext as _

from games.core.cards.marking import BY_PLAYERS, CALLED
from games.core.cards.programme import blamed_on_round
from games.core.language import grouped
from games.core.money import is_currency
from games.core.play.stakes import Stake, Stakes
from games.core.refusal import Conflict, Refusal
from games.events import holdings
from games.models import Event, LogEntry, Order, Reservation, Round
from games.models.log import Actor


def check_price(event: Event) -> None:
    event.currency = event.currency.upper()
    if event.currency and not is_currency(event.currency):
        raise Refusal("currency", _("There is no such currency. Give its code, such as GBP."))
    if event.price is not None:
        event.price = event.money.checked(event.price, "price")


def settle_with_sales(edited: Event) -> None:
    """A price may change between sales, since each records what was paid."""
    if not (before := edited.lock()).standing_sales.exists():
        if before.has_price and not edited.has_price and before.sales.exists():
            holdings.count_all_again(before)
        return
    if not edited.has_price:
        raise Conflict("books_sold", _("Books have been sold, so the event keeps a price."))
    if before.currency not in ("", edited.currency):
        message = _("Books have been sold in %(currency)s. To change that, void those sales first.")
        raise Conflict("books_sold", message % {"currency": before.currency})
    for paid in before.standing_sales.values_list("paid", flat=True).order_by().distinct():
        edited.money.checked(paid, "currency")


def require_room_for_the_reserved(edited: Event) -> None:
    reserved = Reservation.books_reserved_at(edited.lock())
    if edited.hall_size is not None and edited.hall_size < reserved:
        message = _("%(n)s books are reserved. Give at least that many, or cancel some first.")
        raise Refusal("hall_size", message % {"n": grouped(reserved)})


def stored(stakes: Stakes, patterns: Collection[str]) -> dict[str, Any]:
    return {name: each.to_stored() for name, each in stakes.items() if each and name in patterns}


def set_stakes(event: Event, by_round: Sequence[Stakes], by: Actor) -> None:
    """A prize that has been awarded then pays the new amount, but keeps its limit of calls."""
    event = event.lock()
    for row, stakes in zip(event.rounds.all(), by_round, strict=True):
        new = checked(event, row, stakes)
        for award in event.valid_awards.filter(round=row, is_finish=False):
            if new.get(award.pattern, {}).get("within") != award.limit:
                message = _(
                    "This prize has been awarded, so its limit stays. Undo the award first."
                )
                with blamed_on_round(row.index, row.label):
                    raise Conflict("already_awarded", message)
        if new != row.stakes:
            if event.orders.filter(status__in=Order.IN_FLIGHT, redeal__isnull=False).exists():
                message = _("This event is being dealt again. Wait a moment, and save again.")
                raise Conflict("already_dealing", message)
            Round.objects.filter(pk=row.pk).update(stakes=new)
            change = {"round": row.index + 1, "before": row.stakes, "after": new}
            event.record(by, LogEntry.Kind.STAKES_SET, **change)
    event.tell_screens()


def require_payable(event: Event) -> None:
    """Another currency may have no pennies, and writes each amount in its own way."""
    for row in event.rounds.exclude(stakes={}):
        if (new := checked(event, row, row.prize_stakes)) != row.stakes:
            Round.objects.filter(pk=row.pk).update(stakes=new)


def checked(event: Event, row: Round, stakes: Stakes) -> dict[str, Any]:
    with blamed_on_round(row.index, row.label):
        return stored(
            {k: _suited(row, v).checked(event.money) for k, v in stakes.items()}, row.prizes
        )


def _suited(row: Round, stake: Stake) -> Stake:
    if stake and row.marking == BY_PLAYERS:
        message = _("Any number of players can finish this game, so its prizes have no amount.")
        raise Refusal("amount", message)
    if stake.within is not None and row.marking != CALLED:
        raise Refusal("within", _("Nobody calls this game, so it has no limit of calls."))
    return stake
