from contextlib import suppress

import pytest
from django.test import Client
from django.utils import timezone

from games.core.refusal import Conflict
from games.live import claiming
from games.models import Player
from tests.harness.forms import hidden_fields


def test_a_true_claim_reaches_the_host_once_and_pauses_the_timer(hall):
    card = hall.first_winner()
    hall.press("resume")
    assert [hall.bingo(card).json()["won"] for _ in range(2)] == [True, True]
    screen = hall.press()
    assert [(each.card, each.name) for each in screen["claims"]] == [(card, f"Player {card}")]
    assert (screen["live"].round.paused, hall.state()["is_claimed"]) == (True, True)
    (listed,) = hall.read("claims")["items"]
    assert (listed["player"], listed["calls_made"]) == (f"Player {card}", hall.wins_on[card])

    assert hall.press("undo")["claims"] == []
    assert hall.award(card).status_code == 422


def test_a_further_claim_reaches_the_hosts_screen(hall, client):
    quick, slow = hall.tie()
    hall.bingo(quick)
    shown = client.get(f"{hall.event['host_url']}/state").json()
    hall.bingo(slow)
    assert client.get(f"{hall.event['host_url']}/state").json() != shown
    assert len(hall.press()["claims"]) == 2


def test_false_claims_disturb_nobody_and_are_slowed(hall):
    hall.call_up_to(1)
    version = hall.press("resume")["live"].event.play.version
    answers = [hall.bingo(1) for _ in range(6)]
    assert [(each.status_code, each.json()["won"]) for each in answers] == [
        *[(200, False)] * 5,
        (429, False),
    ]
    assert 0 < int(answers[-1]["Retry-After"]) <= 60
    live = hall.press()["live"]
    assert (live.event.play.version, live.round.paused) == (version, False)
    hall.call_up_to(hall.wins_on[1])
    assert hall.bingo(1).json()["won"]


def test_claims_on_one_call_tie_however_late_they_arrive(hall):
    quick, slow = hall.tie()
    hall.bingo(quick)
    hall.call_up_to(hall.wins_on[quick] + 1)
    hall.bingo(slow)
    claims = hall.press()["claims"]
    assert [(c.card, c.is_first, c.is_late) for c in claims] == [
        (quick, True, False),
        (slow, True, False),
    ]


def test_a_tie_that_was_on_its_way_shares_the_award(hall):
    quick, slow = hall.tie()
    seen, loser = hall.state()["prize"]["key"], max(hall.wins_on, key=hall.wins_on.get)
    hall.award(quick)
    assert [hall.bingo(slow, prize=seen).json()["won"] for _ in range(2)] == [True, True]
    assert hall.bingo(loser, prize=seen).json()["code"] == "moved_on"
    assert hall.read("results")["awards"][0]["cards"] == [quick, slow]


@pytest.mark.parametrize(
    ("method", "meanwhile", "winners"),
    [("delete", "players", ["", ""]), ("post", "night/take-back", ["Given"])],
)
def test_a_tie_goes_by_its_player_as_they_are_under_the_lock(hall, method, meanwhile, winners):
    quick, slow = hall.tie()
    seen = hall.state()["prize"]["key"]
    hall.award(quick, names=["Given"])
    as_read = Player.objects.select_related("event").get(name=f"Player {slow}")
    hall.api.send(method, f"{hall.at}/{meanwhile}")
    with suppress(Conflict):
        claiming.claim(as_read, timezone.now(), seen)
    assert hall.read("results")["awards"][0]["players"] == winners


def test_a_tie_that_the_host_had_not_seen_yet_shares_and_one_left_unticked_does_not(hall):
    quick, slow = hall.tie()
    hall.bingo(quick)
    hall.bingo(slow)
    for shown, winners in [(f"{quick}", [quick, slow]), (f"{quick} {slow}", [quick])]:
        award = hall.press("award:0/0/0", card=quick, shown=shown)["award"]
        assert award.cards == winners
        hall.press(f"unaward:{award.id}")


def test_a_phone_that_ties_with_a_checked_card_shares_its_award(hall, client):
    paper, phone = hall.tie()
    form = hidden_fields(client.get(f"{hall.event['host_url']}/claim", {"card": paper}))
    hall.bingo(phone)
    award = hall.press("award:0/0/0", card=form["card"], shown=form["shown"])["award"]
    assert award.cards == [paper, phone]


def test_a_claim_in_time_goes_before_a_late_one_that_arrived_first(hall):
    late = hall.first_winner()
    clean = max(hall.wins_on, key=hall.wins_on.get)
    hall.call_up_to(hall.wins_on[clean])
    hall.bingo(late)
    hall.bingo(clean)
    screen = hall.press("award:0/0/0", card=late, shown=late)
    assert "Another claim has just arrived" in screen["problem"]
    assert [each.card for each in screen["claims"] if each.is_first] == [clean]


def test_a_phone_that_missed_an_award_can_still_win_the_next_prize(hall):
    seen = hall.state()["prize"]["key"]
    hall.award(hall.first_winner())
    hall.call_up_to(75)
    assert hall.bingo(2, prize=seen).json()["won"]
    assert [each.card for each in hall.press()["claims"]] == [2]


def test_correcting_an_early_call_leaves_a_claim_in_time(hall):
    card = hall.first_winner()
    hall.bingo(card)
    hall.change(by_hand=True)
    own = {square for row in hall.round["cards"][card - 1]["rows"] for square in row}
    other = next(call for call in hall.press()["live"].called if call.label not in own)
    (claim,) = hall.press("uncall", at=f"0/{other.value}")["claims"]
    assert (claim.won_on_call, claim.is_late) == (hall.wins_on[card] - 1, False)


def test_a_late_claim_looks_different_from_a_clean_win(hall, client):
    card = hall.first_winner()
    check = f"{hall.event['host_url']}/claim?card={card}"
    assert 'class="verdict won"' in client.get(check).text
    hall.call_up_to(hall.wins_on[card] + 2)
    hall.bingo(card)
    assert hall.press()["claims"][0].is_late
    assert 'class="verdict late"' in client.get(check).text


def test_phones_hear_no_call_unless_allowed_and_never_a_coming_one(hall):
    hall.call_up_to(2)
    assert ("calls" in hall.state(), hall.state()["calls_made"]) == (False, 2)
    hall.change(phones_see_calls=True)
    assert [call["text"] for call in hall.state()["calls"]] == hall.round["calls"][:2]


def test_marks_from_two_devices_add_up_until_the_round_starts_again(hall, client):
    def shown():
        face = client.get(hall.phones[1]).context["faces"][0]
        return face["key"], face["marks"]

    key, marks = shown()[0], f"{hall.phones[1]}/marks"
    Client().post(marks, {"card": key, "on": "1,2"})
    assert Client().post(marks, {"card": key, "on": "7", "off": "1"}).json()["marks"] == [2, 7]
    assert shown() == (key, "[2, 7]")
    assert Client().post(marks, {"card": "2-0", "on": "1"}).status_code == 404
    hall.press("restart")
    assert shown()[1] == "[]"
    for each, square in [(shown()[0], "3"), (key, "4")]:
        Client().post(marks, {"card": each, "on": square})
    assert shown()[1] == "[3]"


def test_joining_by_code_with_a_name_and_being_removed(hall, client):
    code = hall.read("night")["join_code"]
    typed = f"{code[:3].lower()} {code[3:]}"
    assert hall.event["join_url"].endswith(client.get("/join", {"code": typed}).url)
    found = client.get(f"{hall.event['host_url']}/players", {"q": "player 17"}).context
    ((player, card),) = found["shown"]
    assert (found["count"], card) == (40, "17")

    hall.press(f"remove:{player.pk}")
    assert "has been taken back" in client.get(hall.phones[17]).text
    assert hall.bingo(17).status_code == 404
    assert "Give your name" in hall.join(" ").text
    assert client.get(hall.join("<b>").url).context["faces"][0]["number"] == 17
    hall.api.post(f"{hall.at}/night/revoke-join")
    assert client.get("/join", {"code": code}).status_code == 404
