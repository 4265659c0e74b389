import pytest
from redis import Redis

from tests.harness import ICEBREAKER, servers
from tests.harness.processes import bingo, wait_for
from tests.harness.sites import Site, embedded_site

PUBLISH = "from games.jobs import dispatch; dispatch.publish(dispatch.RUN_STEP, [{}])"


def sign_ins_by_others(address):
    with Redis.from_url(address, ssl_cert_reqs="none") as client:
        calls = client.info("commandstats")
    return (
        sum(calls.get(f"cmdstat_{name}", {"calls": 0})["calls"] for name in ("auth", "hello")) - 1
    )


@pytest.mark.parametrize(
    ("names", "query", "reason"),
    [
        ("IP:127.0.0.1", "", "self-signed certificate"),
        ("IP:127.0.0.1", "?ssl_check_hostname=true", "self-signed certificate"),
        ("DNS:another.example", "?ssl_ca_certs={authority}", "IP address mismatch"),
    ],
)
def test_a_server_that_cannot_prove_its_name_gets_no_password(tmp_path, names, query, reason):
    files = servers.certificate(tmp_path, names)
    with servers.redis_over_tls(*files) as redis:
        address = redis.settings["REDIS_URL"]
        settings = {
            "BINGO_BASE_URL": "http://127.0.0.1",
            "BINGO_DATA_DIR": tmp_path,
            "BINGO_SECRET_KEY": "secret",
            "DATABASE_URL": f"sqlite:///{tmp_path}/bingo.sqlite3",
            "EMAIL_URL": "smtp://127.0.0.1:1",
            "REDIS_URL": address + query.format(authority=files[0]),
        }
        site = Site("", tmp_path, settings)
        with site.role("worker", "--queue", "mail", "--concurrency", 1) as worker:
            assert reason in bingo("manage", "shell", "-c", PUBLISH, **settings).stderr
            wait_for(lambda: reason in site.log.read_text(), "the worker to say why it waits")
            worker.kill()
        assert "sesame" not in site.log.read_text()
        assert sign_ins_by_others(address) == 0


def test_an_order_is_made_through_a_server_with_a_private_authority(tmp_path):
    files = servers.certificate(tmp_path)
    with servers.redis_over_tls(*files) as redis:
        address = f"{redis.settings['REDIS_URL']}?ssl_ca_certs={files[0]}"
        with embedded_site(tmp_path, REDIS_URL=address) as site:
            order = site.api("orders", {"game_id": site.game(ICEBREAKER), "cards": 2})
            assert site.finished(order)["status"] == "ready"


@pytest.mark.parametrize(("query", "trusted"), [("", True), ("?ssl_cert_reqs=none", False)])
def test_the_systems_authorities_count_and_checks_can_be_turned_off(tmp_path, query, trusted):
    files = servers.certificate(tmp_path)
    with servers.redis_over_tls(*files) as redis:
        address = redis.settings["REDIS_URL"]
        settings = {"BINGO_DATA_DIR": tmp_path, "REDIS_URL": address + query}
        if trusted:
            settings["SSL_CERT_FILE"] = files[0]
        Site("", tmp_path, settings).run_python(PUBLISH)
        assert sign_ins_by_others(address) > 0
        with Redis.from_url(address, ssl_cert_reqs="none") as client:
            assert client.llen("orders") == 1


def test_a_missing_authority_is_named(tmp_path):
    address = f"rediss://:sesame@127.0.0.1:1/0?ssl_ca_certs={tmp_path}/missing.pem"
    result = bingo("token", "a@example.org", BINGO_DATA_DIR=tmp_path, REDIS_URL=address)
    assert result.stderr == (
        "Error: The setting REDIS_URL is wrong. "
        "It must be an address whose ssl_ca_certs is a readable PEM file.\n"
    )
