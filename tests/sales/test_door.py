import io
from urllib.parse import urlsplit

import pytest
import segno
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from games.models import Event
from tests.guests.steps import ok
from tests.teams.people import Person

FETCH = {"X-Requested-With": "fetch"}


class Volunteer:
    def __init__(self, night, name):
        self.path, self.client, self.keys = urlsplit(night.read()["door_url"]).path, Client(), 0
        assert "Who is selling?" in self.client.get(self.path).text
        self.client.post(self.path, {"seller": name})

    def sell(self, **fields):
        self.keys += 1
        sent = {"key": f"{id(self)} {self.keys}", "method": "cash"} | fields
        return self.client.post(self.path, sent, headers=FETCH)

    def find(self, words):
        return self.client.get(f"{self.path}/parts", {"q": words}).text


def reserved(name, books):
    standing = {"email": "who@example.org", "confirmed_at": timezone.now()}
    return Event.objects.get().reservations.create(name=name, books=books, **standing)


def test_each_volunteer_has_a_pile_and_a_total_of_their_own(fair):
    zoe, bo = Volunteer(fair, "Zoë <b>"), Volunteer(fair, "Bo")
    bo.sell(numbers="7", books="1")
    zoe.sell(books="2", method="card")
    answer = bo.sell(books="2", paid="£4,50").text
    assert "Books 8–9" in answer
    assert "<b>£7.00</b>" in answer
    assert "Zoë &lt;b&gt;" in answer
    sellers = [(each["seller"], each["takings"]) for each in fair.read("report")["by_seller"]]
    assert sellers == [("Bo", "7.00"), ("Zoë <b>", "5.00")]


def test_a_sale_records_the_price_that_its_seller_saw(fair):
    door = Volunteer(fair, "Bo")
    ok(fair.patch(price="4"))
    page = door.sell(books="2", price_seen="2.50").text
    assert 'data-price="4.00"' in page
    assert "The price has changed to" in page
    assert fair.read("report")["takings"] == "5.00"


def test_it_works_with_no_script_and_names_who_voided(fair):
    zoe, bo = Volunteer(fair, "Zoë"), Volunteer(fair, "Bo")
    sent = {"key": "k", "books": "3", "method": "cash"}
    for _ in range(2):
        assert "Books 1–3" in zoe.client.post(zoe.path, sent, follow=True).text
    assert (
        "Voided. Take back"
        in bo.client.post(bo.path, {"void": fair.read("sales")["items"][0]["id"]}, follow=True).text
    )
    assert [(each["seller"], each["voided_by"]) for each in fair.read("sales")["items"]] == [
        ("Zoë", "Bo")
    ]


def test_a_reservation_is_found_by_ear_collected_once_and_kept_from_walk_ins(fair):
    door, kept = Volunteer(fair, "Bo"), reserved("Émilie du Châtelet", 10)
    assert [
        "Châtelet" in door.find(q) for q in ("chatelet emil", "WHO@example.org", "who@", "")
    ] == [True, True, False, False]
    reserved("Ann O’Neil-Jones", 0)
    assert "Jones" in door.find("o'neil jones")
    assert "who@" not in door.find("emilie")
    refused = door.sell(books="3").json()
    assert (refused["can_insist"], "apart from 2" in refused["problem"]) == (True, True)
    assert "Châtelet" in door.sell(books="9", reservation=kept.pk).text
    assert "collected or cancelled" in door.sell(books="1", reservation=kept.pk).json()["problem"]
    fair.void(fair.read("sales")["items"][0])
    assert "reserved 10 books" in door.find("emilie")
    assert door.sell(books="3", anyway="on").status_code == 200


@pytest.mark.parametrize("is_ours", [True, False])
def test_a_scanned_card_gives_its_book(night, web, is_ours):
    night.plan().order(cards=8, per_book=2, qr_codes=True)
    assert "has changed" not in web.get(f"/{night.at}").text
    door, card = Volunteer(night, "Bo"), night.cards()[13]
    assert 'id="scan"' in door.client.get(door.path).text
    text, photo = f"{card['number']}-{card['code'] if is_ours else 'AAAAAA'}", io.BytesIO()
    segno.make_qr(text).save(photo, kind="png", scale=8)
    answer = door.client.post(
        f"{door.path}/scan", {"photo": SimpleUploadedFile("a.png", photo.getvalue())}
    ).json()
    followed = door.client.get(Event.objects.get().scan_path + text, follow=True).text
    if is_ours:
        assert (answer, 'value="3"' in followed) == ({"card": 3}, True)
    else:
        assert ["from another order" in each for each in (answer["problem"], followed)] == [
            True,
            True,
        ]


def test_loose_cards_of_several_rounds_are_named_one_by_one(night):
    night.plan().order(cards=10)
    assert "Cards 1–2, 11–12" in Volunteer(night, "Bo").sell(books="2").text


def test_a_revoked_link_sells_nothing(fair):
    door = Volunteer(fair, "Bo")
    ok(fair.post("revoke-door"))
    assert (door.sell(books="1").status_code, fair.read("sales")["count"]) == (404, 0)


def test_a_teams_helper_works_the_door_sees_no_address_and_loses_it_on_leaving(fair, owner):
    ann = Person(owner.email)
    team = ok(ann.api.post("teams", {"name": "Committee"}), 201)["id"]
    fair.sell(1, name="Zoë", email="zoe@example.org")
    ok(fair.post("move", {"team_id": team}))
    helper = ann.bring(team, "helper")
    path = Event.objects.get().door_path
    assert path in helper.web.get(f"/{fair.at}").text
    assert helper.web.post(path, {"key": "k", "books": "1", "method": "cash"}).status_code == 302
    assert "@" not in Client().get(f"{path}/parts", headers={"Cookie": "seller=Bo"}).text
    record = ok(helper.within(team).get(f"{fair.at}/sales"))["items"]
    assert [(each["email"], each["seller"]) for each in record] == [
        ("", owner.email),
        ("", helper.account.email),
    ]
    assert ann.api.send("delete", helper.path).status_code == 204
    assert helper.web.get(path).status_code == 404


def test_nothing_about_money_shows_without_a_price(night, web):
    night.plan(price=None).order(cards=2)
    pages = [web.get(f"/{night.at}").text, night.page(night.read()["host_url"]).text]
    assert not [
        word for word in ("Sales", "door", "Prize money", "Raffle") if word in " ".join(pages)
    ]
    assert web.get(Event.objects.get().door_path).status_code == 404
