from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Order
from games.orders import mailing
from games.quotas import OverLimit
from tests.harness import broker
from tests.harness.api import Api
from tests.harness.orders import cancel, delete_order, order_game, retry


def test_the_defaults_admit_ten_of_the_largest_orders_at_once(game):
    for _ in range(10):
        order_game(game, 100_000)
    assert Order.objects.count() == 10


def test_orders_in_flight_count_retries_too(game, order, settings):
    settings.BINGO_ORDERS_IN_FLIGHT = 1
    with pytest.raises(OverLimit, match="when it has finished"):
        order_game(game, 1)
    cancel(order)
    order_game(game, 1)
    with pytest.raises(OverLimit):
        retry(order)


def test_deleting_orders_frees_no_cards_but_the_next_day_does(game, settings):
    settings.BINGO_CARDS_A_DAY, now = 100, timezone.now()
    delete_order(order_game(game, 60, now=now))
    with pytest.raises(OverLimit, match=r"100 cards a day\. Try again in 22 hours\."):
        order_game(game, 41, now=now + timedelta(hours=2))
    order_game(game, 40, now=now)
    assert order_game(game, 100, now=now + timedelta(days=1)).cards == 100


def test_the_site_and_the_api_say_when_to_try_again(web, owner, game, order, settings):
    settings.BINGO_ORDERS_A_MINUTE = 1
    assert "Try again in 1 minute" in web.post(game.get_absolute_url(), {"cards": 5}).text
    response = Api(owner).post("orders", {"game_id": game.pk, "cards": 5})
    assert response.status_code == 429
    assert 0 < int(response["Retry-After"]) <= 60


def test_resends_are_limited(ready_order, settings):
    settings.BINGO_RESENDS_AN_HOUR = 1
    mailing.resend(ready_order.pk, timezone.now())
    broker.deliver_all()
    with pytest.raises(OverLimit, match="mails an hour"):
        mailing.resend(ready_order.pk, timezone.now())
