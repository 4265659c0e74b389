"""Plays phones that speak to a running site."""

import json
from urllib.parse import urlencode

from tests.harness import ICEBREAKER
from tests.harness.games import line_calls
from tests.harness.sites import fetch


def event_with_guests(site, count, **order):
    """Returns the event's path, each card's link, and the call on which each has a line."""
    event = site.api("events", {"name": "Party", "rounds": [{"game_id": site.game(ICEBREAKER)}]})
    at = f"events/{event['id']}"
    guests = [{"name": f"Guest {n}"} for n in range(1, count + 1)]
    site.api(f"{at}/players", {"players": guests})
    site.finished(site.api(f"{at}/orders", {"seed": "party", **order}))
    links = {}
    while len(links) < count:
        page = site.api(f"{at}/players?offset={len(links)}")["items"]
        links |= {each["cards"][0]: each["url"] for each in page}
    return at, links, line_calls(site.api(f"{at}/manifest")["rounds"][0])


def bingo(link, **fields):
    headers = {"Accept": "application/json"}
    with fetch(f"{link}/bingo", urlencode(fields).encode(), headers) as answer:
        return json.load(answer)


def next_state(stream):
    return json.loads(next(line for line in stream if line.startswith(b"data: "))[6:])
