"""Hears who has finished a pattern. Many can, and each goes on to the next prize.

A finish that counts is an award with one winner, so that it stands in the results like any other.
"""

from collections.abc import Collection
from datetime import datetime
from typing import Literal

from django.utils import timezone
from django.utils.translation import gettext as _

from games.core.guest_lists.checking import Guest, validated_guest
from games.core.play import entries, standing
from games.core.play import state as play
from games.core.play.claims import name_of
from games.core.play.patterns import Pattern
from games.core.refusal import Conflict, Refusal
from games.core.text import one_line
from games.events import holdings
from games.live import awarding, calling, claims
from games.live.claims import Answer
from games.live.live_game import LiveGame
from games.live.ticking import hours
from games.models import Award, Event, Holding, LogEntry, Player, Proof
from games.models.log import PLAYER
from games.models.player import key_of_marks
from games.models.proof import LONGEST_NOTE

Standing = Literal["counts", "waiting", ""]


def standing_of(live: LiveGame, card: int, pattern: str) -> Standing:
    """The game has been turned `about` the card."""
    if play.Finish(card, pattern) in live.state.round.finishes:
        return "counts"
    return "waiting" if any(c.card == card for c in live.record.waiting_claims(pattern)) else ""


def is_for_phones(live: LiveGame, card: int) -> bool:
    place = int(live.manifest.cards.places[card - 1])
    return any(place in run for run in holdings.runs_of(live.event, *Holding.FOR_PHONES))


def completed(live: LiveGame, player: Player, card: int) -> list[Pattern]:
    """Returns the prizes whose patterns the player's marks make on the card."""
    marks = player.marks.get(key_of_marks(card, live.round.attempt), [])
    return standing.completed(live.manifest, card, live.prizes, marks)


def claim(live: LiveGame, player: Player, now: datetime, seen: str) -> Answer:
    """Answers a press of Bingo. The game and the player are locked."""
    if live.state.ended:
        raise Conflict("ended", _("The game is over."))
    hours.require_open(live.event, now)
    cards, own = claims.cards_in_play(live, player), claims.cards_of(live, player)
    live.about(own)
    made = [(card, prize) for card in cards for prize in completed(live, player, card)]
    if new := [(card, prize) for card, prize in made if not standing_of(live, card, prize.name)]:
        claims.require_few(player, now, is_dismissed=True)
        for card, prize in new:
            claims.log(live, entries.FinishClaimed(card, prize.name, True), player, now)
            if live.event.approval == Event.AUTO:
                _count(live, card, prize, player, "")
        live.play.further_claims += 1
        return _answer(live, *new[-1])
    to_come = [p for p in live.prizes if not all(standing_of(live, n, p.name) for n in own)]
    # A press that is sent again, or made while the host is looking, is no false claim.
    for card, prize in reversed(made):
        is_repeat = seen == awarding.key_of(live, live.prizes.index(prize))
        if (
            is_repeat
            or not to_come
            or (standing_of(live, card, prize.name) == "waiting" and not seen)
        ):
            return _answer(live, card, prize)
    if not to_come:
        return _answer(live, own[0], live.prizes[-1])
    claims.require_few(player, now, won=False)
    claims.log(live, entries.FinishClaimed(own[0], to_come[0].name, False), player, now)
    message = (
        _("Not yet: your ticks do not make “%(prize)s”.") if cards else claims.not_in_play(live)
    )
    return Answer(False, own[0], 0, None, message % {"prize": to_come[0].label})


def _answer(live: LiveGame, card: int, prize: Pattern) -> Answer:
    if standing_of(live, card, prize.name) == "waiting":
        return Answer(True, card, 0, None, _("Bingo! The host has your claim."))
    message = _("Bingo! You have finished “%(prize)s”.") % {"prize": prize.label}
    return Answer(True, card, 0, None, message)


@calling.change
def count(live: LiveGame, card: int, pattern: str = "", name: str = "") -> Award:
    """The host vouches for a finish, as of a paper card. Left out, the prize is the card's next."""
    _require_card(live, card)
    live.about([card])
    to_come = (p for p in live.prizes if standing_of(live, card, p.name) != "counts")
    prize = _prize_named(live, pattern) if pattern else next(to_come, live.prizes[-1])
    if standing_of(live, card, prize.name) == "counts":
        message = _("%(card)s has finished “%(prize)s” already.")
        facts = {"card": name_of(card, live.rules), "prize": prize.label}
        raise Conflict("already_awarded", message % facts)
    if not live.is_in_play(card):
        message = _("%(card)s is not in play. Add it to the cards in play first.")
        if is_for_phones(live, card):
            message = _("%(card)s is kept for a phone, and nobody has taken it. Check its number.")
        raise Refusal("cards", message % {"card": name_of(card, live.rules)})
    name = validated_guest(Guest(name)).name if name.strip() else _known_name(live, card)
    return _count(live, card, prize, awarding.holders_of(live, [card]).get(card), name)


@calling.change
def approve(live: LiveGame, card: int, pattern: str) -> None:
    """A finish that counts already is left as it is."""
    _require_card(live, card)
    live.about([card])
    if not (stands := standing_of(live, card, pattern)):
        message = _("%(card)s no longer waits. Its player may have cleared a square.")
        raise Conflict("not_waiting", message % {"card": name_of(card, live.rules)})
    if stands == "waiting":
        count(live, card, pattern)


@calling.change
def take_back(live: LiveGame, card: int, pattern: str) -> None:
    """Undoes a finish, or turns down one that waits. Its player can claim it again."""
    _require_card(live, card)
    live.about([card])
    if standing_of(live, card, pattern) == "counts":
        of_it = {"attempt": live.round.attempt, "pattern": pattern, "winners__card": card}
        rows = live.round.awards.filter(is_closed=False, **of_it)
        live.log(entries.FinishRemoved(live.index + 1, card, pattern))
        rows.delete()
    if standing_of(live, card, pattern) == "waiting":
        live.log(entries.Dismissed(card, pattern))


@calling.change
def undo(live: LiveGame, finish: Award) -> None:
    """Takes back a finish of any round."""
    if finish.round.withdrawn_at:
        raise Conflict("cards_withdrawn", _("Its cards have been withdrawn, so the award stays."))
    if not (winner := finish.winners.first()):
        return
    if finish.is_void or finish.is_closed:
        live.log(entries.FinishRemoved(finish.round.index + 1, winner.card, ""))
        finish.delete()
    elif finish.round.index == live.index:
        take_back(live, winner.card, finish.pattern)
    else:
        raise Conflict("other_round", _("That finish is of another round. Go to it first."))


@calling.change
def send_back(live: LiveGame, card: int, square: int, word: str) -> None:
    """Clears a square, and any finish that rested on it. Its note or photo stays, to be mended."""
    _require_card(live, card)
    if len(word := one_line(word)) > LONGEST_NOTE:
        message = _("Keep what you say to %(most)d characters.") % {"most": LONGEST_NOTE}
        raise Refusal("word", message)
    holder, key = (
        awarding.holders_of(live, [card]).get(card),
        key_of_marks(card, live.round.attempt),
    )
    if not holder or square not in (player := holder.lock()).marks.get(key, []):
        raise Conflict("not_marked", _("That square is not ticked, so it cannot be sent back."))
    player.marks[key].remove(square)
    player.save(update_fields=["marks"])
    Proof.objects.update_or_create(
        {"is_sent_back": True, "word": word, "signed_with": None, "signer": None},
        player=player,
        card=card,
        attempt=live.round.attempt,
        square=square,
    )
    about = {"round": live.index + 1, "card": card, "square": square, "player": player.pk}
    live.event.record(live.by, LogEntry.Kind.SQUARE_SENT_BACK, **about)
    _withdraw_broken(live, player, [card])


def review(player: Player, cards: Collection[int]) -> None:
    """The player has cleared squares of these cards, and a finish may have rested on them."""
    live = LiveGame(player.event, PLAYER)
    with live.locked():
        _withdraw_broken(live, player.lock(), cards)
        live.play.further_claims += 1


def _withdraw_broken(live: LiveGame, player: Player, cards: Collection[int]) -> None:
    """A finish that the host vouched for with no claim rests on no ticks, and stays."""
    live.about(cards)
    claimed = {(c.card, c.pattern) for c in live.state.round.claims if c.won and not c.is_dismissed}
    for card, pattern in sorted(claimed):
        if card in cards and pattern not in (p.name for p in completed(live, player, card)):
            take_back(live, card, pattern)


def _count(live: LiveGame, card: int, prize: Pattern, player: Player | None, name: str) -> Award:
    live.set_for_round(began_at=live.round.began_at or timezone.now())
    row = live.round
    live.log(entries.FinishCounted(card, prize.name), player=player and player.pk)
    about = {"attempt": row.attempt, "pattern": prize.name, "prize": prize.prize, "calls_made": 0}
    made = row.awards.create(event=live.event, is_finish=True, **about)
    awarding.add_winners(live, made, {card: player}, {card: name} if name else {})
    return made


def _known_name(live: LiveGame, card: int) -> str:
    """Someone who comes back to the desk need not spell their name again."""
    earlier = live.round.awards.filter(attempt=live.round.attempt, is_closed=False)
    names = earlier.filter(winners__card=card, winners__player=None)
    return names.values_list("winners__name", flat=True).last() or ""


def _require_card(live: LiveGame, card: int) -> None:
    if not live.is_ticked_by_players:
        raise Conflict("not_ticked", _("In this round, players do not tick their own squares."))
    if card not in live.dealt.cards.numbers:
        message = _("%(card)s is not of this round. Check its number.")
        raise Refusal("cards", message % {"card": name_of(card, live.rules)})


def _prize_named(live: LiveGame, pattern: str) -> Pattern:
    if not (prize := next((each for each in live.prizes if each.name == pattern), None)):
        message = _("That is not a prize of this game. Choose from %(prizes)s.")
        raise Refusal("pattern", message % {"prizes": ", ".join(live.round.prizes)})
    return prize
