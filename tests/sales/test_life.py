"""The life of an event that has a price: its other steps, with sales and voids in between."""

from decimal import Decimal

import hypothesis
from hypothesis import strategies as st
from hypothesis.stateful import invariant, precondition, rule, run_state_machine_as_test

from games.core.cards.ranges import expand
from games.events import in_play
from tests.events import test_life

PRICE = Decimal("2.50")


class LifeWithSales(test_life.Life):
    # These have no bearing on sales, and would crowd out the steps that have.
    add_a_longer_list = mail = rename_a_guest = take_back_a_correction = order_more = None
    every_file_on_offer_is_true_of_todays_cards = None

    @rule()
    def top_up(self):
        self.send("post", "top-up", {"cards": 2})

    def open_event(self, is_planned=False):
        super().open_event(is_planned)
        body = {"price": str(PRICE), "currency": "GBP"}
        assert self.api.send("patch", f"events/{self.id}", body).status_code == 200
        # Every later step then meets a sale that stands, and one that is void.
        self.sell_at_the_door({"books": 1}, None, False)
        self.void(0, sells_again=True)

    def forget(self):
        super().forget()
        # This is the treasurer's own notebook: each sale's books, amount and method, and the voids.
        self.sold, self.voided = {}, set()

    @property
    def standing(self):
        return {pk: sale for pk, sale in self.sold.items() if pk not in self.voided}

    @rule(
        what=st.sampled_from(
            [
                *({"books": 1}, {"books": 2, "method": "card"}, {"books": 1, "on_phone": True}),
                *({"numbers": "2"}, {"numbers": "1, 3-4", "method": "other"}),
            ]
        ),
        paid=st.sampled_from([None, "0", "0.10"]),
        adds=st.booleans(),
        then_voids=st.sampled_from([None, 0, 1]),
    )
    def sell_at_the_door(self, what, paid, adds, then_voids=None):
        body = what | {
            "name": "Buyer",
            "paid": paid,
            "adds_to": max(self.sold, default=None) if adds else None,
        }
        taken, key = self.taken_cards(), {"Idempotency-Key": str(len(self.sold))}
        answers = [self.api.post(f"events/{self.id}/sales", body, headers=key) for _ in range(2)]
        assert answers[0].json() == answers[1].json()
        assert answers[0].status_code in (201, 409, 422)
        if answers[0].status_code == 201:
            sale = answers[0].json()
            amount = PRICE * len(sale["books"]) if paid is None else Decimal(paid)
            self.sold[sale["id"]] = sale["books"], amount, what.get("method", "cash")
            self.check_newly_given(self.cards_of(sale["books"]), taken)
        if then_voids is not None and self.standing:
            self.void(then_voids, sells_again=False)

    def cards_of(self, books):
        rounds = self.read("manifest")["rounds"]
        return [each["cards"][book - 1]["number"] for each in rounds for book in books]

    @precondition(lambda self: self.standing)
    @rule(pick=st.integers(0, 3), sells_again=st.booleans())
    def void(self, pick, sells_again):
        pk = list(self.standing)[pick % len(self.standing)]
        assert self.send("delete", f"sales/{pk}").status_code == 204
        self.voided.add(pk)
        books = self.sold[pk][0]
        assert not {*self.cards_of(books)} & self.taken_cards()
        if sells_again:
            self.sell_at_the_door({"numbers": ", ".join(map(str, books))}, None, False)
            assert list(self.standing.values())[-1][0] == books

    @precondition(lambda self: self.is_called and self.event.has_cards and self.standing)
    @rule(amount=st.sampled_from(["10.00", "0.05"]), within=st.sampled_from([None, 3, 18]))
    def play_for_money(self, amount, within):
        rounds = self.api.get(f"events/{self.id}").json()["rounds"]
        for each in rounds:
            each["prizes"][0] |= {"amount": amount, "within": within, "consolation": within and "1"}
        assert self.api.send("patch", f"events/{self.id}", {"rounds": rounds}).status_code in (
            200,
            409,
        )
        books = [book for own, *_rest in self.standing.values() for book in own]
        cards = self.cards_of(books)[self.event.play.round_index * len(books) :][: len(books)]
        while self.send("post", "night/call").status_code == 200:
            if self.send("post", "awards", {"cards": cards}).status_code == 201:
                break

    @invariant()
    def the_report_is_the_sum_of_the_record(self):
        report, standing = self.read("report"), self.standing.values()
        books = [book for own, _paid, _method in standing for book in own]
        takings = sum(paid for _books, paid, _method in standing)
        assert len({*books}) == len(books) == report["books_sold"]
        assert (report["first_book"], report["last_book"]) == (
            min(books, default=None),
            max(books, default=None),
        )
        assert Decimal(report["takings"]) == takings
        assert sum(Decimal(each["takings"]) for each in report["by_seller"]) == takings
        for each in report["by_method"]:
            own = (paid for _books, paid, method in standing if method == each["method"])
            assert Decimal(each["takings"]) == sum(own)
        assert {each["id"] for each in report["voids"]} == self.voided
        assert [each["id"] for each in self.read("sales")["items"]] == list(self.sold)
        awards = [each for each in self.read("results")["awards"] if not each["void"]]
        prizes = sum(Decimal(each["amount"] or 0) for each in awards)
        assert sum(Decimal(each["amount"] or 0) for each in report["prizes"]) == prizes
        assert (Decimal(report["prizes_paid"]), Decimal(report["net"])) == (
            prizes,
            takings - prizes,
        )

    @precondition(lambda self: self.standing)
    @invariant()
    def every_sold_book_is_in_play(self):
        sold = self.cards_of([book for own, *_rest in self.standing.values() for book in own])
        assert {*sold} <= {*expand(in_play.handed_out(self.event, in_books=False))}
        self.check_newly_given(sold[:1], set())


def test_the_report_always_equals_the_sum_of_the_record(site, settings):
    settings.BINGO_MAILS_A_SECOND = 1_000
    run_state_machine_as_test(
        LifeWithSales, settings=hypothesis.settings(max_examples=6, stateful_step_count=25)
    )
