"""`bingo doctor` and the operator's page name each fault, and what to do about it."""

import json
import threading
from contextlib import contextmanager
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.core.cache import cache
from django.test import Client
from django.utils import timezone

from bingo_site.accounts.models import User
from bingo_site.backups import last_backup
from bingo_site.operating import address_check, checks, mail_check
from tests.harness import servers
from tests.harness.processes import bingo, free_ports
from workers import heartbeat


@contextmanager
def answering(answer):
    """`answer` takes a path, and gives a status and a body."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, body = answer(self.path)
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def this_site(**headers):
    return lambda path: (200, Client().get(path, headers=headers).content)


@pytest.mark.parametrize(
    ("answer", "reach", "verdict", "words"),
    [
        (this_site(), "computer", "fine", "from this computer only"),
        (this_site(), "network", "note", "guests at home"),
        (this_site(), "anyone", "wrong", "has no https"),
        (this_site(X_Forwarded_For="192.0.2.7"), "computer", "wrong", "Set BINGO_PROXIES"),
        (lambda path: (502, b""), "anyone", "wrong", "cannot reach the site"),
        (lambda path: (404, b""), "anyone", "wrong", "other than this site"),
        (lambda path: (200, b"<h1>Welcome"), "anyone", "wrong", "other than this site"),
        (lambda path: (200, json.dumps({"proof": "a"}).encode()), "anyone", "wrong", "other than"),
    ],
)
def test_the_address_is_asked(site, settings, answer, reach, verdict, words):
    with answering(answer) as settings.BINGO_BASE_URL:
        settings.BINGO_REACH = reach
        (found,) = address_check.findings()
    assert (found.verdict, words in found.text) == (verdict, True), found


class Picky(servers.Inbox):
    answer_to_sender = "250 OK"

    async def handle_MAIL(self, server, session, envelope, address, options):
        return self.answer_to_sender


def test_the_mail_server_is_tried_and_sent_nothing(settings):
    def finding():
        (found,) = mail_check.findings()
        return f"{found.verdict}: {found.text} {found.detail}"

    assert finding().startswith("wrong: There is no mail server")
    settings.BINGO_REACH = "computer"
    assert finding().startswith("note: There is no mail server")
    with servers.smtp(inbox := Picky()) as server:
        settings.BINGO_MAIL_FOLDER, settings.EMAIL_HOST = None, "127.0.0.1"
        settings.EMAIL_PORT = int(server.settings["EMAIL_URL"].rpartition(":")[2])
        assert finding().startswith("fine: 127.0.0.1 takes mail from bingo@testserver")
        inbox.answer_to_sender = "553 Not your domain"
        assert "Set BINGO_FROM_EMAIL to an address of yours. 553 Not your domain" in finding()
        inbox.answer_to_sender = "530 Authentication required"
        assert "Check the user and the password" in finding()
        settings.EMAIL_USE_TLS = True
        assert "No safe connection" in finding()
    assert ("does not answer" in finding(), inbox.received) == (True, [])


def test_the_page_puts_faults_first_and_leaves_no_file(site, settings, stored_files, tmp_path):
    settings.BINGO_BASE_URL, settings.BINGO_REACH = "http://127.0.0.1:1", "computer"
    (operator := Client()).force_login(User.objects.create_superuser("boss@example.org"))
    heartbeat.beat()
    found = operator.get("/site/state").context["findings"]
    assert [(each.part, each.verdict) for each in found[:2]] == [
        ("Address", "wrong"),
        ("Database", "fine"),
    ]
    assert not stored_files()
    (tmp_path / "files").rename(tmp_path / "moved")
    assert {each.part for each in checks.findings() if each.verdict == "wrong"} == {
        "Address",
        "File storage",
    }


def test_the_doctor_names_every_part_that_is_down_and_no_password(tmp_path):
    nowhere = f"127.0.0.1:{free_ports(1)[0]}"
    result = bingo(
        "doctor",
        BINGO_DATA_DIR=tmp_path,
        BINGO_BASE_URL=f"http://{nowhere}",
        DATABASE_URL=f"postgres://bingo:hunter2@{nowhere}/bingo",
        REDIS_URL=f"redis://:hunter2@{nowhere}/0",
        EMAIL_URL=f"smtp://bingo:hunter2@{nowhere}",
        BINGO_S3_BUCKET="bingo",
        BINGO_S3_ENDPOINT_URL=f"http://{nowhere}",
        AWS_ACCESS_KEY_ID="bingo",
        AWS_SECRET_ACCESS_KEY="hunter2",
    )
    assert (result.returncode, result.stderr, "hunter2" in result.stdout) == (1, "", False)
    for name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "BINGO_S3_BUCKET", "BINGO_BASE_URL"):
        assert name in result.stdout


def test_the_doctor_begins_no_site_in_a_mistyped_folder(tmp_path):
    result = bingo("doctor", BINGO_DATA_DIR=tmp_path / "slip")
    assert (result.returncode, "holds no site" in " ".join(result.stdout.split())) == (1, True)
    assert not any(tmp_path.iterdir())


def test_the_doctor_names_a_malformed_setting(tmp_path):
    (tmp_path / "bingo.sqlite3").touch()
    result = bingo("doctor", BINGO_DATA_DIR=tmp_path, EMAIL_URL="mail.example.org")
    assert (result.returncode, "EMAIL_URL is wrong" in result.stdout) == (1, True)


def test_a_missing_or_old_backup_is_noted(site, settings):
    def finding():
        return next(each for each in checks.findings() if each.part == "Backups")

    settings.BINGO_BASE_URL = "http://127.0.0.1:1"
    cache.clear()
    assert (finding().verdict, "None has been made" in finding().text) == ("note", True)
    for days, verdict in ((8, "note"), (6, "fine")):
        last_backup.record(timezone.now() - timedelta(days=days))
        assert (finding().verdict, "bingo backup" in finding().text) == (verdict, days == 8)
