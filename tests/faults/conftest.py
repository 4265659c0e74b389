import pytest

from tests.faults.traps import TRAPPED_BINGO
from tests.harness.sites import full_site_without_workers


@pytest.fixture(scope="package")
def stack(tmp_path_factory):
    with full_site_without_workers(tmp_path_factory.mktemp("stack"), TRAPPED_BINGO) as site:
        yield site


@pytest.fixture
def worker(stack):
    with stack.role("worker", "--concurrency", 2) as process:
        yield process
