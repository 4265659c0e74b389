"""A lost or damaged file fails its order at once, and only a retry that can work is offered."""

from datetime import timedelta
from pathlib import Path

import pytest
from django.core.files.storage import default_storage
from django.utils import timezone

from games.core.refusal import Refusal
from games.events import later_orders
from games.models import Event, Order, Step
from games.orders import lifecycle, manifests
from games.orders.links import Link
from tests.harness import broker
from tests.harness.api import Api
from tests.harness.orders import delete_order, order_game, placement, retry
from tests.harness.pictures import logo, photo
from workers import build

FOR_GOOD = "so they cannot be made again"


def cut_short(path):
    path.write_bytes(path.read_bytes()[:-200])


@pytest.fixture(params=[Path.unlink, cut_short])
def spoil(request):
    return request.param


def file_of(order, kind="manifest"):
    return Path(default_storage.path(order.steps.filter(kind=kind).first().key))


def ended(order):
    broker.deliver_all()
    return Order.objects.get(pk=order.pk)


def retried(order):
    retry(order)
    return ended(order)


def expire():
    lifecycle.expire_overdue(timezone.now() + timedelta(days=31))


def offers_retry(web, address):
    return '/retry"' in web.get(address).text


def test_an_order_that_was_never_ready_is_dealt_again(web, order, spoil, stored_files):
    broker.deliver_waiting()
    spoil(file_of(order))
    assert "was damaged or missing" in ended(order).error
    assert offers_retry(web, order.get_absolute_url())
    assert (retried(order).status, len(stored_files())) == ("ready", 3)


def test_a_top_up_that_was_never_ready_is_dealt_again(ready_order, spoil):
    more = later_orders.top_up(ready_order.event, 3, placement())
    broker.deliver_waiting()
    spoil(file_of(more))
    assert ended(more).status == "failed"
    assert retried(more).status == "ready"
    assert len(manifests.current(Event.objects.get(orders=ready_order).deal).rounds[0].cards) == 15


def test_cards_that_were_handed_out_are_never_dealt_again(web, ready_order, spoil, mailoutbox):
    manifest, page = file_of(ready_order), ready_order.get_absolute_url()
    backup, mails = manifest.read_bytes(), len(mailoutbox)
    file_of(ready_order, "cards").unlink()
    spoil(manifest)

    def assert_no_retry(address):
        assert FOR_GOOD in web.get(address).text
        assert not offers_retry(web, address)
        with pytest.raises(Refusal, match=FOR_GOOD) as refused:
            retried(ready_order)
        assert refused.value.field == "status"

    assert_no_retry(f"{Link(ready_order).url}/bingo-cards.pdf")
    expire()
    assert_no_retry(page)
    assert_no_retry(Link(ready_order).url)
    assert "Storage has lost a file" in web.get(ready_order.event.get_absolute_url()).text
    assert (ended(ready_order).status, len(mailoutbox)) == ("expired", mails)

    manifest.write_bytes(backup)
    assert offers_retry(web, page)
    assert retried(ready_order).status == "ready"


def test_the_mail_about_a_failed_reprint_promises_no_retry(web, ready_order, spoil, mailoutbox):
    reprint = later_orders.reprint(ready_order.event, "1", placement())
    spoil(file_of(ready_order))
    assert ended(reprint).status == "failed"
    for text in (mailoutbox[-1].body, mailoutbox[-1].alternatives[0].content):
        assert FOR_GOOD in text
        assert "try" not in text.lower()
    assert not offers_retry(web, reprint.get_absolute_url())


def test_deleting_a_top_up_whose_manifest_is_lost_frees_the_first_order(ready_order):
    more = ended(later_orders.top_up(ready_order.event, 3, placement()))
    file_of(more).unlink()
    expire()
    with pytest.raises(Refusal, match="Delete that top-up"):
        retried(ready_order)
    delete_order(more)
    assert retried(ready_order).status == "ready"


def test_a_top_ups_manifest_stands_in_for_the_first_orders(ready_order):
    ended(later_orders.top_up(ready_order.event, 3, placement()))
    printed = file_of(ready_order, "cards").read_bytes()
    file_of(ready_order).unlink()
    expire()
    assert file_of(retried(ready_order), "cards").read_bytes() == printed


def test_an_outage_is_not_shown_as_a_loss(web, ready_order, tmp_path):
    expire()
    (tmp_path / "files").rename(tmp_path / "unmounted")
    assert offers_retry(web, ready_order.get_absolute_url())


@pytest.mark.parametrize("picture", [logo(), photo(1)], ids=["png", "jpeg"])
def test_a_lost_picture_fails_the_order_until_it_is_back(web, game, stored_files, spoil, picture):
    Api(game.workspace.account).upload(f"games/{game.pk}/logo", "logo", picture)
    game.refresh_from_db()
    (file,) = stored_files()
    spoil(file)
    order = ended(order_game(game, 2))
    assert order.status == "failed"
    assert order.error.startswith(f"The picture {game.design.logo} was damaged")
    assert not offers_retry(web, order.get_absolute_url())
    assert web.get(game.get_absolute_url()).status_code == 200
    with pytest.raises(Refusal, match=game.design.logo):
        retried(order)
    file.write_bytes(picture)
    assert retried(order).status == "ready"


def test_a_damaged_volume_stays_out_of_the_zip_and_is_printed_again(game):
    order = order_game(game, 2_001)
    while not Step.objects.filter(kind="zip", state="queued").exists():
        broker.deliver_waiting()
    cut_short(file_of(order, "cards"))
    assert ended(order).status == "failed"
    assert retried(order).status == "ready"


def test_an_os_error_from_elsewhere_is_a_crash_and_not_an_outage(order, monkeypatch, tmp_path):
    monkeypatch.setattr(build, "_deal", lambda *_: (tmp_path / "font").read_bytes())
    broker.deliver_waiting()
    step = order.steps.first()
    assert (step.strikes, step.delays) == (1, 0)
