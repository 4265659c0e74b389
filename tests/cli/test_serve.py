import os
import signal
import socket
import sys
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from tests.harness import ICEBREAKER
from tests.harness.processes import BINGO, bingo, wait_for
from tests.harness.sites import embedded_site, links_in


def group_is_gone(process):
    process.poll()
    try:
        os.killpg(process.pid, 0)
    except ProcessLookupError:
        return True
    return False


def test_an_order_runs_and_ctrl_c_stops_everything(tmp_path):
    with embedded_site(tmp_path, first_start=True) as site:
        order = site.finished(site.api("orders", {"game_id": site.game(ICEBREAKER), "cards": 5}))
        assert links_in(site.mail_about("ready"))[:2] == [order["download_url"], order["share_url"]]
        wait_for(lambda: order["download_url"] in site.log.read_text(), "the link in the terminal")

        os.killpg(site.process.pid, signal.SIGINT)
        wait_for(lambda: group_is_gone(site.process), "every process to end")
        assert site.process.returncode == 0
        assert "Traceback" not in site.log.read_text()


def test_it_holds_more_connections_than_macos_allows_at_first(tmp_path):
    command = ["sh", "-c", 'ulimit -S -n 256 && exec "$@"', "sh", *BINGO]
    with embedded_site(tmp_path, command) as site, ExitStack() as idle:
        for _ in range(600):
            idle.enter_context(socket.create_connection(("127.0.0.1", urlsplit(site.url).port)))
        assert site.answers("/accounts/login/")


def test_the_wsgi_module_answers_for_another_server(tmp_path):
    code = """
from wsgiref.util import setup_testing_defaults
from bingo_site.wsgi import application
setup_testing_defaults(request := {"PATH_INFO": "/static/bundles/site.css"})
application(request, lambda status, headers: print(status))
"""
    result = bingo("-c", code, command=[sys.executable], BINGO_DATA_DIR=tmp_path)
    assert result.stdout == "200 OK\n", result.stderr


def test_killing_it_leaves_no_worker_behind(tmp_path):
    with embedded_site(tmp_path) as site:
        site.process.kill()
        assert wait_for(lambda: group_is_gone(site.process), "every process to end")


def test_a_port_in_use_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = bingo("serve", "--port", taken.getsockname()[1], BINGO_DATA_DIR=tmp_path)
    assert result.returncode == 2
    assert "Choose another --port" in result.stderr


@pytest.mark.parametrize("role", ["web", "worker"])
def test_a_single_role_names_the_settings_that_it_lacks(role, tmp_path):
    result = bingo(role, BINGO_DATA_DIR=tmp_path, BINGO_SECRET_KEY="set")
    assert result.returncode == 2
    assert "BINGO_BASE_URL, DATABASE_URL, REDIS_URL, EMAIL_URL" in result.stderr
