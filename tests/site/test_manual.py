"""The manual, as the site serves it from docs/."""

import re
from urllib.parse import urldefrag, urljoin

import lxml.html
import pytest

from bingo_site.manual.pages import page_of
from bingo_site.manual.parts import PARTS
from bingo_site.operating.network import network
from tests.harness import ROOT

FRAMES = {"web/base.html", "web/screen.html", "web/message.html", "live/desk/page.html"}
# Players, guests and the room see these, and so does whoever reads the manual.
NOT_AN_ORGANISERS = """ live/audience live/desk/leaderboard live/gone live/join live/join_by_code
    live/met live/not_yet live/player live/ticking live/sealed/base guests/unsubscribe
    operating/not_open operating/tried sales/door/gone sales/reservations/gone
    sales/reservations/public manual/page """


def help_on(response):
    return lxml.html.fromstring(response.text).xpath("//a[@class='to-manual']/@href")


def test_every_help_link_and_every_link_and_picture_in_the_manual_resolves(client, db):
    waiting = [("Help", f"/help/{part}") for part in PARTS.values()]
    anchors = {}
    while waiting:
        source, link = waiting.pop()
        path, anchor = urldefrag(link)
        if path not in anchors:
            response, anchors[path] = client.get(path), []
            assert response.status_code == 200, (source, link)
            if not response["Content-Type"].startswith("image/"):
                [page] = lxml.html.fromstring(response.text).xpath("//article[@lang='en']")
                assert not page.xpath(".//*[@style]"), path
                anchors[path] = page.xpath(".//@id")
                links = [urljoin(path, each) for each in page.xpath(".//@href | .//@src")]
                waiting += [(path, each) for each in links if not each.startswith("https://")]
        assert not anchor or anchor in anchors[path], (source, link)
    manual = ROOT / "docs/organisers"
    names = {file.relative_to(manual).as_posix() for file in manual.rglob("*.*")} - {"README.md"}
    assert {f"/help/{name.removesuffix('.md')}" for name in names} < anchors.keys()
    assert {"/help/reference/play", "/help/reference/themes.jpg"} < anchors.keys()


def test_each_organisers_page_has_a_part():
    pages = set()
    for file in [*ROOT.glob("games/**/*.html"), *ROOT.glob("bingo_site/**/*.html")]:
        frame = re.match(r'{% extends "(.+?)"', file.read_text(encoding="utf-8"))
        if frame and frame[1] in FRAMES - {"web/message.html"}:
            pages.add(file.as_posix().rpartition("/templates/")[2])
    assert pages - FRAMES - {f"{name}.html" for name in NOT_AN_ORGANISERS.split()} == set(PARTS)


def test_organisers_and_hosts_get_one_link_and_the_room_gets_none(web, client, api, ready_order):
    at = f"events/{ready_order.event.pk}"
    api.send("patch", at, {"price": "2", "currency": "GBP"})
    event = api.get(at).json()
    assert help_on(web.get("/make")) == ["/help/first-cards#use-your-own-words"]
    assert help_on(web.get(f"/{at}/top-up")) == ["/help/problems#i-need-more-cards"]
    assert help_on(client.get("/accounts/login/")) == ["/help/first-cards#sign-in"]
    assert help_on(client.get(event["host_url"])) == ["/help/calling#make-the-calls"]
    claim = client.get(f"{event['host_url']}/claim?card=1")
    assert help_on(claim) == ["/help/calling#check-a-claim"]
    assert help_on(client.get(event["door_url"])) == ["/help/charity-night#work-the-door"]
    client.post(event["door_url"], {"seller": "Door 1"})
    door = client.get(event["door_url"])
    assert "Latest sales" in door.text
    assert help_on(door) == ["/help/charity-night#work-the-door"]
    for link in (event["screen_url"], event["join_url"], "/join"):
        assert help_on(web.get(link, follow=True)) == []


@pytest.mark.parametrize(("language", "notices"), [("en-US", 0), ("en-GB", 0), ("de", 1)])
def test_readers_of_other_languages_are_told_that_it_is_english(client, db, language, notices):
    page = lxml.html.fromstring(client.get("/help/", headers={"Accept-Language": language}).text)
    assert page.get("lang") == language.lower()
    assert len(page.xpath("//main/p[@class='notice']")) == notices


def test_a_host_on_the_network_can_read_it(client, db, monkeypatch):
    monkeypatch.setattr(network, "ever_opened", {"testserver"})
    monkeypatch.setattr(network, "note_visit", lambda host, visitor: None)
    assert client.get("/make").status_code == 403
    assert "Check a claim" in client.get("/help/calling").text
    assert client.get("/help/pictures/caller.png")["Content-Type"] == "image/png"


@pytest.mark.parametrize("name", ["nothing", "pictures", "calling.md", "../README", "reference/"])
def test_only_its_pages_and_pictures_are_served(client, db, name):
    assert client.get(f"/help/{name}").status_code == 404


def test_markup_stays_text_and_a_file_that_is_not_served_is_not_linked(tmp_path):
    file = tmp_path / "page.md"
    file.write_text("# A `b`\n\n<i>x</i> [log](../CHANGELOG.md) [up](#a-b)\n\n## A b\n")
    assert page_of(file) == (
        "A b",
        '<h1 id="a-b">A <code>b</code></h1>\n'
        '<p>&lt;i&gt;x&lt;/i&gt; log <a href="#a-b">up</a></p>\n'
        '<h2 id="a-b-1">A b</h2>\n',
    )
