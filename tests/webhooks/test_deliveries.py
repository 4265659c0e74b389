import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import standardwebhooks
from django.db import connection, transaction
from django.utils import timezone

from bingo_site.accounts.models import User
from games.jobs import leases
from games.models import Delivery, Mail, Order, Webhook
from games.orders import lifecycle
from games.webhooks import deliveries, endpoints, notices
from games.webhooks.deliveries import Outcome
from tests.harness import broker
from tests.harness.orders import delete_order, retry
from tests.harness.processes import wait_for
from workers import sweep, webhooks

BROKEN = Outcome(500, "It answered 500.")


def owe(webhook, count=1):
    return [notices.queue(webhook, "order.ready", "{}", timezone.now()) for _ in range(count)]


def webhook_of(email, receiver):
    return endpoints.add(User.objects.for_email(email).workspace.pk, receiver.url)


def claim():
    return deliveries.claim_next(timezone.now())


def in_a_thread(work):
    try:
        return work()
    finally:
        connection.close()


def test_a_ready_order_is_sent_signed_as_the_api_shows_it(api, webhook, receiver, game):
    webhook_of("stranger@example.org", receiver)
    body = {"game_id": str(game.pk), "cards": 2, "reference": "Ünï <7>", "notify": False}
    order = api.post("orders", body).json()
    broker.deliver_all()
    (request,) = receiver.received
    message = standardwebhooks.Webhook(webhook.secret).verify(request.body, request.headers)
    assert message["data"] == api.get(f"orders/{order['id']}").json()
    assert (message["type"], message["data"]["reference"]) == ("order.ready", "Ünï <7>")
    (logged,) = api.get(f"webhooks/{webhook.pk}/deliveries").json()["items"]
    assert (logged["id"], logged["body"]) == (request.headers["webhook-id"], message)
    assert (logged["status"], logged["attempts"], logged["http_status"]) == ("delivered", 1, 204)


def test_a_retry_repeats_the_message_though_the_order_has_moved_on(webhook, receiver, order):
    receiver.status = 503
    with Order.locked(order.pk) as locked:
        lifecycle.fail(locked, "It broke.", timezone.now())
    broker.deliver_all()
    assert Delivery.objects.get().status == "delayed"
    assert Webhook.objects.get().failing_since

    receiver.status = 200
    Delivery.objects.update(claimable_at=timezone.now())
    retry(order)
    broker.recover()
    broker.deliver_all()
    *failed, ready = [(each.headers["webhook-id"], each.body) for each in receiver.received]
    assert (len(set(failed)), json.loads(failed[1][1])["data"]["error"]) == (1, "It broke.")
    assert [json.loads(each[1])["type"] for each in (failed[0], ready)] == [
        "order.failed",
        "order.ready",
    ]
    assert not Webhook.objects.get().failing_since


def test_a_change_that_is_rolled_back_is_not_reported(webhook, order):
    with transaction.atomic():
        lifecycle.fail(order, "It broke.", timezone.now())
        assert Delivery.objects.count() == 1
        transaction.set_rollback(True)
    assert not Delivery.objects.exists()


def test_a_lost_message_and_a_dead_worker_lose_nothing(webhook, receiver):
    owe(webhook)
    broker.lose_messages()
    leases.renew(claim(), timezone.now() - leases.LEASE)
    broker.recover()
    broker.deliver_all()
    assert (len(receiver.received), Delivery.objects.get().status) == (1, "delivered")


def test_three_days_of_failure_switch_it_off_with_one_mail(webhook, order, mailoutbox):
    owe(webhook)
    start = now = timezone.now()
    while delivery := deliveries.claim_next(now):
        deliveries.record(delivery, BROKEN, now)
        now = Delivery.objects.get().next_attempt_at or now
    assert timedelta(days=3) <= now - start < timedelta(days=3, hours=1)
    Mail.objects.update(claimable_at=start)
    broker.deliver_all()
    assert (Webhook.objects.get().enabled, Delivery.objects.get().status) == (False, "failed")
    (mail,) = [each for each in mailoutbox if "switched off" in each.subject]
    assert mail.to == ["organiser@example.org"]
    assert "three days. It answered 500." in mail.body
    assert f"http://testserver{webhook.get_absolute_url()}" in mail.body


def test_one_refused_message_does_not_switch_off_what_otherwise_works(webhook):
    owe(webhook)
    Delivery.objects.update(delays=Delivery.MAX_DELAYS)
    deliveries.record(claim(), BROKEN, timezone.now())
    assert (Webhook.objects.get().enabled, Delivery.objects.get().status) == (True, "failed")


def test_gone_switches_it_off_and_switching_on_withdraws_the_mail(webhook):
    owe(webhook, 2)
    deliveries.record(claim(), Outcome(410, "It answered 410."), timezone.now())
    assert (claim(), Mail.objects.count()) == (None, 1)
    endpoints.change(webhook, timezone.now(), enabled=True)
    assert not Mail.objects.exists()


def test_a_failure_at_the_old_address_does_not_count_against_the_new(webhook, receiver):
    owe(webhook)
    under_way = claim()
    endpoints.change(webhook, timezone.now(), url=f"{receiver.url}/new")
    deliveries.record(under_way, Outcome(410, "It answered 410."), timezone.now())
    broker.deliver_all()
    assert [each.path for each in receiver.received] == ["/new"]


@pytest.mark.parametrize("slots", [2, 3])
def test_no_webhook_and_no_account_takes_every_slot(slots, receiver, site, settings):
    settings.BINGO_MAIL_FOLDER = settings.BINGO_MAIL_FOLDER if slots == 2 else None
    for email in ["many@example.org"] * 3 + ["one@example.org"]:
        owe(webhook_of(email, receiver), 3)
    with ThreadPoolExecutor(8) as pool:
        taken = [each.webhook for each in pool.map(in_a_thread, [claim] * 8) if each]
    assert len(set(taken)) == len(taken) == slots
    assert [each.workspace.account.email for each in taken].count("one@example.org") == 1


def test_failing_webhooks_go_last_and_leave_a_slot(webhook, receiver):
    for name in "ab":
        owe(webhook_of(f"{name}@example.org", receiver))
    Webhook.objects.exclude(pk=webhook.pk).update(failing_since=timezone.now())
    owe(webhook)
    assert (claim().webhook, bool(claim()), claim()) == (webhook, True, None)


def test_a_slow_webhook_holds_up_neither_mail_nor_others(owner, receiver, order, mailoutbox):
    owe(endpoints.add(owner.workspace.pk, f"{receiver.url}/endless"), 2)
    with ThreadPoolExecutor(1) as pool:
        slow = pool.submit(in_a_thread, webhooks.deliver_waiting)
        wait_for(lambda: receiver.received, "the slow delivery")
        owe(webhook_of("stranger@example.org", receiver))
        broker.deliver_all()
        assert ([each.path for each in receiver.received], len(mailoutbox)) == (
            ["/endless", "/"],
            1,
        )
        receiver.released.set()
        slow.result()
    assert [each.status for each in Delivery.objects.all()] == ["delivered"] * 4


@pytest.mark.parametrize("what", ["order", "webhook", "account"])
def test_deleting_takes_the_deliveries_even_under_way(what, owner, webhook, order):
    with Order.locked(order.pk) as locked:
        lifecycle.fail(locked, "It broke.", timezone.now())
    under_way = claim()
    {
        "order": lambda: delete_order(order),
        "webhook": lambda: endpoints.delete(webhook),
        "account": owner.delete_with_files,
    }[what]()
    deliveries.record(under_way, BROKEN, timezone.now())
    assert (Delivery.objects.count(), Webhook.objects.count()) == (0, what == "order")


def test_old_deliveries_are_swept_unless_they_are_owed(webhook):
    _old, recent = owe(webhook, 2)
    broker.deliver_all()
    (owed,) = owe(webhook)
    Delivery.objects.exclude(pk=recent.pk).update(created_at=timezone.now() - timedelta(days=31))
    sweep.run(timezone.now())
    assert set(Delivery.objects.all()) == {recent, owed}
