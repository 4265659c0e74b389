import json
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from games.core.printing.pages import volumes
from games.files import pictures, storage
from games.models import Event, Order, Player, Step
from games.orders import lifecycle
from tests.corrections.steps import FRUIT, MEND, RIGHT, TYPO, changed_by, numbers_in, refusal
from tests.guests.steps import ok, path_of, ready
from tests.harness import broker
from tests.harness.pdfs import page_texts
from tests.harness.pictures import logo, photo


def sets_of(cards):
    """Returns the different sets of items, whichever way the typo is spelt."""
    squares = ([RIGHT if s == TYPO else s for row in c["rows"] for s in row] for c in cards)
    return {frozenset(each) for each in squares}


def test_only_the_words_change(dealt):
    before, held = dealt.read("manifest"), dealt.holding(TYPO)
    order = dealt.correct()
    after = dealt.read("manifest")
    assert (before["edition"], after["edition"], dealt.read()["edition"]) == (1, 2, 2)
    assert json.dumps(after["rounds"]) == json.dumps(before["rounds"]).replace(TYPO, RIGHT)
    assert after["verified"] == before["verified"] == order["verified"]
    assert (changed_by(order), order["purpose"], order["numbers"]) == (held, "correction", "1-12")
    text = dealt.text_of(order)
    assert (text.count(RIGHT), TYPO in text, numbers_in(text)) == (
        len(held),
        False,
        [*range(1, 13)],
    )
    assert RIGHT in dealt.text_of(order, "caller")
    assert numbers_in(dealt.text_of(dealt.made("reprint", {"numbers": order["changed"]}))) == held
    assert ok(dealt.api.get(f"lists/{dealt.words}"))["items"] == FRUIT


def test_every_link_that_was_sent_gives_its_own_cards_corrected(dealt, client):
    top_up = dealt.made("top-up", {"cards": 6})
    reprint = dealt.made("reprint", {"numbers": str(dealt.holding(TYPO)[0]), "paper": "letter"})
    old_keys = list(Step.objects.exclude(kind="manifest").values_list("key", flat=True))
    order = dealt.correct(design={"title": "Berries"})
    assert not any(map(storage.exists, old_keys))
    assert numbers_in(dealt.text_of(order)) == [*range(1, 19)]
    assert (order["cards"], order["pages"]) == (18, 18)
    for sent in (dealt.first, top_up, reprint):
        for file in sent["files"]:
            text = dealt.text_at(file["url"])
            assert (RIGHT in text, TYPO in text, "Berries" in text) == (True, False, True)
        assert numbers_in(dealt.text_of(sent)) == changed_by({"changed": sent["numbers"]})
        shop = client.get(path_of(sent["share_url"]))
        assert (shop.status_code, "fair-edition-2" in shop.text) == (200, True)
        assert "caller.pdf" not in shop.text
    sheet = order["files"][-1]["name"]
    assert client.get(f"{path_of(dealt.first['share_url'])}/{sheet}").status_code == 410


def test_while_it_prints_no_link_gives_the_old_cards(dealt, client):
    ok(dealt.post("corrections", MEND), 202)
    url = path_of(dealt.first["files"][0]["url"])
    assert TYPO in dealt.text_at(url)
    broker.deliver_waiting()
    waiting = client.get(url)
    assert (waiting.status_code, waiting["Retry-After"]) == (503, "5")
    broker.deliver_all()
    assert RIGHT in dealt.text_at(url)


def test_links_marks_calls_and_results_stay(dealt, client):
    guests = dealt.add_guests(12)
    guest = guests[dealt.holding(TYPO)[0] - 1]
    link = path_of(guest["url"])
    client.post(f"{link}/marks", {"card": f"{guest['cards'][0]}-0", "on": "0,1"})
    guest["joined"] = True
    dealt.win()
    stream, called = client.get(f"{link}/live").text, dealt.read("night")["called"]
    dealt.correct(prizes=[{"round": 1, "pattern": "line", "name": "Champagne"}])
    assert dealt.read("players")["items"] == guests
    assert Player.objects.get(pk=guest["id"]).marks == {f"{guest['cards'][0]}-0": [0, 1]}
    assert dealt.read("night")["called"] == [call.replace(TYPO, RIGHT) for call in called]
    assert [each["prize"] for each in dealt.read("results")["awards"]] == ["Champagne"]
    assert dealt.read("claim", card=f"1-{dealt.cards()[0]['code']}", pattern="line")["won"]
    before, now = (
        json.loads(s.partition("data: ")[2]) for s in (stream, client.get(f"{link}/live").text)
    )
    assert before["deal"] != now["deal"]
    assert RIGHT in client.get(link).text
    own = dealt.text_at(guest["pdf_url"])
    assert (RIGHT in own, "Champagne" in own) == (True, True)
    assert RIGHT in " ".join(page_texts(dealt.api.get(f"{dealt.at}/calling-cards").content))


def test_new_cards_from_the_event_follow(dealt):
    dealt.correct(design={"title": "Berries"})
    copies = [ok(dealt.post(how), 201) for how in ("copy", "duplicate")]
    later = [dealt.like(each).order(cards=8).first for each in copies]
    later.append(ready(dealt.api, dealt.api.post(f"orders/{dealt.first['id']}/again")))
    later.append(dealt.made("redeal"))
    for order in later:
        text = dealt.text_of(order)
        assert (RIGHT in text, TYPO in text, "Berries" in text) == (True, False, True)


def test_a_top_up_and_a_reprint_follow_and_a_top_up_can_still_be_deleted(dealt, stored_files):
    early = dealt.made("top-up", {"cards": 8})
    order = dealt.correct()
    late = dealt.made("top-up", {"cards": 8})
    for each in (late, dealt.made("reprint", {"numbers": "1-28"})):
        assert (RIGHT in dealt.text_of(each), TYPO in dealt.text_of(each)) == (True, False)
    for each in (late, early):
        assert dealt.api.send("delete", f"orders/{each['id']}").status_code == 204
    now = dealt.again(order)
    assert (now["numbers"], changed_by(now)) == ("1-12", dealt.holding(RIGHT))
    assert numbers_in(dealt.text_of(order)) == [*range(1, 13)]
    assert (dealt.read("manifest")["edition"], dealt.holding(TYPO)) == (2, [])
    assert len(stored_files()) == Step.objects.exclude(key="").count() == 4


def test_a_copy_takes_what_the_saved_list_has_had_since(dealt):
    dealt.correct(items=[{"from": TYPO, "to": RIGHT}, {"from": "fig", "to": "date"}])
    dealt.edit_list([*({"fig": "olive"}.get(item, item) for item in FRUIT), "nut"])
    calls = dealt.like(ok(dealt.post("copy"), 201)).order(cards=2).read("manifest")["rounds"][0]
    assert {*calls["calls"]} - {*FRUIT} == {RIGHT, "olive", "nut"}


@pytest.mark.parametrize("corrected", ["earlier", "later"])
def test_a_series_knows_an_item_by_both_its_spellings(party, corrected):
    """Ten items make 45 sets, so two weeks of 22 cards would surely meet by chance."""
    party.edit_list(FRUIT[:10])
    earlier = party.plan().order(cards=22)
    later = party.like({"id": ""}).plan(avoid=[earlier.id])
    if corrected == "earlier":
        earlier.correct()
        later.order(cards=22)
    else:
        later.order(cards=2).correct()
        later.made("top-up", {"cards": 20})
    assert len(sets_of([*earlier.cards(), *later.cards()])) == 44


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"items": [{"from": TYPO, "to": " Apple"}]}, "Two squares would both say “Apple”"),
        ({"items": [{"from": TYPO, "to": " "}]}, "cannot be left blank"),
        ({"items": [{"from": "banana", "to": "x"}]}, "no item “banana”"),
        ({"items": [{"from": TYPO, "to": "a"}, {"from": TYPO, "to": "b"}]}, "replaced twice"),
        ({"items": [{"from": TYPO, "to": "\U00013000"}]}, "\U00013000"),
        ({"items": [{"from": TYPO, "picture": "0" * 32 + ".png"}]}, "None of your lists"),
        ({"design": {"paper": "1x1mm"}}, "mm"),
        ({"design": {"font": "../../secret.ttf"}}, "None of your games"),
        ({"prizes": [{"round": 1, "pattern": "x", "name": "Gin"}]}, "has no prize"),
        (MEND | {"round": 2}, "no round 2"),
        ({"items": [{"from": TYPO, "to": TYPO}]}, "changes nothing"),
        ({}, "changes nothing"),
    ],
)
def test_a_bad_correction_is_refused_and_the_old_edition_stays_whole(dealt, body, cause):
    before = dealt.read("manifest")
    assert cause in refusal(dealt.post("corrections", body))["cause"]
    assert (dealt.read("manifest"), dealt.again(dealt.first)) == (before, dealt.first)


def test_what_only_the_worker_finds_leaves_the_old_edition_whole(dealt):
    """Each is fine alone, and together they would make two squares the same."""
    bodies = [{"items": [{"from": old, "to": "berry"}]} for old in (TYPO, "fig")]
    orders = [ok(dealt.post("corrections", body), 202) for body in bodies]
    broker.deliver_all()
    made, refused = map(dealt.again, orders)
    assert (made["status"], refused["status"], refused["changed"]) == ("ready", "failed", None)
    assert "Two squares" in refused["error"]
    assert (dealt.read()["edition"], "fig" in dealt.text_of(dealt.first)) == (2, True)
    assert dealt.api.send("delete", f"orders/{refused['id']}").status_code == 204


def test_the_checker_refuses_a_correction_that_makes_two_rounds_share_cards(party):
    other = ok(party.api.post("lists", {"name": "B", "items": [RIGHT, *FRUIT[1:9]]}), 201)["id"]
    second = ok(party.api.post("games", {"list_id": other, "grid": 3}), 201)["id"]
    party.edit_list(FRUIT[:9])
    rounds = [{"game_id": party.game}, {"game_id": second}]
    party.id = ok(party.api.post("events", {"name": "Fair", "rounds": rounds}), 201)["id"]
    party.order(cards=4, seed="collide")
    assert len(sets_of(party.cards())) < 8
    order = ok(party.post("corrections", MEND), 202)
    broker.deliver_all()
    assert "no longer differ as promised" in party.again(order)["error"]
    assert (party.read()["edition"], TYPO in party.text_of(party.first)) == (1, True)


def test_two_corrections_at_once_both_count_unless_they_meet(dealt):
    asked = [(TYPO, RIGHT), ("fig", "date"), (TYPO, "raspberry")]
    bodies = [{"items": [{"from": old, "to": new}]} for old, new in asked]
    orders = [ok(dealt.post("corrections", body), 202) for body in bodies]
    broker.deliver_all()
    assert [dealt.again(each)["status"] for each in orders] == ["ready", "ready", "failed"]
    for each in (dealt.first, *orders[:2]):
        assert {RIGHT, "date"} <= {*dealt.text_of(each).split()}


def test_a_correction_is_corrected_and_taken_back(dealt):
    before = dealt.read("manifest")["rounds"]
    first = dealt.correct(items=[{"from": TYPO, "to": "strawbarry"}], name="Fayre", date=None)
    second = dealt.correct(items=[{"from": "STRAWBARRY", "to": RIGHT}], design={"theme": "party"})
    assert RIGHT in dealt.text_at(first["files"][0]["url"])
    assert refusal(dealt.api.post(f"orders/{first['id']}/take-back"), 409)["code"] == (
        "changed_meanwhile"
    )
    for order in (second, first):
        ready(dealt.api, dealt.api.post(f"orders/{order['id']}/take-back"))
    event = dealt.read()
    assert (event["edition"], event["name"], event["date"]) == (5, "Fair", "2030-05-04")
    assert dealt.read("manifest")["rounds"] == before
    assert dealt.like(ok(dealt.post("copy"), 201)).order(cards=8).holding(TYPO)


def test_it_can_be_cancelled_only_until_it_is_in_force(dealt):
    order = ok(dealt.post("corrections", MEND), 202)
    ok(dealt.api.post(f"orders/{order['id']}/cancel"))
    broker.deliver_all()
    assert (dealt.read()["edition"], dealt.again(dealt.first)) == (1, dealt.first)
    ok(dealt.api.post(f"orders/{order['id']}/retry"))
    broker.deliver_waiting()
    for answer in (
        dealt.api.post(f"orders/{order['id']}/cancel"),
        dealt.api.send("delete", f"orders/{order['id']}"),
    ):
        assert refusal(answer, 409)["code"] == "in_force"


def test_the_same_key_makes_one_edition(dealt):
    key = {"headers": {"Idempotency-Key": "typo"}}
    order = ready(dealt.api, dealt.post("corrections", MEND, **key))
    assert ok(dealt.post("corrections", MEND, **key), 202)["id"] == order["id"]


def test_a_round_limits_it_and_an_old_reprint_still_lies_right(party):
    party.plan(rounds=2).order(cards=6)
    reprint = party.made("reprint", {"numbers": "5-8"})
    order = party.correct(round=2, design={"per_page": 2})
    assert changed_by(order) == [*range(7, 13)]
    assert max(party.holding(TYPO)) <= 6 < min(party.holding(RIGHT))
    assert (order["pages"], party.again(reprint)["pages"]) == (9, 3)
    assert numbers_in(party.text_of(reprint)) == [5, 6, 7, 8]


def test_second_lines_and_clues(party):
    clues, seconds = [f"Clue {n}" for n in range(16)], ["Ada", *["Bo"] * 15]
    party.edit_list([FRUIT[1], *FRUIT[1:]], clues=clues, second_lines=seconds)
    party.plan().order(cards=6)
    ambiguous = refusal(party.post("corrections", {"items": [{"from": "apple", "to": "x"}]}))
    assert "“apple – Ada”" in ambiguous["cause"]
    assert party.correct({"items": [{"from": "Clue 3", "to": "Purple"}]})["changed"] == ""
    items = [
        {"from": "apple\nAda", "to": "crab apple", "clues": ["Sour", "Wild"]},
        {"from": "pear - Bo", "to": "pears - Bob"},
        {"from": "fig", "second_line": "Cy"},
    ]
    party.correct({"items": items})
    party.correct({"items": [{"from": "Bo", "to": "Beau"}]})
    setup = party.read("manifest")["setup"]
    entries = list(zip(setup["items"], setup["second_lines"], setup["clues"], strict=True))
    assert entries[:4] == [
        ("crab apple", "Ada", "Sour"),
        ("apple", "Beau", "Clue 1"),
        ("pears", "Bob", "Clue 2"),
        ("plum", "Beau", "Purple"),
    ]
    assert (entries[12], setup["more_clues"][0]) == (("fig", "Cy", "Clue 12"), ["Wild"])


def test_a_picture_is_swapped_and_the_old_one_kept_for_taking_back(party):
    def album(numbers):
        files = [SimpleUploadedFile(f"p{n}.jpg", photo(n, (60, 60))) for n in numbers]
        return ok(party.api.client.post("/api/v1/lists/pictures", {"files": files}), 201)

    old, new = album(range(10)), album([11])
    party.game = ok(party.api.post("games", {"list_id": old["id"], "grid": 3}), 201)["id"]
    party.plan().order(cards=4)
    same = {"items": [{"from": "p0", "picture": old["pictures"][1]}]}
    assert "same picture" in refusal(party.post("corrections", same))["cause"]
    order = party.correct({"items": [{"from": "p0", "picture": new["pictures"][0]}]})
    assert changed_by(order) == party.holding(old["items"][0])
    assert party.read("manifest")["setup"]["pictures"][0] == new["pictures"][0]
    for each in (old, new):
        party.api.send("delete", f"lists/{each['id']}")
    pictures.remove_unused(timezone.now() + timedelta(days=2))
    ready(party.api, party.api.post(f"orders/{order['id']}/take-back"))
    assert party.read("manifest")["setup"]["pictures"] == old["pictures"]


def test_covers_follow_the_events_name_date_and_logo(party):
    party.plan(rounds=2).order(cards=3, per_book=1, cover=True)
    guest = party.add_guests(1)[0]
    ok(party.api.send("patch", party.at, {"date": "2030-06-08"}))
    top_up = party.made("top-up", {"cards": 1})
    for text in (party.text_of(top_up), party.text_at(guest["pdf_url"])):
        assert ("June" in text, "May" in text) == (True, False)
    ok(party.api.upload(f"{party.at}/logo", "logo.png", logo()))
    order = party.correct({"name": "Summer fair"})
    text = party.text_of(party.first)
    assert (text.count("Summer fair"), text.count("June"), "May" in text) == (3, 3, False)
    assert (order["changed"], order["books"], party.read()["name"]) == ("1-8", 4, "Summer fair")
    assert party.read("manifest")["occasion"]["logo"] == Event.objects.get().logo != ""


def test_a_book_keeps_one_paper_and_its_copy_the_new_one(party):
    party.plan(rounds=2).order(cards=2, per_book=1, paper="a5", per_page=1)
    party.correct({"design": {"paper": "letter"}, "round": 2})
    assert [each["design"]["paper"] for each in party.read("manifest")["rounds"]] == ["letter"] * 2
    party.made("redeal")
    assert party.read("manifest")["design"]["paper"] == "letter"


def test_other_volumes_lose_no_card(dealt, monkeypatch, client):
    monkeypatch.setattr(volumes, "_PAGES_A_VOLUME", 5)
    order = dealt.correct()
    assert [file["kind"] for file in order["files"]] == ["zip", *["cards"] * 3, "caller"]
    assert numbers_in(dealt.text_of(dealt.first)) == [*range(1, 13)]
    moved = client.get(path_of(dealt.first["files"][0]["url"]))
    assert (moved.status_code, "volume-03" in moved.text) == (410, True)
    lifecycle.expire_overdue(timezone.now() + timedelta(days=99))
    for each in (dealt.first, order):
        ok(dealt.api.post(f"orders/{each['id']}/retry"))
        broker.deliver_all()
        text = dealt.text_of(each)
        assert (numbers_in(text), TYPO in text) == ([*range(1, 13)], False)


def test_the_phones_cards_are_corrected_and_never_printed(dealt):
    ok(dealt.api.send("patch", f"{dealt.at}/night", {"phones": 10}))
    broker.deliver_all()
    held, order = dealt.holding(TYPO), dealt.correct()
    assert (dealt.holding(RIGHT), order["numbers"]) == (held, "1-12")
    assert changed_by(order) == [number for number in held if number <= 12]


def test_a_game_on_phones_alone_gets_a_new_sheet(party):
    party.plan().order(cards=6, on_phones=True)
    order = party.correct()
    assert [file["kind"] for file in order["files"]] == ["caller"]
    assert changed_by(order) == party.holding(RIGHT)


def test_a_promise_of_one_winner_and_a_later_draw_stand(party, client):
    party.plan(one_winner=True).order(cards=6)
    draw = party.made("reshuffle")
    verified, order = party.read()["verified"], party.correct()
    assert (party.read()["verified"], party.read("manifest")["one_winner"]) == (verified, True)
    assert client.get(path_of(party.first["files"][-1]["url"])).status_code == 410
    assert RIGHT in party.text_at(draw["files"][0]["url"])
    party.made("reshuffle")
    assert [party.text_of(each, "caller") for each in (draw, order)] == ["", ""]


def test_the_check_says_what_would_follow_and_orders_nothing(dealt):
    dealt.add_guests(5)
    held, answer = dealt.holding(TYPO), ok(dealt.post("corrections/check", MEND))
    assert answer["changes"] == [{"what": "", "before": TYPO, "after": RIGHT, "where": ""}]
    guests = sum(number <= 5 for number in held)
    assert guests > 1
    said = f"On {len(held)} of 12 cards. {guests} guests have had theirs."
    assert (answer["consequences"][0], changed_by(answer)) == (said, held)
    assert Order.objects.count() == 1


def test_edits_to_the_saved_list_and_game_are_taken_when_asked_for(dealt):
    dealt.edit_list([*reversed(FRUIT[1:]), RIGHT, "nut"])
    ok(dealt.api.send("patch", f"games/{dealt.game}", {"title": "Berries", "theme": "party"}))
    dealt.correct({"from_saved": True, "design": {"title": "Mine"}})
    manifest = dealt.read("manifest")
    assert manifest["setup"]["items"] == [RIGHT, *FRUIT[1:]]
    assert (manifest["design"]["title"], manifest["design"]["theme"]) == ("Mine", "party")
    assert ok(dealt.post("corrections/check", {"from_saved": True}))["changes"] == []


def test_erasing_names_removes_the_corrected_files_too(party, stored_files):
    party.plan().add_guests(2, mailed=False)
    assert "Guest 1" in party.text_of(party.order().correct())
    party.api.send("delete", f"{party.at}/players")
    assert [file for file in stored_files() if file.suffix == ".pdf"] == []
