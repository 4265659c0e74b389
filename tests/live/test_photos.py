"""Photos and notes are personal data: who sees them, what they keep, and when they go."""

import io
import zipfile

import pytest
from django.core.cache import cache
from django.test import Client
from django.utils import timezone
from PIL import Image

from bingo_site.accounts.export import export_chunks
from games.files import storage
from games.library import quotas
from games.live.ticking import photos
from games.models import PhotoJob, Picture, Proof
from tests.harness import broker
from tests.live.challenge import SECRET_PLACE, Challenge, photo_with_a_place
from workers import sweep

PHOTO = photo_with_a_place()


def swept(tmp_path):
    """Returns what storage then holds of pictures."""
    cache.clear()
    sweep.run(timezone.now())
    return [path.read_bytes() for path in tmp_path.rglob("pictures/*")]


@pytest.fixture
def game(api):
    game = Challenge.of(api, "photo")
    assert game.phones[0].send_photo(0, 0, PHOTO, note="Our heron").status_code == 200
    broker.deliver_all()
    game.photo = game.phones[0].sheet["proofs"]["0"]["photo"]
    return game


def test_a_photo_is_shown_only_once_a_worker_has_shrunk_and_stripped_it(api, tmp_path):
    ann = Challenge.of(api, "photo").phones[0]
    assert ann.send_photo(0, 0, PHOTO).json() == {"marks": [[0, 0]]}
    assert ann.get(f"photos/{Proof.objects.get().photo_id}").status_code == 404

    broker.deliver_all()

    [stored] = swept(tmp_path)
    assert ann.get(f"photos/{ann.sheet['proofs']['0']['photo']}").content == stored
    with Image.open(io.BytesIO(stored)) as picture:
        assert (picture.size, dict(picture.getexif())) == ((640, 1280), {})
    assert SECRET_PLACE in PHOTO
    assert SECRET_PLACE not in stored


def test_only_its_player_and_the_organisers_see_it(game, strangers_api):
    path, (ann, bob, _cy) = f"photos/{game.photo}", game.phones

    assert ann.get(path).status_code == 200
    assert Client().get(f"{game.event['host_url']}/{path}").status_code == 200
    assert game.api.get(f"{game.at}/{path}").status_code == 200
    assert strangers_api.get(f"{game.at}/{path}").status_code == 404
    for link in (bob.link, game.event["screen_url"]):
        assert Client().get(f"{link}/{path}").status_code == 404
        assert Client().get(f"{link}/pictures/{game.photo}").status_code == 404
        assert "heron" not in Client().get(link).text + Client().get(f"{link}/state").text


def test_the_room_sees_what_the_host_chose_and_nothing_put_in_its_place(game):
    on_the_screen = f"{game.event['screen_url']}/photos/{game.photo}"
    chosen = f"show:{Proof.objects.get().fingerprint}"

    assert not game.press(chosen)
    assert "Our heron" in game.screen()
    assert Client().get(on_the_screen).status_code == 200

    game.phones[0].mark(0, 0, note="Something rude")
    assert "rude" not in game.screen()
    assert Client().get(on_the_screen).status_code == 404
    assert "changed that square" in game.press(chosen)


@pytest.mark.parametrize("way", ["names", "event", "account", "clearing", "player", "dealing"])
def test_a_photo_and_its_note_go_with(way, game, web, owner, tmp_path):
    assert len(swept(tmp_path)) == 1
    {
        "names": lambda: game.send("delete", "players"),
        "event": lambda: game.send("delete", ""),
        "account": owner.delete_with_files,
        "clearing": lambda: game.phones[0].mark(0, 0, False),
        "player": lambda: game.post("night/take-back"),
        "dealing": lambda: (game.post("redeal"), broker.deliver_all()),
    }[way]()

    assert swept(tmp_path) == []
    assert Proof.objects.count() == Picture.objects.count() == 0


def test_the_accounts_export_has_photos_and_notes(game, owner):
    with zipfile.ZipFile(io.BytesIO(b"".join(export_chunks(owner.workspace)))) as export:
        assert export.read(f"photos/{game.photo}").startswith(b"\xff\xd8")
        assert "Our heron" in export.read("events.json").decode()


def test_photos_count_in_the_quota_and_are_limited_for_each_link(
    game, owner, settings, monkeypatch
):
    ann, bob, _cy = game.phones
    before = quotas.stored_bytes(owner.workspace.pk)
    bob.send_photo(0, 0, PHOTO)
    assert quotas.stored_bytes(owner.workspace.pk) == before + len(PHOTO)

    monkeypatch.setattr(photos, "PHOTOS_A_DAY", 2)
    assert [ann.send_photo(0, 1, PHOTO).status_code for _ in range(2)] == [200, 429]
    settings.BINGO_MAX_STORED_MB = 0
    assert "no room for more photos" in bob.send_photo(0, 1, PHOTO).json()["message"]


def test_what_is_no_photo_or_is_not_asked_for_is_never_stored(api):
    ann, other = Challenge.of(api, "photo").phones[0], Challenge.of(api, "note").phones[0]

    assert "not a PNG, JPEG or WebP" in ann.send_photo(0, 0, b"%PDF-1.4").json()["message"]
    assert ann.send_photo(1, 1, PHOTO).status_code == 422
    assert ann.send_photo(0, 0, b"0" * 17 * 2**20).status_code == 413
    assert other.send_photo(0, 0, PHOTO, note="Hello").json()["reason"] == "photo_unwanted"
    assert not Picture.objects.exists()


def test_a_photo_that_was_cut_short_goes_back_to_its_player(api, tmp_path):
    ann = Challenge.of(api, "photo").phones[0]
    assert ann.send_photo(0, 0, PHOTO[: len(PHOTO) // 2]).status_code == 200

    broker.deliver_all()

    assert ann.sheet["marks"] == []
    assert ann.sheet["proofs"]["0"]["word"] == "This photo could not be read. Send another."
    assert swept(tmp_path) == []


def test_a_photo_waits_out_storage_and_gives_way_to_a_later_one(api, monkeypatch, tmp_path):
    ann = Challenge.of(api, "photo").phones[0]
    ann.send_photo(0, 0, PHOTO)

    def down(*_arguments):
        raise storage.StorageDown

    with monkeypatch.context() as patch:
        patch.setattr(storage, "read", down)
        broker.deliver_all()
    ann.send_photo(0, 0, photo_with_a_place((100, 50)))
    broker.deliver_all()
    PhotoJob.objects.update(claimable_at=timezone.now())
    broker.recover()
    broker.deliver_all()

    [stored] = swept(tmp_path)
    assert Image.open(io.BytesIO(stored)).size == (50, 100)
    assert not PhotoJob.objects.exists()
