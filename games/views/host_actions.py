"""Turns what a caller's screen sends into a change to the game."""

import re

from django.http import QueryDict
from django.utils.translation import gettext as _

from games.cards.ranges import with_english_words
from games.events import awarding, calling, claiming, in_play, phones
from games.events.live_game import LiveGame
from games.play.claims import find_card
from games.refusal import Conflict

# These are the event's switches, by the action that sets each.
_SWITCHES = {
    "join-code": "shows_join_code",
    "phones-see": "phones_see_calls",
    "timer": "has_timer",
}


def act(live: LiveGame, sent: QueryDict) -> None:
    """An action says what its screen showed, and does nothing if that is no longer so."""
    action, _colon, detail = sent.get("do", "").partition(":")
    number = int(detail) if detail.isdecimal() and len(detail) < 10 else None
    # Two screens may press at once, or a request be sent twice. Only the first counts.
    up_to_date = sent.get("seen") == f"{live.event.round_index}/{len(live.round.called)}"
    match action:
        case "next" if up_to_date:
            calling.call_next(live)
        case "tick" if up_to_date and not live.round.paused:
            calling.call_next(live)
        case "pause" | "resume":
            live.round.paused = action == "pause"
        case "undo" if up_to_date:
            calling.undo(live)
        case "call":
            _call(live, detail or sent.get("call", ""), sent)
        case "uncall" if number:
            calling.take_back_call(live, number)
        case "reveal" if up_to_date:
            calling.reveal(live)
        case "restart":
            calling.restart(live)
        case "round" if number is not None:
            calling.choose_round(live, number)
        case "sold":
            in_play.set_sold(live.event, live.manifest, sent.get("call", "")[:2_000])
        case "prize":
            calling.choose_prize(live, detail)
        case "hand" | "printed":
            calling.choose_by_hand(live, action == "hand")
        case "award" if detail == awarding.key_of(live):
            _award(live, sent)
        case "unaward" if number:
            awarding.undo(live, number)
        case "remove" if number:
            phones.remove(live, number)
        case "hide":
            live.round.hides_calls = detail == "on"
        case _ if action in _SWITCHES:
            setattr(live.event, _SWITCHES[action], detail == "on")
            live.round.paused = live.round.paused and action != "timer"


def _award(live: LiveGame, sent: QueryDict) -> None:
    cards = _numbers_in(*sent.getlist("card")) + _cards_that_share(live, sent.get("also", ""))
    cards += claiming.unseen_ties(live, cards, _numbers_in(sent.get("shown", "")))
    awarding.award(live, cards, sent.getlist("name"))


def _cards_that_share(live: LiveGame, typed: str) -> list[int]:
    """Reads "412, 430", "books 52 and 70" or "412, book 52". A noun holds until the next."""
    text = with_english_words(typed, only=("book", "card")).casefold()
    cards: list[int] = []
    for part in re.split("(?=book|card|ticket)", text):
        for number in _numbers_in(part)[: awarding.MOST_WINNERS - len(cards)]:
            cards.append(_card_in_book(live, number) if part.startswith("book") else number)
    return cards


def _card_in_book(live: LiveGame, book: int) -> int:
    return int(find_card(live.manifest, f"book {book}", live.index).numbers[0])


def _numbers_in(*texts: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,9}", " ".join(texts))]


def _call(live: LiveGame, typed: str, sent: QueryDict) -> None:
    """A call that was kept while the network was down belongs to the round that it was made in."""
    made_in = sent.get("seen", "").partition("/")[0]
    if made_in.isdecimal() and made_in != str(live.index):
        raise Conflict(
            "stale", _("“%(call)s” was for another round, and was left out.") % {"call": typed[:40]}
        )
    calling.call_by_hand(live, typed, is_sent_again="again" in sent)
