"""Corrections and new deals, with workers that die and organisers who act at once."""

import json
import os
import re
import signal
from concurrent.futures import ThreadPoolExecutor

from tests.corrections.steps import FRUIT, MEND, RIGHT, TYPO, numbers_in
from tests.faults.traps import let_time_pass
from tests.harness.pdfs import page_texts
from tests.harness.processes import wait_for
from tests.harness.sites import fetch


def ordered(site):
    first = site.api("orders", {"game_id": site.game(FRUIT, grid=3), "cards": 12})
    return f"events/{first['event_id']}", site.finished(first)


def printed_by(site, order):
    files = site.api(f"orders/{order['id']}")["files"]
    pdfs = (fetch(file["url"]).read() for file in files if file["kind"] == "cards")
    return " ".join(text for pdf in pdfs for text in page_texts(pdf))


def test_a_killed_worker_leaves_one_whole_edition_or_the_other(stack):
    with stack.role("worker", "--concurrency", 5) as worker:
        held = []
        for path, point in [
            (p, at) for p in ("corrections", "redeal") for at in ("checked", "upload")
        ]:
            at, first = ordered(stack)
            body = {"reference": f"hold:{point}"} | (MEND if path == "corrections" else {})
            order = stack.api(f"{at}/{path}", body)
            wait_for((stack.folder / f"{order['id']}.held").exists, point)
            held.append((at, first, order, point))
        os.killpg(worker.pid, signal.SIGKILL)
    for _at, first, _order, point in held:
        assert (TYPO in printed_by(stack, first)) == (point == "checked")
    with stack.role("worker", "--concurrency", 2):
        let_time_pass(stack)
        for at, first, order, _point in held:
            assert stack.finished(order)["status"] == "ready"
            assert numbers_in(printed_by(stack, order)) == [*range(1, 13)]
            assert len(wait_for(lambda order=order: stack.mails_with(order), "the mail")) == 1
            is_correction = order["purpose"] == "correction"
            assert (RIGHT in printed_by(stack, first)) == is_correction
            kinds = [entry["kind"] for entry in stack.api(f"{at}/log")["items"]]
            assert (kinds.count("corrected"), kinds.count("dealt-again")) == (
                is_correction,
                not is_correction,
            )


def test_organisers_at_once_lose_nothing_and_leave_no_stale_file(stack):
    def send(path, body, method=None):
        headers = {"Authorization": f"Bearer {stack.token}", "Content-Type": "application/json"}
        with fetch(f"{stack.url}/api/v1/{path}", json.dumps(body).encode(), headers, method) as got:
            assert got.status in (200, 201, 202, 204, 409), got.read()
            return json.load(got) if got.status == 202 else None

    def at_once(*requests):
        with ThreadPoolExecutor(len(requests)) as organisers:
            placed = organisers.map(lambda request: send(*request), requests)
        return [order and stack.finished(order) for order in placed]

    def mend(item):
        return f"{at}/corrections", {"items": [{"from": item, "to": f"{item}s"}]}

    with stack.role("worker", "--concurrency", 4):
        at, _first = ordered(stack)
        more, again = (f"{at}/top-up", {"cards": 3}), (f"{at}/reprint", {"numbers": "1-4"})
        for items in (FRUIT[1:4], FRUIT[4:7]):
            made = at_once(*map(mend, items), more, again, (f"{at}/reshuffle", {}))
            assert {order["status"] for order in made} == {"ready"}
            assert_every_file_is_true(stack, at)
        assert stack.api(f"{at}/manifest")["setup"]["items"][1:7] == [f"{i}s" for i in FRUIT[1:7]]
        top_up = stack.finished(stack.api(*more))
        at_once(mend("kiwi"), (f"orders/{top_up['id']}", {}, "DELETE"), mend("fig"))
        assert_every_file_is_true(stack, at)
        guest = (f"{at}/players", {"players": [{"name": "Late"}]})
        *deals, mended, _more, _guest = at_once(
            *[(f"{at}/redeal", {})] * 2, mend("guava"), more, guest
        )
        is_mended = "guavas" in stack.api(f"{at}/manifest")["setup"]["items"]
        assert is_mended == bool(mended and mended["changed"])
        assert any(order and order["status"] == "ready" for order in (*deals, mended))
        assert_every_file_is_true(stack, at)
    assert "deadlock" not in stack.log.read_text()


def assert_every_file_is_true(site, at):
    (round_,) = site.api(f"{at}/manifest")["rounds"]
    cards = {card["number"]: card for card in round_["cards"]}
    own = [each for each in site.api("orders?limit=200")["items"] if at.endswith(each["event_id"])]
    for order in map(site.finished, own):
        text = printed_by(site, order)
        assert bool(text) == (order["status"] == "ready" and order["purpose"] != "reshuffle")
        shown = [cards[number] for number in numbers_in(text)]
        squares = [square for card in shown for row in card["rows"] for square in row if square]
        assert all(card["code"] in text for card in shown)
        assert re.findall(r"\b[a-z]+\b", text) == squares
