"""Runs Bingo Press as real processes, in either configuration."""

import ast
import email
import email.policy
import json
import re
import secrets
import sqlite3
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from http.client import HTTPConnection
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.parse import urlencode, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import psycopg
from urllib3 import encode_multipart_formdata

from tests.harness import servers
from tests.harness.migrated import put_database_in
from tests.harness.processes import BINGO, bingo, clean_environment, free_ports, running, wait_for

# With a space, as on macOS.
DATA = "Application Support é"


def fetch(url, data=None, headers=None, method=None):
    """Returns the response, whatever its status, after any redirects."""
    request = Request(url, data, headers or {}, method=method)
    try:
        return build_opener(ProxyHandler({})).open(request, timeout=60)
    except HTTPError as error:
        return error


def links_in(message):
    return re.findall(r"https?://\S+", message.get_body("plain").get_content())


@dataclass
class Site:
    url: str
    folder: Path
    settings: dict
    inbox: object = None
    command: tuple = tuple(BINGO)
    servers: dict | None = None
    process: object = None

    @property
    def log(self):
        return self.folder / "site.log"

    @cached_property
    def token(self):
        return self.new_token("organiser@example.org")

    def new_token(self, email):
        return bingo(
            "token", email, command=self.command, cwd=self.folder, **self.settings
        ).stdout.strip()

    def api(self, path, body=None, headers=(), method=None):
        headers = {
            "Authorization": f"Bearer {self.token}",
            "Content-Type": "application/json",
            **dict(headers),
        }
        data = None if body is None else json.dumps(body).encode()
        with fetch(f"{self.url}/api/v1/{path}", data, headers, method) as response:
            assert response.status < 300, response.read()
            return None if response.status == 204 else json.load(response)

    def upload(self, path, files):
        body, kind = encode_multipart_formdata([("files", file) for file in files.items()])
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": kind}
        with fetch(f"{self.url}/api/v1/{path}", body, headers) as response:
            assert response.status < 300, response.read()
            return json.load(response)

    def game(self, items, **options):
        words = self.api("lists", {"name": "Words", "items": items})
        return self.api("games", {"name": "Game", "list_id": words["id"], **options})["id"]

    def finished(self, order, every=None):
        def ended():
            latest = self.api(f"orders/{order['id']}")
            return latest["status"] not in ("queued", "running") and latest

        return wait_for(ended, "the order", every=every)

    def mails(self):
        files = sorted((self.folder / DATA / "mail").glob("*.eml"))
        raw = self.inbox.received if self.inbox else [file.read_bytes() for file in files]
        return [email.message_from_bytes(each, policy=email.policy.default) for each in raw]

    def mail_about(self, words):
        def arrived():
            return [mail for mail in self.mails() if words in mail["Subject"]]

        return wait_for(arrived, f"a mail about “{words}”")[-1]

    def mails_with(self, order):
        return [mail for mail in self.mails() if order["id"] in " ".join(links_in(mail))]

    def run_python(self, code, **settings):
        """In a Django shell on the site's database."""
        code = f"from django.utils import timezone\n{code}"
        result = bingo("manage", "shell", "-v0", "-c", code, **self.settings | settings)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def run_sql(self, statement):
        """Much quicker than `run_python`, which starts Django."""
        url, file = self.settings.get("DATABASE_URL"), self.folder / DATA / "bingo.sqlite3"
        with closing(
            psycopg.connect(url) if url else sqlite3.connect(file, timeout=60)
        ) as database:
            database.execute(statement)
            database.commit()

    def stored_keys(self, order):
        listing = f"storage.listing(storage.folder_of('{order['id']}'))"
        code = f"from games.files import storage; print([key for key, _ in {listing}])"
        return ast.literal_eval(self.run_python(code))

    def ask_for_code(self, address, via_proxy_from=""):
        """Whether the sign-in form accepted the request."""
        token = secrets.token_hex(16)
        headers = {"Cookie": f"csrftoken={token}", "X-CSRFToken": token}
        if via_proxy_from:
            public = self.settings["BINGO_BASE_URL"]
            headers |= {"Origin": public, "X-Forwarded-Proto": "https"}
            headers["X-Forwarded-For"] = f"198.51.100.1, {via_proxy_from}"
        with closing(HTTPConnection(urlsplit(self.url).netloc, timeout=60)) as connection:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            connection.request("POST", "/accounts/login/", urlencode({"email": address}), headers)
            return connection.getresponse().status == 302

    def answers(self, path):
        try:
            with fetch(self.url + path) as response:
                return response.status == 200
        except (URLError, ConnectionError):
            return False

    def let_phones_in(self):
        """A test's phones are on loopback, so that is where they are let in."""
        (self.folder / DATA / "network-address").write_text(self.url)
        return self

    def role(self, *arguments):
        environment = clean_environment(**self.settings)
        return running([*self.command, *arguments], self.log, env=environment, cwd=self.folder)


@contextmanager
def embedded_site(folder, command=BINGO, first_start=False, options=(), **settings):
    """With `first_start`, `bingo serve` has to make its data folder and its tables itself."""
    if not (first_start or {"DATABASE_URL", "BINGO_DATA_DIR"} & settings.keys()):
        put_database_in(folder / DATA)
    (port,) = free_ports(1)
    site = Site(
        f"http://127.0.0.1:{port}",
        folder,
        {"BINGO_DATA_DIR": folder / DATA, **settings},
        command=command,
    )
    with site.role("serve", "--port", port, *options) as site.process:
        wait_for(lambda: site.answers("/readyz"), "bingo serve", every=0.2)
        yield site


@contextmanager
def full_site_without_workers(folder, command=BINGO, **settings):
    """Runs the web role alone, on PostgreSQL, Redis, SeaweedFS and SMTP."""
    with ExitStack() as stack:
        inbox = servers.Inbox()
        wanted = {
            "database": servers.postgresql(),
            "redis": servers.redis(),
            "storage": servers.seaweedfs(),
            "smtp": servers.smtp(inbox),
        }
        started = {name: stack.enter_context(server) for name, server in wanted.items()}
        (port,) = free_ports(1)
        site = Site(f"http://127.0.0.1:{port}", folder, settings, inbox, command, started)
        for server in started.values():
            settings |= server.settings
        settings |= {"BINGO_BASE_URL": site.url, "BINGO_SECRET_KEY": secrets.token_hex(32)}
        settings["BINGO_DATA_DIR"] = folder / DATA
        stack.enter_context(site.role("web", "--port", port))
        wait_for(lambda: site.answers("/healthz"), "bingo web", every=0.2)
        yield site


@contextmanager
def full_site(folder):
    """Runs the roles of the compose file."""
    with (
        full_site_without_workers(folder) as site,
        site.role("worker", "--queue", "orders", "--concurrency", 2),
        site.role("worker", "--queue", "mail", "--concurrency", 1),
    ):
        wait_for(lambda: site.answers("/readyz"), "the workers", every=0.2)
        yield site
