import os
import sys
from pathlib import Path

import pytest
from redis import Redis

from tests.harness import servers
from tests.harness.processes import wait_for
from tests.harness.sites import Site

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="Needs two CPUs on Linux"
)

# A folder stands in for the kernel's, where only root could set a quota.
LIMITED_BINGO = """
import os
from celery.utils import sysinfo
from bingo_site.cli import main

os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:{cpus}])
sysinfo.CGROUP_ROOT, sysinfo.PROC_SELF_CGROUP = ".", "cgroup"
main()
"""


@pytest.mark.parametrize(
    ("cpus", "quota", "processes"), [(2, "max", 2), (1, "max", 1), (2, "50000", 1)]
)
def test_a_worker_has_a_process_for_each_cpu_that_it_may_use(tmp_path, cpus, quota, processes):
    (tmp_path / "cgroup").write_text("0::/\n")
    (tmp_path / "cpu.max").write_text(f"{quota} 100000\n")
    command = (sys.executable, "-c", LIMITED_BINGO.format(cpus=cpus))
    with servers.redis() as redis, Redis.from_url(redis.settings["REDIS_URL"]) as client:
        settings = redis.settings | {
            "BINGO_BASE_URL": "http://127.0.0.1",
            "BINGO_DATA_DIR": tmp_path,
            "BINGO_SECRET_KEY": "secret",
            "DATABASE_URL": f"sqlite:///{tmp_path}/bingo.sqlite3",
            "EMAIL_URL": "smtp://127.0.0.1:1",
        }
        site = Site("", tmp_path, settings, command=command)
        with site.role("worker", "--queue", "mail") as worker:
            wait_for(lambda: client.info()["blocked_clients"], "the worker to ask for work")
            children = Path(f"/proc/{worker.pid}/task/{worker.pid}/children").read_text()
            assert len(children.split()) == processes
            worker.kill()
