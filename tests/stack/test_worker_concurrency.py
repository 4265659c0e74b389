import os
import sys
from pathlib import Path

import pytest
from redis import Redis

from tests.harness import servers
from tests.harness.processes import BINGO, wait_for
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


def site_with(redis, folder, command):
    settings = redis.settings | {
        "BINGO_BASE_URL": "http://127.0.0.1",
        "BINGO_DATA_DIR": folder,
        "BINGO_SECRET_KEY": "secret",
        "DATABASE_URL": f"sqlite:///{folder}/bingo.sqlite3",
        "EMAIL_URL": "smtp://127.0.0.1:1",
    }
    return Site("", folder, settings, command=command)


@pytest.mark.parametrize(
    ("cpus", "quota", "processes"), [(2, "max", 2), (1, "max", 1), (2, "50000", 1)]
)
def test_a_worker_has_a_process_for_each_cpu_that_it_may_use(tmp_path, cpus, quota, processes):
    (tmp_path / "cgroup").write_text("0::/\n")
    (tmp_path / "cpu.max").write_text(f"{quota} 100000\n")
    command = (sys.executable, "-c", LIMITED_BINGO.format(cpus=cpus))
    with servers.redis() as redis, Redis.from_url(redis.settings["REDIS_URL"]) as client:
        site = site_with(redis, tmp_path, command)
        with site.role("worker", "--queue", "orders") as worker:
            wait_for(lambda: client.info()["blocked_clients"], "the worker to ask for work")
            children = Path(f"/proc/{worker.pid}/task/{worker.pid}/children").read_text()
            assert len(children.split()) == processes
            worker.kill()


def test_a_printing_worker_lowers_its_priority_and_that_of_its_own_session(tmp_path):
    with servers.redis() as redis, Redis.from_url(redis.settings["REDIS_URL"]) as client:
        site = site_with(redis, tmp_path, BINGO)
        with site.role("worker", "--queue", "orders", "--concurrency", 1) as worker:
            wait_for(lambda: client.info()["blocked_clients"], "the worker to ask for work")
            assert os.getpriority(os.PRIO_PROCESS, worker.pid) >= 10
            if (session := Path(f"/proc/{worker.pid}/autogroup")).exists():
                assert session.read_text().split()[-1] == "5"
            worker.kill()
