"""Bingo Press as real processes, in either configuration."""

import email
import email.policy
import json
import re
import secrets
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.request import ProxyHandler, Request, build_opener

from tests.harness import servers
from tests.harness.processes import BINGO, bingo, clean_environment, free_ports, running, wait_for

# With a space, as on macOS.
DATA = "Application Support é"


def fetch(url, data=None, headers=None):
    """The response, whatever its status, after any redirects."""
    try:
        return build_opener(ProxyHandler({})).open(Request(url, data, headers or {}), timeout=60)
    except HTTPError as error:
        return error


def links_in(message):
    return re.findall(r"https?://\S+", message.get_body("plain").get_content())


@dataclass
class Site:
    url: str
    folder: Path
    settings: dict
    inbox: servers.Inbox | None = None
    process: object = None
    command: tuple = tuple(BINGO)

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

    def api(self, path, body=None, headers=()):
        headers = {
            "Authorization": f"Bearer {self.token}",
            "Content-Type": "application/json",
            **dict(headers),
        }
        data = None if body is None else json.dumps(body).encode()
        with fetch(f"{self.url}/api/v1/{path}", data, headers) as response:
            assert response.status < 300, response.read()
            return json.load(response)

    def game(self, items, **options):
        words = self.api("lists", {"name": "Words", "items": items})
        return self.api("games", {"name": "Game", "list_id": words["id"], **options})["id"]

    def finished(self, order):
        def ended():
            latest = self.api(f"orders/{order['id']}")
            return latest["status"] not in ("queued", "running") and latest

        return wait_for(ended, "the order")

    def mails(self):
        files = sorted((self.folder / DATA / "mail").glob("*.eml"))
        raw = self.inbox.received if self.inbox else [file.read_bytes() for file in files]
        return [email.message_from_bytes(each, policy=email.policy.default) for each in raw]

    def mail_about(self, words):
        def arrived():
            return [mail for mail in self.mails() if words in mail["Subject"]]

        return wait_for(arrived, f"a mail about “{words}”")[-1]

    def answers(self, path):
        try:
            with fetch(self.url + path) as response:
                return response.status == 200
        except (URLError, ConnectionError):
            return False

    def role(self, *arguments):
        environment = clean_environment(**self.settings)
        return running([*self.command, *arguments], self.log, env=environment, cwd=self.folder)


@contextmanager
def embedded_site(folder, command=BINGO, **settings):
    (port,) = free_ports(1)
    site = Site(
        f"http://127.0.0.1:{port}",
        folder,
        {"BINGO_DATA_DIR": folder / DATA, **settings},
        command=command,
    )
    with site.role("serve", "--port", port) as site.process:
        wait_for(lambda: site.answers("/readyz"), "bingo serve", every=0.2)
        yield site


@contextmanager
def full_site(folder):
    """The roles of the compose file, on PostgreSQL, Redis, SeaweedFS and SMTP."""
    with ExitStack() as stack:
        inbox, settings = servers.Inbox(), {"BINGO_DATA_DIR": folder / DATA}
        for server in (servers.postgresql, servers.redis, servers.seaweedfs):
            settings |= stack.enter_context(server())
        settings |= stack.enter_context(servers.smtp(inbox))
        (port,) = free_ports(1)
        site = Site(f"http://127.0.0.1:{port}", folder, settings, inbox)
        settings |= {"BINGO_BASE_URL": site.url, "BINGO_SECRET_KEY": secrets.token_hex(32)}
        stack.enter_context(site.role("web", "--port", port))
        wait_for(lambda: site.answers("/healthz"), "bingo web", every=0.2)
        stack.enter_context(site.role("worker", "--queue", "orders", "--concurrency", 2))
        stack.enter_context(site.role("worker", "--queue", "mail", "--concurrency", 1))
        stack.enter_context(site.role("beat"))
        wait_for(lambda: site.answers("/readyz"), "the workers", every=0.2)
        yield site
