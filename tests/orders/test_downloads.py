import io
import logging
import shutil
import zipfile

import pytest
from django.utils import timezone

from bingo_site.logs import RedactingFormatter
from games.core.text import file_stem
from games.models import Order
from games.orders import lifecycle
from games.orders.links import Link
from tests.harness import broker
from tests.harness.orders import order_game, retry
from tests.harness.pdfs import page_texts


def test_the_print_shop_gets_the_cards_and_no_way_to_the_calls(client, ready_order):
    share = Link(ready_order, cards_only=True).url
    page = client.get(share).text
    assert "bingo-cards.pdf" in page
    for secret in ("bingo-caller.pdf", ready_order.download_token, ready_order.seed):
        assert secret not in page
    assert client.get(f"{share}/bingo-cards.pdf").status_code == 200
    assert client.get(f"{share}/bingo-caller.pdf").status_code == 404
    assert client.get(f"{share}/manifest.npz").status_code == 404


@pytest.mark.parametrize("cards_only", [False, True])
def test_revoking_ends_one_link_and_its_files(client, web, ready_order, cards_only):
    revoked, other = Link(ready_order, cards_only).url, Link(ready_order, not cards_only).url
    web.post(f"/orders/{ready_order.pk}/revoke", {"link": "share" if cards_only else "download"})
    assert client.get(revoked).status_code == 404
    assert client.get(f"{revoked}/bingo-cards.pdf").status_code == 404
    assert client.get(other).status_code == 200
    assert client.get(Link(Order.objects.get(), cards_only).url).status_code == 200


def test_a_link_ends_on_time_even_without_the_sweep(client, ready_order):
    Order.objects.update(expires_at=timezone.now())
    assert client.get(f"{Link(ready_order).url}/bingo-cards.pdf").status_code == 410


@pytest.mark.parametrize(
    ("title", "stem"),
    [
        ("Class 5b: verbs!", "class-5b-verbs"),
        ('../"x"\r\n', "x"),
        ("हिंदी खेल", "हिंदी-खेल"),
        ("❤️ …", "bingo"),
    ],
)
def test_file_names_keep_a_titles_words_and_nothing_else(title, stem):
    assert file_stem(title) == stem


def test_a_file_lost_from_storage_can_be_rebuilt(web, ready_order, stored_files):
    (lost,) = [file for file in stored_files() if file.name.startswith("cards")]
    first_print, address = lost.read_bytes(), f"{Link(ready_order).url}/bingo-cards.pdf"
    lost.unlink()
    assert "Rebuild the same cards" in web.get(address).text
    web.post(f"/orders/{ready_order.pk}/retry")
    broker.deliver_all()
    assert web.get(address).getvalue() == first_print


def test_a_storage_outage_is_explained_and_logs_no_token(client, ready_order, tmp_path, caplog):
    shutil.rmtree(tmp_path / "files")
    (tmp_path / "files").touch()
    response = client.get(f"{Link(ready_order).url}/bingo-cards.pdf")
    assert (response.status_code, "Try again in a few minutes" in response.text) == (503, True)
    log = "".join(map(logging.getLogger().handlers[0].format, caplog.records))
    assert "/d/…/bingo-cards.pdf" in log
    assert ready_order.download_token not in log


@pytest.mark.parametrize("kind", "adhjpsu")
def test_no_kind_of_secret_link_reaches_the_log(kind):
    record = logging.makeLogRecord({"msg": f"Not Found: /{kind}/Ab1:x-y_z.9/more"})
    assert RedactingFormatter().format(record) == f"Not Found: /{kind}/…/more"


def test_a_large_order_comes_in_volumes_and_one_zip_of_the_cards(client, game):
    order = order_game(game, 2_001)
    broker.deliver_all()
    order.refresh_from_db()
    offered = Link(order, cards_only=True).files(timezone.now())
    files = {step.name: client.get(url).getvalue() for step, url in offered}
    assert list(files) == [
        "bingo-cards.zip",
        "bingo-volume-01-cards-1-2000.pdf",
        "bingo-volume-02-cards-2001.pdf",
    ]
    page = client.get(Link(order).url).text
    assert "Volume 1: cards 1–2000" in page
    assert "Volume 2: card 2001" in page
    archive = zipfile.ZipFile(io.BytesIO(files.pop("bingo-cards.zip")))
    assert {name: archive.read(name) for name in archive.namelist()} == files
    (last_page,) = page_texts(files["bingo-volume-02-cards-2001.pdf"])
    assert "Card 2001" in last_page


def test_an_expired_orders_links_can_be_revoked(web, client, ready_order):
    lifecycle.expire_overdue(ready_order.expires_at)
    assert f"/orders/{ready_order.pk}/revoke" in web.get(ready_order.get_absolute_url()).text
    web.post(f"/orders/{ready_order.pk}/revoke", {"link": "download"})
    assert client.get(Link(ready_order).url).status_code == 404


def test_a_files_link_says_that_it_is_being_rebuilt(client, ready_order):
    lifecycle.expire_overdue(ready_order.expires_at)
    retry(ready_order)
    response = client.get(address := f"{Link(ready_order).url}/bingo-cards.pdf")
    assert (response.status_code, "are being made" in response.text) == (503, True)
    broker.deliver_all()
    assert client.get(address).getvalue().startswith(b"%PDF")
