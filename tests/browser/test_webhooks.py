import standardwebhooks
from playwright.sync_api import expect

from tests.harness import ICEBREAKER
from tests.harness.receiver import receiving


def test_a_webhook_is_added_tested_switched_off_and_mended(served, organiser, snap):
    page = organiser

    def press(name):
        page.get_by_role("button", name=name).first.click()

    with receiving() as receiver:
        page.goto("/accounts/")
        page.get_by_label("Address to call").fill(f"{receiver.url}/bingo")
        press("Add a webhook")
        secret = page.get_by_label("signing secret").input_value()
        snap("webhook-secret")
        press("Send a test")
        expect(page.get_by_text("Delivered", exact=True)).to_have_count(1)

        receiver.status = 410
        served.api("orders", {"game_id": served.game(ICEBREAKER), "cards": 2})
        served.mail_about("switched off")
        page.reload()
        snap("webhook-off")
        receiver.status = 200
        press("Switch on")
        press("Send again")
        expect(page.get_by_text("Delivered", exact=True)).to_have_count(2)

    verify = standardwebhooks.Webhook(secret).verify
    types = [verify(each.body, each.headers)["type"] for each in receiver.received]
    assert types == ["webhook.test", "order.ready", "order.ready"]
    page.get_by_role("link", name="Account").click()
    snap("account-webhooks")
    page.get_by_role("link", name="127.0.0.1").click()
    page.get_by_role("link", name="Delete the webhook").click()
    press("Delete")
    expect(page.get_by_role("status").first).to_contain_text("Deleted")
    assert served.api("webhooks")["count"] == 0
