import random
from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.http import http_date

from games.models import Delivery, Webhook
from games.webhooks import deliveries, endpoints
from games.webhooks.deliveries import Outcome
from tests.harness import broker
from tests.webhooks.test_deliveries import BROKEN, claim, owe

DAY = 24 * 60 * 60


def seconds_until_the_retry():
    delivery = Delivery.objects.exclude(tried_at=None).get()
    return (delivery.next_attempt_at - delivery.tried_at).total_seconds()


@pytest.mark.parametrize(
    ("retry_after", "least", "most"),
    [
        ("120", 120, 132),
        ("9" * 30, DAY, DAY),
        ("Fri, 31 Dec 9999 23:59:59 GMT", DAY, DAY),
        ("Sun, 06 Nov 1994 08:49:37 GMT", 0.8, 1),
        ("-5", 0.8, 1),
        ("soon", 0.8, 1),
        pytest.param("9" * 5_000, 0.8, 1, id="too long to read"),
    ],
)
def test_retry_after_is_honoured_within_bounds(webhook, receiver, retry_after, least, most):
    receiver.status, receiver.retry_after = 503, retry_after
    owe(webhook)
    broker.deliver_all()
    assert Delivery.objects.get().error == "It answered 503."
    assert least <= seconds_until_the_retry() <= most


def test_a_rate_limit_holds_every_message_but_a_test_until_its_date(webhook, receiver):
    until = timezone.now().replace(microsecond=0) + timedelta(hours=2)
    receiver.status, receiver.retry_after = 429, http_date(until.timestamp())
    owe(webhook, 2)
    broker.deliver_all()
    owe(Webhook.objects.get())
    assert len(receiver.received) == 1
    for delivery in Delivery.objects.all():
        assert until <= delivery.next_attempt_at < until + timedelta(minutes=15)
    endpoints.send_test(webhook, timezone.now())
    broker.deliver_all()
    assert len(receiver.received) == 2


@pytest.mark.parametrize(("status", "pause"), [(502, 60), (504, 60), (429, 60), (500, 0)])
def test_an_overloaded_receiver_gets_a_short_pause(webhook, status, pause):
    _first, second = owe(webhook, 2)
    Delivery.objects.update(delays=20, claimable_at=(now := timezone.now()))
    deliveries.record(claim(), Outcome(status, "It failed."), now)
    assert Delivery.objects.get(pk=second.pk).next_attempt_at == now + timedelta(seconds=pause)


def test_messages_that_fail_together_are_not_retried_together(webhook):
    random.seed(1)
    owe(webhook, 8)
    Delivery.objects.update(delays=20)
    now = timezone.now()
    while delivery := claim():
        deliveries.record(delivery, BROKEN, now)
    waits = {(each.next_attempt_at - now) / timedelta(hours=1) for each in Delivery.objects.all()}
    assert len(waits) == 8
    assert 0.8 <= min(waits) < max(waits) <= 1


@pytest.mark.parametrize("others_arrive", [False, True])
def test_asking_for_a_day_each_time_keeps_no_message_for_long(webhook, others_arrive):
    owe(webhook)
    start = now = timezone.now()
    while delivery := deliveries.claim_next(now):
        if others_arrive:
            Webhook.objects.update(failing_since=None)
        deliveries.record(delivery, Outcome(503, "It failed.", timedelta(days=1)), now)
        now = Delivery.objects.get().next_attempt_at or now
    assert (now - start).days == (5 if others_arrive else 3)
    assert (Delivery.objects.get().status, Webhook.objects.get().enabled) == (
        "failed",
        others_arrive,
    )
