import json
import os
import subprocess

from tests.harness import ROOT
from tests.harness.processes import clean_environment, need
from tests.harness.servers import INSTALL_TOOLS

SECRETS = {"BINGO_SECRET_KEY": "a", "POSTGRES_PASSWORD": "b", "S3_SECRET_KEY": "c"}


def compose_config(**settings):
    program = need("docker-compose", INSTALL_TOOLS)
    command = [program, "--env-file", os.devnull, "config", "--format", "json"]
    environment = clean_environment(**settings)
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)


def test_it_describes_every_role_and_publishes_on_loopback_only():
    services = json.loads(compose_config(**SECRETS).stdout)["services"]
    roles = {"web", "worker", "mail-worker", "beat"}
    assert set(services) == roles | {"postgres", "redis", "seaweedfs", "mailpit"}
    published = {name: s["ports"][0]["host_ip"] for name, s in services.items() if "ports" in s}
    assert published == dict.fromkeys(["web", "seaweedfs", "mailpit"], "127.0.0.1")
    assert [name for name, s in services.items() if s.get("user", "root") in ("root", "0")] == []


def test_it_has_no_default_secrets():
    for missing in SECRETS:
        result = compose_config(**{name: "x" for name in SECRETS if name != missing})
        assert result.returncode != 0
        assert missing in result.stderr
