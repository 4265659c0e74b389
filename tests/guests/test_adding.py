"""The site, the API and the commands take the same choices about a guest list."""

import json
import re

from django.urls import reverse

from tests.guests.steps import ok, players
from tests.harness.commands import bingo

REPLIES = """Who;Family;Seat;Email;RSVP
Inés;Muñoz;Rose;ines@example;Yes
Bo;Kim;Ivy;bo@example.org;Declined
"""
CHOICES = {"name": "1+Family", "group": "seat", "encoding": "cp1252", "separator": ";", "keep": "3"}
CHOSEN = [("Inés Muñoz", "Rose"), ("Bo Kim", "Ivy")]


def test_the_api_and_both_commands_agree(api, event, tmp_path):
    (file := tmp_path / "a.csv").write_text(REPLIES, "cp1252")
    added = ok(api.upload(f"{event}/players/upload", "a.csv", file.read_bytes(), **CHOICES), 201)
    assert [(each["name"], each["group"]) for each in added["items"]] == CHOSEN
    listed = bingo("guests", file, *(f"--{name}={value}" for name, value in CHOICES.items()))
    assert listed.stdout == "Inés Muñoz\t\tRose\nBo Kim\tbo@example.org\tIvy\n"
    make = ["make", "--game", "75", "--json", tmp_path / "m.json"]
    flags = [f"--players-{name}={value}" for name, value in CHOICES.items()]
    assert bingo(*make, "--players", file, *flags).returncode == 0
    cards = json.loads((tmp_path / "m.json").read_bytes())["rounds"][0]["cards"]
    assert [(card["player"], card["group"]) for card in cards] == CHOSEN[::-1]
    told = bingo(*make, "--players", file).stderr
    assert "try --players-no-header." in told
    assert "try --players-keep not-coming." in told
    assert "Name its file with --players" in bingo(*make, "--players-no-header").stderr


def test_a_longer_list_adds_its_new_people_and_mended_addresses(api, event):
    def upload(text):
        return ok(api.upload(f"{event}/players/upload", "a.txt", text.encode()), 201)

    assert upload("Ann, ann@example\nBo")["count"] == 2
    assert [each["name"] for each in upload("Ann, ann@example\nBo\nCy")["items"]] == ["Cy"]
    again = upload("Ann, ann@example.org\nBo\nCy")
    assert again["count"] == 0
    assert again["notes"][-1].endswith('try keep: "repeated".')
    assert players(api, event)["Ann"]["email"] == "ann@example.org"
    assert ok(api.post(f"{event}/players", {"players": [{"name": "Bo"}]}), 201)["count"] == 1


def test_the_preview_has_its_menus_and_a_tick_for_each_row_left_out(web, api, event):
    def preview(**sent):
        return web.post(reverse("guests-read", args=[pk]), sent).text

    pk = event.removeprefix("events/")
    for text, menus in {"Eve Late": 1, "Eve Late, Table 1": 2, "Ann <a@example.org>": 2}.items():
        assert preview(text=text).count('data-sets="roles"') == menus
    text = "Name,RSVP\nAnn,Yes\n<b>Bo,Regrets\nTotal,1"
    page = preview(text=text)
    assert re.findall(r'id="keep-(\d)"', page) == ["3", "4"]
    assert re.search(r"&lt;b&gt;Bo.*Not coming.*Regrets.*Total.*Above or below", page, re.S)
    assert re.search(r'value="3"\s+checked', preview(text=text, keep="3"))
    assert 'data-sets="roles"' in preview(text=text, roles="1:left_out 2:group")
    web.post(reverse("guests-add", args=[pk]), {"text": text, "keep": "3"})
    assert list(players(api, event)) == ["Ann", "<b>Bo"]
