"""What a newer Bingo Press stored is refused by name, and never misread."""

import json

from games.core.cards.manifest import Manifest
from games.core.formats import FORMAT
from games.events.api.orders import TopUpIn
from games.models import FrozenGame, Order
from games.orders.links import Link
from games.web.api.idempotency import fingerprint
from tests.harness import broker
from tests.harness.commands import bingo
from tests.harness.orders import order_game

NEWER = FORMAT + 1


def test_a_plan_is_refused_by_the_worker_and_the_pages(client, order):
    FrozenGame.objects.update(stored={"format": NEWER, "shape": "unknown"})
    broker.deliver_all()
    words = f"This plan is in format {NEWER}, from a newer Bingo Press"
    assert words in Order.objects.get().error
    assert words in client.get(Link(order).url).text


def test_a_stored_manifest_is_refused_by_the_worker(game, monkeypatch):
    monkeypatch.setattr(Manifest, "header", lambda manifest: {"format": NEWER})
    order_game(game, 3)
    broker.deliver_all()
    assert f"This manifest is in format {NEWER}" in Order.objects.get().error


def test_a_manifests_file_is_refused_by_the_command(tmp_path):
    (file := tmp_path / "night.json").write_text(json.dumps({"format": NEWER}))
    result = bingo("check", file, "--card", 1, "--calls", 1)
    assert result.returncode == 2
    assert f"night.json: This manifest is in format {NEWER}" in result.stderr


def test_a_new_field_changes_a_request_only_when_it_is_set():
    class Later(TopUpIn):
        is_urgent: bool = False

    assert Later.model_fields.keys() - TopUpIn.model_fields.keys() == {"is_urgent"}
    released = fingerprint("top-up", TopUpIn(cards=5))
    assert fingerprint("top-up", Later(cards=5)) == released
    assert fingerprint("top-up", Later(cards=5, is_urgent=False)) == released
    assert fingerprint("top-up", Later(cards=5, is_urgent=True)) != released
