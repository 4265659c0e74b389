"""A game as it stands, for the caller's screen, the players' phones and the API."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from games.cards.manifest import Cards, Manifest, Round
from games.cards.rules import BLANK, Rules
from games.cards.sorting import alphabetical
from games.models import Calling, Night, Order
from games.models.order import NoCardsYet
from games.orders import manifests
from games.orders.links import absolute
from games.play.claims import Verdict, find_card, first_calls, judge, name_of
from games.play.patterns import Pattern, pattern_for, prizes_for
from games.printing.design import Design
from games.printing.headings import heading_by_value, headings_of
from games.refusal import Refusal


@dataclass(frozen=True)
class Call:
    """A value, as screens show it."""

    value: int
    label: str
    # The heading of its column, where it can stand in only one.
    heading: str
    clue: str
    picture: str

    @property
    def spoken(self) -> str:
        return self.clue or self.label


class Stage:
    def __init__(self, night: Night) -> None:
        if not night.order.ready_at:
            raise NoCardsYet
        self.night = night
        self.manifest: Manifest = manifests.kept_at_hand(manifests.newest_key(night.order))
        self.rules: Rules = self.manifest.rules
        self.design = Design(**self.manifest.design)

    @classmethod
    def of(cls, order: Order) -> "Stage":
        return cls(nights().get(order=order.original_id or order.pk))

    def move_to(self, night: Night) -> None:
        self.night = night
        vars(self).pop("calling", None)

    @cached_property
    def calling(self) -> Calling:
        """Unsaved until the round's first change."""
        own = {"night": self.night, "round": self.night.round}
        return Calling.objects.filter(**own).first() or Calling(**own)

    @property
    def round(self) -> Round:
        return self.manifest.rounds[self.night.round]

    @cached_property
    def prizes(self) -> list[Pattern]:
        return prizes_for(self.manifest.prizes, self.rules)

    @property
    def prize(self) -> Pattern:
        return self.prizes[int(self.calling.prize)]

    @property
    def headings(self) -> list[str]:
        return headings_of(self.rules, self.design)

    @property
    def host_url(self) -> str:
        return absolute(reverse("caller", args=[self.night.host_token]))

    @property
    def join_url(self) -> str:
        return absolute(reverse("join", args=[self.night.join_token]))

    @property
    def called(self) -> list[Call]:
        return [self.call(value) for value in self.calling.called]

    def every_call(self) -> list[Call]:
        """In an order that says nothing of the calling order."""
        calls = [self.call(value) for value in range(1, len(self.rules.labels) + 1)]
        return [calls[value - 1] for value in alphabetical([call.spoken for call in calls])]

    def call(self, value: int) -> Call:
        if value == BLANK:
            return Call(BLANK, "", "", "", "")
        rules, index = self.rules, value - 1
        clue, picture = (extra[index] if extra else "" for extra in (rules.clues, rules.pictures))
        return Call(value, str(rules.labels[index]), self._headings.get(value, ""), clue, picture)

    def claim(
        self, typed: str, pattern: str = "", calls: int | None = None
    ) -> tuple[Cards, Verdict]:
        """Against the calls made in the round being played, or so many of the printed ones."""
        card = find_card(self.manifest, typed, self.night.round)
        if calls is not None:
            called = first_calls(self.manifest, card, calls)
        elif card.rounds[0] == self.night.round:
            called = self.calling.called
        else:
            message = _("%(card)s does not play now: it is for “%(own)s”, not “%(now)s”.")
            own = self.manifest.banners[card.rounds[0]].label
            facts = {
                "card": name_of(card.numbers[0], self.rules),
                "own": own,
                "now": self.round.banner.label,
            }
            raise Refusal("card", message % facts)
        prize = pattern_for(pattern, self.rules) if pattern else self.prize
        return card, judge(self.manifest, card, prize, called)

    @cached_property
    def _headings(self) -> dict[int, str]:
        return heading_by_value(self.rules, self.design)


def nights() -> QuerySet[Night]:
    return Night.objects.select_related("order").defer("order__frozen_plan")
