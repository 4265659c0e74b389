import re

import pytest
from django.test import Client

from games.live.live_game import LiveGame
from games.models import Event
from tests.harness import ICEBREAKER, broker
from tests.harness.library import replace_items
from tests.live.hall import call_ahead


@pytest.fixture
def host(client, live):
    def do(action, **fields):
        sent = {"do": action} | fields
        if "seen" not in sent:
            page = client.get(live.host_url).text
            sent["seen"] = re.search(r'name="seen" value="(.*?)"', page)[1]
        return client.post(live.host_url, sent, headers={"X-Requested-With": "fetch"}).context

    return do


def labels(context):
    return [call.label for _number, call, _is_secret in reversed(context["history"])]


def test_it_follows_the_printed_order_to_its_end(host, calls):
    for made in range(75):
        shown = host("next", seen=f"0/{made}")
    assert labels(shown) == calls[0]
    assert host("next")["problem"] == "Everything has been called."
    assert labels(host("undo")) == calls[0][:-1]
    assert labels(host("restart")) == labels(host("undo")) == []


def test_two_screens_that_press_at_once_make_one_call(host, calls):
    host("next", seen="0/0")
    assert labels(host("next", seen="0/0")) == calls[0][:1]


def test_each_round_keeps_its_own_calls_and_prize(host, calls):
    host("next")
    host("prize:full-house")
    host("round:2")
    second = host("next")
    assert (labels(second), second["live"].prize.name) == (calls[1][:1], "line")
    first = host("round:1")
    assert (labels(first), first["live"].prize.name) == (calls[0][:1], "full-house")
    assert "Choose 1 to 2" in host("round:3")["problem"]


def test_calls_by_hand(host, calls):
    assert "Switch to calls by hand" in host("call", call=calls[0][5])["problem"]
    host("hand")
    assert labels(host("call", call=f" {calls[0][5].upper()} ")) == [calls[0][5]]
    assert "called already" in host(f"call:{calls[0][5]}")["problem"]
    assert "not one call of this game" in host("call", call="Nonsense")["problem"]
    assert "Enter what was drawn" in host("next")["problem"]
    assert "Start the round again" in host("printed")["problem"]


def test_any_screen_can_pause_the_timer(host):
    assert len(host("tick")["history"]) == 1
    host("pause")
    assert [len(host(action)["history"]) for action in ("tick", "next", "resume", "tick")] == [
        1,
        2,
        2,
        3,
    ]


def test_a_number_by_hand_must_have_its_own_letter(game, request):
    game.kind = "75"
    host = request.getfixturevalue("host")
    host("hand")
    for typed in ["O 7", "B70", "-5", "l2", "b-7", "O70", "n 31", "05", "76"]:
        shown = host("call", call=typed)
    assert labels(shown) == ["7", "70", "31", "5"]


def test_a_screen_hears_only_that_the_game_has_changed(client, host, live):
    states = [f"{path}/state" for path in (live.host_url, live.event.screen_path)]
    version = live.event.play.screen_version
    assert [client.get(each).json() for each in states] == [{"version": version}] * 2
    host("next")
    assert [client.get(each).json() for each in states] == [{"version": version + 1}] * 2


def test_the_board_gives_no_coming_call_away(client, live):
    board = [call.label for call, _ in client.get(live.host_url).context["board"].calls]
    assert board[:3] == sorted(ICEBREAKER, key=str.casefold)[:3]


def test_a_clue_game_shows_clues_in_place_of_answers(client, words, game, request):
    replace_items(words, ICEBREAKER, clues=[f"Riddle {number}" for number in range(75)])
    live, calls = map(request.getfixturevalue, ["live", "calls"])
    page = client.post(live.host_url, {"do": "next", "seen": "0/0"}, follow=True)
    assert f"<strong>Riddle {ICEBREAKER.index(calls[0][0])}</strong>" in page.text
    assert calls[0][1] not in page.text


def test_a_card_of_another_round_wins_nothing(client, host, live):
    call_ahead(live.event.pk, 75)
    assert client.get(f"{live.host_url}/claim", {"card": 3}).context["verdict"].won
    host("round:2")
    page = client.get(f"{live.host_url}/claim", {"card": 3}).text
    assert "Card 3 does not play now: it is for “Round 1”" in page


def test_a_scanned_card_is_judged_for_hosts_alone(client, web, live):
    address = f"{live.event.scan_path}3-{live.manifest.cards.codes[2]}"
    assert live.event.host_token not in client.get(address, follow=True).text
    client.get(live.host_url)
    for visitor in (client, web):
        assert "Card 3 has not won" in visitor.get(address, follow=True).text
    web.post(f"{live.event.get_absolute_url()}/revoke", {"link": "host"})
    assert client.get(live.host_url).status_code == 404
    assert "Show your card to the host" in client.get(address, follow=True).text


def test_the_game_outlasts_its_files(web, live):
    live.event.deal.original_order.steps.exclude(kind="manifest").update(state="waiting", key="")
    type(live.event.deal.original_order).objects.update(status="expired")
    assert Client().get(live.host_url).status_code == 200
    assert "chance of a tie" in web.get(f"{live.event.get_absolute_url()}/forecast").text


def test_there_is_no_game_before_there_are_cards(web, order):
    assert "/h/" not in web.get(order.event.get_absolute_url()).text
    assert web.get(f"/h/{Event.objects.get().host_token}").status_code == 404
    broker.deliver_all()
    assert web.get(LiveGame(Event.objects.get(orders=order)).host_url).status_code == 200
