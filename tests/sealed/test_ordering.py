import io
import json
import zipfile

import pytest
from django.core import mail

from games.models import Seal
from tests.corrections.steps import FRUIT, refusal
from tests.guests.steps import ok
from tests.harness.commands import bingo
from tests.harness.library import saved_list
from tests.sealed.steps import SealedNight
from workers import build


def test_the_commitments_are_published_and_printed(fair, web):
    order, proof = fair.again(fair.first), fair.proof()
    commitments = [each["commitment"] for each in proof["rounds"]]
    assert (order["seal"], order["commitments"]) == (proof["seal"], commitments)
    assert len({*commitments}) == 2
    assert [each["kind"] for each in order["files"]] == ["cards"]
    covers, letter = fair.text_of(order), mail.outbox[-1]
    pages = [fair.page(order["download_url"]).text, web.get(f"/{fair.at}").text]
    for text in [covers, letter.body, fair.public_page(), *pages]:
        assert all(each in "".join(text.split()) for each in [proof["seal"], *commitments])
        assert "caller’s sheet" not in text
    assert "".join(covers.split()).count(proof["seal"]) == 6
    assert proof["seal"][:8] in letter.alternatives[0].content
    assert proof["seal"][:8] in fair.page(fair.read()["screen_url"]).text


def test_nothing_tells_of_a_call_or_a_secret_before_its_time(fair, web, caplog):
    fair.unseal()
    fair.call(2)
    for answer in [
        fair.post("reshuffle"),
        fair.api.get(f"{fair.at}/claim", card=1, calls=30),
        fair.api.get(f"{fair.at}/playlist", round=1),
        fair.api.send("patch", f"{fair.at}/night", {"by_hand": True}),
        fair.post("night/call", {"call": 7}),
        fair.post("night/calls/1", {"call": 7}),
        fair.api.send("put", f"{fair.at}/night/calls/1", {"call": 7}),
        fair.api.send("delete", f"{fair.at}/night/calls/1"),
    ]:
        assert refusal(answer, 409)["code"] == "sealed_draw"
    for each in [*fair.read("manifest")["rounds"], *fair.proof()["rounds"]]:
        assert not each.keys() & {"calls", "clues", "secret"}
    event = fair.read()
    export = zipfile.ZipFile(io.BytesIO(web.get("/accounts/export").getvalue()))
    assert f"sealed-draws/{fair.id}.json" in export.namelist()
    seen = [json.dumps(fair.read(path)) for path in ("", "log", "night", "proof", "manifest")]
    seen += [fair.page(event[name]).text for name in ("host_url", "screen_url", "proof_url")]
    seen += [*(export.read(name).decode() for name in export.namelist()), caplog.text]
    fair.act("end")
    hidden = [fair.proof()["rounds"][0]["secret"], *Seal.objects.get().roots]
    assert not any(secret[:16] in "".join(text.split()) for secret in hidden for text in seen)


def test_the_seed_gives_the_cards_and_not_the_calls(fair):
    twin = SealedNight(fair.api, fair.client, "", fair.game).plan()
    twin.order(cards=6, per_book=1, cover=True, seed="known")
    for each in (fair, twin):
        each.unseal()
    assert fair.cards() == twin.cards()
    assert fair.call(30) != twin.call(30)


def test_the_commands_reprint_a_sealed_manifest_and_find_no_calls_in_it(fair, tmp_path):
    (tmp_path / "m.json").write_text(json.dumps(fair.read("manifest")))
    for arguments in [
        ("check", "m.json", "--card", 1, "--calls", 30),
        ("make", "--reshuffle", "m.json", "--json", "new.json"),
    ]:
        done = bingo(*arguments, cwd=tmp_path)
        assert (done.returncode, "This is a sealed draw" in done.stderr) == (2, True)
    more = ("--after", "m.json", "--cards", 1, "--out", "more.pdf", "--json", "more.json")
    for arguments in [("--reprint", "m.json", "--out", "again.pdf"), more]:
        assert bingo("make", *arguments, cwd=tmp_path).returncode == 0
    assert {each.name for each in tmp_path.glob("*.pdf")} == {"again.pdf", "more.pdf"}
    assert "calls" not in json.loads((tmp_path / "more.json").read_text())["rounds"][0]


def test_it_cannot_keep_to_one_winner(night):
    night.plan()
    assert "cannot keep to one winner" in refusal(night.patch(one_winner=True))["cause"]
    ok(night.patch(draw_method="prepared", one_winner=True))
    assert refusal(night.patch(draw_method="sealed"))["field"] == "one_winner"


def test_it_changes_only_by_dealing_again_and_is_copied(night):
    night.plan(draw_method="prepared", one_winner=True).order(cards=3)
    assert refusal(night.post("night/unseal", {"text": "1"}), 409)["code"] == "not_sealed"
    assert refusal(night.api.get(f"{night.at}/proof"), 409)["code"] == "not_sealed"
    assert refusal(night.patch(draw_method="sealed"), 409)["code"] == "already_dealt"
    ok(night.api.send("patch", f"{night.at}/night", {"by_hand": True}))
    night.made("redeal", {"draw_method": "sealed"})
    assert (night.read()["draw_method"], night.read()["one_winner"]) == ("sealed", False)
    assert refusal(night.post("night/call"), 409)["code"] == "sealed"
    assert ok(night.post("copy"), 201)["draw_method"] == "sealed"
    ok(night.api.send("put", night.at, night.read()))
    night.made("redeal", {"draw_method": "prepared"})
    assert len(night.call(1)) == len(night.proof()["withdrawn"]) == 1


@pytest.mark.parametrize("price", [None, "2"])
def test_the_order_form_offers_it_only_with_a_price(night, web, price):
    night.plan(draw_method="prepared", price=price)
    page = f"/{night.at}"
    assert ("Sealed draw" in web.get(page).text) == bool(price)
    sent = {"play": "paper", "cards": 2, "layout": "rounds", "draw_method": "sealed"}
    if price:
        assert "cannot keep to one winner" in web.post(page, sent | {"one_winner": "on"}).text
    assert web.post(page, sent).status_code == 302
    assert night.read()["draw_method"] == ("sealed" if price else "prepared")


def test_top_ups_and_corrections_keep_the_seal_and_are_told_of(night, owner):
    words = saved_list(owner, "Fruit", FRUIT)
    called, ticked = (
        ok(night.api.post("games", {"list_id": str(words.pk), "grid": 3, "marking": each}), 201)
        for each in ("called", "host")
    )
    night.plan()
    ok(night.patch(rounds=[{"game_id": each["id"]} for each in (called, ticked)]))
    seal = night.order(cards=2, per_book=1, cover=True).proof()["seal"]
    more = night.made("top-up", {"cards": 2})
    night.unseal()
    night.correct()
    assert seal in "".join(night.text_of(more).split())
    assert refusal(night.api.send("delete", f"orders/{more['id']}"), 409)["code"] == "calls_drawn"
    calls = night.call(16)
    ok(night.post("awards", {"cards": [5]}), 201)
    night.act("end")
    (played,) = (proof := night.proof())["rounds"]
    assert (proof["seal"], played["calls"], played["in_play"]) == (seal, calls, "1-2, 5-6")
    assert "cards added after the seal was printed: 2" in night.findings()
    assert "'strawbery' was corrected to 'strawberry'" in night.findings()
    assert "2 cards were added after the seal" in night.public_page()


@pytest.mark.parametrize("how", ["dealt again", "deleted"])
def test_rounds_played_with_withdrawn_cards_stay_on_the_record(fair, how):
    fair.unseal()
    calls, seal, address = fair.call(5), fair.proof()["seal"], fair.read()["proof_url"]
    if how == "deleted":
        assert fair.api.send("delete", f"orders/{fair.first['id']}").status_code == 204
        assert fair.proof()["rounds"] == []
        fair.order(cards=6, per_book=1, seed="known")
    else:
        fair.made("redeal")
    (old,) = (proof := fair.proof())["withdrawn"]
    assert (old["seal"], old["rounds"][0]["calls"]) == (seal, calls)
    assert proof["rounds"][0]["lock"] != old["rounds"][0]["lock"]
    assert "no longer count" in fair.page(address).text
    assert refusal(fair.post("night/call"), 409)["code"] == "sealed"


def test_a_correction_cannot_turn_one_sealed_item_into_another(night, owner):
    game = {"list_id": str(saved_list(owner, "Fruit", FRUIT).pk), "grid": 3}
    night.game = ok(night.api.post("games", game), 201)["id"]
    night.plan().order(cards=2).correct({"items": [{"from": "apple", "to": "Apple pie"}]})
    refused = refusal(night.post("corrections", {"items": [{"from": "pear", "to": "apple"}]}))
    assert "another item when the draw was sealed" in refused["cause"]
    night.correct({"items": [{"from": "Apple pie", "to": "apple"}]})
    assert night.proof()["rounds"][0]["corrections"] == []


def test_a_cancelled_order_does_not_take_the_earlier_record_down(fair):
    fair.unseal()
    calls, address = fair.call(5), fair.read()["proof_url"]
    assert fair.api.send("delete", f"orders/{fair.first['id']}").status_code == 204
    again = ok(fair.post("orders", {"cards": 6}), 202)
    build.run_next_step()
    ok(fair.api.post(f"orders/{again['id']}/cancel"))
    assert Seal.objects.exclude(digest="").count() == 2
    assert fair.page(address).status_code == 200
    assert [each["rounds"][0]["calls"] for each in fair.proof()["withdrawn"]] == [calls]
