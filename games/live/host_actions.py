"""Turns what a caller's screen sends into a change to the game."""

import re

from django.http import QueryDict
from django.utils.translation import gettext as _

from games.core.cards.ranges import with_english_words
from games.core.play.claims import find_card
from games.core.refusal import Conflict
from games.events import in_play
from games.live import awarding, calling, claiming, phones
from games.live.live_game import LiveGame
from games.models import Event
from games.models.log import HOST


def act(live: LiveGame, sent: QueryDict) -> None:
    action, _colon, detail = sent.get("do", "").partition(":")
    number = int(detail) if detail.isdecimal() and len(detail) < 10 else None
    match action:
        case "sold":
            in_play.hand_out(live.event, sent.get("call", ""), HOST)
        case "remove" if number:
            phones.take_back(live.event, HOST, number)
        case "phones-see":
            phones.set_options(live.event, HOST, phones_see_calls=detail == "on")
        case _:
            _play(live, action, detail, number, sent)
            return
    live.move_to(Event.still_there(live.event.workspace_id, live.event.pk))


@calling.change
def _play(live: LiveGame, action: str, detail: str, number: int | None, sent: QueryDict) -> None:
    """An action says what its screen showed, and does nothing if that is no longer so."""
    # Two screens may press at once, or a request be sent twice. Only the first counts.
    up_to_date = sent.get("seen") == f"{live.index}/{len(live.round.called)}"
    match action:
        case "next" if up_to_date:
            calling.call_next(live)
        case "tick" if up_to_date and not live.round.paused:
            calling.call_next(live)
        case "pause" | "resume":
            calling.pause(live, action == "pause")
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
        case "prize":
            calling.choose_prize(live, detail)
        case "hand" | "printed":
            calling.choose_by_hand(live, action == "hand")
        case "award" if detail == awarding.key_of(live):
            _award(live, sent)
        case "unaward" if number:
            awarding.undo(live, number)
        case "hide":
            calling.hide_calls(live, detail == "on")
        case "join-code":
            calling.show_join_code(live, detail == "on")
        case "timer":
            calling.use_timer(live, detail == "on")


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
