import re

import pytest
from django.test import Client

from games.events import later_orders
from games.live.live_game import LiveGame
from games.models import Event, Order, Player
from tests.harness import broker
from tests.harness.api import Api
from tests.harness.orders import placement


@pytest.fixture
def set_aside(owner, live):
    api, at = Api(owner), f"events/{live.event.pk}/night"
    return lambda first, last: api.send("patch", at, {"phones_from": first, "phones_to": last}).text


def join(live, client=None):
    return (client or Client()).post(live.join_url, {"name": "Ann"}, follow=True)


def test_phones_take_only_what_is_set_aside(live, set_aside, web):
    assert join(live).status_code == 409
    set_aside(8, 10)
    assert "Phones take cards 8–10, 18–20." in web.get(live.event.get_absolute_url()).text
    later_orders.top_up(live.event, 5, placement())
    broker.deliver_all()
    assert [join(live).context["faces"][0]["number"] for _ in range(3)] == [8, 9, 10]
    assert "No cards are left for phones" in join(live).text


def test_cards_that_are_added_below_those_taken_go_first(live, set_aside):
    numbers = []
    for first, joining in [(6, 2), (4, 1), (3, 3)]:
        set_aside(first, 8)
        numbers += [join(live).context["faces"][0]["number"] for _ in range(joining)]
    assert numbers == [6, 7, 4, 3, 5, 8]
    assert join(live).status_code == 409


def test_opening_the_link_takes_no_card_and_a_phone_keeps_its_own(client, live, set_aside):
    set_aside(1, 10)
    client.get(live.join_url)
    assert not Player.objects.exists()
    assert (
        join(live, client).redirect_chain == client.get(live.join_url, follow=True).redirect_chain
    )
    join(live, client)
    assert Player.objects.count() == 1


def test_a_player_sees_one_card_of_each_round_and_nothing_else(client, live, set_aside, calls):
    set_aside(4, 10)
    address = join(live, client).request["PATH_INFO"]
    for round_, number in [(1, 4), (2, 14), ("nonsense", 4)]:
        page = client.get(address, {"round": round_}).text
        card = live.manifest.numbered([number])
        held = {live.rules.labels[value - 1] for value in card.squares.flat if value}
        assert {text.strip() for text in re.split("[<>\n]", page)} & set(calls[0]) == held
        assert [code for code in live.manifest.cards.codes if code in page] == [card.codes[0]]
        for secret in (
            live.event.host_token,
            live.manifest.seed,
            str(live.event.order_id),
        ):
            assert secret not in page


def test_cards_on_phones_cannot_go_back_to_paper_unnoticed(web, live, set_aside):
    assert "from 1 to 10" in set_aside(5, 11)
    set_aside(5, 10)
    player = join(live).request["PATH_INFO"]
    assert "Phones hold cards from 5 to 5" in set_aside(6, 10)
    assert "Phones hold cards from 5 to 5" in set_aside(None, None)
    web.post(f"{live.event.get_absolute_url()}/take-back")
    assert Client().get(player).status_code == 404
    assert '"phones_from": null' in set_aside(None, None)


def test_the_switch_gives_phones_cards_that_were_never_printed(web, live, mailoutbox):
    at, mails = live.event.get_absolute_url(), len(mailoutbox)
    for _twice in range(2):
        web.post(f"{at}/phones", {"phones": "on"})
    broker.deliver_all()
    dealt = Order.objects.get(on_phones=True)
    assert (dealt.numbers, [step.kind for step in dealt.steps.all()]) == ("21-80", ["manifest"])
    assert (join(live).context["faces"][0]["number"], len(mailoutbox)) == (21, mails)
    assert LiveGame(Event.objects.get()).cards_in_play == 11
    for held_or_not in ("20-21", "22"):
        assert "never printed" in web.post(f"{at}/reprint", {"numbers": held_or_not}).text

    web.post(f"{at}/phones", {"phones": "off"})
    assert (join(live).status_code, Player.objects.count()) == (409, 1)
    web.post(f"{at}/phones", {"phones": "on"})
    assert (join(live).status_code, Order.objects.filter(on_phones=True).count()) == (200, 1)


def test_the_switch_brings_back_the_limit_that_was_last_set(owner, web, live):
    at = live.event.get_absolute_url()
    for room in (40, 5):
        Api(owner).send("patch", f"{at[1:]}/night", {"phones": room})
        broker.deliver_all()
    web.post(f"{at}/phones", {"phones": "off"})
    assert "Phones cannot join just now" in join(live).text
    web.post(f"{at}/phones", {"phones": "on"})
    assert Event.objects.get().room_for_phones == 5
    assert "At most 100,000 players" in web.post(at, {"room_for_phones": 9_999_999}).text


def test_the_organiser_raises_the_number_of_players_past_a_top_up_on_paper(owner, live):
    api, at = Api(owner), f"events/{live.event.pk}"

    def joining(room):
        api.send("patch", f"{at}/night", {"phones": room})
        broker.deliver_all()
        answers = [join(live) for _ in range(3)]
        return [each.context["faces"][0]["number"] for each in answers if each.status_code == 200]

    assert joining(2) == [21, 22]
    api.post(f"{at}/top-up", {"cards": 3})
    assert (joining(1), joining(3)) == ([], [31])
    assert api.get(f"{at}/night").json()["phones"] == 3


def test_renewing_a_link_or_setting_phones_begins_no_round(web, live):
    at = live.event.get_absolute_url()
    web.post(f"{at}/revoke", {"link": "join"})
    web.post(f"{at}/phones", {"phones": "on"})
    web.post(at, {"numbers": "1-5"})
    assert not live.event.rounds.filter(has_begun=True).exists()
