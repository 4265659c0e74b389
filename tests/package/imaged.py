"""Run by scripts/try-image, on the buildah container named by CONTAINER."""

import os
import re
import secrets
import subprocess
from contextlib import ExitStack

import pytest
import yaml

from tests.harness import HARD_TO_PRINT, ICEBREAKER, ROOT, servers
from tests.harness.pdfs import page_texts, pdftotext
from tests.harness.processes import wait_for
from tests.harness.sites import Site, fetch, links_in

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


def in_the_image(*options):
    return ["buildah", "run", *options, os.environ["CONTAINER"], "--"]


def output_of(*command):
    return subprocess.check_output([*in_the_image(), *command], text=True).strip()


def test_the_stand_in_has_the_python_of_the_real_base_and_no_compiler():
    wanted = re.match(r"FROM python:(3\.\d+)", (ROOT / "Dockerfile").read_text())[1]
    assert output_of("python", "--version").startswith(f"Python {wanted}.")
    assert output_of("sh", "-c", "command -v cc gcc || true") == ""


def test_it_runs_as_its_own_user_with_every_dependency():
    assert output_of("id", "--user", "--name") == "bingo"
    assert output_of("pip", "check") == "No broken requirements found."


@pytest.fixture
def site(tmp_path):
    """The compose file's roles run in the image, and their servers on this machine."""
    inbox, url = servers.Inbox(), "http://127.0.0.1:8000"
    settings = {"BINGO_BASE_URL": url, "BINGO_SECRET_KEY": secrets.token_hex(32)}
    with ExitStack() as stack:
        for each in (servers.postgresql, servers.redis, servers.seaweedfs):
            settings |= stack.enter_context(each()).settings
        settings |= stack.enter_context(servers.smtp(inbox)).settings
        settings["AWS_EC2_METADATA_DISABLED"] = "true"
        run = in_the_image(*(f"--env={name}={value}" for name, value in settings.items()))
        site = Site(url, tmp_path, settings, inbox, command=(*run, "bingo"))

        def start(role):
            stack.enter_context(site.role(*SERVICES[role]["command"].split()[1:]))

        start("web")
        healthcheck = [*run, *SERVICES["web"]["healthcheck"]["test"][1:]]
        wait_for(lambda: subprocess.call(healthcheck) == 0, "the health check")
        start("worker")
        start("mail-worker")
        wait_for(lambda: site.answers("/readyz"), "the workers")
        yield site


def test_the_main_job(site, tmp_path):
    page = fetch(f"{site.url}/library/", headers={"Accept-Language": "de"}).read().decode()
    assert "Fertige Listen" in page
    assets = re.findall(r'"(/static/[^"]+)"', page)
    assert {fetch(site.url + asset).status for asset in assets} == {200}

    order = site.finished(site.api("orders", {"game_id": site.game(ICEBREAKER), "cards": 500}))
    assert fetch(links_in(site.mail_about("ready"))[0]).status == 200
    assert len(page_texts(fetch(order["files"][0]["url"]).read())) == 500

    # The image has no fonts but those that our packages bring.
    order = site.finished(site.api("orders", {"game_id": site.game(HARD_TO_PRINT), "cards": 30}))
    (tmp_path / "cards.pdf").write_bytes(fetch(order["files"][0]["url"]).read())
    text = pdftotext(tmp_path / "cards.pdf", "-raw")
    assert [item for item in HARD_TO_PRINT if item not in text] == []
