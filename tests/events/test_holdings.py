"""Who has which book, through the API."""

import pytest
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from games.core.cards import runs
from games.models import Event, Order
from tests.harness import ICEBREAKER, broker
from tests.harness.api import Api
from tests.harness.orders import cancel, retry


class Evening:
    """Forty books of two rounds."""

    def __init__(self, api, game, **order):
        rounds = [{"game_id": str(game.pk)}] * 2
        self.api = api
        self.at = "events/" + api.post("events", {"name": "Fair", "rounds": rounds}).json()["id"]
        self.send("post", "orders", {"cards": 40, "per_book": 1} | order)

    def send(self, method, path, body=None):
        answer = self.api.send(method, f"{self.at}/{path}", body or {})
        broker.deliver_all()
        return answer

    def add(self, name):
        guest = {"name": name, "email": f"{name}@example.org"}
        return self.send("post", "players", {"players": [guest]}).json()["items"][0]

    def move(self, guest, number=None):
        return self.send("post", f"players/{guest['id']}/move", {"number": number}).json()

    def sell(self, numbers):
        return self.send("put", "in-play", {"numbers": numbers}).json()["in_play"]

    def counts(self, card):
        return self.api.get(f"{self.at}/claim", card=card, calls=1).json()["in_play"]

    @property
    def sold(self):
        return self.api.get(self.at).json()["in_play"]


@pytest.fixture
def evening(owner, game):
    return Evening(Api(owner), game)


def test_a_late_guest_gets_a_book_that_was_not_sold_and_it_counts(evening):
    evening.sell("books 1-30")
    assert evening.add("Ann")["cards"] == [31, 71]
    assert [evening.counts(card) for card in (30, 31, 71, 32)] == [True, True, True, False]
    assert evening.sold == "books 1-31"


def test_loose_cards_that_were_sold_keep_their_places_from_guests(evening):
    evening.send("post", "top-up", {"cards": 2})
    assert evening.sell("1-2,43, 84") == "1-2, 43, 84"
    assert evening.add("Ann")["cards"] == [4, 44]
    assert [evening.counts(card) for card in (3, 43, 82, 84)] == [False, True, False, True]


def test_the_page_says_when_a_guest_was_left_out_of_what_was_sold(web, evening):
    evening.add("Ann")
    evening.sell("books 2-9")
    assert "1 guest’s cards are not among these" in web.get(f"/{evening.at}").text


def test_a_guest_who_goes_leaves_a_book_that_only_the_organiser_gives_out(evening):
    evening.send("delete", f"players/{evening.add('Ann')['id']}")
    assert (bo := evening.add("Bo"))["cards"] == [2, 42]
    assert evening.move(bo, 1)["cards"] == [1, 41]


def test_a_guest_is_given_another_book_behind_the_same_link(evening):
    ann, _bo = evening.add("Ann"), evening.add("Bo")
    evening.sell("books 1-5")
    evening.send("post", "invitations")
    state = Client().get(f"{ann['url']}/live").text
    moved = evening.move(ann)
    assert (moved["cards"], moved["url"], moved["mail"]) == ([6, 46], ann["url"], "none")
    assert Client().get(ann["url"]).context["faces"][0]["number"] == 6
    assert Client().get(f"{ann['url']}/live").text != state
    assert evening.sold == "books 2-6"
    for number, cause in [(2, "Bo has that one"), (3, "handed out"), (41, "from 1 to 40")]:
        assert cause in evening.move(ann, number)["errors"][0]["cause"]
    assert evening.move(ann, 1)["cards"] == [1, 41]
    assert evening.sold == "books 1-5"


def test_a_book_that_cannot_be_given_is_refused_with_its_own_reason(web, evening):
    address = f"/{evening.at}/players/{evening.add('Ann')['id']}/move"
    evening.send("patch", "night", {"phones": 1})
    for typed, reason in [("41", "That one is for phones."), ("abc", "Give one number.")]:
        assert reason in web.post(address, {"number": typed}, follow=True).text


def test_deleting_a_top_up_names_the_guests_who_get_other_books(web, evening):
    ann, _bo = evening.add("Ann"), evening.add("Bo")
    address = f"/orders/{evening.send('post', 'top-up', {'cards': 2}).json()['id']}/delete"
    assert "spare ones" not in web.get(address).text
    evening.move(ann, 42)
    assert "Hand or mail those to: Ann</p>" in web.get(address).text


def test_the_site_gives_another_book_or_says_why_not(web, evening):
    address = f"/{evening.at}/players/{evening.add('Ann')['id']}/move"
    assert "Book 12" in web.post(address, {"number": "Heft 12"}, follow=True).text
    assert "Give one number" in web.post(address, {"number": "books 3-4"}, follow=True).text
    evening.sell("books 1-40")
    assert "no spare card" in web.post(address, follow=True).text


def test_with_nothing_printed_guests_and_phones_share_the_cards(owner, game):
    evening = Evening(Api(owner), game, cards=2, per_book=0, on_phones=True)
    assert [evening.add(name)["cards"] for name in ("Ann", "Bo", "Cy")] == [[1, 3], [2, 4], []]
    assert evening.send("patch", "night", {"phones": 1}).status_code == 200
    assert Client().post(Event.objects.get().join_path).status_code == 302
    players = evening.api.get(f"{evening.at}/players").json()["items"]
    assert [each["cards"] for each in players] == [[1, 3], [2, 4], [5, 7], [6, 8]]


def test_correcting_the_phones_range_leaves_what_was_sold(evening):
    evening.sell("books 1-30")
    for first in (21, 31):
        evening.send("patch", "night", {"phones_from": first, "phones_to": 40})
    assert (evening.sold, evening.counts(25), evening.add("Ann")["cards"]) == (
        "books 1-30",
        True,
        [],
    )


def test_a_range_cannot_leave_out_cards_that_were_dealt_for_phones(evening):
    evening.send("patch", "night", {"phones": 5})
    refused = evening.send("patch", "night", {"phones_from": 43, "phones_to": 45})
    assert "Places 41-45 were dealt for phones" in refused.text


def test_deleting_the_phones_cards_switches_phones_off(evening):
    evening.send("patch", "night", {"phones": 5})
    evening.api.send("delete", f"orders/{Order.objects.get(on_phones=True).pk}")
    assert Event.objects.get().room_for_phones == 0


def test_a_guest_who_waits_gets_a_book_that_turns_out_to_be_unsold(evening):
    evening.sell("books 1-40")
    ann = evening.add("Ann")
    assert evening.sell("books 1-30") == "books 1-31"
    assert evening.api.get(f"{evening.at}/players/{ann['id']}").json()["cards"] == [31, 71]


def test_an_unprinted_card_stops_counting_when_its_guest_goes(owner, game):
    evening = Evening(Api(owner), game, on_phones=True)
    evening.move(evening.add("Ann"))
    assert [evening.counts(card) for card in (1, 2)] == [False, True]


def test_a_claim_does_not_wait_under_the_name_of_a_guest_who_has_another_card(evening):
    ann = evening.add("Ann")
    Event.objects.get().rounds.update(called=list(range(1, len(ICEBREAKER) + 1)))
    assert (
        Client().post(f"{ann['url']}/bingo", headers={"Accept": "application/json"}).json()["won"]
    )
    evening.move(ann)
    assert Client().get(Event.objects.get().host_path).context["claims"] == []


def test_the_order_forms_draft_does_not_change_an_order_that_is_tried_again(web, owner, gala):
    web.post(gala.get_absolute_url(), {"cards": 2, "one_winner": "on"})
    cancel(order := Order.objects.get())
    web.post(f"{gala.get_absolute_url()}/choices", {"cards": 2})
    assert not web.get(gala.get_absolute_url()).context["form"]["one_winner"].value()
    retry(order)
    assert Order.objects.get().plan.one_winner


def test_the_log_says_who_did_what_and_holds_no_name(owner, evening):
    guest = evening.add("Annabel")
    evening.move(guest)
    evening.send("patch", f"players/{guest['id']}", {"name": "Annabelle"})
    evening.send("patch", "night", {"phones": 1})
    event = Event.objects.get()
    Client().post(event.join_path)
    Client().post(event.host_path, {"do": "sold", "call": "books 1-2"})
    log = evening.api.get(f"{evening.at}/log")
    assert [
        (each["kind"], each["by"].replace(owner.email, "")) for each in log.json()["items"]
    ] == [
        *[("planned", ""), ("ordered", ""), ("dealt", "site")],
        *[("guests-added", ""), ("guest-moved", ""), ("player-changed", "")],
        *[("phones-set", ""), ("ordered", ""), ("dealt", "site")],
        *[("joined", "player"), ("handed-out", "host")],
    ]
    assert "Annabel" not in log.text


def test_a_script_that_orders_and_deletes_meets_no_quota_and_leaves_no_event(owner, game, settings):
    api, settings.BINGO_MAX_GAMES = Api(owner), 1
    orders = [api.post("orders", {"game_id": game.pk, "cards": 1}).json() for _ in range(3)]
    broker.deliver_all()
    for order in orders:
        api.send("patch", f"events/{order['event_id']}", {"name": "Renamed"})
        assert api.send("delete", f"orders/{order['id']}").status_code == 204
    assert not Event.objects.exists()


RUNS = st.lists(st.builds(range, st.integers(0, 30), st.integers(0, 30)), max_size=5)


@given(RUNS, RUNS)
def test_runs_behave_as_sets(some, others):
    left = runs.without(some, others)
    assert [n for run in left for n in run] == sorted(set().union(*some) - set().union(*others))
    assert left == runs.merged(left)
