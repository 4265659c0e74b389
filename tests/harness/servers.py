"""Real servers on free loopback ports. Each yields the settings that point at it."""

import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from aiosmtpd.controller import Controller

from tests.harness.processes import (
    clean_environment,
    free_ports,
    is_listening,
    need,
    running,
    wait_for,
)

INSTALL_TOOLS = "micromamba create -p ./.tools -c conda-forge seaweedfs docker-compose"


@contextmanager
def postgresql():
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    search = os.pathsep.join([*debian, os.environ["PATH"]])
    programs = Path(need("initdb", "apt-get install postgresql", search)).parent
    (port,) = free_ports(1)
    with tempfile.TemporaryDirectory() as folder:
        who = {"cwd": folder}
        if os.geteuid() == 0:
            shutil.chown(folder, "postgres")
            who["user"] = "postgres"
        initdb = [programs / "initdb", "-D", "data", "-U", "bingo", "-A", "trust", "-E", "UTF8"]
        subprocess.run([*initdb, "--no-sync"], check=True, capture_output=True, **who)
        command = [programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", folder]
        with running(command, Path(folder, "postgres.log"), stop=signal.SIGINT, **who):
            ready = [programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(port)]
            wait_for(lambda: subprocess.run(ready).returncode == 0, "PostgreSQL")
            yield {"DATABASE_URL": f"postgres://bingo@127.0.0.1:{port}/postgres"}


@contextmanager
def redis():
    program = need("redis-server", "apt-get install redis-server")
    (port,) = free_ports(1)
    command = [program, "--bind", "127.0.0.1", "--port", port, "--save", ""]
    with tempfile.TemporaryDirectory() as folder, running(command, Path(folder, "log"), cwd=folder):
        wait_for(lambda: is_listening(port), "Redis")
        yield {"REDIS_URL": f"redis://127.0.0.1:{port}/0"}


@contextmanager
def seaweedfs():
    program = need("weed", INSTALL_TOOLS)
    keys = {"AWS_ACCESS_KEY_ID": "bingo", "AWS_SECRET_ACCESS_KEY": secrets.token_hex(16)}
    names = [f"{p}.port{g}" for p in ("master", "volume", "filer", "s3") for g in ("", ".grpc")]
    ports = dict(zip(names, free_ports(len(names)), strict=True))
    with tempfile.TemporaryDirectory() as folder:
        options = {
            "dir": folder,
            "ip": "127.0.0.1",
            "ip.bind": "127.0.0.1",
            "master.telemetry": "false",
            "master.volumeSizeLimitMB": 256,
            "volume.max": 0,
            "volume.preStopSeconds": 0,
            "filer.localSocket": f"{folder}/filer.sock",
            "s3": "true",
            "s3.port.iceberg": 0,
            "s3.localSocket": f"{folder}/s3.sock",
            **ports,
        }
        command = [program, "server", *(f"-{name}={value}" for name, value in options.items())]
        environment = clean_environment(**keys)
        with running(command, Path(folder, "log"), signal.SIGKILL, env=environment, cwd=folder):
            wait_for(lambda: is_listening(ports["s3.port"]), "SeaweedFS")
            yield {
                **keys,
                "BINGO_S3_BUCKET": "bingo",
                "BINGO_S3_ENDPOINT_URL": f"http://127.0.0.1:{ports['s3.port']}",
                # Another name for the same server, as under compose.
                "BINGO_S3_PUBLIC_URL": f"http://localhost:{ports['s3.port']}",
            }


class Inbox:
    """An SMTP handler that keeps what it accepts. Set `refusal` to turn recipients away."""

    def __init__(self):
        self.received = []
        self.refusal = None

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.refusal or "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.received.append(envelope.content)
        return "250 OK"


@contextmanager
def smtp(inbox):
    (port,) = free_ports(1)
    controller = Controller(inbox, hostname="127.0.0.1", port=port)
    controller.start()
    try:
        yield {"EMAIL_URL": f"smtp://127.0.0.1:{port}"}
    finally:
        controller.stop()
