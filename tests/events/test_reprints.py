import pytest

from bingo_site.accounts.models import User
from games.core.refusal import Conflict
from games.events import later_orders
from games.models import Order
from games.orders.links import Link
from tests.harness import broker
from tests.harness.orders import cancel, delete_order
from tests.orders.printed import finished, numbers_on, pages_of, reprint, top_up


def test_a_reprint_is_the_same_card_on_any_paper(first_of):
    first = first_of(50, 4, rounds=2, per_book=1)
    more = finished(top_up(first, 1))
    same, smaller = (
        finished(reprint(first, "9, 2 – 3", **options))
        for options in ({}, {"paper": "a5", "per_page": 4})
    )
    assert pages_of(same) == [pages_of(first)[2], pages_of(first)[4], pages_of(more)[0]]
    assert pages_of(smaller) == [" ".join(pages_of(same))]
    assert [step.kind for step in same.steps.all()] == ["cards"]


def test_only_whole_books_are_laid_out_as_books(first_of):
    first = first_of(1, 60, rounds=5, kind="90", per_book=1)
    tickets, books = (finished(reprint(first, typed)) for typed in ("1-60", "books 1-2"))
    assert (numbers_on(tickets), tickets.pages) == (list(range(1, 61)), 10)
    assert (numbers_on(books)[:6], books.pages) == ([1, 61, 121, 181, 241, 2], 2)
    assert books.steps.get().name == "bingo-reprint-books-1-2.pdf"


def test_a_reprint_goes_with_the_top_up_whose_cards_it_copied(web, first_of, stored_files):
    first = first_of(50, 500)
    more = finished(top_up(first, 50))
    across, before = (finished(reprint(first, typed)) for typed in ("495-505", "495-500"))
    page = web.get(f"/orders/{more.pk}/delete").text
    assert "The reprints that hold them go too: cards 495–505." in page
    web.post(f"/orders/{more.pk}/delete")
    assert set(Order.objects.all()) == {first, before}
    assert web.get(Link(across).url).status_code == 404
    assert len(stored_files()) == 4


def test_a_reprint_under_way_goes_when_its_top_up_is_cancelled(ready_order, stored_files):
    more = top_up(ready_order, 3)
    broker.deliver_waiting()
    reprint(ready_order, "13")
    cancel(more)
    broker.deliver_all()
    assert (set(Order.objects.all()), len(stored_files())) == ({ready_order, more}, 3)


def test_a_top_up_that_goes_while_its_reprint_is_checked_stops_it(ready_order, monkeypatch):
    more, plan = finished(top_up(ready_order, 3)), later_orders.plan_reprint
    monkeypatch.setattr(later_orders, "plan_reprint", lambda *a: (plan(*a), delete_order(more))[0])
    with pytest.raises(Conflict, match="just been deleted"):
        reprint(ready_order, "13")


def test_the_page_shows_how_the_numbers_were_read_before_ordering(web, first_of):
    address = f"/events/{first_of(50, 1_100).event_id}/reprint"

    def preview(typed):
        return web.get(f"{address}/preview", {"numbers": typed, "paper": "a4", "per_page": 2}).text

    assert f"{address}/preview" in web.get(address).text
    assert "This prints 50 cards: 1001–1050." in preview("1,001-1,050")
    assert "That is 25 pages." in preview("1,001-1,050")
    assert "Write 1100 or 1, 100." in preview("1,100")
    assert Order.objects.count() == 1


@pytest.mark.parametrize(
    ("follow_up", "cards", "name"),
    [
        (lambda first: top_up(first, 50), "cards 13–62", "bingo-top-up-cards-13-62.pdf"),
        (lambda first: reprint(first, "#5"), "card 5", "bingo-reprint-cards-5.pdf"),
        (
            lambda first: reprint(first, "1 3 5 7 9 11-12"),
            "cards 1, 3, 5, …, 11–12",
            "bingo-reprint-cards-between-1-and-12.pdf",
        ),
    ],
)
def test_everything_says_which_cards_it_holds(web, ready_order, mailoutbox, follow_up, cards, name):
    order = finished(follow_up(ready_order))
    User.objects.create_superuser(order.workspace.account.email)
    pages = [order.get_absolute_url(), Link(order, cards_only=True).url]
    pages += [f"/admin/games/order/?q={order.pk}", f"/admin/games/order/{order.pk}/change/"]
    mail = mailoutbox[-1]
    texts = [mail.subject, mail.body, mail.alternatives[0].content]
    for text in [*texts, *(web.get(page).text for page in pages)]:
        assert cards in text
    assert order.steps.get(kind="cards").name == name
    assert web.get(pages[2]).context["cl"].result_count == 1


def test_a_reprint_never_speaks_of_a_callers_sheet(web, ready_order, mailoutbox):
    order = finished(reprint(ready_order, "1"))
    row = web.get(order.get_absolute_url()).text.split('class="part order"')[1]
    pages = [row, web.get(Link(order).url).text]
    for text in [mailoutbox[-1].body, mailoutbox[-1].alternatives[0].content, *pages]:
        assert "caller’s sheet" not in text
