"""Reads a guest's mail as the mail server received it."""

import io
import json
import re
from datetime import date

import pytest
from django.core.files.storage import default_storage
from django.db import OperationalError
from icalendar import Calendar
from lxml import html
from PIL import Image

from games.files import storage
from games.guests import letters, stationery
from games.models import Event, Letter, Player
from tests.guests.steps import ok, players
from tests.guests.test_sending import mails, post, send
from tests.harness import pictures

__all__ = ["post"]

NAME = "Fête; R&B, <b>\\n</b> " + "é" * 60


@pytest.fixture
def game(game):
    game.design = game.design.with_choices({"theme": "wedding", "accent": "#123456"})
    game.save()
    return game


def page_of(mail):
    return html.fromstring(mail.get_body(["html"]).get_content())


def calendar_in(mail):
    (attachment,) = mail.iter_attachments()
    assert attachment.get_content_type() == "text/calendar"
    return attachment.get_payload(decode=True)


def test_the_mail_has_the_events_look_one_button_and_fetches_nothing(api, event, post, monkeypatch):
    ok(api.send("patch", event, {"name": NAME, "date": "2027-03-05"}))
    ok(api.upload(f"{event}/logo", "logo.jpg", pictures.photo(1, (1200, 900))))
    reads, read = [], storage.read
    monkeypatch.setattr(storage, "read", lambda key, *rest: reads.append(key) or read(key, *rest))
    send(api, event, message='<a href="https://example.org">Pay</a>\n<img src=x>')
    assert sum("/pictures/" in key for key in reads) == 1

    mail, source = mails(post)[2], mails(post)[2].get_body(["html"]).get_content()
    page = page_of(mail)
    assert [part.get_content_type() for part in mail.walk()] == [
        *("multipart/mixed", "multipart/alternative", "text/plain", "multipart/related"),
        *("text/html", "image/png", "image/jpeg", "text/calendar"),
    ]
    for words in (NAME, "Friday, 5 March 2027", "Hello Zed,", "Pay</a><img src=x>"):
        assert words in page.body.text_content()
    assert page.xpath("//td[@class='button']/@bgcolor") == ["#123456"]
    unsubscribe = mail["List-Unsubscribe"].strip("<> ")
    assert page.xpath("//@href") == [players(api, event)["Zed"]["url"], unsubscribe]
    inline = {f"cid:{part['Content-ID'][1:-1]}": part for part in mail.walk() if part["Content-ID"]}
    assert page.xpath("//@src") == list(inline)
    assert not re.search(r"url\(|@import|<link|<script", source)
    sizes = [Image.open(io.BytesIO(part.get_content())).size for part in inline.values()]
    assert (sizes, len(post.received[2]) < 80_000) == ([(1120, 520), (224, 176)], True)


def test_the_calendar_file_is_in_the_events_language_and_a_later_one_replaces_it(api, event, post):
    ok(api.send("patch", event, {"name": NAME, "date": "2027-03-05", "language": "de"}))
    send(api, event)
    zed = players(api, event)["Zed"]
    ok(api.send("patch", event, {"date": "9999-12-31"}))
    ok(api.post(f"{event}/players/{zed['id']}/resend"), 202)
    send(api, event)
    files = [calendar_in(mail) for mail in mails(post)[2:]]
    (first,), (later,) = (Calendar.from_ical(file).events for file in files)
    assert (first.start, first.end, later.start) == (date(2027, 3, 5), date(2027, 3, 6), date.max)
    assert (first["UID"], first["SEQUENCE"] + 1) == (later["UID"], later["SEQUENCE"])
    assert first["DESCRIPTION"] == f"Ihre Bingokarte: {zed['url']}"
    assert r"SUMMARY;LANGUAGE=de:Fête\; R&B\, <b>\\n</b>".encode() in files[0]
    for line in files[0].split(b"\r\n"):
        assert len(line) <= 75
        assert "\n" not in line.decode()


@pytest.mark.parametrize("fault", [OSError, FileNotFoundError])
def test_mail_goes_without_a_logo_that_storage_does_not_give(api, event, post, monkeypatch, fault):
    def fail(name):
        if "/pictures/" in name:
            raise fault
        return path(name)

    ok(api.upload(f"{event}/logo", "logo.png", pictures.logo()))
    path = default_storage.path
    with monkeypatch.context() as outage:
        outage.setattr(default_storage, "path", fail)
        send(api, event)
    assert [len(page_of(mail).xpath("//img")) for mail in mails(post)] == [1, 1, 1]
    stationery._kept.cache_clear()
    assert "logo" in stationery.stationery_of(Event.objects.get()).pictures


def test_a_database_outage_while_the_look_is_read_fails_no_mail(api, event, post, monkeypatch):
    def fail_once(_event):
        monkeypatch.setattr(stationery, "_designs", designs)
        raise OperationalError

    designs = stationery._designs
    monkeypatch.setattr(stationery, "_designs", fail_once)
    assert send(api, event) == len(post.received) == 3


def test_a_name_that_cannot_print_is_text_and_a_player_needs_none(api, event):
    Event.objects.update(name="Party \U000f0000")
    letter = Letter(event=Event.objects.get())
    mail = letters.compose(letter, Player(event=letter.event, email="a@example.org"))
    assert (mail.pictures, mail.attachments, mail.body.split("\n")[0]) == ({}, [], "Hello,")
    assert html.fromstring(mail.html).findtext(".//h1").strip() == "Party \U000f0000"


def test_the_preview_is_the_mail_under_a_policy_that_lets_it_fetch_nothing(web, event, post):
    words = {"sender": "Jo", "message": "</script><i>Hi</i>"}
    web.post(f"/{event}/players/send", words | {"test": "yes"})
    framed = web.get(f"/{event}/players/letter.html")
    typed = html.fromstring(web.post(f"/{event}/players/letter", words).text)
    assert json.loads(typed.get_element_by_id("letter-html").text) == framed.text
    assert "default-src 'none'; style-src 'unsafe-inline'" in framed["Content-Security-Policy"]
    assert "unsafe" not in web.get(f"/{event}/players/send")["Content-Security-Policy"]
    page = html.fromstring(framed.text)
    assert words["message"] in page.text_content()
    assert (page.xpath("//@href"), page.xpath("//@src")[0][:15]) == ([], "data:image/png;")
