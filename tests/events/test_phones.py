import re

import pytest
from django.test import Client
from django.utils import timezone

from games.models import Player
from games.orders.placing import top_up
from tests.harness import broker


@pytest.fixture
def set_aside(web, live):
    address = live.event.get_absolute_url()
    return lambda first, last: (
        web.post(address, {"phones_from": first, "phones_to": last}, follow=True).text
    )


def join(live, client=None):
    return (client or Client()).post(live.join_url, follow=True)


def test_phones_take_only_what_is_set_aside(live, set_aside):
    assert join(live).status_code == 409
    assert "Phones take cards <strong>8–10, 18–20</strong>" in set_aside(8, 10)
    top_up(live.event.first_order, 5, now=timezone.now())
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
            str(live.event.first_order_id),
        ):
            assert secret not in page


def test_cards_on_phones_cannot_go_back_to_paper_unnoticed(web, live, set_aside):
    assert "from 1 to 10" in set_aside(5, 11)
    set_aside(5, 10)
    player = join(live).request["PATH_INFO"]
    assert "Phones hold cards from 5 to 5" in set_aside(6, 10)
    assert "Phones hold cards from 5 to 5" in set_aside("", "")
    web.post(f"{live.event.get_absolute_url()}/take-back")
    assert Client().get(player).status_code == 404
    assert "Set some cards aside" in set_aside("", "")
