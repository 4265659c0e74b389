import hashlib
import re
import sys
from pathlib import Path

from tests.harness import ICEBREAKER
from tests.harness.pdfs import page_count
from tests.harness.processes import wait_for
from tests.harness.sites import fetch

TRAPPED_BINGO = [sys.executable, str(Path(__file__).with_name("trapped_bingo.py"))]
POINTS = ["mail", "upload", "rendering", "dealing"]


def place(site, cards=20, seed=None):
    return site.api("orders", {"game_id": site.game(ICEBREAKER), "cards": cards, "seed": seed})


def hold_at(site, point, cards=20):
    """An order, once a worker is held in it, with that worker's process id as "held_by"."""
    order = place(site, cards, f"hold:{point}")
    trap = site.folder / f"{order['id']}.held"
    return order | {"held_by": int(wait_for(lambda: trap.exists() and trap.read_text(), point))}


def hold_at_every_point(site):
    """The one held in rendering has two volumes finished."""
    orders = []
    for point in POINTS:
        orders.append(hold_at(site, point, 4_001 if point == "rendering" else 20))
        if point == "rendering":
            wait_for(lambda: len(steps_done(site, orders[-1])) == 4, "the other steps")
    return orders


def release(site, order):
    (site.folder / f"{order['id']}.held").write_text("")


def steps_done(site, order):
    return re.findall(rf"order={order['id']} step=(\S+) attempt=(\d+) done", site.log.read_text())


def let_time_pass(site):
    """Ends every lease and every wait, for tests that are not about how long they last."""
    for jobs in ("games_step", "games_mail"):
        site.run_sql(f"UPDATE {jobs} SET claimable_at = CURRENT_TIMESTAMP")


def assert_delivered_once(site, order):
    order = site.finished(order)
    assert order["status"] == "ready"
    pages = 0
    for file in order["files"]:
        content = fetch(file["url"]).read()
        assert hashlib.sha256(content).hexdigest() == file["sha256"]
        pages += page_count(content) if file["kind"] == "cards" else 0
    assert pages == order["cards"]
    assert len(wait_for(lambda: site.mails_with(order), "the mail")) == 1
    finished = [step for step, _ in steps_done(site, order)]
    assert len(finished) == len(set(finished))
