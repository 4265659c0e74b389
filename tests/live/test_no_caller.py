"""A game says how it is marked, and where nobody calls, nothing speaks of calls."""

import json
import re
from html import unescape

import pytest
from click.testing import CliRunner
from django.core import mail
from django.test import Client

from bingo_site.cli import main
from games.core.starters import STARTERS
from games.models import Game, Step
from tests.harness import broker
from tests.harness.pdfs import page_texts
from tests.live.challenge import ITEMS, TOP_ROW, Challenge, game_of


def words_of_calls(html):
    """Finds them in what a person can read or hear: the text, and the attributes with words."""
    html = re.sub(r"(?s)<(script|style)\b.*?</\1>", "", html)
    said = re.findall(
        r'(?:aria-label|placeholder|alt|title|data-(?!look)[\w-]+)="([^"]* [^"]*)"', html
    )
    text = unescape(" ".join([re.sub(r"(?s)<.*?>", " ", html), *said]))
    return re.findall(r"(?i).{0,30}(?:\bcall(?:s|ed|er|ing)?\b|eyes down|forecast).{0,30}", text)


@pytest.mark.parametrize("marking", ["host", "players"])
def test_no_page_mail_or_file_speaks_of_calls(api, web, marking):
    game_id = game_of(api, marking=marking)
    game = Challenge(api, game_id)
    ann, host = game.phones[0], game.event["host_url"]
    undealt = game.post("duplicate").json()["id"]
    order = api.get(f"orders/{game.order['id']}").json()
    links = [
        host,
        f"{host}/claim?card=2",
        game.event["screen_url"],
        game.event["join_url"],
        ann.link,
    ]
    links += [f"/games/{game_id}", f"/events/{undealt}", order["download_url"], f"/{game.at}"]
    links += [
        f"/{game.at}/{page}" for page in ("results", "correct", "top-up", "forecast", "delete")
    ]

    def said():
        pages = {link: web.get(link, follow=True) for link in links}
        assert {link: page.status_code for link, page in pages.items()} == dict.fromkeys(links, 200)
        return {link: found for link, page in pages.items() if (found := words_of_calls(page.text))}

    assert said() == {}
    for item in ann.rows[0] if marking == "host" else ():
        game.post("night/call", {"call": item})
    ann.finish()
    assert said() == {}
    game.post("awards", {"cards": [1]})
    game.post("night/end")
    assert said() == {}

    assert [file["kind"] for file in order["files"]] == ["cards"]
    results = page_texts(api.get(f"{game.at}/results", format="pdf").content)
    for text in (mail.outbox[0].body, mail.outbox[0].alternatives[0][0], *results):
        assert words_of_calls(text) == []
    assert game.read("forecast")["forecasts"] == []
    for refused in (game.post("reshuffle"), api.get(f"{game.at}/calling-cards")):
        assert refused.json()["errors"][0]["code"] == "not_called"


def test_the_host_ticks_in_any_order_and_claims_follow_those_ticks(api):
    game = Challenge(api, game_of(api, marking="host"))
    ann = game.phones[0]
    values = [ITEMS.index(item) + 1 for item in ann.rows[0]]
    ann.mark_all(TOP_ROW)
    assert "by the host’s ticks" in ann.bingo().json()["message"]

    for value in [*reversed(values), values[0]]:
        assert not game.press(f"ticked:{value}")

    assert game.read("night")["called"] == ann.rows[0][::-1]
    assert ann.bingo().json()["won"]
    assert game.post("awards", {"cards": [1]}).status_code == 201
    game.press(f"cleared:{values[1]}")
    assert not game.read("results")["awards"][0]["holds"]
    assert "another round" in game.press(f"ticked:{values[1]}", round="0/0/9")
    assert game.send("patch", "night", {"by_hand": False}).status_code == 409


def test_the_sheet_of_a_mixed_programme_has_only_its_called_rounds(api):
    game = Challenge(api, game_of(api, marking="players"), game_of(api))

    [sheet] = [
        f for f in api.get(f"orders/{game.order['id']}").json()["files"] if f["kind"] == "caller"
    ]

    text = "".join(page_texts(Client().get(sheet["url"]).getvalue()))
    assert ("Round 1" in text, "Round 2" in text) == (False, True)


@pytest.mark.parametrize(
    ("options", "line"),
    [
        (["--marking", "host"], "Tick each square when it happens."),
        (["--marking", "players", "--proof", "person"], "Find a different person to sign"),
        (["--marking", "players", "--language", "de", "--subtitle", "Los!"], "Los!"),
    ],
)
def test_the_command_prints_instructions_and_no_callers_sheet(tmp_path, options, line):
    (words := tmp_path / "words.txt").write_text("\n".join(ITEMS))
    files = ["--out", tmp_path / "cards.pdf", "--json", tmp_path / "m.json"]
    again = ["--reprint", tmp_path / "m.json", "--only", "1", "--out", tmp_path / "again.pdf"]

    for arguments in ([words, "--grid", "3", "--cards", "2", *options, *files], again):
        result = CliRunner().invoke(main, ["make", *map(str, arguments)])
        assert result.exit_code == 0, result.output

    assert sorted(path.name for path in tmp_path.glob("*.pdf")) == ["again.pdf", "cards.pdf"]
    assert all(line in page_texts(path.read_bytes())[0] for path in tmp_path.glob("*.pdf"))
    assert json.loads((tmp_path / "m.json").read_text())["design"]["marking"] == options[1]


def test_players_have_room_to_write_in_each_square(api):
    rooms = {
        marking: Game.objects.get(pk=game_of(api, marking=marking)).sample_plan().press().plates[0]
        for marking in ("called", "players")
    }

    assert rooms["players"].card_text.signing_line
    assert not rooms["called"].card_text.signing_line


def test_proof_and_one_winner_are_refused_where_they_mean_nothing(api):
    game = game_of(api, marking="players", proof="note")

    assert api.post("orders", {"game_id": game, "cards": 5, "one_winner": True}).status_code == 422
    assert api.send("patch", f"games/{game}", {"marking": "host"}).json()["proof"] == "none"
    assert api.send("patch", f"games/{game}", {"proof": "photo"}).status_code == 422


def test_proof_can_be_corrected_and_the_marking_needs_dealing_again(api, web):
    game = game_of(api, marking="players")
    event = api.post("events", {"name": "Fair", "rounds": [{"game_id": game}]}).json()
    at = f"events/{event['id']}"
    api.post(f"{at}/orders", {"cards": 3, "on_phones": True})
    broker.deliver_all()
    link = Client().post(event["join_url"]).url

    order = api.post(f"{at}/corrections", {"design": {"proof": "note"}}).json()
    broker.deliver_all()

    assert api.get(f"orders/{order['id']}").json()["status"] == "ready"
    assert words_of_calls(mail.outbox[-1].body) == []
    sent = {"card": 1, "row": 0, "column": 0, "marked": True}
    assert Client().post(f"{link}/mark", sent, "application/json").status_code == 422
    refused = api.post(f"{at}/corrections", {"design": {"marking": "host", "proof": "none"}})
    assert "deal again" in refused.json()["errors"][0]["cause"]

    api.send("patch", f"games/{game}", {"marking": "called"})
    assert web.get(f"/{at}").status_code == 200
    api.post(f"{at}/redeal", {})
    broker.deliver_all()
    assert api.post(f"{at}/night/call", {}).status_code == 200
    assert Step.objects.filter(kind=Step.Kind.CALLER, state=Step.State.DONE).count() == 1


def test_each_ready_made_list_knows_how_it_is_marked(api, web):
    listed = {each["slug"]: each for each in api.get("starters", limit=200).json()["items"]}
    meant = {"icebreaker": "players", "reading-challenge": "players", "football": "host"}

    assert {slug: listed[slug]["marking"] for slug in meant} == meant
    assert listed["animals"]["marking"] == "called"
    # A program that sends only `design` gets the called game that it always got.
    assert "marking" not in listed["icebreaker"]["design"]
    assert all(each.design.is_called for each in STARTERS.values() if each.clues)
    web.post("/start/icebreaker")
    assert Game.objects.get().design.marking == "players"
