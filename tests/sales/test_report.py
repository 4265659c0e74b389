import csv
import io
from decimal import Decimal
from urllib.parse import urlsplit

import pytest

from tests.guests.steps import ok
from tests.harness.pdfs import page_texts


@pytest.fixture
def played(night):
    night.plan(
        {"pattern": "full-house", "name": "=Cash", "amount": "1000.01"},
        currency="EUR",
        language="de",
    )
    night.add_guests(1, mailed=False)
    night.order(cards=12, per_book=1)
    first = night.sell(2, name="Zoë", email="zoe@example.org")
    night.sell(1, adds_to=first["id"], method="card")
    night.void(night.sell(3, name="Mistake"))
    night.sell(numbers="9", name="Bo", paid="1.10")
    night.call_to(30)
    ok(night.post("awards", {"cards": [2, 9]}), 201)
    return night


@pytest.mark.parametrize(
    ("name", "paid"), [("€10", "10.00"), ("7,50 €", "7.50"), ("$10", "0.00"), ("10 eggs", "0.00")]
)
def test_a_prize_that_is_named_as_a_sum_counts(night, web, name, paid):
    night.plan({"pattern": "full-house", "name": name}, currency="EUR")
    night.order(cards=2, per_book=1)
    night.sell(1)
    night.call_to(30)
    ok(night.post("awards", {"cards": [1]}), 201)
    assert night.read("report")["prizes_paid"] == paid
    assert ("has no amount" in web.get(f"/{night.at}/report").text) == (paid == "0.00")
    assert f"{name} · €" not in web.get(f"/{night.at}/results").text


def test_the_report_adds_up_and_outlasts_the_names(played, owner):
    report = played.read("report")
    figures = {
        "takings": "8.60",
        "prizes_paid": "1000.01",
        "net": "-991.41",
        "attendance": 3,
        "books_sold": 4,
        "books_left": 7,
        "first_book": 2,
        "last_book": 9,
    }
    assert {name: report[name] for name in figures} == figures
    assert [(m["method"], m["takings"]) for m in report["by_method"]] == [
        ("cash", "6.10"),
        ("card", "2.50"),
    ]
    assert [(s["seller"], s["books"]) for s in report["by_seller"]] == [(owner.email, 4)]
    assert [(v["books"], v["paid"]) for v in report["voids"]] == [([5, 6, 7], "7.50")]
    prizes = [(p["player"], p["book"], p["call"], p["amount"]) for p in report["prizes"]]
    assert prizes == [("Zoë", 2, 30, "500.01"), ("Bo", 9, 30, "500.00")]

    assert played.api.send("delete", f"{played.at}/players").status_code == 204
    after = played.read("report")
    assert {name: after[name] for name in figures} == figures
    assert [(p["player"], p["book"]) for p in after["prizes"]] == [("", 2), ("", 9)]
    everything = str([after, played.read("sales"), played.read("players"), played.read("log")])
    assert not [name for name in ("Zoë", "zoe@", "Mistake") if name in everything]
    assert played.check("book 2")["in_play"] is True


def test_a_rehearsals_award_pays_nothing(played):
    ok(played.api.send("patch", f"{played.at}/night", {"round": 1}))
    ok(played.post("night/restart"))
    assert (played.read("report")["prizes"], played.read("report")["net"]) == ([], "8.60")


def test_the_page_and_the_files_write_money_as_the_event_does(played, web):
    page = web.get(f"/{played.at}/report").text
    pdf = " ".join(page_texts(played.api.get(f"{played.at}/report", format="pdf").content))
    for text in (page, pdf):
        words = " ".join(text.split())
        assert [
            n for n in ("1.000,01 €", "-991,41 €", "500,01 €", "7,50 €", "Zoë") if n not in words
        ] == []


def test_the_spreadsheet_can_be_added_up_and_runs_nothing(played, web):
    rows = list(
        csv.DictReader(io.StringIO(web.get(f"/{played.at}/report.csv").content.decode("utf-8-sig")))
    )

    def total(kind):
        return sum(Decimal(row["amount"]) for row in rows if row["kind"] == kind)

    assert {total(kind) for kind in ("sale", "method", "seller")} == {Decimal("8.60")}
    assert (total("void"), total("prize")) == (Decimal("7.50"), Decimal("1000.01"))
    assert {row["what"]: row["amount"] for row in rows}["net"] == "-991.41"
    assert not [cell for row in rows for cell in row.values() if cell.startswith("=")]


def test_a_prize_is_reported_with_the_book_and_the_call_that_won_it(night, web):
    night.plan().order(cards=12).sell(numbers="3")
    ok(night.api.send("patch", f"{night.at}/night", {"round": 2}))
    night.call_to(30)
    ok(night.post("awards", {"cards": [15]}), 201)
    (prize,), call = night.read("report")["prizes"], night.winning_calls(2)[15]
    assert (prize["book"], prize["card"], prize["won_on_call"]) == (3, 15, call)
    assert f"Book 3 · won on call {call}" in web.get(f"/{night.at}/report").text


def test_the_report_explains_its_takings_and_a_winner_whose_sale_was_voided(played, web):
    sale = played.read("sales")["items"][-1]
    assert "3 books at 2,50 € · 1 book at other prices, for 1,10 € in all" in " ".join(
        web.get(f"/{played.at}/report").text.split()
    )
    assert (
        "has won a prize"
        in web.get(urlsplit(played.read()["door_url"]).path, {"sale": sale["id"]}).text
    )
    played.void(sale)
    assert web.get(f"/{played.at}/report").text.count("Its sale was voided.") == 1
