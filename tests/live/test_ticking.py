"""Players tick their own squares, give proof, and finish."""

import csv
import io
from datetime import timedelta

import pytest
from django.core import mail
from django.test import Client
from django.utils import timezone

from games.live import marking
from games.models import Proof
from tests.harness import broker
from tests.live.challenge import EVERY_SQUARE, TOP_ROW, Challenge, Phone, game_of


def test_many_finish_and_each_goes_on_to_the_next_prize(api):
    game = Challenge.of(api)
    ann, bob, _cy = game.phones
    ann.mark_all(TOP_ROW[:2])
    assert ann.bingo().json()["message"] == "Not yet: your ticks do not make “Line”."

    ann.finish()
    bob.finish([(1, 0), (1, 2)])
    assert "“Full house”" in ann.bingo().json()["message"]
    bob.finish(EVERY_SQUARE)

    assert game.progress() == [
        ("Bob", 8, ["line", "full-house"]),
        ("Ann", 3, ["line"]),
        ("Cy", 0, []),
    ]
    assert [(a["players"], a["pattern"]) for a in game.read("results")["awards"]] == [
        (["Ann"], "line"),
        (["Bob"], "line"),
        (["Bob"], "full-house"),
    ]
    assert not game.read("night")["ended"]


def test_a_press_that_is_sent_again_counts_once(api):
    game = Challenge.of(api)
    game.phones[0].mark_all(TOP_ROW)

    assert [game.phones[0].bingo(prize="0/0/0").json()["won"] for _ in range(3)] == [True] * 3
    assert [each["status"] for each in game.read("claims")["items"]] == ["awarded"]


def test_clearing_a_square_takes_back_the_finish_that_rested_on_it(api):
    game = Challenge.of(api)
    (ann := game.phones[0]).finish(EVERY_SQUARE)

    ann.mark(0, 0, False)

    assert game.progress()[0] == ("Ann", 7, ["line"])
    assert ann.sheet["finishes"] == {"line": "counts"}


def test_a_finish_waits_for_the_host_who_can_send_a_square_back(api):
    game = Challenge.of(api, "note", approval="host")
    (ann := game.phones[0]).finish(note="Emma")
    assert game.progress()[0] == ("Ann", 3, [])
    assert ann.sheet["finishes"] == {"line": "waiting"}

    sent = game.post("progress/1/send-back", {"row": 0, "column": 1, "word": "Which Emma?"}).json()

    assert (sent["marked"], sent["squares"][1]["sent_back"]) == (2, True)
    assert ann.sheet["proofs"]["1"] == {"note": "Emma", "sent_back": True, "word": "Which Emma?"}
    assert ann.get("state").json()["touched"][0] == 1
    assert "no longer waits" in game.press("approve:1:line")

    ann.finish([(0, 1)], note="Austen’s")
    assert not game.press("approve:1:line")
    assert game.progress()[0] == ("Ann", 3, ["line"])
    assert [each["status"] for each in game.read("claims")["items"]] == ["dismissed", "awarded"]


def test_the_api_counts_dismisses_and_undoes_a_finish(api):
    game = Challenge.of(api, approval="host")
    for phone in game.phones[:2]:
        phone.finish()
    claims = game.read("claims")["items"]

    award = game.post("awards", {"cards": [1]}).json()
    assert game.read("claims")["items"][1]["status"] == "waiting"
    assert game.post(f"claims/{claims[1]['id']}/dismiss").json()["status"] == "dismissed"
    assert game.progress()[:2] == [("Ann", 3, ["line"]), ("Bob", 3, [])]

    assert game.send("delete", f"awards/{award['id']}").status_code == 204
    assert game.phones[0].sheet["finishes"] == {}


def test_a_paper_card_is_entered_by_its_number(api):
    game = Challenge.of(api)

    assert not game.press("count:5:line", name="Dee")
    assert not game.press("count:5:line", name="Dee")
    assert game.post("finishes", {"card": 5}).json()["players"] == ["Dee"]

    assert game.progress()[0] == ("Dee", 8, ["line", "full-house"])
    assert game.post("finishes", {"card": 5}).json()["errors"][0]["code"] == "already_awarded"
    assert game.post("finishes", {"card": 7}).status_code == 422
    game.send("put", "in-play", {"numbers": "5"})
    assert "not in play" in game.post("finishes", {"card": 6}).json()["errors"][0]["cause"]


@pytest.mark.parametrize("proof", ["note", "photo", "person"])
def test_a_tick_without_its_proof_is_refused(api, proof):
    ann = Challenge.of(api, proof).phones[0]

    refused = ann.mark(0, 0, note=" \n")

    assert (refused.status_code, refused.json()["reason"]) == (422, f"{proof}_missing")
    assert ann.sheet["marks"] == []
    assert ann.mark(0, 0, False).status_code == 200


def test_a_note_is_one_line_of_bounded_length_and_goes_with_its_tick(api):
    ann = Challenge.of(api, "note").phones[0]

    assert ann.mark(0, 0, note="x" * 301).json()["reason"] == "note_too_long"
    assert ann.mark(0, 0, note="A\0 tale\n of 🐈").status_code == 200
    assert ann.mark(0, 0).status_code == 200
    assert ann.sheet["proofs"] == {"0": {"note": "A tale of 🐈"}}

    ann.mark(0, 0, False)
    assert not Proof.objects.exists()


def test_nobody_signs_their_own_card_and_a_person_counts_once(api):
    game = Challenge.of(api, "person")
    ann, bob, _cy = game.phones
    on_paper = game.rounds[0]["cards"][4]["code"]

    assert ann.mark(0, 0, person=ann.code).json()["reason"] == "person_is_you"
    assert ann.mark(0, 0, person="222222").json()["reason"] == "person_unknown"
    assert ann.mark(0, 0, person=f" {bob.code[:3].lower()}-{bob.code[3:]}").status_code == 200
    assert ann.mark(0, 0, person=bob.code).status_code == 200
    assert ann.mark(0, 1, person=bob.code).json()["reason"] == "person_used"
    assert ann.mark(0, 1, person=on_paper).status_code == 200
    assert ann.sheet["proofs"] == {"0": {"person": "Bob"}, "1": {"person": "#5"}}

    # One request moves Bob to another square.
    sent = {"card": "1-0", "on": "2", "off": "0", "person-2": bob.code}
    assert Client().post(f"{ann.link}/marks", sent).json()["marks"] == [1, 2]


def test_a_players_code_leads_whoever_scans_it_to_their_own_card(api):
    game = Challenge.of(api, "person")
    ann, bob, _cy = game.phones
    key = Client().get(bob.link).context["live"].event.scan_key
    (anns := Client()).get(ann.link)

    assert anns.get(f"/m/{key}/{bob.code}").url == f"{ann.link}#met={bob.code}&name=Bob"
    stranger = Client().get(f"/m/{key}/{bob.code}").text
    assert bob.code in stranger
    assert "Bob" not in stranger
    assert bob.link not in stranger


def test_a_phone_keeps_its_card_for_over_a_year(api):
    game = Challenge.of(api, names=("Ann",))
    game.send("patch", "night", {"phones_to": 2})

    [cookie] = Client().post(game.event["join_url"], {"name": "Bo"}).cookies.values()

    assert cookie["max-age"] > 365 * 24 * 3600


def test_play_is_open_only_between_its_times(api):
    soon, later = (timezone.now() + timedelta(hours=n) for n in (1, 2))
    game = Challenge.of(api, opens_at=soon.isoformat(), time_zone="Asia/Tokyo")
    ann = game.phones[0]

    for answer in (ann.mark(0, 0), ann.bingo()):
        assert (answer.status_code, answer.json()["code"]) == (409, "closed")
        assert answer.json()["message"].endswith("JST.")
    assert 3500 < ann.get("sheet").json()["changes_in"] <= 3600

    game.send("patch", "", {"opens_at": None, "closes_at": later.isoformat()})
    ann.mark_all(TOP_ROW)
    game.send("patch", "", {"closes_at": "2020-01-01T12:00:00+02:00"})
    assert ann.mark(0, 0, False).json()["code"] == "closed"
    assert game.post("finishes", {"card": 1}).status_code == 201


@pytest.mark.parametrize(
    "times",
    [
        {"opens_at": "2030-01-01T12:00:00"},
        {"opens_at": "0001-01-01T00:00:00+14:00"},
        {"opens_at": "2030-01-02T00:00:00Z", "closes_at": "2030-01-01T00:00:00Z"},
        {"time_zone": "Mars/Olympus"},
    ],
)
def test_times_that_make_no_sense_are_refused(api, times):
    event = {"name": "Fair", "rounds": [{"game_id": game_of(api, marking="players")}]}

    assert api.post("events", event | times).status_code == 422


def test_the_site_takes_times_in_the_events_zone(api, web):
    game = Challenge.of(api)
    sent = {"approval": "host", "closes_at": "2031-07-01T18:00", "time_zone": "Europe/Paris"}

    assert web.post(f"/{game.at}", sent).status_code == 302

    assert api.get(game.at).json()["closes_at"] == "2031-07-01T16:00:00Z"
    web.cookies["zone"] = "America/Lima"
    assert 'value="2031-07-01T18:00"' in web.get(f"/{game.at}").text


def test_progress_goes_by_group_and_exports_with_the_notes(api, web, strangers_api):
    game = Challenge.of(api, "note", names=("Ann",))
    guests = [{"name": "=Eve", "group": "4B"}, {"name": "Fay", "group": "4B"}]
    eve = game.post("players", {"players": guests}).json()["items"][0]
    Phone(eve["url"], game.rounds[0]["cards"][1]).finish(note="=Matilda, twice")

    [blank, four_b] = web.get(f"/{game.at}/progress").context["groups"]
    rows = list(csv.DictReader(io.StringIO(web.get(f"/{game.at}/progress.csv").text[1:])))

    assert (blank.players, four_b) == (1, ("4B", 2, 1.5, [1, 0]))
    assert [r["player"] for r in game.read("progress", group="4B")["items"]] == ["=Eve", "Fay"]
    assert [(r["player"], r["note"]) for r in rows] == [
        *[("'=Eve", "'=Matilda, twice")] * 3,
        *[("Ann", ""), ("Fay", "")],
    ]
    assert [r["square"] for r in rows[:3]] == game.rounds[0]["cards"][1]["rows"][0]
    assert strangers_api.get(f"{game.at}/progress").status_code == 404


def test_whoever_gets_a_card_next_has_finished_nothing(api):
    game = Challenge.of(api, "note")
    game.phones[0].finish(note="Mine")

    game.post("night/take-back")
    dee = game.join("Dee", 0)

    assert dee.sheet == {"marks": [], "proofs": {}, "finishes": {}}
    assert game.progress() == [("Dee", 0, [])]
    assert game.read("results")["awards"][0]["players"] == ["Ann"]
    dee.finish(note="Hers")


def test_starting_again_clears_the_round_and_ignores_older_ticks(api):
    game = Challenge.of(api, "note")
    (ann := game.phones[0]).finish(note="A rehearsal")

    game.post("night/restart")
    late = Client().post(f"{ann.link}/marks", {"card": "1-0", "on": "5", "note-5": "Late"})

    assert late.json()["code"] == "closed"
    assert ann.sheet == {"marks": [], "proofs": {}, "finishes": {}}
    assert not Proof.objects.exists()
    assert game.read("results")["awards"][0]["void"]


def test_a_player_mails_themselves_their_link_a_few_times_a_day(api, owner, settings):
    settings.BINGO_MAIL_FOLDER = None
    ann = Challenge.of(api).phones[0]
    mail.outbox.clear()

    def ask(address):
        return Client().post(f"{ann.link}/mail", {"email": address})

    assert ask("ann at example").status_code == 422
    assert ask("ann@example.org").status_code == 202
    broker.deliver_all()

    assert (mail.outbox[0].to, ann.link in mail.outbox[0].body) == (["ann@example.org"], True)
    sent = mail.outbox[0].message().as_string()
    assert owner.email.replace("@", " at ") not in sent.replace("@", " at ")
    assert "Ann" not in mail.outbox[0].body
    assert [ask("other@example.org").status_code for _ in range(3)] == [202, 202, 429]


def test_a_programme_can_mix_all_three(api):
    games = [game_of(api, marking=each) for each in ("players", "called", "host")]
    game = Challenge(api, *games)
    ann = game.phones[0]
    ann.finish()
    assert game.post("night/call").json()["errors"][0]["code"] == "not_called"

    for number, marked, by_hand in [(3, "host", True), (2, "called", False)]:
        night = game.send("patch", "night", {"round": number}).json()
        assert (night["by_hand"], ann.get("state").json()["marking"]) == (by_hand, marked)

    assert ann.mark(2, 2).json()["code"] == "closed"
    assert game.progress()[0] == ("Ann", 3, ["line"])
    assert game.post("night/call").status_code == 200


def guest_in(game, place):
    guest = game.post("players", {"players": [{"name": "Eve"}]}).json()["items"][0]
    return Phone(guest["url"], game.rounds[0]["cards"][place]), guest["id"]


def test_a_signature_goes_by_the_person_when_cards_change_hands(api, web):
    game = Challenge.of(api, "person")
    ann, bob, _cy = game.phones
    (eve, pk), bobs_row = guest_in(game, 3), game.read("players")["items"][1]["id"]
    ann.mark_all([(0, 0)], person=bob.code)
    ann.mark_all([(0, 1)], person=eve.code)
    assert "notes and photos are deleted" in web.get(f"/{game.at}/players/{pk}").text

    game.post(f"players/{pk}/move")
    game.press(f"remove:{bobs_row}")
    moved, dee = Phone(eve.link, game.rounds[0]["cards"][4]), game.join("Dee", 1)

    assert moved.mark(0, 0, person=eve.code).json()["reason"] == "person_unknown"
    assert ann.mark(0, 2, person=moved.code).json()["reason"] == "person_used"
    assert ann.mark(0, 2, person=dee.code).status_code == 200


def test_a_tap_that_races_a_move_leaves_no_note_on_the_old_card(api, monkeypatch):
    game = Challenge.of(api, "note")
    eve, pk = guest_in(game, 3)
    checked = marking._checked
    monkeypatch.setattr(
        marking, "_checked", lambda batch: (checked(batch), game.post(f"players/{pk}/move"))[0]
    )

    assert eve.mark(0, 0, note="Mine").status_code == 404
    assert not Proof.objects.exists()


def test_a_guest_can_mend_an_address_of_their_own_but_a_called_game_mails_no_link(api, settings):
    settings.BINGO_MAIL_FOLDER = None
    game = Challenge.of(api)
    (eve, _pk), called = guest_in(game, 3), Challenge(api, game_of(api)).phones[0]
    fay = game.post("players", {"players": [{"name": "Fay", "email": "fay@example.org"}]}).json()
    links = [eve.link, eve.link, fay["items"][0]["url"], called.link]

    answers = [Client().post(f"{link}/mail", {"email": "me@example.org"}) for link in links]

    assert [each.status_code for each in answers] == [202, 202, 409, 409]
