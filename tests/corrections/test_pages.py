import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.models import Order
from tests.corrections.steps import FRUIT, RIGHT, TYPO, numbers_in
from tests.guests.steps import ok
from tests.harness import broker
from tests.harness.forms import hidden_fields, squeezed
from tests.harness.pictures import logo


class Page:
    """Plays a browser on the page that corrects cards."""

    def __init__(self, web, party, query=""):
        self.web, self.address, self.query = web, f"/{party.at}/correct", query
        self.opened = web.get(self.address + query)
        form = self.opened.context["form"]
        shown = {name: form[name].value() for name in form.fields if not name.endswith("_file")}
        self.fields = {n: v for n, v in shown.items() if v not in (None, False)}
        self.fields |= hidden_fields(self.opened) | {"accept": [o["key"] for o in form.offers]}

    def type(self, **typed):
        self.fields |= typed
        preview = self.web.post(f"{self.address}/preview{self.query}", self.fields)
        self.fields |= hidden_fields(preview)
        return squeezed(preview)

    def press(self, **typed):
        answer = self.web.post(self.address + self.query, self.fields | typed)
        broker.deliver_all()
        return answer


def item(place, text):
    return json.dumps({place: {"text": text}})


def test_it_shows_what_follows_and_then_corrects_the_cards_and_the_list(dealt, web):
    page, held = Page(web, dealt), dealt.holding(TYPO)
    assert "Nothing is changed yet" in page.type()
    shown = page.type(items=item(0, RIGHT))
    assert (f"On {len(held)} of 12 cards." in shown, "data:image/png" in shown) == (True, True)
    assert page.press().status_code == 302
    assert dealt.holding(RIGHT) == held
    assert ok(dealt.api.get(f"lists/{dealt.words}"))["items"] == [RIGHT, *FRUIT[1:]]
    event = web.get(f"/{dealt.at}").text
    assert f"Print only the {len(held)} cards that changed" in event
    assert "has changed since" not in event
    correction = Order.objects.get(purpose="correction")
    reprint = {
        "id": web.post(f"/orders/{correction.pk}/reprint-changed").url.rpartition("order-")[2]
    }
    broker.deliver_all()
    assert numbers_in(dealt.text_of(reprint)) == held
    web.post(f"/orders/{correction.pk}/take-back")
    broker.deliver_all()
    assert dealt.holding(TYPO) == held


def test_nothing_is_corrected_that_the_preview_did_not_show(dealt, web):
    page = Page(web, dealt)
    page.type(title="Berries")
    answer = page.press(items=item(0, RIGHT))
    assert ("Look this over" in answer.text, Order.objects.count()) == (True, 1)
    assert page.press(items=item(0, RIGHT), **hidden_fields(answer)).status_code == 302


def test_a_refusal_keeps_what_was_typed(dealt, web):
    page = Page(web, dealt)
    assert "Two squares would both say" in page.type(items=item(0, "apple"), title="Berries")
    answer = page.press()
    assert ("Two squares" in answer.text, 'value="Berries"' in answer.text) == (True, True)
    for damaged in ("{", item(99, "x"), "[]"):
        assert "arrived damaged" in page.press(items=damaged).text


def test_an_old_page_takes_back_nobodys_correction(dealt, web):
    page = Page(web, dealt)
    dealt.correct(design={"title": "Berries", "sign_squares": True}, name="Fayre")
    page.type(prize_0_0="Champagne")
    page.press()
    manifest, event = dealt.read("manifest"), dealt.read()
    assert (manifest["design"]["title"], manifest["design"]["sign_squares"]) == ("Berries", True)
    assert (event["name"], event["rounds"][0]["prizes"][0]["name"]) == ("Fayre", "Champagne")
    dealt.made("redeal")
    assert "dealt again since you opened" in page.type(items=item(1, "x"))


def test_the_event_offers_the_saved_edits_and_each_can_be_declined(dealt, web):
    assert "has changed since" not in web.get(f"/{dealt.at}").text
    dealt.edit_list([RIGHT, *FRUIT[1:], "nut"])
    ok(dealt.api.send("patch", f"games/{dealt.game}", {"title": "<Berries>"}))
    shown = squeezed(web.get(f"/{dealt.at}"))
    for words in (
        "saved list or game has changed",
        RIGHT,
        "&lt;Berries&gt;",
        "nut</bdi>” was added",
    ):
        assert words in shown
    page = Page(web, dealt)
    page.type(accept=page.fields["accept"][:1])
    page.press()
    assert (bool(dealt.holding(RIGHT)), dealt.read("manifest")["design"]["title"]) == (
        True,
        "Fruit",
    )


@pytest.mark.parametrize(
    "choices",
    [{"per_book": 2, "cover": True}, {"paper": "letter", "per_page": 2}, {"on_phones": True}],
)
def test_what_was_chosen_with_the_order_is_not_taken_for_an_edit(party, web, choices):
    ninety = ok(party.api.post("games", {"game": "75", "bleed": "3mm", "qr_code": True}), 201)["id"]
    rounds = [{"game_id": party.game}, {"game_id": ninety}]
    body = {"name": "Fair", "language": "de", "rounds": rounds}
    party.id = ok(party.api.post("events", body), 201)["id"]
    party.add_guests(1, mailed=False)
    party.order(cards=2, **choices)
    assert 'id="saved-edits"' not in web.get(f"/{party.at}").text
    for query in ("", "?round=2"):
        assert "Nothing is changed yet" in Page(web, party, query).type()


def test_a_date_that_no_card_shows_makes_no_edition(dealt, web):
    page = Page(web, dealt)
    assert "The cards do not show this" in page.type(date="2030-06-08")
    page.press()
    assert (dealt.read()["date"], dealt.read()["edition"]) == ("2030-06-08", 1)


def test_covers_offer_a_new_date_and_take_a_new_logo(party, web):
    party.plan(rounds=2).order(cards=2, per_book=1, cover=True)
    ok(party.api.send("patch", party.at, {"date": "2030-06-08"}))
    assert "The event has changed since" in web.get(f"/{party.at}").text
    page = Page(web, party)
    uploaded = web.post("/games/uploads/cover", {"cover_file": SimpleUploadedFile("a.png", logo())})
    shown = page.type(kept_cover=uploaded.context["upload"]["token"], label_1="Finale")
    assert (shown.count("<img"), "Logo on the covers" in shown) == (2, True)
    page.press()
    assert ("June" in party.text_of(party.first), "Finale" in party.text_of(party.first)) == (
        True,
        True,
    )
    assert party.read("manifest")["occasion"]["logo"]


def test_dealing_again_says_first_what_stops_counting(dealt, web):
    dealt.add_guests(2)
    address = f"/{dealt.at}/deal-again"
    page = web.get(address)
    for words in ("printed cards stop counting (12 cards)", "2 guests have been mailed"):
        assert words in page.text
    fields = hidden_fields(page) | {"cards": 9, "rounds": page.context["form"]["rounds"].value()}
    assert "9 pages to print" in web.post(f"{address}/preview", fields).text
    ok(dealt.post("night/call"))
    again = web.post(address, fields)
    assert ("calls made so far are cleared" in again.text, Order.objects.count()) == (True, 1)
    assert (
        "2 guests. Order at least 2"
        in web.post(address, fields | hidden_fields(again) | {"cards": 1}).text
    )
    assert web.post(address, fields | hidden_fields(again)).status_code == 302
    assert "Dealt again: 9 cards" in web.get(f"/{dealt.at}").text
    broker.deliver_all()
    assert len(dealt.cards()) == 9


@pytest.mark.parametrize(("name", "then"), [("Weding", "Wedding"), ("Our day", "Our day")])
def test_an_event_that_is_named_as_its_cards_is_corrected_with_their_title(dealt, web, name, then):
    for typed in ({"title": "Weding", "name": name}, {"title": "Wedding"}):
        (page := Page(web, dealt)).type(**typed)
        page.press()
    assert ok(dealt.api.get(dealt.at))["name"] == then
