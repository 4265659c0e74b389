"""Gathers what an event's page, its files and the API say of its results."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from uuid import UUID

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.core.cards.marking import BY_PLAYERS, CALLED
from games.core.language import grouped
from games.core.money import Money
from games.core.play.patterns import title_of
from games.models import Award, Event, Raffle, Round, Winner

_BARE_NUMBERS = Money()


@dataclass(frozen=True)
class AwardSummary:
    id: int
    event_id: UUID
    round: int
    label: str
    pattern: str
    prize: str
    cards: list[int]
    # Each card has its player's name here, or nothing.
    players: list[str]
    # It was awarded after so many calls.
    call: int
    awarded_at: datetime
    has_tickets: bool
    # Each card has its book's number here, or None.
    books: list[int | None]
    # Its cards were deleted or dealt again then.
    withdrawn_at: datetime | None
    # Its round has been started again.
    void: bool
    # By the calls as they now stand, its cards had won.
    holds: bool
    marking: str
    # It was won in time for the jackpot, if it is one.
    within: bool | None = None
    limit: int | None = None
    # It pays this in all, and each card its share.
    pays: Decimal | None = None
    money: Money = _BARE_NUMBERS

    @property
    def is_called(self) -> bool:
        return self.marking == CALLED

    @property
    def paid_to_each(self) -> list[Decimal]:
        return [] if self.pays is None else self.money.shares(self.pays, len(self.cards))

    @property
    def amount(self) -> str | None:
        return None if self.pays is None else self.money.plain(self.pays)

    @property
    def shares(self) -> list[str]:
        return list(map(self.money.plain, self.paid_to_each))

    @property
    def name(self) -> str:
        """A jackpot's name may promise what a consolation does not pay."""
        if self.within is None:
            return title_of(self.pattern, self.prize)
        return title_of(
            self.pattern, self.prize or _("Jackpot") if self.within else _("Consolation")
        )

    @property
    def title(self) -> str:
        return self.money.beside(self.name, self.prize, self.pays)

    @property
    def full_title(self) -> str:
        return " · ".join(filter(None, [self.label, self.title]))

    @property
    def remark(self) -> str:
        if self.void:
            return _("Void: the round was started again.")
        if not (self.holds or self.is_called):
            return _("The ticks were corrected, and no longer bear this out.")
        return "" if self.holds else _("The calls were corrected, and no longer bear this out.")

    def some_winners(self, most: int = 3) -> str:
        more = _("and %(n)s more") % {"n": len(self.cards) - most} if self.cards[most:] else ""
        return f"{', '.join(self.winners[:most])} {more}".strip()

    @property
    def winners(self) -> list[str]:
        if self.has_tickets:
            named, nameless = _("%(name)s (ticket %(n)d)"), _("Ticket %(n)d")
        else:
            named, nameless = _("%(name)s (card %(n)d)"), _("Card %(n)d")
        holders = map(holder_of, self.players, self.books)
        winners = [
            (named if holder else nameless) % {"name": holder, "n": card}
            for card, holder in zip(self.cards, holders, strict=True)
        ]
        if len(shares := self.paid_to_each) < 2:
            return winners
        return [f"{who} {self.money.brief(own)}" for who, own in zip(winners, shares, strict=True)]


@dataclass(frozen=True)
class RoundResult:
    round: int
    label: str
    colour: str
    began_at: datetime | None
    calls_made: int
    awards: list[AwardSummary]
    withdrawn_at: datetime | None
    marking: str

    @property
    def is_called(self) -> bool:
        return self.marking == CALLED

    @property
    def finishes(self) -> list[tuple[str, list[AwardSummary]]]:
        """Where players tick their own squares, this lists the awards of each prize."""
        of_prize: dict[str, list[AwardSummary]] = {}
        for each in self.awards if self.marking == BY_PLAYERS else ():
            of_prize.setdefault(" · ".join(filter(None, [each.title, each.remark])), []).append(
                each
            )
        return list(of_prize.items())

    @property
    def name(self) -> str:
        return self.label or _("Round %(n)d") % {"n": self.round}


@dataclass(frozen=True)
class RaffleWin:
    player: str
    # This is the book's where there are books, and else the card's.
    number: int
    card: int
    book: int | None

    def __str__(self) -> str:
        if self.book:
            named, nameless = _("%(name)s (book %(n)d)"), _("Book %(n)s")
        else:
            named, nameless = _("%(name)s (card %(n)d)"), _("Card %(n)d")
        return (named if self.player else nameless) % {"name": self.player, "n": self.number}


@dataclass(frozen=True)
class RaffleSummary:
    id: int
    prize: str
    among: str
    entrants: int
    drawn_at: datetime
    winners: list[RaffleWin]
    replaces: int | None
    replaced: bool
    withdrawn_at: datetime | None

    @property
    def title(self) -> str:
        return _("Raffle: %(prize)s") % {"prize": self.prize} if self.prize else _("Raffle")

    @property
    def remark(self) -> str:
        """Says how it was drawn, and whether it stands."""
        facts = {"time": local_time(self.drawn_at), "n": grouped(self.entrants)}
        drawn = _("Drawn %(time)s, from %(n)s in the hat.") % facts
        return " ".join([drawn, *[_("It was drawn again.")] * self.replaced])


def holder_of(name: str, book: int | None) -> str:
    """Someone without a name knows the number on their cover better than that of the card."""
    return _("Book %(n)s") % {"n": book} if book and not name else name


def summary_of(award: Award) -> AwardSummary:
    return _summary(award, award.round, list(award.winners.values_list("card", "name", "book")))


def _summary(award: Award, row: Round, winners: list[tuple[int, str, int | None]]) -> AwardSummary:
    pays = row.stake_of(award.pattern).pays(award.is_in_time) if not award.is_finish else None
    # Many organisers call a cash prize just "£10", and give it no amount beside that.
    is_whole = not award.is_finish and award.is_in_time is not False
    if pays is None and is_whole and any(map(str.isdigit, award.prize)) and award.event.has_price:
        pays = award.event.money.sum_in(award.prize)
    return AwardSummary(
        award.pk,
        award.event_id,
        row.index + 1,
        row.label,
        award.pattern,
        award.prize,
        [card for card, _name, _book in winners],
        [name for _card, name, _book in winners],
        award.calls_made,
        award.created_at,
        row.game is not None and row.game.has_tickets,
        [book for _card, _name, book in winners],
        row.withdrawn_at,
        award.attempt != row.attempt,
        award.holds,
        row.marking,
        award.is_in_time,
        award.limit,
        pays,
        _BARE_NUMBERS if pays is None else award.event.money,
    )


def awards_of(event: Event) -> list[AwardSummary]:
    return summaries(event.awards.all())


def valid_awards_of(event: Event) -> list[AwardSummary]:
    """Finishes are left out, since a whole hall can have them."""
    return summaries(event.valid_awards.filter(is_finish=False))


def latest_awards_of(event: Event, most: int) -> list[AwardSummary]:
    awards = event.awards.filter(attempt=F("round__attempt")).order_by("-pk")
    return summaries(event.awards.filter(pk__in=list(awards.values_list("pk", flat=True)[:most])))


def raffles_of(event: Event) -> list[RaffleSummary]:
    rows = event.raffles.select_related("replacement").prefetch_related("winners")
    return list(map(summary_of_raffle, rows))


def summary_of_raffle(raffle: Raffle) -> RaffleSummary:
    winners = [RaffleWin(w.name, w.number, w.card, w.book) for w in raffle.winners.all()]
    return RaffleSummary(
        raffle.pk,
        raffle.prize,
        raffle.among,
        raffle.entrants,
        raffle.drawn_at,
        winners,
        raffle.replaces_id,
        raffle.is_replaced,
        raffle.withdrawn_at,
    )


def summaries(awards: QuerySet[Award]) -> list[AwardSummary]:
    """A whole hall can finish, so winners and rounds are not made anew for each award."""
    found, winners = list(awards), defaultdict(list)
    won = Winner.objects.filter(award__in=awards).values_list("award", "card", "name", "book")
    for pk, card, name, book in won if found else ():
        winners[pk].append((card, name, book))
    rows = Round.with_withdrawn.defer("corrections").prefetch_related("game")
    rounds = rows.in_bulk({each.round_id for each in found})
    # One that was undone between the queries has no winners.
    return [_summary(a, rounds[a.round_id], winners[a.pk]) for a in found if a.pk in winners]


def rounds_of(event: Event) -> list[RoundResult]:
    """Rounds whose cards were withdrawn come first. They stand alone until there are new cards."""
    rounds = list(withdrawn_rounds(event))
    rounds += event.rounds.all() if event.has_cards or not rounds else []
    awards = awards_of(event)
    return [
        RoundResult(
            each.index + 1,
            each.label,
            each.colour,
            each.began_at,
            len(each.called),
            [a for a in awards if (a.round, a.withdrawn_at) == (each.index + 1, each.withdrawn_at)],
            each.withdrawn_at,
            each.marking,
        )
        for each in rounds
    ]


def withdrawn_rounds(event: Event) -> QuerySet[Round]:
    rounds = Round.with_withdrawn.filter(event=event).exclude(withdrawn_at=None)
    return rounds.order_by("withdrawn_at", "index")


def local_time(moment: datetime, form: str = "DATETIME_FORMAT") -> str:
    return date_format(timezone.localtime(moment), form)
