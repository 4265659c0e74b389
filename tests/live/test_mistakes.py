"""What a host or a player gets wrong in front of a full room, and how the game ends."""

import csv
import io
from datetime import timedelta

import pytest
from django.test import Client

from bingo_site.accounts.models import User
from games.live.claiming import TIES_HEARD_AFTER_THE_END
from games.models import Award, Event, Player
from tests.harness import ARTISTS, TITLES, broker
from tests.harness.pdfs import page_texts


def top_row(hall, card):
    return hall.round["cards"][card - 1]["rows"][0]


def strays(hall, *cards):
    """Returns items that are on none of these cards."""
    own = {item for card in cards for row in hall.round["cards"][card - 1]["rows"] for item in row}
    return [item for item in hall.round["calls"] if item not in own]


def enter(hall, *items):
    hall.change(by_hand=True)
    for item in items:
        assert hall.api.post(f"{hall.at}/night/call", {"call": item}).status_code == 200


def mend(hall, method, number, call=None):
    return hall.api.send(method, f"{hall.at}/night/calls/{number}", call and {"call": call})


def statuses(hall):
    return [each["status"] for each in hall.read("claims")["items"]]


def test_a_ball_is_replaced_in_its_place_and_a_claim_that_seemed_false_was_in_time(hall):
    (*four, fifth), others = top_row(hall, 1), strays(hall, 1)
    enter(hall, *four, others[0])
    assert not hall.bingo(1).json()["won"]
    enter(hall, *others[1:10])
    assert mend(hall, "put", 5, fifth).json()["called"] == [*four, fifth, *others[1:10]]
    assert hall.read("claim", card=1)["won_on_call"] == 5
    assert [(c.card, c.won_on_call, c.is_late) for c in hall.press()["claims"]] == [(1, 5, False)]


def test_a_missed_ball_is_put_in_before_the_later_ones(hall):
    row, others = top_row(hall, 1), strays(hall, 1)
    enter(hall, *row[:4])
    hall.bingo(1)
    enter(hall, *others[:3])
    assert mend(hall, "post", 5, row[4]).json()["called"] == [*row, *others[:3]]
    assert statuses(hall) == ["waiting"]


@pytest.mark.parametrize(
    ("method", "number", "call", "cause"),
    [
        ("put", 3, 2, "has no call 3"),
        ("put", 0, 2, "has no call 0"),
        ("post", 1, 1, "called already"),
        ("put", 1, 1, "called already"),
        ("put", 1, None, "not one call"),
    ],
)
def test_a_bad_correction_of_a_call_changes_nothing(hall, method, number, call, cause):
    items = hall.round["calls"]
    enter(hall, *items[:2])
    answer = mend(hall, method, number, "Nonsense" if call is None else items[call])
    assert (answer.status_code, cause in answer.text) == (422, True)
    assert hall.read("night")["called"] == items[:2]


def test_prepared_calls_cannot_be_replaced(hall):
    hall.call_up_to(2)
    assert "prepared calls" in mend(hall, "put", 1, hall.round["calls"][9]).text


def test_the_host_is_told_what_a_corrected_call_does_to_an_award(hall, web):
    row, others = top_row(hall, 1), strays(hall, 1)
    enter(hall, others[0], *row)
    hall.award(1)
    assert mend(hall, "put", 1, others[1]).json()["notes"] == ["The award of “Line” still holds."]

    (note,) = mend(hall, "put", 2, others[2]).json()["notes"]
    assert "Card 1 had not won “Line”" in note
    assert (hall.press()["doubts"], hall.read("results")["awards"][0]["holds"]) == ([note], False)
    assert "no longer bear this out" in web.get(f"/{hall.at}/results").text
    mend(hall, "put", 2, row[0])
    assert (hall.press()["doubts"], hall.read("results")["awards"][0]["holds"]) == ([], True)


def test_a_corrected_call_names_the_card_that_really_won_first(hall):
    first = top_row(hall, 1)
    second = next(n for n in range(2, 41) if {*top_row(hall, n)}.isdisjoint(first))
    enter(hall, *first[:4], strays(hall, 1, second)[0], *top_row(hall, second))
    hall.award(second)
    (note,) = mend(hall, "put", 5, first[4]).json()["notes"]
    assert "Card 1 on call 5" in note


def test_the_host_is_warned_of_a_tie_and_hears_it_until_the_next_call(hall):
    quick, slow = hall.tie()
    hall.bingo(quick)
    assert slow in [each.card for each in hall.press()["silent"]]
    hall.award(quick)
    assert hall.bingo(slow, prize=hall.state()["prize"]["key"]).json()["won"]
    assert (hall.press()["award"].cards, statuses(hall)) == ([quick, slow], ["awarded"] * 2)


def test_a_tie_is_not_heard_after_the_next_call(hall):
    quick, slow = hall.tie()
    hall.award(quick)
    hall.call_up_to(hall.wins_on[quick] + 1)
    assert not hall.bingo(slow).json()["won"]
    assert hall.read("results")["awards"][0]["cards"] == [quick]


def test_a_claim_that_is_turned_down_leaves_every_screen_and_stays_down(hall, client):
    card = hall.first_winner()
    hall.call_up_to(hall.wins_on[card] + 1)
    hall.bingo(card)
    assert "Bingo has been called" in client.get(hall.event["screen_url"]).text
    assert hall.press("dismiss:0/0/0", card=card)["claims"] == []
    assert hall.bingo(card).json()["code"] == "dismissed"
    assert (hall.state()["is_claimed"], hall.state()["dismissed"]) == (False, [card])
    assert "Bingo has been called" not in client.get(hall.event["screen_url"]).text
    assert statuses(hall) == ["dismissed"]
    assert hall.award(card).status_code == 201


def play_to_the_end(hall):
    for card in (1, 41):
        hall.call_up_to(75)
        for _prize in range(2):
            assert hall.award(card).status_code == 201


def test_the_game_ends_on_every_screen_with_its_winners(hall, client, web):
    play_to_the_end(hall)
    state = hall.state()
    assert (state["ended"], state["evening_cards"]) == (True, [[1], [1], [41], [41]])
    assert state["evening"][3] == {"title": "Round 2 · Full house", "winners": "Player 1 (card 41)"}
    for screen in (hall.event["host_url"], hall.event["screen_url"]):
        page = client.get(screen).text
        assert ("Thank you for playing" in page, 'id="next"' in page) == (True, False)
    assert "The game is over" in web.get(f"/{hall.at}").text
    assert hall.api.post(f"{hall.at}/night/undo").json()["errors"][0]["code"] == "ended"
    assert hall.api.post(f"{hall.at}/night/reopen").json()["ended"] is False


def test_after_the_end_a_tie_is_heard_only_for_a_while(hall):
    hall.change(round=2, prize="full-house")
    hall.call_up_to(75)
    won_on = {card: hall.read("claim", card=card)["won_on_call"] for card in range(41, 81)}
    first, second, third = [card for card, call in won_on.items() if call == 75][:3]
    hall.award(first)
    assert hall.bingo(second - 40).json()["won"]
    award = Award.objects.get()
    Award.objects.update(
        created_at=award.created_at - TIES_HEARD_AFTER_THE_END - timedelta(seconds=1)
    )
    assert hall.bingo(third - 40).json()["code"] == "ended"
    assert hall.read("results")["awards"][0]["cards"] == [first, second]


def test_between_rounds_a_phone_knows_which_round_it_won(hall, client):
    hall.call_up_to(75)
    for _prize in range(2):
        hall.award(1)
    award = hall.state()["award"]
    assert (award["round"], award["title"]) == (1, "Round 1 · Full house")
    assert 'data-own="1 41"' in client.get(hall.phones[1]).text


def test_a_rehearsals_winners_are_void_everywhere(hall, web):
    hall.award(hall.first_winner())
    hall.press("restart")
    assert [each["void"] for each in hall.read("results")["awards"]] == [True]
    assert "Void" in web.get(f"/{hall.at}/results").text
    assert "Void" in page_texts(web.get(f"/{hall.at}/results.pdf").getvalue())[0]
    assert ',"void",' in web.get(f"/{hall.at}/results.csv").text
    assert "1 winner" not in web.get(f"/{hall.at}").text
    assert hall.press("end")["evening"] == []


def test_each_sharer_can_be_named_and_an_award_sent_again_counts_once(hall):
    hall.call_up_to(75)
    sent = {"card": 1, "name": "Ann", "also": ["2", "3, 4", ""], "also_name": ["Bob", "Cy", ""]}
    assert (
        "Give the number" in hall.press("award:0/0/0", **sent | {"also": ["", "3", ""]})["problem"]
    )
    assert [hall.press("award:0/0/0", **sent)["problem"] for _twice in range(2)] == ["", ""]
    assert "not awarded to: 5" in hall.press("award:0/0/0", card=5)["problem"]
    (award,) = hall.read("results")["awards"]
    assert award["players"] == ["Ann", "Bob", "Cy", "Player 4"]


def test_the_results_give_the_book_and_the_address_until_names_are_erased(api, game):
    at = (
        "events/"
        + api.post("events", {"name": "A", "rounds": [{"game_id": str(game.pk)}]}).json()["id"]
    )
    api.post(f"{at}/players", {"players": [{"name": "Ann", "email": "ann@example.org"}]})
    api.post(f"{at}/orders", {"cards": 2, "per_book": 1})
    broker.deliver_all()
    while api.post(f"{at}/awards", {"cards": [1]}).status_code != 201:
        api.post(f"{at}/night/call", {})

    def winner():
        text = api.get(f"{at}/results", format="csv").getvalue().decode("utf-8-sig")
        (row,) = csv.DictReader(io.StringIO(text))
        return row["book"], row["email"]

    assert winner() == ("1", "ann@example.org")
    api.send("delete", f"{at}/players")
    assert winner() == ("1", "")


def test_a_song_can_be_revealed_after_later_calls_and_after_its_round(api, client):
    songs = api.post("lists", {"name": "Songs", "items": TITLES, "second_lines": ARTISTS}).json()
    game = api.post("games", {"list_id": songs["id"], "prizes": ["line"]}).json()
    api.post("orders", {"game_id": game["id"], "cards": 2, "rounds": 2})
    broker.deliver_all()
    event = Event.objects.get()
    at = f"events/{event.pk}"
    while api.post(f"{at}/awards", {"cards": [1]}).status_code != 201:
        api.post(f"{at}/night/call", {})
    first, *_others, winning = event.rounds.first().called
    assert "answer" not in client.get(event.screen_path).text
    api.post(f"{at}/night/reveal")
    assert TITLES[winning - 1] in client.get(event.screen_path).context["secret"].lines
    assert 'class="answer"' in client.get(event.screen_path).text
    for action in ("round:1", f"reveal:{first}"):
        Client().post(event.host_path, {"do": action})
    assert event.rounds.first().revealed == sorted([first, winning])


def test_play_is_on_the_log_with_who_did_it(hall):
    card = hall.first_winner()
    hall.bingo(card)
    hall.press("award:0/0/0", card=card)
    log = hall.read("log", limit=100, offset=hall.read("log")["count"] - 3)["items"]
    assert [(each["by"], each["kind"]) for each in log] == [
        (User.objects.get().email, "called"),
        ("player", "claimed"),
        ("host", "awarded"),
    ]
    assert log[0]["details"]["call"] == hall.round["calls"][hall.wins_on[card] - 1]
    assert "Player" not in str(log)


@pytest.mark.parametrize("going_back", ["restart", "round:1"])
def test_an_award_stays_closed_once_another_round_has_begun(hall, going_back):
    hall.change(prize="full-house")
    hall.call_up_to(75)
    quick, slow = [n for n in range(1, 41) if hall.read("claim", card=n)["won_on_call"] == 75][:2]
    hall.award(quick)
    hall.call_up_to(1)
    assert hall.press(going_back)["award"] is None
    assert not hall.bingo(slow).json()["won"]


def test_whoever_joins_after_an_award_does_not_share_it(hall):
    quick, slow = hall.tie()
    hall.press(f"remove:{Player.objects.get(name=f'Player {slow}').pk}")
    hall.award(quick)
    hall.phones[slow] = hall.join("Latecomer").url
    assert not hall.bingo(slow).json()["won"]
    assert hall.read("results")["awards"][0]["cards"] == [quick]


def test_a_tie_that_a_wrong_ball_hid_is_heard_once_that_is_put_right(hall):
    one, other = next(
        (top_row(hall, 1), top_row(hall, n))
        for n in range(2, 41)
        if len({*top_row(hall, 1)} & {*top_row(hall, n)}) == 1
    )
    second = next(n for n in range(2, 41) if top_row(hall, n) == other)
    (last,) = {*one} & {*other}
    hidden, *rest = (item for item in (*one, *other) if item != last)
    enter(hall, strays(hall, 1, second)[0], *rest, last)
    assert not hall.bingo(1).json()["won"]
    hall.award(second)
    mend(hall, "put", 1, hidden)
    assert hall.bingo(1).json()["won"]
    assert hall.read("results")["awards"][0]["cards"] == [second, 1]


def test_a_dismissal_does_not_stick_to_the_cards_next_holder(hall):
    card = hall.first_winner()
    hall.bingo(card)
    hall.press("dismiss:0/0/0", card=card)
    hall.press(f"remove:{Player.objects.get(name=f'Player {card}').pk}")
    hall.phones[card] = hall.join("Next").url
    assert (hall.state()["dismissed"], hall.bingo(card).json()["won"]) == ([], True)


def test_a_ball_that_was_kept_does_not_land_in_a_round_that_has_started_again(hall):
    hall.change(by_hand=True)
    hall.press("restart")
    assert "left out" in hall.press("call", call=hall.round["calls"][0], attempt="0")["problem"]


def test_a_second_winner_who_is_checked_after_the_award_is_told_how_to_share(hall, client):
    first, second = hall.tie()
    hall.award(first)

    def verdict(card):
        return client.get(f"{hall.event['host_url']}/claim", {"card": card}).text

    assert "undo the award and check it again" in verdict(second)
    assert "undo the award" not in verdict(first) + verdict(max(hall.wins_on, key=hall.wins_on.get))
