"""Names that change after printing, mail that is owed again, and copies of an event."""

import pytest

from games.models import Player
from tests.corrections.steps import numbers_in
from tests.guests.steps import ok
from tests.harness import broker


def test_just_the_cards_whose_names_changed_are_offered(party, web):
    guests = party.plan(rounds=2).add_guests(2, mailed=False)
    party.order(cards=4)
    page = f"/{party.at}"
    ok(party.api.send("patch", f"{party.at}/players/{guests[0]['id']}", {"email": "a@example.org"}))
    assert (party.read("players")["new_names"], "just their" in web.get(page).text) == ("", False)
    ok(party.api.send("patch", f"{party.at}/players/{guests[1]['id']}", {"name": "Zoë"}))
    ok(party.post("players", {"players": [{"name": "Late"}]}), 201)
    assert party.read("players")["new_names"] == "2-3, 6-7"
    party.made("reprint", {"numbers": "2"})
    party.correct()
    assert "2 guests’ names are not in the PDF" in web.get(page).text
    order = {"id": web.post(f"{page}/players/print-new-names").url.rpartition("order-")[2]}
    broker.deliver_all()
    text = party.text_of(order)
    assert (numbers_in(text), text.count("Zoë"), text.count("Late")) == ([2, 3, 6, 7], 2, 2)
    assert "just their" not in web.get(page).text


@pytest.mark.parametrize("per_book", [0, 1])
def test_all_the_cards_can_be_made_again_with_the_names(party, web, per_book):
    party.plan(rounds=2).order(cards=3, per_book=per_book)
    party.made("top-up", {"cards": 1})
    ok(party.post("players", {"players": [{"name": "Late"}]}), 201)
    made = web.post(f"/{party.at}/players/print-new-names", {"all": ""})
    broker.deliver_all()
    text = party.text_of({"id": made.url.rpartition("order-")[2]})
    assert (sorted(numbers_in(text)), text.count("Late")) == ([*range(1, 9)], 2)


def test_a_guest_who_waited_for_a_top_up_is_printed_with_it(dealt):
    dealt.add_guests(13, mailed=False)
    dealt.made("top-up", {"cards": 1})
    assert dealt.read("players")["new_names"] == "1-12"
    dealt.made("redeal")
    assert dealt.read("players")["new_names"] == ""


def test_one_press_tells_only_those_who_were_mailed_of_their_new_cards(dealt, web, mailoutbox):
    dealt.add_guests(2, mailed=False)
    ok(dealt.post("invitations", {"message": "Eyes down at four."}), 202)
    broker.deliver_all()
    ok(dealt.post("players", {"players": [{"name": "Late", "email": "late@example.org"}]}), 201)
    dealt.made("redeal", {"notify": False})
    assert "2 guests were mailed cards that no longer count" in web.get(f"/{dealt.at}").text
    assert "no longer counts" not in mailoutbox[-1].body
    mailoutbox.clear()
    web.post(f"/{dealt.at}/players/send-new")
    broker.deliver_all()
    assert [mail.to for mail in mailoutbox] == [["0@example.org"], ["1@example.org"]]
    for mail in mailoutbox:
        assert mail.subject == "Your new bingo card for Fair"
        assert ("no longer counts" in mail.body, "Eyes down" in mail.body) == (True, True)
    assert [each["mail"] for each in dealt.read("players")["items"]] == ["sent", "sent", "none"]


def test_a_duplicate_keeps_the_date_and_takes_guests_only_if_asked(dealt, web):
    guests, original = dealt.add_guests(2), dealt.read()
    bare = ok(dealt.post("duplicate"), 201)
    assert (bare["name"], bare["order_id"]) == ("Fair (copy)", None)
    assert (bare["date"], bare["rounds"]) == (original["date"], original["rounds"])
    assert dealt.like(bare).read("players")["count"] == 0
    address = web.post(f"/{dealt.at}/duplicate", {"name": "Again", "with_guests": "on"}).url
    copied = dealt.like({"id": address.rpartition("/")[2]}).read("players")["items"]
    assert [(each["name"], each["email"], each["mail"]) for each in copied] == [
        (each["name"], each["email"], "none") for each in guests
    ]
    assert len({*Player.objects.values_list("token")}) == 4


def test_a_file_says_that_a_name_has_changed_since(party, web):
    (guest,) = party.plan(rounds=1).add_guests(1, mailed=False)
    link = party.order(cards=2).first["share_url"]
    assert "added or renamed" not in web.get(link).text
    ok(party.api.send("patch", f"{party.at}/players/{guest['id']}", {"name": "Zoë"}))
    assert "added or renamed" in web.get(link).text
