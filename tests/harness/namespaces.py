"""Makes small networks of the tests' own, which reach nothing else."""

import ctypes
import os
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from tests.harness.processes import need


def ip(*arguments):
    command = [need("ip", "apt-get install iproute2"), *arguments]
    subprocess.run(command, check=True, capture_output=True)


class Machine:
    def __init__(self, name):
        self.name = f"bingo-{os.getpid()}-{name}"

    def ip(self, *arguments):
        ip("-n", self.name, *arguments)

    def cable(self, other, interface, own_address, other_address):
        peer = ["peer", "name", interface, "netns", other.name]
        self.ip("link", "add", interface, "type", "veth", *peer)
        for machine, address in ((self, own_address), (other, other_address)):
            machine.ip("address", "add", f"{address}/24", "dev", interface)
            machine.ip("link", "set", interface, "up")

    @contextmanager
    def using(self):
        """This thread's new sockets and processes are then on this machine."""
        with Path("/proc/thread-self/ns/net").open() as home:
            with Path("/run/netns", self.name).open() as there:
                _enter(there)
            try:
                yield
            finally:
                _enter(home)


def _enter(namespace):
    if ctypes.CDLL(None, use_errno=True).setns(namespace.fileno(), 0):
        raise OSError(ctypes.get_errno(), "setns failed")


@contextmanager
def machines(*names):
    if not hasattr(os, "geteuid") or os.geteuid():
        pytest.skip("Only root may make network namespaces.")
    with ExitStack() as stack:
        made = [Machine(name) for name in names]
        for machine in made:
            ip("netns", "add", machine.name)
            stack.callback(ip, "netns", "delete", machine.name)
            machine.ip("link", "set", "lo", "up")
        yield made
