"""PostgreSQL on a small disk that really fills, behind PgBouncer."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg
import pytest

from tests.harness import servers
from tests.harness.processes import wait_for
from tests.harness.sites import embedded_site, fetch


@pytest.fixture
def disk():
    if sys.platform != "linux" or os.geteuid() != 0:
        pytest.skip("Mounting a small disk takes root on Linux")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=128m", "tmpfs", folder], check=True)
        try:
            yield Path(folder)
        finally:
            subprocess.run(["umount", "--lazy", folder], check=True)


def test_readiness_names_the_disk_while_the_worker_lives(disk, tmp_path):
    with (
        servers.postgresql(disk) as database,
        servers.pgbouncer(database) as pool,
        embedded_site(tmp_path, **pool.settings) as site,
        psycopg.connect(database.settings["DATABASE_URL"], autocommit=True) as direct,
        (disk / "filler").open("wb") as filler,
    ):

        def down_with(free):
            filler.truncate(0)
            os.posix_fallocate(filler.fileno(), 0, shutil.disk_usage(disk).free - free)
            return json.load(fetch(f"{site.url}/readyz"))["down"]

        def pulse():
            query = "SELECT expires FROM bingo_cache WHERE cache_key LIKE '%worker-pulse'"
            return direct.execute(query).fetchone()

        assert down_with(2**19) == ["disk"]
        assert down_with(0) == ["disk"]
        last = pulse()
        wait_for(lambda: pulse() != last, "the worker's next sign of life")
        assert json.load(fetch(f"{site.url}/readyz"))["down"] == ["disk"]
        assert "No space left on device" in site.log.read_text()

        assert down_with(2**21) == []
        assert list(disk.glob("*/data/base/pgsql_tmp/*")) == []
        with psycopg.connect(pool.settings["DATABASE_URL"], autocommit=True) as pooled:
            assert {pooled.execute("SHOW work_mem").fetchone() for _ in range(4)} == {("4MB",)}
