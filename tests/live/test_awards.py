import csv
import io
import json

from games.models import Delivery
from games.webhooks import endpoints
from tests.harness import ARTISTS, TITLES, broker
from tests.harness.pdfs import page_texts


def test_awards_move_play_on_and_are_undone_from_the_latest_back(hall, client):
    card = hall.first_winner()
    line = hall.award(card).json()
    state = hall.state()
    assert (state["prize"]["pattern"], state["award"]["cards"]) == ("full-house", [card])
    assert f"Player {card} (card {card})" in client.get(hall.event["screen_url"]).text
    assert "has not won" in hall.award(card).text

    hall.call_up_to(75)
    assert hall.state()["award"] is None
    house = hall.award(1, 2, names=["", "Table 4"]).json()
    assert (house["players"], hall.state()["round"]) == (["Player 1", "Table 4"], 2)
    assert client.get(hall.phones[1]).context["faces"][0]["number"] == 41

    undone = [hall.api.send("delete", f"{hall.at}/awards/{a['id']}") for a in (line, house, house)]
    assert [each.status_code for each in undone] == [409, 204, 404]
    assert (hall.state()["round"], hall.state()["prize"]["pattern"]) == (1, "full-house")


def test_a_second_screen_that_awards_too_changes_nothing(hall):
    hall.call_up_to(75)
    key = hall.press()["prize_key"]
    for card in (1, 2):
        hall.press(f"award:{key}", card=card)
    assert [award["cards"] for award in hall.read("results")["awards"]] == [[1]]


def test_only_cards_of_this_round_that_are_in_play_can_win(hall):
    hall.call_up_to(75)
    hall.api.post(f"{hall.at}/night/take-back")
    for cards in ([], [1], [41], [0], [10**30]):
        assert hall.award(*cards).status_code == 422


def test_a_top_up_that_has_won_stays_until_its_award_is_undone(hall):
    deal = hall.state()["deal"]
    more = hall.api.post(f"{hall.at}/top-up", {"cards": 1}).json()
    broker.deliver_all()
    assert hall.state()["deal"] == deal, "No phone has to fetch its card again."
    hall.call_up_to(75)
    hall.press("join-code:on")
    award = hall.award(81).json()
    assert not hall.press()["join_qr"]
    assert "has won a prize" in hall.api.send("delete", f"orders/{more['id']}").text
    hall.api.send("delete", f"{hall.at}/awards/{award['id']}")
    assert hall.api.send("delete", f"orders/{more['id']}").status_code == 204
    assert hall.state()["deal"] != deal


def test_results_as_a_page_a_spreadsheet_and_a_pdf(hall, web):
    one, other = hall.tie()
    hall.award(one, other, names=["=SUM(A1)", "Zoë शर्मा"])
    hall.api.post(f"{hall.at}/reshuffle", {})
    broker.deliver_all()
    assert [each["draw"] for each in hall.read("results")["draws"]] == [2]

    assert f"Zoë शर्मा (card {other})" in web.get(f"/{hall.at}/results").text
    text = web.get(f"/{hall.at}/results.csv").getvalue().decode("utf-8-sig")
    first, _second, draw = csv.DictReader(io.StringIO(text))
    assert (first["player"], first["prize"], first["call"], first["note"], draw["note"]) == (
        "'=SUM(A1)",
        "'=Wine",
        str(hall.wins_on[one]),
        "shared by 2",
        "draw 2",
    )
    (page,) = page_texts(hall.api.get(f"{hall.at}/results", format="pdf").getvalue())
    for words in ("Gala", "=Wine", f"(card {one})", "Zoë", "Not played", "Draw 2"):
        assert words in page


def test_a_webhook_hears_of_the_award_and_erasing_names_reaches_it(hall, owner, settings):
    settings.BINGO_WEBHOOK_HOSTS = ["127.0.0.1"]
    endpoints.add(owner.workspace.pk, "http://127.0.0.1:1/hook")
    made = hall.award(hall.first_winner()).json()
    body = json.loads(Delivery.objects.get().body)
    assert (body["type"], body["data"]) == ("prize.awarded", made)
    hall.api.send("delete", f"{hall.at}/players")
    assert hall.read("results")["awards"][0]["players"] == [""]
    assert not Delivery.objects.exists()


def test_the_room_sees_how_many_are_one_away(hall, client):
    hall.call_up_to(min(hall.wins_on.values()) - 1)
    called = {None, *hall.read("night")["called"]}

    def is_one_away(rows):
        diagonals = [[rows[n][n] for n in range(5)], [rows[n][4 - n] for n in range(5)]]
        lines = [*rows, *zip(*rows, strict=True), *diagonals]
        return any(len(set(line) - called) == 1 for line in lines)

    expected = sum(is_one_away(card["rows"]) for card in hall.round["cards"])
    assert client.get(hall.event["screen_url"]).context["one_away"] == expected > 0


def test_a_song_shows_only_once_revealed_and_the_order_is_a_playlist(hall, client):
    api = hall.api
    songs = api.post("lists", {"name": "Songs", "items": TITLES, "second_lines": ARTISTS}).json()
    game = api.post("games", {"list_id": songs["id"]}).json()
    at = "events/" + api.post("orders", {"game_id": game["id"], "cards": 2}).json()["event_id"]
    broker.deliver_all()
    lines = api.get(f"{at}/playlist", format="csv").getvalue().decode("utf-8-sig").splitlines()
    _header, *order = csv.reader(lines)
    assert sorted(map(tuple, order)) == sorted(zip(TITLES, ARTISTS, strict=True))
    title, artist = order[0]
    playlist = api.get(f"{at}/playlist").getvalue().decode().splitlines()
    assert playlist[:2] == ["#EXTM3U", f"#EXTINF:-1,{' - '.join(filter(None, [artist, title]))}"]

    screen = api.get(at).json()["screen_url"]
    api.post(f"{at}/night/call", {})
    assert "Listen…" in client.get(screen).text
    assert not client.get(screen).context["history"]
    api.post(f"{at}/night/reveal")
    assert [call.lines.text for _n, call, _ in client.get(screen).context["history"]] == [title]
