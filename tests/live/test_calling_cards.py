import html
import re

from games.live import calling_cards
from tests.events.pages import dealt
from tests.harness import ICEBREAKER
from tests.harness.pdfs import items_in, page_texts


def test_an_order_leads_to_its_calling_cards(web, ready_order):
    address = f"/events/{ready_order.event_id}/calling-cards"
    assert address in web.get(ready_order.get_absolute_url()).text
    page = web.get(address).text
    assert "A hat replaces the prepared calls" in page
    assert "One winner per prize" not in page
    text = " ".join(page_texts(web.get(f"{address}.pdf").content))
    assert sorted(items_in(text, ICEBREAKER)) == sorted(ICEBREAKER)
    assert web.get(f"{address}.pdf?size=huge").status_code == 404
    assert "There is no round 2" in web.get(f"{address}.pdf?round=2", follow=True).text


def test_an_event_offers_a_deck_for_each_game_once_it_has_cards(web, gala):
    address = f"/events/{gala.pk}/calling-cards"
    assert address not in web.get(gala.get_absolute_url()).text
    assert "There are no cards yet" in web.get(address, follow=True).text
    assert address in web.get(dealt(web, gala).get_absolute_url()).text
    links = re.findall(rf'href="({address}\.pdf[^"]*)"', web.get(address).text)
    assert len(links) == 4
    response = web.get(html.unescape(links[3]))
    assert "flashcards-round-2.pdf" in response["Content-Disposition"]
    assert [page.count("Round 2") for page in page_texts(response.content)] == [2] * 45


def test_an_account_cannot_print_them_without_end(web, ready_order, monkeypatch):
    monkeypatch.setattr(calling_cards, "CARDS_AN_HOUR", len(ICEBREAKER))
    address = f"/events/{ready_order.event_id}/calling-cards.pdf"
    assert web.get(address)["Content-Type"] == "application/pdf"
    assert "calling cards an hour" in web.get(address, follow=True).text
