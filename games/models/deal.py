from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from django.db import models
from django.utils.translation import gettext, ngettext

from games.core.cards.marking import BY_PLAYERS, CALLED
from games.core.cards.programme import PrintOptions
from games.core.language import grouped
from games.core.plan import Plan
from games.core.stored_plans import plan_from_stored
from games.models.event import Event
from games.models.messages import MessagesField
from games.models.owned import JustDeleted
from games.models.round import FrozenGame, Round

if TYPE_CHECKING:
    from games.models.order import Order
    from games.models.seal import Seal


class Deal(models.Model):
    """A deal is an event's cards. Its first order makes them, and top-ups add to them."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="+")
    # It begins with so many cards in each of so many rounds.
    cards = models.PositiveIntegerField()
    rounds = models.PositiveSmallIntegerField()
    per_book = models.PositiveSmallIntegerField(default=0)
    print_options = models.JSONField(default=dict)
    # Its called rounds are a sealed draw, and it has a `Seal`.
    is_sealed = models.BooleanField(default=False)

    # These describe the manifest of all its cards. Each top-up and new draw brings a new one.
    manifest_key = models.CharField(max_length=200, blank=True)
    manifest_sha256 = models.CharField(max_length=64, blank=True)
    last_card = models.PositiveIntegerField(default=0)
    draw = models.PositiveIntegerField(default=1)
    verified = MessagesField(default=list)
    warnings = MessagesField(default=list)
    # Play, top-ups and reprints wait for this, since until then the cards can still be cancelled.
    is_ready = models.BooleanField(default=False)

    # Each correction raises this. The event's rounds say what the cards of this edition say.
    edition = models.PositiveIntegerField(default=1)
    # This is the manifest's field of that name.
    renamed = models.JSONField(default=list)
    # Each time that the event is dealt again raises this.
    number = models.PositiveIntegerField(default=1)
    # The event was dealt again then, and these cards stopped counting.
    replaced_at = models.DateTimeField(null=True)
    # While it is not its event's deal, before or after, it has no rounds and keeps its plan here.
    kept_plan = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"deal {self.pk}"

    @cached_property
    def plan(self) -> Plan:
        """Returns the plan that its first order froze, with every correction since."""
        if self.kept_plan:
            return plan_from_stored(self.kept_plan)
        games = FrozenGame.objects.filter(event=self.event_id)
        frozen = {game.pk: (game.setup, game.design) for game in games}
        event = Event.objects.filter(deal=self.pk).first()
        rounds = list(event.rounds.all()) if event else []
        if not (event and rounds and all(each.game_id in frozen for each in rounds)):
            return self._plan_if_just_changed(event)
        planned = tuple(each.planned(*frozen[each.game_id or 0]) for each in rounds)
        options = PrintOptions(**self.print_options)
        return Plan(planned, self.cards, event.one_winner, options, is_sealed=self.is_sealed)

    def _plan_if_just_changed(self, event: Event | None) -> Plan:
        """A correction or a new deal came between two of the queries, or else a deletion did."""
        now = Deal.objects.filter(pk=self.pk).first()
        if now and (now.kept_plan or (event and now.edition != self.edition)):
            return now.plan
        raise JustDeleted

    @cached_property
    def latest_correction(self) -> "Order | None":
        return self.orders.filter(made_edition=self.edition).first()

    def dealing_orders(self) -> list["Order"]:
        """Returns the first order and the top-ups that have been dealt, in the order of cards."""
        dealing = self.orders.filter(purpose__in=["first", "top-up"]).exclude(last_card=None)
        return list(dealing.order_by("last_card"))

    @cached_property
    def original_order(self) -> "Order":
        if (order := self.orders.filter(purpose="first").first()) is None:
            raise JustDeleted
        return order

    @property
    def places(self) -> int:
        """A place is one card of every round, such as the 17th."""
        return self.last_card // self.rounds

    @property
    def hand(self) -> int:
        """A guest holds so many places: a book, or else one."""
        return self.per_book or 1

    @cached_property
    def markings(self) -> set[str]:
        """Says how its rounds are marked, without reading their lists if it can."""
        if self.kept_plan:
            return {each.design.marking for each in self.plan.rounds}
        return set(Round.objects.filter(event=self.event_id).values_list("marking", flat=True))

    @property
    def has_calls(self) -> bool:
        return CALLED in self.markings

    @property
    def has_sheet(self) -> bool:
        return self.has_calls and not self.is_sealed

    @property
    def published_seal(self) -> "Seal | None":
        return self.seal if self.is_sealed and self.manifest_key and self.seal.digest else None

    @property
    def has_ticking(self) -> bool:
        """Players tick their own squares in one of its rounds."""
        return BY_PLAYERS in self.markings

    @property
    def is_all_called(self) -> bool:
        return self.markings == {CALLED}

    @property
    def picture_version(self) -> str:
        """The picture of its first card changes only when that card is dealt or corrected."""
        return f"{self.pk}-{self.edition if self.manifest_key else 0}"

    def count_in_words(self, cards: int, on_phones: bool = False) -> str:
        """Describes so many cards of each round, as in "400 books of 8 rounds"."""
        count = cards if on_phones else cards // self.hand
        facts = {"shown": grouped(count), "rounds": self.rounds}
        if on_phones:
            return (
                ngettext("Cards for %(shown)s phone", "Cards for %(shown)s phones", count) % facts
            )
        if self.per_book and self.rounds > 1:
            books = ngettext(
                "%(shown)s book of %(rounds)s rounds", "%(shown)s books of %(rounds)s rounds", count
            )
            return books % facts
        if self.per_book:
            return ngettext("%(shown)s book", "%(shown)s books", count) % facts
        if self.rounds > 1:
            return gettext("%(rounds)s rounds of %(cards)s") % {
                **facts,
                "cards": cards_in_words(count),
            }
        return cards_in_words(count)

    def size_in_words(self, orders: Iterable["Order"]) -> str:
        """Takes its orders, and describes what was printed, or else what was dealt for phones."""
        dealing = [o for o in orders if o.is_first or (o.purpose == "top-up" and o.last_card)]
        printed = sum(order.cards for order in dealing if not order.on_phones)
        return self.count_in_words(printed or sum(o.cards for o in dealing), on_phones=not printed)


def cards_in_words(count: int) -> str:
    return ngettext("%(shown)s card", "%(shown)s cards", count) % {"shown": grouped(count)}
