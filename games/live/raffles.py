"""Draws raffles. Each book or phone has one ticket, however many cards or finishes it has."""

import secrets
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.core.cards.programme import LONGEST_PRIZE_NAME
from games.core.refusal import Conflict, Refusal
from games.core.text import one_line
from games.events import in_play
from games.live import awarding, calling
from games.live.live_game import LiveGame
from games.models import Event, Holding, LogEntry, Raffle, RaffleWinner, Winner

MOST_WINNERS = 100


class _Ticket(NamedTuple):
    card: int
    # This was given at the desk, or else is blank.
    name: str = ""


@calling.change
def draw(
    live: LiveGame, among: str, prize: str, count: int = 1, *, skips_winners: bool = False
) -> Raffle:
    """If it `skips_winners`, nobody wins who holds the prize of an earlier raffle."""
    if len(prize := one_line(prize)) > LONGEST_PRIZE_NAME:
        message = _("Keep the prize’s name to %(most)d characters.")
        raise Refusal("prize", message % {"most": LONGEST_PRIZE_NAME})
    if not 1 <= count <= MOST_WINNERS:
        raise Refusal("count", _("Draw 1 to %(most)d winners.") % {"most": MOST_WINNERS})
    standing = _of_todays_cards(live.event).filter(replacement=None)
    left_out = standing if skips_winners else standing.none()
    return _draw(live, Raffle(among=among, prize=prize), count, left_out)


@calling.change
def draw_again(live: LiveGame, raffle_id: int) -> Raffle:
    """Its winners have gone home, say. They stay on the record, and no earlier winner is drawn."""
    drawn = _of_todays_cards(live.event)
    if not (earlier := drawn.filter(pk=raffle_id, replacement=None).first()):
        raise Conflict("stale", _("That raffle has been drawn again already."))
    again = Raffle(among=earlier.among, prize=earlier.prize, replaces=earlier)
    return _draw(live, again, earlier.winners.count(), drawn)


def _of_todays_cards(event: Event) -> QuerySet[Raffle]:
    return event.raffles.filter(withdrawn_at=None)


def _draw(live: LiveGame, raffle: Raffle, count: int, left_out: QuerySet[Raffle]) -> Raffle:
    hats = {Raffle.FINISHERS: _finishers, Raffle.IN_PLAY: _in_play, Raffle.SOLD: _sold}
    hat = hats[raffle.among](live)
    if not hat and raffle.among == Raffle.FINISHERS:
        raise Conflict("too_few", _("Nobody has finished yet, so the hat is empty."))
    earlier = RaffleWinner.objects.filter(raffle__in=left_out)
    # A buyer leaves the hat with all their books.
    their_others = live.event.holdings.filter(
        player__in=earlier.exclude(player=None).values("player")
    )
    for place in [
        *earlier.values_list("place", flat=True),
        *their_others.values_list("start", flat=True),
    ]:
        hat.pop(place, None)
    if not hat:
        raise Conflict("too_few", _("Nobody is left in the hat."))
    if len(hat) < count:
        message = ngettext(
            "Only %(n)d is in the hat. Draw fewer winners.",
            "Only %(n)d are in the hat. Draw fewer winners.",
            len(hat),
        )
        raise Conflict("too_few", message % {"n": len(hat)})
    drawn = {place: hat[place] for place in secrets.SystemRandom().sample(sorted(hat), count)}
    raffle.event, raffle.entrants = live.event, len(hat)
    raffle.save()
    cards = [ticket.card for ticket in drawn.values()]
    holders, books = awarding.holders_of(live, cards), live.manifest.books_of(cards)
    for place, (card, name) in drawn.items():
        holder = holders.get(card)
        name = holder.name if holder and holder.name else name
        raffle.winners.create(
            place=place, card=card, book=books.get(card), player=holder, name=name
        )
    about = {"raffle": raffle.pk, "among": raffle.among, "entrants": len(hat), "cards": cards}
    live.event.record(live.by, LogEntry.Kind.RAFFLE_DRAWN, replaces=raffle.replaces_id, **about)
    live.play.shows_join_code, live.play.spotlight = False, {"raffle": raffle.pk}
    return raffle


def _finishers(live: LiveGame) -> dict[int, _Ticket]:
    """Whoever has won a prize that was called has finished too."""
    awards = live.event.valid_awards.exclude(is_finish=True, is_closed=True)
    held = live.event.players.filter(holding__isnull=False).values_list(
        "pk", "holding__start", "holding__stop"
    )
    holder_at = {place: pk for pk, start, stop in held for place in range(start, stop)}
    places = live.manifest.cards.places
    winners = Winner.objects.filter(award__in=awards).values_list("card", "name", "player")
    # A card that has changed hands since has won its new holder nothing.
    tickets = [
        _Ticket(card, name)
        for card, name, player in winners
        if holder_at.get(int(places[card - 1]), player) == player
    ]
    return _by_holder(live, sorted(tickets, key=lambda each: not each.name))


def _in_play(live: LiveGame) -> dict[int, _Ticket]:
    cards = sorted(in_play.numbers_among(live.event, live.dealt.cards))
    return _by_holder(live, list(map(_Ticket, cards)))


def _sold(live: LiveGame) -> dict[int, _Ticket]:
    sold = live.event.holdings.filter(kind=Holding.Kind.SOLD).values_list("start", flat=True)
    return {place: _Ticket(int(live.dealt.cards.numbers[place])) for place in sold}


def _by_holder(live: LiveGame, tickets: list[_Ticket]) -> dict[int, _Ticket]:
    """Keeps the first for each book or phone, under its first place."""
    hand, hat = live.deal.hand, dict[int, _Ticket]()
    phones = set(live.event.phones.values_list("holding__start", flat=True))
    places = live.manifest.cards.places
    for ticket in tickets:
        place = int(places[ticket.card - 1])
        hat.setdefault(place if place in phones else place - place % hand, ticket)
    return hat
