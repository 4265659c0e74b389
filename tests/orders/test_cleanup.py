import io
from datetime import timedelta

from django.utils import timezone

from games.files import discards, storage
from games.models import Event, Installation, Order, Step
from games.orders import manifests
from tests.harness import broker
from tests.harness.orders import delete_order, retry
from workers import sweep


def in_days(days):
    return timezone.now() + timedelta(days=days)


def test_an_unrecorded_pdf_goes_after_a_week_but_no_manifest_that_differs(
    ready_order, stored_files
):
    recorded = set(stored_files())
    for step in Step.objects.all():
        storage.store(step, io.BytesIO(b"from a killed worker"))
    discards.remove_orphans(in_days(6))
    assert len(stored_files()) == 6
    sweep.run(in_days(8))
    assert [file.suffix for file in set(stored_files()) ^ recorded] == [".npz"]
    delete_order(ready_order)
    assert stored_files() == []


def test_a_spare_copy_of_a_manifest_goes_and_no_database_misses_it(order, stored_files):
    broker.deliver_waiting()
    first = Step.objects.get(kind="manifest")
    # As after a killed worker, or in a backup from before the manifest was recorded.
    Step.objects.update(state="waiting", key="", sha256="")
    discards.remove_orphans(in_days(8))
    assert storage.exists(first.key)

    retry(order)
    broker.deliver_all()
    discards.remove_orphans(in_days(8))
    assert (storage.exists(first.key), len(stored_files())) == (False, 3)

    # The database that did record it comes back.
    first.save()
    discards.remove_orphans(in_days(8))
    assert len(manifests.current(Event.objects.get(orders=order).deal).rounds[0].cards) == 12


def test_a_restored_or_a_wrong_database_deletes_nothing(ready_order, stored_files):
    files = stored_files()
    Order.objects.all().delete()
    discards.remove_orphans(in_days(400))
    Installation.objects.all().delete()
    sweep.run(in_days(400))
    assert stored_files() == files


def test_files_freed_during_an_outage_go_once_it_is_over(ready_order, stored_files, tmp_path):
    files = (tmp_path / "files").rename(tmp_path / "away")
    (tmp_path / "files").touch()
    delete_order(ready_order)
    (tmp_path / "files").unlink()
    files.rename(tmp_path / "files")
    assert stored_files()
    sweep.run(timezone.now())
    assert stored_files() == []
