"""Starts real servers on free loopback ports. Each has the settings that point at it."""

import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from aiosmtpd.controller import Controller

from tests.harness.processes import (
    clean_environment,
    free_ports,
    is_listening,
    need,
    running,
    wait_for,
)

INSTALL_TOOLS = "micromamba create -p ./.tools -c conda-forge seaweedfs docker-compose geckodriver"


class Server:
    """`launch` gives a context in which the server is up."""

    def __init__(self, launch, **settings):
        self.settings, self._launch, self._stack = settings, launch, ExitStack()

    def __enter__(self):
        self.process = self._stack.enter_context(self._launch())
        return self

    def __exit__(self, *exception):
        self._stack.close()

    @contextmanager
    def down(self):
        self._stack.close()
        try:
            yield
        finally:
            self.__enter__()


def _launcher(command, folder, is_ready, **options):
    @contextmanager
    def launch():
        with running(command, Path(folder, "server.log"), cwd=folder, **options) as process:
            wait_for(is_ready, command[0])
            yield process

    return launch


def postgresql_programs():
    debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    search = os.pathsep.join([*debian, os.environ["PATH"]])
    return Path(need("initdb", "apt-get install postgresql", search)).parent


@contextmanager
def postgresql(disk=None):
    programs, (port,) = postgresql_programs(), free_ports(1)
    with tempfile.TemporaryDirectory(dir=disk) as folder:
        who = {"user": "postgres"} if os.geteuid() == 0 else {}
        if who:
            shutil.chown(folder, "postgres")
        initdb = [programs / "initdb", "-D", "data", "-U", "bingo", "-A", "trust", "-E", "UTF8"]
        subprocess.run([*initdb, "--no-sync"], check=True, capture_output=True, cwd=folder, **who)
        command = [programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", folder]
        ready = [programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(port), "-U", "bingo"]
        launch = _launcher(
            command, folder, lambda: subprocess.call(ready) == 0, stop=signal.SIGINT, **who
        )
        with Server(launch, DATABASE_URL=f"postgres://bingo@127.0.0.1:{port}/postgres") as server:
            yield server


@contextmanager
def pgbouncer(database, pool_size=2):
    """In transaction mode. It takes its sessions in turn, so nothing may rely on keeping one."""
    search = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])
    program, (port,) = need("pgbouncer", "apt-get install pgbouncer", search), free_ports(1)
    behind = urlsplit(database.settings["DATABASE_URL"])
    with tempfile.TemporaryDirectory() as folder:
        who = {"user": "postgres"} if os.geteuid() == 0 else {}
        if who:
            shutil.chown(folder, "postgres")
        lines = [
            "[databases]",
            f"* = host=127.0.0.1 port={behind.port} user=bingo",
            "[pgbouncer]",
            "listen_addr = 127.0.0.1",
            f"listen_port = {port}",
            "unix_socket_dir =",
            "auth_type = any",
            "pool_mode = transaction",
            f"default_pool_size = {pool_size}",
            "server_round_robin = 1",
        ]
        Path(folder, "pgbouncer.ini").write_text("\n".join(lines) + "\n")
        launch = _launcher([program, "pgbouncer.ini"], folder, lambda: is_listening(port), **who)
        with Server(launch, DATABASE_URL=f"postgres://bingo@127.0.0.1:{port}/postgres") as server:
            yield server


@contextmanager
def redis():
    program, (port,) = need("redis-server", "apt-get install redis-server"), free_ports(1)
    command = [program, "--bind", "127.0.0.1", "--port", port, "--save", ""]
    with tempfile.TemporaryDirectory() as folder:
        launch = _launcher(command, folder, lambda: is_listening(port))
        with Server(launch, REDIS_URL=f"redis://127.0.0.1:{port}/0") as server:
            yield server


def certificate(folder, names="IP:127.0.0.1"):
    """Returns the files of a self-signed certificate and of its key."""
    files = Path(folder, "certificate.pem"), Path(folder, "key.pem")
    command = [need("openssl", "apt-get install openssl"), "req", "-x509", "-nodes"]
    command += ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-subj", "/CN=Test"]
    command += ["-addext", f"subjectAltName={names}", "-out", files[0], "-keyout", files[1]]
    subprocess.run(command, check=True, capture_output=True)
    return files


@contextmanager
def redis_over_tls(certificate_file, key_file):
    program, (port,) = need("redis-server", "apt-get install redis-server"), free_ports(1)
    command = [program, "--bind", "127.0.0.1", "--port", 0, "--tls-port", port, "--save", ""]
    command += ["--tls-cert-file", certificate_file, "--tls-key-file", key_file]
    command += ["--tls-auth-clients", "no", "--requirepass", "sesame"]
    with tempfile.TemporaryDirectory() as folder:
        launch = _launcher(command, folder, lambda: is_listening(port))
        with Server(launch, REDIS_URL=f"rediss://:sesame@127.0.0.1:{port}/0") as server:
            yield server


@contextmanager
def seaweedfs(more_options=()):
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
            **dict(more_options),
        }
        command = [program, "server", *(f"-{name}={value}" for name, value in options.items())]
        port, environment = ports["s3.port"], clean_environment(**keys)
        launch = _launcher(
            command, folder, lambda: is_listening(port), stop=signal.SIGKILL, env=environment
        )
        with Server(
            launch,
            BINGO_S3_BUCKET="bingo",
            BINGO_S3_ENDPOINT_URL=f"http://127.0.0.1:{port}",
            # Another name for the same server, as under compose.
            BINGO_S3_PUBLIC_URL=f"http://localhost:{port}",
            **keys,
        ) as server:
            yield server


class Inbox:
    """This SMTP handler keeps what it accepts. Set `refusal` to turn recipients away."""

    def __init__(self):
        self.received = []
        self.mail_options = []
        self.offers_8_bits = True
        self.refusal = None
        self.hangs_up = False

    async def handle_EHLO(self, server, session, envelope, hostname, offers):
        session.host_name = hostname
        return [offer for offer in offers if self.offers_8_bits or "8BITMIME" not in offer]

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.refusal or "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.mail_options.append(envelope.mail_options)
        self.received.append(envelope.content)
        if self.hangs_up:
            server.transport.close()
        return "250 OK"


def smtp(inbox):
    (port,) = free_ports(1)

    @contextmanager
    def launch():
        controller = Controller(inbox, hostname="127.0.0.1", port=port)
        controller.start()
        try:
            yield controller
        finally:
            controller.stop()

    return Server(launch, EMAIL_URL=f"smtp://127.0.0.1:{port}")
