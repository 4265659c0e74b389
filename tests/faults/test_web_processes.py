import os
import signal
from dataclasses import replace
from pathlib import Path

from tests.harness.processes import BINGO, free_ports, is_listening, wait_for


def serving(parent):
    children = Path(f"/proc/{parent.pid}/task/{parent.pid}/children").read_text().split()
    return {
        int(pid) for pid in children if "spawn_main" in Path(f"/proc/{pid}/cmdline").read_text()
    }


def test_a_web_process_is_replaced_and_none_outlives_its_parent(stack):
    (port,) = free_ports(1)
    site = replace(stack, url=f"http://127.0.0.1:{port}", command=BINGO)
    with site.role("web", "--port", port, "--processes", 2) as parent:
        wait_for(lambda: site.answers("/accounts/login/"), "bingo web")
        wait_for(lambda: len(serving(parent)) == 2, "two processes")
        os.kill(killed := min(serving(parent)), signal.SIGKILL)
        wait_for(lambda: len(serving(parent) - {killed}) == 2, "another process")
        assert site.answers("/accounts/login/")
        parent.kill()
        assert wait_for(lambda: not is_listening(port), "the port to be free")
