"""Works out what phones and screens are told. All of an event's phones hear the same, whole.

A screen hears only that the game has changed, and then fetches its parts.
"""

import json
from collections.abc import Collection, Mapping
from itertools import islice
from typing import NamedTuple
from uuid import UUID

from django.db.models import F
from django.utils import translation

from games.core.language import LANGUAGES
from games.live import awarding, hearing, prize_money, results, shared_games, spotlight
from games.live.live_game import LiveGame
from games.models import Event, LogEntry, Play, Player
from games.models.log import PLAYER

# This keeps a message small, however long the game has run.
_MOST_CALLS_SENT, _MOST_WINNERS_SENT = 100, 12
_MOST_AWARDS_AT_THE_END, _WINNERS_OF_EACH = 40, 3
# Phones that must all fetch a card spread themselves out to about so many a second.
_FETCHES_A_SECOND = 150
_CORRECTIONS = ("call-replaced", "call-inserted", "call-removed")
_TOUCHES = ("finish-counted", "finish-removed", "dismissed", LogEntry.Kind.SQUARE_SENT_BACK)
_MOST_TOUCHES_SENT = 40
GONE = json.dumps({"round": 0, "calls_made": 0, "gone": True})


class Link(NamedTuple):
    # This is the first part of its path: "p" for a player, "h" for a host and "a" for the audience.
    kind: str
    token: str


class Update(NamedTuple):
    version: int | None
    for_phones: str
    for_screens: str
    # These still work.
    links: set[tuple[str, str]]


def state_of(event: Event, players: int) -> str:
    """It never holds a coming call, and holds those made only if the organiser allows."""
    if isinstance(live := shared_games.as_of(event.pk, event.play.version, event), Event):
        return json.dumps({"round": 1, "calls_made": 0, "waiting": True})
    state = state_in(live) | {"spread": players // _FETCHES_A_SECOND}
    return json.dumps(state, ensure_ascii=False)


def screen_state_of(event: Event) -> str:
    return json.dumps({"version": event.play.screen_version})


def state_in(live: LiveGame) -> dict[str, object]:
    """Its own words are in the event's language, and `translations` has those for each phone."""
    latest, prize = awarding.announced(live), live.prize
    award = results.summary_of(latest) if latest else None
    evening = results.valid_awards_of(live.event) if live.state.ended else []
    evening = evening[-_MOST_AWARDS_AT_THE_END:]
    translations = {language: _wording(live, award, evening, language) for language in LANGUAGES}
    own = translations.get(live.event.locale) or _wording(live, award, evening, live.event.locale)
    state: dict[str, object] = {
        "round": live.index + 1,
        "attempt": live.round.attempt,
        "marking": live.marking,
        "deal": live.cards_key,
        "calls_made": len(live.round.called),
        "prize": {
            "key": awarding.key_of(live),
            "pattern": prize.name,
            "title": own["prize"],
            "picture": prize.picture,
        },
        "is_over": awarding.is_awarded(live),
        "is_claimed": bool(hearing.true_claims(live)),
        "dismissed": sorted(live.record.dismissed_cards(prize.name)),
        # The answer to a claim may no longer be true once this has risen.
        "corrections": live.event.log.filter(kind__in=_CORRECTIONS).count()
        if live.round.by_hand
        else 0,
        "award": None,
        "ended": live.state.ended,
        "translations": translations,
    }
    if award:
        won = {"title": own["award"], "cards": award.cards, "winners": own["winners"]}
        state["award"] = {"round": award.round, **won}
    if live.state.ended:
        state |= {"evening": own["evening"], "evening_cards": [each.cards for each in evening]}
    if live.is_ticked_by_players:
        state |= about_ticking(live)
    if raffle := spotlight.raffle_in(live):
        winners = raffle.winners[:_MOST_WINNERS_SENT]
        state["raffle"] = {
            "prize": raffle.prize,
            "cards": [each.card for each in raffle.winners],
            "winners": [each.player or f"#{each.number}" for each in winners],
        }
    if live.event.phones_see_calls:
        state["calls"] = [
            {"picture": c.picture}
            if c.is_nameless
            else {"text": f"{c.heading if live.rules.has_numbers else ''} {c.spoken}".strip()}
            for c in live.called_in_public[-_MOST_CALLS_SENT:]
        ]
    return state


def about_ticking(live: LiveGame) -> dict[str, object]:
    """A phone fetches its own sheet when its card is among those that the host has touched."""
    touches = live.event.log.filter(kind__in=_TOUCHES).exclude(role=PLAYER.role)
    latest = touches.order_by("-pk").values_list("details__card", flat=True)[:_MOST_TOUCHES_SENT]
    times = (live.event.opens_at, live.event.closes_at)
    return {
        "touches": touches.count(),
        "touched": list(latest),
        **{
            name: t and t.isoformat()
            for name, t in zip(("opens_at", "closes_at"), times, strict=True)
        },
    }


def _wording(
    live: LiveGame,
    award: results.AwardSummary | None,
    evening: list[results.AwardSummary],
    language: str,
) -> dict[str, object]:
    with translation.override(language):
        said = prize_money.title_of(live, live.prize), prize_money.countdown(live)
        wording: dict[str, object] = {"prize": " · ".join(filter(None, said))}
        if award:
            wording |= {"award": award.full_title, "winners": award.winners[:_MOST_WINNERS_SENT]}
        if live.state.ended:
            wording["evening"] = [
                {"title": each.full_title, "winners": each.some_winners(_WINNERS_OF_EACH)}
                for each in evening
            ]
        return wording


def events_of(links: Collection[Link]) -> tuple[dict[Link, UUID], list[str]]:
    """Returns the event of each link that works, and the players who are new here."""
    found, unopened = dict[Link, UUID](), list[str]()
    for kind in {link.kind for link in links}:
        remaining = (link.token for link in links if link.kind == kind)
        while batch := list(islice(remaining, 500)):
            if kind == "p":
                players = Player.objects.filter(token__in=batch)
                rows = list(players.values_list("token", "event", "has_joined"))
                found |= {Link(kind, token): event for token, event, _has in rows}
                unopened += [token for token, _event, has_joined in rows if not has_joined]
            else:
                column = "host_token" if kind == "h" else "screen_token"
                events = Event.objects.filter(**{f"{column}__in": batch})
                found |= {Link(kind, token): pk for token, pk in events.values_list(column, "pk")}
    return found, unopened


def changed(known: Mapping[UUID, object]) -> list[UUID]:
    """Takes each event's last version, and returns those that have changed or gone."""
    rows = Play.objects.filter(event__in=known)
    versions = dict(rows.values_list("event", F("version") + F("further_claims")))
    return [pk for pk, version in known.items() if version is None or versions.get(pk) != version]


def update_for(event_id: UUID) -> Update:
    if (event := Event.objects.filter(pk=event_id).first()) is None:
        return Update(None, GONE, GONE, set())
    players = {("p", token) for token in event.players.values_list("token", flat=True)}
    links = players | {("h", event.host_token), ("a", event.screen_token)}
    state = state_of(event, len(players))
    return Update(event.play.screen_version, state, screen_state_of(event), links)
