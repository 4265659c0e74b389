"""Works out what phones are told. All of an event's phones are told the same, whole each time."""

import json
from collections.abc import Collection, Mapping
from itertools import islice
from typing import NamedTuple
from uuid import UUID

from django.utils import translation

from games.core.language import LANGUAGES
from games.live import awarding, claiming, results
from games.live.live_game import LiveGame
from games.models import Event, Play, Player

# This keeps a message small, however long the game has run.
_MOST_CALLS_SENT, _MOST_WINNERS_SENT = 100, 12
GONE = json.dumps({"round": 0, "calls_made": 0, "gone": True})


class Update(NamedTuple):
    version: int | None
    state: str
    # These players still have their cards.
    tokens: set[str]


def state_of(event: Event) -> str:
    """It never holds a coming call, and holds those made only if the organiser allows."""
    if not event.has_cards:
        return json.dumps({"round": 1, "calls_made": 0, "waiting": True})
    return json.dumps(state_in(LiveGame(event)), ensure_ascii=False)


def state_in(live: LiveGame) -> dict[str, object]:
    """Its own words are in the event's language, and `translations` has those for each phone."""
    latest = awarding.latest(live)
    award = results.summary_of(latest) if latest else None
    translations = {language: _wording(live, award, language) for language in LANGUAGES}
    prize, own = live.prize, _wording(live, award, live.event.locale)
    state: dict[str, object] = {
        "round": live.index + 1,
        "attempt": live.round.attempt,
        "deal": live.cards_key,
        "calls_made": len(live.round.called),
        "prize": {
            "key": awarding.key_of(live),
            "pattern": prize.name,
            "title": own["prize"],
            "picture": prize.picture,
        },
        "is_over": awarding.is_awarded(live),
        "is_claimed": bool(claiming.waiting(live)),
        "award": None,
        "translations": translations,
    }
    if award:
        state["award"] = {"title": own["award"], "cards": award.cards, "winners": own["winners"]}
    if live.event.phones_see_calls:
        calls = live.called_in_public[-_MOST_CALLS_SENT:]
        state["calls"] = [
            {"picture": c.picture}
            if c.is_nameless
            else {"text": f"{c.heading if live.rules.has_numbers else ''} {c.spoken}".strip()}
            for c in calls
        ]
    return state


def _wording(
    live: LiveGame, award: results.AwardSummary | None, language: str
) -> dict[str, object]:
    with translation.override(language):
        won = {"award": award.title, "winners": award.winners[:_MOST_WINNERS_SENT]} if award else {}
        return {"prize": live.prize.title, **won}


def events_of(tokens: Collection[str]) -> dict[str, UUID]:
    remaining, found = iter(tokens), dict[str, UUID]()
    while batch := list(islice(remaining, 500)):
        found |= Player.objects.filter(token__in=batch).values_list("token", "event")
    return found


def changed(known: Mapping[UUID, object]) -> list[UUID]:
    """Takes each event's last version, and returns those that have changed or gone."""
    versions = dict(Play.objects.filter(event__in=known).values_list("event", "version"))
    return [pk for pk, version in known.items() if version is None or versions.get(pk) != version]


def update_for(event_id: UUID) -> Update:
    if (event := Event.objects.filter(pk=event_id).first()) is None:
        return Update(None, GONE, set())
    tokens = set(event.players.values_list("token", flat=True))
    return Update(event.play.version, state_of(event), tokens)
