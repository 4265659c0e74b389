"""However people reserve, confirm, cancel and collect, the hall is never overbooked."""

import random
from contextlib import suppress
from datetime import timedelta

from django.utils import timezone

from games.core.refusal import Refusal
from games.events import programmes
from games.models import Event, Reservation
from games.models.log import PLAYER, Actor
from games.sales import selling
from games.sales.reservations import reserving
from games.sales.selling import Purchase, Seller

BY = Actor("organiser")


def test_confirmed_books_never_pass_the_halls_size(night, settings):
    settings.BINGO_MAIL_FOLDER = None
    night.plan(hall_size=12, rounds=1).order(cards=60)
    draw, now, done = random.Random(1), timezone.now(), set()

    def some(rows):
        if not rows:
            raise Refusal(None, "There is none yet.")
        return draw.choice(list(rows))

    def address():
        return f"{draw.choice('abcdefghABCD')}{draw.choice(['', '+x'])}@example.org"

    def resize(size):
        programmes.save_event(event.workspace_id, event.pk, {"hall_size": size}, BY)

    def standing():
        return list(Reservation.standing_at(event))

    def sell(books, **more):
        selling.sell(event, Purchase(books, **more), Seller(BY))

    steps = {
        "ask": lambda n: reserving.ask(event, "A", address(), n, f"net {n}", now),
        "confirm": lambda n: reserving.confirm(some(rows.filter(confirmed_at=None)), now),
        "add": lambda n: reserving.add(event, "B", draw.choice(["", address()]), n, BY, now),
        "cancel": lambda n: reserving.cancel(some(rows.all()), draw.choice([BY, PLAYER]), now),
        "clear": lambda n: reserving.clear(event, [some(rows.all()).pk], BY, now),
        "collect": lambda n: sell(n, reservation=some(standing()).pk),
        "walk in": lambda n: sell(1),
        "void": lambda n: selling.void(event, some(event.standing_sales).pk, Seller(BY)),
        "resize": lambda n: resize(4 * n + 2),
        "sweep": lambda n: reserving.forget_unconfirmed(now),
    }
    for name in draw.choices(list(steps), [6, 5, 2, 2, 1, 2, 1, 3, 1, 1], k=160):
        event, now = Event.objects.get(), now + timedelta(hours=1)
        rows, before = event.reservations.filter(cancelled_at=None), standing()
        with suppress(Refusal):
            steps[name](draw.randint(1, 4))
            done.add(name)
        size, after = Event.objects.get().hall_size, standing()
        assert sum(each.books for each in after) <= size
        if len(after) > len(before):
            coming = sum(each.books for each in Reservation.expected_at(event))
            assert coming + sum(len(sale.books) for sale in event.standing_sales) <= size
        mailboxes = [each.email[0].lower() for each in rows if each.email]
        assert len(mailboxes) == len(set(mailboxes))
        assert {sale.reservation for sale in event.standing_sales} <= {None, *after}
        assert name in ("cancel", "clear") or set(before) <= set(after)
    assert done == set(steps)
