import json
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.harness import ROOT
from tests.harness.processes import clean_environment, free_ports, need, running, wait_for
from tests.harness.servers import INSTALL_TOOLS

ROLES = {"web", "worker", "mail-worker"}
SECRETS = {"BINGO_SECRET_KEY": "a", "POSTGRES_PASSWORD": "b", "S3_SECRET_KEY": "c"}


def compose_config(env_file=os.devnull, **settings):
    program = need("docker-compose", INSTALL_TOOLS)
    command = [program, "--env-file", env_file, "config", "--format", "json"]
    environment = clean_environment(**settings)
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)


@pytest.fixture(scope="module")
def services():
    return json.loads(compose_config(**SECRETS).stdout)["services"]


def test_it_describes_every_role_and_publishes_on_loopback_only(services):
    assert set(services) == ROLES | {"postgres", "redis", "seaweedfs", "mailpit"}
    published = {name: s["ports"][0]["host_ip"] for name, s in services.items() if "ports" in s}
    assert published == dict.fromkeys(["web", "seaweedfs", "mailpit"], "127.0.0.1")
    assert [name for name, s in services.items() if s.get("user", "root") in ("root", "0")] == []


def test_the_https_profile_is_turned_on_by_the_lines_in_the_docs(services, tmp_path):
    page = (ROOT / "docs" / "small-server.md").read_text()
    (tmp_path / ".env").write_text(re.search(r"COMPOSE_PROFILES=[^`]+", page)[0])
    public = json.loads(compose_config(tmp_path / ".env", **SECRETS).stdout)["services"]
    assert public.keys() - services.keys() == {"caddy"}
    caddy, web = public["caddy"], public["web"]["environment"]
    assert web["BINGO_BASE_URL"] == web["BINGO_S3_PUBLIC_URL"] == "https://bingo.example.org"
    assert web["BINGO_PROXIES"] == "1"
    assert (caddy["network_mode"], caddy["user"]) == ("host", "65534")
    assert caddy["environment"] == {
        "BINGO_BASE_URL": web["BINGO_BASE_URL"],
        "BUCKET_UPSTREAM": "{host_ip}:{published}".format(**public["seaweedfs"]["ports"][0]),
    }
    caddyfile = Path(caddy["volumes"][0]["source"]).read_text()
    assert "SITE_UPSTREAM:{host_ip}:{published}".format(**public["web"]["ports"][0]) in caddyfile
    assert f"path /{web['BINGO_S3_BUCKET']}/*" in caddyfile
    assert {service["restart"] for service in public.values()} == {"unless-stopped"}


def test_it_has_no_default_secrets():
    for missing in SECRETS:
        result = compose_config(**{name: "x" for name in SECRETS if name != missing})
        assert result.returncode != 0
        assert missing in result.stderr


def test_mailpit_is_newer_than_the_versions_that_show_mail_to_other_sites(services):
    version = services["mailpit"]["image"].partition(":v")[2]
    assert tuple(map(int, version.split("."))) >= (1, 28, 2)


def test_only_holders_of_the_keys_share_a_network_with_seaweedfs(services):
    seaweedfs = services["seaweedfs"]
    near = {name for name, s in services.items() if s["networks"].keys() & seaweedfs["networks"]}
    assert near == ROLES | {"seaweedfs"}
    assert {services[name]["environment"]["AWS_SECRET_ACCESS_KEY"] for name in near} == {"c"}
    assert [port["target"] for port in seaweedfs["ports"]] == [8333]


def test_seaweedfs_is_given_time_to_stop(services):
    assert services["seaweedfs"]["stop_grace_period"] == "1m0s"


@pytest.mark.skipif(sys.platform != "linux", reason="Needs a second loopback address")
def test_seaweedfs_opens_only_its_two_s3_ports_to_that_network(services, tmp_path):
    """The file's own command is run, with a second loopback address in the network's place."""
    network = "127.0.0.2"
    names = [f"{p}.port{g}" for p in ("master", "volume", "filer", "s3") for g in ("", ".grpc")]
    ports = dict(zip(names, free_ports(len(names)), strict=True))

    def reachable(host):
        found = set()
        for name, port in ports.items():
            with socket.socket() as probe:
                if probe.connect_ex((host, port)) == 0:
                    found.add(name)
        return found

    with tempfile.TemporaryDirectory() as folder:
        command = [need("weed", INSTALL_TOOLS)]
        for word in services["seaweedfs"]["command"]:
            command.append(word.replace("0.0.0.0", network).replace("/data", folder))
        command += [f"-{name}={port}" for name, port in ports.items()]
        command += [f"-{name}.localSocket={folder}/{name}.sock" for name in ("filer", "s3")]
        environment = clean_environment(**services["seaweedfs"]["environment"])
        with running(command, tmp_path / "log", signal.SIGKILL, cwd=folder, env=environment):
            wait_for(lambda: reachable("127.0.0.1") | reachable(network) == set(names), "SeaweedFS")
            assert reachable(network) == {"s3.port", "s3.port.grpc"}
