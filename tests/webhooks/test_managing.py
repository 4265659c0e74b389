import io
import json
import zipfile

import standardwebhooks

from games.models import Delivery, Webhook
from games.webhooks import endpoints
from tests.harness import broker
from tests.harness.forms import hidden_fields


def code(response):
    return response.status_code, response.json()["errors"][0]["code"]


def test_the_api_shows_the_secret_once_and_takes_back_what_it_gave(api, receiver):
    assert code(api.post("webhooks", {})) == (422, "invalid")
    created = api.post("webhooks", {"url": receiver.url})
    made = created.json()
    path, shown = f"webhooks/{made['id']}", {k: v for k, v in made.items() if k != "secret"}
    assert (created.status_code, api.get("webhooks").json()["items"]) == (201, [shown])
    assert api.send("put", path, made | {"enabled": False}).json() == shown | {"enabled": False}

    assert api.post(f"{path}/test").json() == api.post(f"{path}/test").json()
    broker.deliver_all()
    (request,) = receiver.received
    message = standardwebhooks.Webhook(made["secret"]).verify(request.body, request.headers)
    assert (message["type"], message["data"]) == ("webhook.test", api.get(path).json())
    assert (api.send("delete", path).status_code, api.get(path).status_code) == (204, 404)


def test_a_failed_test_is_not_retried_or_held_against_it(api, webhook, receiver):
    receiver.status = 410
    api.post(f"webhooks/{webhook.pk}/test")
    broker.deliver_all()
    assert (Delivery.objects.get().status, Webhook.objects.get().enabled) == ("failed", True)


def test_redelivery_sends_the_same_message_once(api, webhook, receiver, ready_order):
    path = f"webhooks/{webhook.pk}"
    again = f"{path}/deliveries/{Delivery.objects.get().pk}/redeliver"
    api.send("patch", path, {"enabled": False})
    assert code(api.post(again)) == (409, "switched_off")
    api.send("patch", path, {"enabled": True})
    assert [api.post(again).json()["status"] for _ in range(2)] == ["queued"] * 2
    broker.deliver_all()
    first, second = [(each.headers["webhook-id"], each.body) for each in receiver.received]
    assert first == second


def test_the_limits_are_kept(api, webhook, receiver, monkeypatch):
    made = [api.post("webhooks", {"url": receiver.url}) for _ in range(endpoints.MAX_WEBHOOKS)]
    assert (made[-2].status_code, code(made[-1])) == (201, (409, "over_quota"))
    monkeypatch.setattr(endpoints, "BY_HAND_AN_HOUR", 1)
    api.post(f"webhooks/{made[0].json()['id']}/test")
    assert code(api.post(f"webhooks/{webhook.pk}/test")) == (429, "over_limit")


def test_the_form_sent_twice_makes_one_webhook(web, receiver):
    sent = hidden_fields(web.get("/accounts/")) | {"url": receiver.url}
    assert "whole address" in web.post("/accounts/webhooks/new", sent | {"url": "nowhere"}).text
    pages = [web.post("/accounts/webhooks/new", sent).text for _ in range(2)]
    webhook = Webhook.objects.get()
    pages += [web.get(path).text for path in ("/accounts/", webhook.get_absolute_url())]
    assert [webhook.secret in page for page in pages] == [True, True, False, False]


def test_the_export_has_webhooks_without_their_secrets(web, webhook):
    archive = zipfile.ZipFile(io.BytesIO(web.get("/accounts/export").getvalue()))
    assert [each["url"] for each in json.loads(archive.read("webhooks.json"))] == [webhook.url]
    assert not any(b"whsec_" in archive.read(name) for name in archive.namelist())
