"""Turns what a caller's screen sends into a change to the game."""

import re
from contextlib import suppress
from itertools import zip_longest

from django.http import QueryDict
from django.utils.translation import gettext as _

from games.core.cards.ranges import with_english_words
from games.core.play.claims import find_card
from games.core.refusal import Conflict, Refusal
from games.events import in_play
from games.live import awarding, calling, hearing, joining, mending, phones
from games.live.live_game import LiveGame
from games.live.music import playing
from games.live.music.sound import ORDERS
from games.live.ticking import desk
from games.live.typed_calls import value_of
from games.models import Event


def act(live: LiveGame, sent: QueryDict) -> list[str]:
    """Returns what the host should be told of its effects."""
    action, _colon, detail = sent.get("do", "").partition(":")
    number = int(detail) if detail.isdecimal() and len(detail) < 10 else None
    match action:
        case "sold":
            in_play.hand_out(live.event, sent.get("call", ""), live.by)
        case "remove" if number:
            phones.take_back(live.event, live.by, number)
        case "remove-unopened":
            joining.remove_unopened(live.event, live.by)
        case "joining":
            phones.let_join(live.event, detail == "on", live.by)
        case "phones-see":
            phones.set_options(live.event, live.by, phones_see_calls=detail == "on")
        case action if action in desk.ACTIONS:
            return desk.act(live, action, detail, sent)
        case "replace" | "insert" | "uncall":
            return _mend(live, action, sent)
        case _:
            _play(live, action, detail, number, sent)
            return []
    live.move_to(Event.still_there(live.event.workspace_id, live.event.pk))
    return []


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
        case "unseal" if up_to_date and detail == str(live.round.attempt):
            calling.unseal(live, sent.get("text", ""))
        case "pause" | "resume":
            calling.pause(live, action == "pause")
        case "undo" if up_to_date:
            calling.undo(live)
        case "call":
            _call(live, detail or sent.get("call", ""), sent)
        case "untype":
            _untype(live, sent)
        case "reveal" if up_to_date or number:
            calling.reveal(live, number)
        case "restart":
            calling.restart(live)
        case "round" if number is not None:
            calling.choose_round(live, number)
            calling.reopen(live)
        case "prize":
            calling.choose_prize(live, detail)
        case "hand" | "printed":
            calling.choose_by_hand(live, action == "hand")
        case "award":
            _award(live, detail, sent)
        case "dismiss" if detail == awarding.key_of(live):
            hearing.turn_down(live, _numbers_in(*sent.getlist("card")))
        case "unaward" if number:
            awarding.undo(live, number)
        case "end":
            calling.end(live)
        case "reopen":
            calling.reopen(live)
        case "hide":
            calling.hide_calls(live, detail == "on")
        case "join-code":
            calling.show_join_code(live, detail == "on")
        case "sounds":
            playing.use_sounds(live, detail == "on")
        case "name-songs":
            playing.name_songs(live, detail == "on")
        case "sound" if detail in ORDERS and live.sound.screen and live.plays_sounds:
            playing.order(live, detail)
        case "timer":
            calling.use_timer(live, detail == "on")


@calling.change
def _mend(live: LiveGame, action: str, sent: QueryDict) -> list[str]:
    """The screen names a call by its round and value, since its number may have changed."""
    numbers = {f"{live.index}/{value}": n for n, value in enumerate(live.round.called, 1)}
    if not (number := numbers.get(sent.get("at", ""))):
        raise Conflict("stale", _("That call has been changed meanwhile. Look at the calls again."))
    if action == "uncall":
        return mending.remove_call(live, number)
    mend = mending.replace_call if action == "replace" else mending.insert_call
    return mend(live, number, sent.get("call", ""))


def _award(live: LiveGame, key: str, sent: QueryDict) -> None:
    names = _winners_in(live, sent)
    if key != awarding.key_of(live) or awarding.is_awarded(live):
        # It may be this very award, sent again because its answer was lost.
        made = (
            a.cards for a in live.state.awards if key == _key_of(live, a.round_index, a.pattern)
        )
        if names and names.keys() <= {*next(made, ())}:
            return
        message = _("Play had moved on from that prize, so it was not awarded to: %(cards)s.")
        raise Conflict("stale", message % {"cards": ", ".join(map(str, names))})
    unseen = hearing.unseen_ties(live, names, _numbers_in(sent.get("shown", "")))
    awarding.award(live, [*names, *unseen] if names else [], names)


def _key_of(live: LiveGame, index: int, pattern: str) -> str:
    row = live.record.rounds[index]
    return f"{index}/{row.attempt}/{row.prizes.index(pattern)}"


def _winners_in(live: LiveGame, sent: QueryDict) -> dict[int, str]:
    """Returns the name that was typed for each card, if any."""
    cards = _numbers_in(*sent.getlist("card"))
    winners = dict(zip(cards, [*sent.getlist("name"), *[""] * len(cards)], strict=False))
    for typed, name in zip_longest(sent.getlist("also"), sent.getlist("also_name"), fillvalue=""):
        if not (sharing := _cards_that_share(live, typed)) and (typed + name).strip():
            message = _("Give the number of the card for “%(name)s”.")
            raise Refusal("cards", message % {"name": (name or typed)[:80]})
        for card, own in zip_longest(sharing, [name][: len(sharing)], fillvalue=""):
            winners[int(card)] = winners.get(int(card)) or own
    return winners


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
    is_restarted = sent.get("attempt") not in (None, str(live.round.attempt))
    if is_restarted or (made_in.isdecimal() and made_in != str(live.index)):
        raise Conflict(
            "stale", _("“%(call)s” was for another round, and was left out.") % {"call": typed[:40]}
        )
    # One that is sent again may have arrived the first time, and then counts once.
    if not ("again" in sent and _has_arrived(live, typed, sent)):
        calling.call_by_hand(live, typed)


def _untype(live: LiveGame, sent: QueryDict) -> None:
    """Takes back a call that was on its way, whether it got here or not."""
    typed = sent.get("call", "")
    if _has_arrived(live, typed, sent) and value_of(live, typed) == live.round.called[-1]:
        calling.undo(live)


def _has_arrived(live: LiveGame, typed: str, sent: QueryDict) -> bool:
    """It is among the calls that came after those which the screen showed when it was sent."""
    with suppress(Refusal, ValueError):
        index, made = _numbers_in(sent.get("seen", ""))
        return index == live.index and value_of(live, typed) in live.round.called[made:]
    return False
