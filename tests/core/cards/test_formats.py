"""Whatever is written is in today's format, even if it was read in an older one."""

import io
import json
from dataclasses import replace

import numpy as np

from games.core.cards.packing import pack, unpack
from games.core.formats import FORMAT
from games.core.printing.design import Design
from games.files import storage
from games.library.games import save_game
from games.models import Deal, Event, FrozenGame, Game
from tests.harness import ROOT, broker
from tests.harness.api import Api
from tests.harness.commands import bingo
from tests.harness.orders import order_game

OLD_MANIFEST = ROOT / "tests/releases/7cd8212/make/cards.json"
OLD_DESIGN = json.loads(OLD_MANIFEST.read_bytes())["design"]


def assert_is_todays(saved, **newer):
    assert (saved["format"], saved["design"]["format"]) == (FORMAT, FORMAT)
    assert Design.from_stored(saved["design"]) == replace(Design.from_stored(OLD_DESIGN), **newer)


def stored_header(event):
    with np.load(io.BytesIO(storage.read(event.deal.manifest_key))) as arrays:
        return json.loads(arrays["header"].tobytes())


def ordered_with_the_old_design(game):
    Game.objects.update(stored_design=OLD_DESIGN)
    game.refresh_from_db()
    order = order_game(game, 3)
    broker.deliver_all()
    return order


def test_an_order_from_an_older_game(game):
    ordered_with_the_old_design(game)
    assert_is_todays(FrozenGame.objects.get().stored, fits_small_squares=True)
    assert_is_todays(stored_header(Event.objects.get()), fits_small_squares=True)


def test_the_export_and_the_top_up_of_an_older_stored_manifest(game):
    order = ordered_with_the_old_design(game)
    api, key = Api(game.workspace.account), Event.objects.get().deal.manifest_key
    manifest, file = unpack(io.BytesIO(storage.read(key))), io.BytesIO()
    pack(replace(manifest, programme=(replace(manifest.programme[0], design=OLD_DESIGN),)), file)
    old = storage.save(f"{key}.old.npz", file)
    Deal.objects.update(manifest_key=old.key, manifest_sha256=old.sha256)
    assert_is_todays(json.loads(api.get(f"orders/{order.pk}/manifest").getvalue()))
    api.post(f"orders/{order.pk}/top-up", {"cards": 1})
    broker.deliver_all()
    assert_is_todays(header := stored_header(Event.objects.get()))
    assert len(header["top_up_seeds"]) == 1


def test_the_top_up_of_an_older_manifests_file(tmp_path):
    bingo("make", "--after", OLD_MANIFEST, "--json", tmp_path / "new")
    assert_is_todays(json.loads((tmp_path / "new").read_bytes()))


def test_saving_an_older_game_as_it_is_makes_no_other_tab_stale(game):
    Game.objects.update(stored_design=OLD_DESIGN)
    seen = Game.objects.get().edit_version
    save_game(game.workspace_id, game.pk, {}, seen=seen)
    saved = Game.objects.get()
    assert (saved.stored_design["format"], saved.edit_version) == (FORMAT, seen)
