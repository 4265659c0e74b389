import pytest

from tests.harness import broker


def test_every_kind_of_order_takes_them(api, game, mailoutbox, web):
    event = api.post("events", {"name": "Gala", "rounds": [{"game_id": str(game.pk)}]}).json()
    at, order = f"events/{event['id']}", {"id": None}
    for path, body in [
        (f"{at}/orders", {"cards": 2}),
        (f"{at}/top-up", {"cards": 1}),
        (f"{at}/reprint", {"numbers": "1"}),
        (f"{at}/reshuffle", {}),
        ("orders", {"game_id": str(game.pk), "cards": 2}),
    ]:
        path, key = path.format(**order), {"Idempotency-Key": path}
        sent = body | {"reference": f" {path}\n{{é}}", "notify": False}
        order = api.post(path, sent, headers=key).json()
        assert (order["reference"], order["notify"]) == (sent["reference"], False)
        assert "mail you" not in web.get(f"/orders/{order['id']}").text
        broker.deliver_all()
        repeat = api.post(path, sent, headers=key).json()
        assert (repeat["id"], repeat["status"], repeat["mail"]) == (order["id"], "ready", None)
        assert api.post(path, sent | {"reference": "other"}, headers=key).status_code == 422
    assert not mailoutbox

    api.post(f"orders/{order['id']}/resend")
    again = f"/api/v1/orders/{order['id']}/again"
    quiet = api.client.post(f"{again}?reference=A7&notify=false&other=1").json()
    assert (quiet["reference"], quiet["notify"]) == ("A7", False)
    # Any body is ignored here, such as this form.
    bare = api.client.post(again, {"any": "thing"}).json()
    broker.deliver_all()
    assert (bare["reference"], bare["notify"], len(mailoutbox)) == (None, True, 2)


def test_a_key_belongs_to_one_path_and_a_default_may_be_spelt_out(api, ready_order):
    at, key = f"orders/{ready_order.pk}", {"Idempotency-Key": "k"}
    first = api.post(f"{at}/top-up", {"cards": 5}, headers=key).json()
    assert api.post(f"{at}/top-up", {"notify": True, "cards": 5}, headers=key).json() == first
    assert api.post(f"{at}/again", headers=key).status_code == 422


@pytest.mark.parametrize("reference", ["x" * 1_001, "\0", "\ud800", 7], ids=range(4))
def test_a_reference_that_cannot_be_kept_is_refused(api, game, reference):
    answer = api.post("orders", {"game_id": str(game.pk), "reference": reference})
    assert (answer.status_code, answer.json()["errors"][0]["field"]) == (422, "reference")
