import io
import re
from datetime import timedelta
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest
from django.core import mail
from django.test import Client
from django.utils import timezone

from bingo_site.logs import _TOKEN_IN_PATH
from games.guests import daily_quota
from games.models import Event, Play, Reservation
from games.sales.reservations import limits, reserving
from tests.corrections.steps import refusal
from tests.guests.steps import ok
from tests.harness import broker
from tests.harness.forms import hidden_fields
from tests.teams.people import Person
from workers import sweep

ASKED = "One more step"


@pytest.fixture
def hall(night, settings):
    """It holds 20 books, and has no cards yet."""
    settings.BINGO_MAIL_FOLDER = None
    return night.plan(hall_size=20, poster_note="Doors at 7")


def page_of(night):
    return urlsplit(night.read()["reserve_url"]).path


def ask(night, email, books=2, name="Ann Lee", network="192.0.2.1"):
    typed = {"name": name, "email": email, "books": books}
    answer = Client(REMOTE_ADDR=network).post(page_of(night), typed)
    broker.deliver_all()
    return answer


def last_link(to="reservation"):
    return re.search(rf"/{to}/\S+", mail.outbox[-1].body)[0]


def reserve(night, email, books=2, **more):
    assert ASKED in ask(night, email, books, **more).text
    return Client().post(last_link(), {"confirm": ""}, follow=True)


def listed(night):
    return [(n["name"], n["books"], n["status"]) for n in night.read("reservations")["items"]]


def add(night, books, name="By phone", **more):
    return night.post("reservations", {"name": name, "books": books} | more)


def test_only_the_buttons_behind_the_mail_confirm_and_cancel(hall, client):
    shown = client.get(page_of(hall).lower()).text
    assert all(words in shown for words in ("£2.50", "nothing now", "Doors at 7", "organisers"))
    assert ASKED in ask(hall, "ann@example.org", name="Visit spam.example").text
    (sent,), link = mail.outbox, last_link()
    assert (sent.to, "Doors at 7" in sent.body) == (["ann@example.org"], True)
    assert not re.search("spam|ann@", sent.subject + sent.body + sent.html + sent.from_email)
    assert "Confirm my" in client.get(link, {"confirm": ""}).text
    assert listed(hall) == []
    for _twice in range(2):
        assert "£5<" in client.post(link, {"confirm": ""}, follow=True).text
    client.get(link, {"cancel": ""})
    assert listed(hall) == [("Visit spam.example", 2, "reserved")]
    hall.patch(reservations_closed=True)
    assert "is cancelled" in client.post(link, {"cancel": ""}, follow=True).text
    assert client.post(link, {"confirm": ""}).status_code == 409
    assert listed(hall) == [("Visit spam.example", 2, "cancelled")]
    assert [_TOKEN_IN_PATH.sub("", path) for path in (link, page_of(hall))] == ["", ""]


def test_a_mailbox_has_one_reservation_and_few_mails_and_the_page_tells_neither(hall):
    reserve(hall, "ann.lee@gmail.com")
    link, other = last_link(), hall.like(ok(hall.post("duplicate"), 201))
    spellings = ["Ann.Lee+1@GMail.com", "annlee@googlemail.com", "a.n.n.lee+x@gmail.com"]
    answers = {ask(hall, each, 6, "Thief").text.replace(each, "") for each in spellings}
    assert (len(mail.outbox), last_link()) == (3, link)
    assert {each.to[0] for each in mail.outbox} == {"ann.lee@gmail.com"}
    assert listed(hall) == [("Ann Lee", 2, "reserved")]
    assert ASKED in ask(other, "annlee@gmail.com").text
    assert len(mail.outbox) == 3
    assert answers == {ask(hall, "new@example.org").text.replace("new@example.org", "")}


def test_a_form_that_is_sent_twice_mails_once(hall, client):
    typed = hidden_fields(client.get(page_of(hall))) | {"name": "A", "email": "a@example.org"}
    assert all(ASKED in client.post(page_of(hall), typed | {"books": 1}).text for _ in range(2))
    broker.deliver_all()
    assert len(mail.outbox) == 1


def test_unsubscribing_holds_for_every_spelling_and_after_a_move(hall, owner, client):
    ask(hall, "ann+one@example.org")
    unsubscribe, team = last_link("u"), Person(owner.email).make_team()
    client.post(unsubscribe)
    assert ASKED in ask(hall, "ANN+two@example.org").text
    path = page_of(hall)
    ok(hall.post("move", {"team_id": team}))
    typed = {"name": "Ann", "email": "ann@example.org", "books": 1}
    assert ASKED in client.post(path, typed).text
    broker.deliver_all()
    assert len(mail.outbox) == 1


def test_requests_are_limited_by_network_event_and_account_but_not_guests_mail(
    hall, owner, web, settings, monkeypatch
):
    def statuses(night, networks):
        return [ask(night, f"{n}@example.org", network=n).status_code for n in networks]

    monkeypatch.setitem(limits.FROM_A_NETWORK, timedelta(hours=1), 2)
    monkeypatch.setattr(limits, "_LEAST_FOR_AN_EVENT", 0)
    settings.BINGO_GUEST_MAILS_A_DAY = 5
    hall.patch(hall_size=2)
    assert statuses(hall, ["192.0.2.1"] * 3) == [200, 200, 429]
    assert statuses(hall, ["192.0.2.2", "192.0.2.3", "192.0.2.4"]) == [200, 200, 429]
    other = hall.like(ok(hall.post("duplicate"), 201))
    assert statuses(other, ["192.0.2.5", "192.0.2.6"]) == [200, 429]
    assert len(mail.outbox) == 5
    assert "as many requests as one day allows" in web.get(f"/{other.at}").text
    assert daily_quota.of(owner.workspace.pk, timezone.now()).left == 5


@pytest.mark.parametrize(
    ("email", "network"), [("a@{n}.catch-all.co.uk", "192.0.2.{n}"), ("{n}@gmail.com", "192.0.2.1")]
)
def test_one_domain_or_network_gets_a_share_and_is_cleared_in_one_go(hall, web, email, network):
    def flood(n):
        return reserve(hall, email.format(n=n), name="Bot", network=network.format(n=n)).status_code

    assert [flood(n) for n in range(7)] == [200] * 6 + [409]
    assert reserve(hall, "ann@other.co.uk", network="198.51.100.1").status_code == 200
    (source,) = re.findall(r'href="(\?source=\S+)"', web.get(f"/{hall.at}/reservations").text)
    ids = hidden_fields(web.get(f"/{hall.at}/reservations{source}"))["ids"]
    web.post(f"/{hall.at}/reservations/cancel", {"ids": ids, "all": ""})
    assert listed(hall) == [("Bot", 2, "cancelled")] * 6 + [("Ann Lee", 2, "reserved")]
    assert flood(9) == 409


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"email": "a@example.org, b@example.org"}, "not an email address"),
        ({"email": "a@example.org\nBcc: b@example.org"}, "not an email address"),
        ({"books": 7}, "Choose one of"),
        ({"name": " "}, "required"),
        ({"books": 5}, "room for only 4 more books"),
    ],
)
def test_bad_input_is_explained_and_mails_nobody(hall, typed, words):
    ok(add(hall, 16), 201)
    assert words in ask(hall, **{"email": "a@example.org"} | typed).text
    assert (mail.outbox, Reservation.objects.count()) == ([], 1)


def test_the_unconfirmed_hold_nothing_and_go_after_a_day(hall, client, monkeypatch):
    reserve(hall, "ann@example.org")
    ask(hall, "late@example.org")
    ok(add(hall, 18), 201)
    assert "hall is full" in client.post(last_link(), {"confirm": ""}).text
    assert "hall is full" in client.get(page_of(hall)).text
    Reservation.objects.update(created_at=timezone.now() - timedelta(days=1))
    assert client.get(last_link()).status_code == 404
    monkeypatch.setattr(sweep.cache, "add", lambda key, *_: key != "tidied")
    sweep.run(timezone.now())
    assert [each.email for each in Reservation.objects.all()] == ["ann@example.org", ""]


def test_walk_ins_count_and_the_door_collects(hall):
    made = ok(add(hall.order(cards=20, per_book=1), 6), 201)
    hall.sell(10)
    assert "only 4 more" in refusal(add(hall, 5), 409)["cause"]
    sale = hall.sell(7, reservation=made["id"])
    assert "only 3 more" in refusal(add(hall, 4), 409)["cause"]
    at = f"{hall.at}/reservations/{made['id']}"
    assert refusal(hall.api.send("delete", at), 409)["code"] == "collected"
    assert listed(hall) == [("By phone", 6, "collected")]
    assert "6 books are reserved" in refusal(hall.patch(hall_size=5))["cause"]
    hall.void(sale)
    assert hall.api.send("delete", at).status_code == 204


@pytest.mark.parametrize(
    "change", [{"date": "2020-01-01"}, {"reservations_closed": True}, {"hall_size": None}]
)
def test_closed_reservations_take_no_request_and_no_confirmation(hall, client, change):
    path = page_of(hall)
    ask(hall, "ann@example.org")
    ok(hall.patch(**change))
    assert "are closed" in client.post(last_link(), {"confirm": ""}).text
    assert "are closed" in client.post(path, {"name": "B", "email": "b@b.org", "books": 1}).text
    assert Reservation.objects.count() == 1


def test_the_end_of_the_game_closes_them(hall, client):
    hall.order(cards=2, per_book=1)
    Play.objects.update(ended=True)
    assert "is over" in client.get(page_of(hall)).text


def test_the_panel_opens_them_and_the_order_form_follows(night, web, settings):
    settings.BINGO_MAIL_FOLDER = None
    page = f"/{night.plan(price=None).at}"
    assert "reserv" not in web.get(page).text.lower()
    night.patch(price="2")
    assert night.read()["reserve_url"] is None
    assert web.get(Event.objects.get().reserve_path).status_code == 404
    web.post(page, {"hall_size": 240, "poster_note": "At 7"})
    shown = web.get(page).text
    assert night.read()["reserve_url"] in shown
    assert re.search(r'name="cards" value="240"', shown)
    assert "changed somewhere else" in web.post(page, {"hall_size": 9, "seen": "old"}).text
    web.post(f"{page}/reservations", {"name": "=Bo", "books": 3})
    assert '"\'=Bo","",3,"reserved"' in web.get(f"{page}/reservations.csv").text
    old = page_of(night)
    web.post(f"{page}/revoke-reserve")
    web.post(f"{page}/reservations/open", {"close": ""})
    assert (web.get(old).status_code, "are closed" in web.get(page_of(night)).text) == (404, True)
    copy = ok(night.post("copy"), 201)
    assert [copy[n] for n in ("hall_size", "poster_note", "reservations_closed")] == [
        240,
        "At 7",
        False,
    ]
    assert copy["reserve_url"] not in (None, night.read()["reserve_url"])
    assert listed(night.like(copy)) == []


def test_the_page_and_the_mail_are_in_the_events_language(hall):
    hall.patch(language="de", date="2099-05-04")
    assert "Montag, 4. Mai 2099" in ask(hall, "ann@example.org").text
    assert "2,50\xa0£" in mail.outbox[0].body


def test_a_mail_that_waited_does_not_go_once_it_is_unwanted(hall):
    event, now = Event.objects.get(), timezone.now()
    reserving.ask(event, "Ann", "ann@example.org", 1, "net", now - timedelta(days=2))
    broker.deliver_all()
    assert mail.outbox == []


def test_a_saved_mail_goes_with_its_reservation(hall, settings, tmp_path):
    settings.BINGO_REACH, settings.EMAIL_HOST = "computer", "localhost"
    settings.BINGO_MAIL_FOLDER = settings.BINGO_SAVED_MAIL = folder = tmp_path / "mail"
    settings.EMAIL_BACKEND = "bingo_site.mail.FolderBackend"
    ask(hall, "ann@example.org")
    assert len(list(folder.iterdir())) == 1
    assert hall.api.send("delete", hall.at).status_code == 204
    assert list(folder.iterdir()) == []


def test_the_export_has_the_confirmed_and_removing_names_takes_all(hall, web):
    reserve(hall, "ann@example.org")
    ask(hall, "unconfirmed@example.org")
    exported = ZipFile(io.BytesIO(web.get("/accounts/export").getvalue()))
    text = b"".join(map(exported.read, exported.namelist()))
    assert (b"ann@example.org" in text, b"unconfirmed@" in text) == (True, False)
    assert hall.api.send("delete", f"{hall.at}/players").status_code == 204
    assert not Reservation.objects.exists()


def test_a_helper_sees_names_and_no_addresses(hall, owner):
    ok(add(hall, 2, "Bo", email="bo@example.org"), 201)
    assert refusal(add(hall, 1, email="Bo+2@example.org"), 409)["code"] == "already_reserved"
    assert hall.read("reservations")["items"][0]["email"] == "bo@example.org"
    ann = Person(owner.email)
    ok(hall.post("move", {"team_id": (team := ann.make_team())}))
    helper = ann.bring(team, "helper")
    (seen,) = ok(helper.within(team).get(f"{hall.at}/reservations"))["items"]
    assert (seen["name"], seen["email"]) == ("Bo", "")
    assert helper.web.get(f"/{hall.at}/reservations.csv").status_code == 403


def test_a_stranger_neither_rewrites_nor_ends_a_request_that_waits(hall, client):
    ask(hall, "ann@example.org")
    shown = hidden_fields(client.get(link := last_link()))
    ask(hall, "ann+1@example.org", 5, "Another")
    other = last_link()
    ask(hall, "ann@example.org", 6, "Stranger")
    assert "with other details" in client.post(link, shown | {"confirm": ""}).text
    assert listed(hall) == []
    client.post(link, hidden_fields(client.get(link)) | {"confirm": ""})
    assert client.post(other, {"confirm": ""}).status_code == 404
    assert len(listed(hall)) == 1


def test_a_suspended_account_mails_nobody(hall, owner):
    path, typed = page_of(hall), {"name": "A", "email": "a@example.org", "books": 1}
    assert ASKED in Client().post(path, typed).text
    owner.is_active = False
    owner.save()
    assert "Reservations are closed" in Client().post(path, typed).text
    broker.deliver_all()
    assert mail.outbox == []


def test_books_that_were_typed_in_as_sold_count_against_the_hall(hall):
    hall.order(cards=40, per_book=2)
    ok(hall.api.send("put", f"{hall.at}/in-play", {"numbers": "books 1-18"}))
    assert "room for only 2 more" in refusal(add(hall, 3), 409)["cause"]
