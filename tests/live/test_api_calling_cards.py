from tests.harness import ICEBREAKER, broker
from tests.harness.pdfs import items_in, page_texts


def test_calling_cards_are_given_once_the_order_is_ready(api, order):
    def get(path):
        return api.client.get(f"/api/v1/{path}")

    assert get(f"orders/{order.pk}/calling-cards").status_code == 409
    broker.deliver_all()
    pages = page_texts(get(f"events/{order.event_id}/calling-cards?size=flashcard").content)
    assert len(items_in(pages[0], ICEBREAKER)) == 2
    assert sorted(items_in(" ".join(pages), ICEBREAKER)) == sorted(ICEBREAKER)
    for query in ("size=huge", "round=2"):
        assert get(f"orders/{order.pk}/calling-cards?{query}").status_code == 422
