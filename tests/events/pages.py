"""What the tests of an event's pages share."""

import json

from games.models import Event
from tests.harness import broker
from tests.harness.forms import hidden_fields


def round_of(game, *prizes, **choices):
    named = [dict(zip(["pattern", "name"], each.split(": "), strict=False)) for each in prizes]
    return {"game": str(game.pk), "prizes": named, **choices}


def save(web, rounds, address="/events/new", **fields):
    shown = hidden_fields(web.get(address))
    return web.post(address, {**shown, "name": "Gala", "rounds": json.dumps(rounds), **fields})


def planned(web, rounds, **fields):
    return Event.objects.get(pk=save(web, rounds, **fields)["Location"].rpartition("/")[2])


def order_books(web, event, cards=6, **fields):
    shown = hidden_fields(web.get(event.get_absolute_url()))
    return web.post(
        event.get_absolute_url(),
        {**shown, "layout": "books", "cards": cards, "shows_prizes": "on", **fields},
    )


def dealt(web, event, cards=6, **fields):
    assert order_books(web, event, cards, **fields).status_code == 302
    broker.deliver_all()
    return Event.objects.get(pk=event.pk, deal__is_ready=True)
