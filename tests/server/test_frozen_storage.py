import json
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from types import SimpleNamespace

import pytest

from bingo_site.bucket import bucket_region, bucket_storage
from games.files import bulkhead, discards, storage
from games.models import Discard, Step
from games.orders.links import Link
from tests.harness.fake_bucket import fake_bucket, models_read_once
from tests.harness.processes import wait_for

__all__ = ["models_read_once"]


@pytest.fixture
def bucket(site, settings, monkeypatch):
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "app")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "secret")
    with fake_bucket() as server:
        options = bucket_storage("bingo", server.url)
        settings.STORAGES = {**settings.STORAGES, "default": options, "downloads": options}
        bucket_region.cache_clear()
        yield server


@pytest.fixture
def frozen(bucket, ready_order, monkeypatch):
    # This is set first so that the limit ends with the test.
    monkeypatch.setattr(storage, "_bulkhead", None)
    storage.use_request_timeouts()
    bucket.thawed.clear()
    return bucket


def test_reading_a_file_is_one_request(bucket, ready_order):
    step = ready_order.steps.get(kind=Step.Kind.MANIFEST)
    bucket.requests.clear()
    assert len(storage.read(step.key, step.sha256)) == step.bytes
    assert bucket.requests == ["GET"]


def test_only_what_needs_storage_fails_and_it_comes_back_by_itself(frozen, server, ready_order):
    page = Link(ready_order).url.removeprefix("http://testserver")
    path = f"{page}/{ready_order.steps.get(kind=Step.Kind.CARDS).name}"
    downloads = [server.begin("GET", path) for _ in range(30)]
    for other in ("/healthz", "/api/v1/orders", page):
        assert server.get(other).status == 200
    assert {line.getresponse().status for line in downloads} == {503}
    assert "storage" in json.load(server.get("/readyz"))["down"]
    frozen.thawed.set()
    wait_for(lambda: server.get(path).status == 302, "the download")


def test_deleting_an_order_leaves_its_files_to_the_sweep(frozen, server, ready_order):
    assert server.begin("DELETE", f"/api/v1/orders/{ready_order.pk}").getresponse().status == 204
    assert Discard.objects.exists()
    frozen.thawed.set()
    wait_for(lambda: discards.retry_discards() or not Discard.objects.exists(), "the sweep")
    assert not frozen.files


def test_a_call_that_times_out_is_no_sign_of_life(monkeypatch):
    clock, failing, hanging = [0.0], threading.Event(), threading.Event()
    monkeypatch.setattr(bulkhead, "time", SimpleNamespace(monotonic=lambda: clock[0]))
    guard, entered = bulkhead.Bulkhead(hanging.wait), threading.Semaphore(0)

    def time_out(signal):
        entered.release()
        signal.wait()
        raise OSError

    with ThreadPoolExecutor() as callers:
        first, _second = (
            callers.submit(guard.run, partial(time_out, each), 1) for each in (failing, hanging)
        )
        for _ in range(2):
            entered.acquire()
        clock[0] = 40
        failing.set()
        assert first.exception()
        wait_for(lambda: guard._running == 1, "the first call to end")
        try:
            with pytest.raises(TimeoutError, match="still unanswered"):
                guard.run(list, 1)
        finally:
            hanging.set()
