"""At an event with books, people go by the number on the cover."""

import pytest
from django.utils import timezone

from games.live import claiming, joining, phones
from games.live.live_game import LiveGame
from games.models import Event
from tests.events.pages import dealt, order_books
from tests.harness import broker
from tests.harness.forms import squeezed
from tests.harness.orders import ORGANISER
from tests.harness.pdfs import page_texts


@pytest.fixture
def tickets(web, gala):
    """Six books are in their second round, of 90-ball, and every number has been called."""
    event = dealt(web, gala)
    web.post(event.host_path, {"do": "round:2"})
    event.rounds.filter(index=1).update(called=list(range(1, 91)))
    return Event.objects.get(pk=event.pk)


def test_a_books_number_leads_to_its_ticket(web, tickets):
    def check(typed):
        return squeezed(web.get(f"{tickets.host_path}/claim", {"card": typed}))

    screen = squeezed(web.get(tickets.host_path))
    assert "<h1><bdi>Gala</bdi>" in screen
    assert "Ticket or book number" in screen
    assert "Ticket 10 had" in check("4")
    assert "Book 4" in check("4")
    assert "instead" not in check("4")
    assert "Ticket 10 had" in check("book 4")
    assert "instead" not in check("13")


def test_a_number_that_is_a_ticket_and_another_book_offers_the_book(web, tickets):
    """The top-up's books are 7 and 8, while tickets 7 and 8 are in books 1 and 2."""
    web.post(f"/events/{tickets.pk}/top-up", {"cards": 2})
    broker.deliver_all()

    def check(typed):
        return squeezed(web.get(f"{tickets.host_path}/claim", {"card": typed}))

    assert "Book 1 · Ticket 7" in check("7")
    assert "Check book 7 instead" in check("7")
    assert "instead" not in check("book 7") + check("9")
    web.post(tickets.host_path, {"do": "round:1"})
    assert "instead" not in check("4")


@pytest.mark.parametrize(
    "also", ["8, 9", "books 2 and 3", "Heft 2, 3", "8, book 3", "Book 2 and ticket 9"]
)
def test_tickets_share_a_prize_by_either_number(web, tickets, also):
    key = f"1/{LiveGame(tickets).round.attempt}/0"
    web.post(tickets.host_path, {"do": f"award:{key}", "card": 7, "name": "Ann", "also": also})
    page = web.get(f"/events/{tickets.pk}/results")
    (award,) = page.context["rounds"][1].awards
    assert award.winners == ["Ann (ticket 7)", "Book 2 (ticket 8)", "Book 3 (ticket 9)"]
    (sheet,) = page_texts(web.get(f"/events/{tickets.pk}/results.pdf").getvalue())
    assert "Book 3 (ticket 9)" in sheet


def test_a_phones_claim_names_its_book_and_ticket(web, tickets):
    phones.set_aside(tickets, 4, 4, ORGANISER)
    player = joining.join(tickets, "", timezone.now())
    assert claiming.claim(player, timezone.now()).won
    assert "<bdi>Book 4</bdi>, ticket 10, on call" in squeezed(web.get(tickets.host_path))


def test_the_books_to_keep_back_for_phones_are_named(web, gala):
    order_books(web, gala, 6, per_book=2)
    broker.deliver_all()
    phones.set_aside(gala, 9, 12, ORGANISER)
    assert "Phones take books 5–6." in web.get(gala.get_absolute_url()).text


@pytest.mark.parametrize("logo", ["", "logo.png"])
def test_an_event_with_a_logo_starts_with_covers(web, gala, logo):
    Event.objects.filter(pk=gala.pk).update(logo=logo)
    assert web.get(gala.get_absolute_url()).context["form"]["cover"].value() is bool(logo)
