"""The files in deploy/, with real Caddy in front of `bingo serve`."""

import re
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from urllib.parse import urlsplit

import pytest
import requests
from storages.backends.s3 import S3Storage

from bingo_site.bucket import bucket_storage
from tests.harness import ICEBREAKER, ROOT, servers
from tests.harness.pdfs import page_texts
from tests.harness.phones import next_state
from tests.harness.pictures import photo
from tests.harness.processes import clean_environment, free_ports, need, running, wait_for
from tests.harness.sites import DATA, embedded_site

DEPLOY = ROOT / "deploy"
ORGANISER = "organiser@example.org"


class Visitor(requests.Session):
    """Speaks to Caddy, and trusts only Caddy's own authority."""

    def __init__(self, url, folder):
        super().__init__()
        self.url, self.folder, self.trust_env = url, folder, False
        self.verify = str(folder / "caddy/pki/authorities/local/root.crt")

    def request(self, method, url, **options):
        url = self.url + url if url.startswith("/") else url
        return super().request(method, url, timeout=60, **options)

    def submit(self, path, headers=(), **fields):
        self.get(path)
        fields["csrfmiddlewaretoken"] = self.cookies["csrftoken"]
        return self.post(path, fields, headers={"Origin": self.url, **dict(headers)})


@contextmanager
def caddy(folder, url, plain_port, **upstreams):
    """Adds to the shipped file only what keeps Caddy on loopback, and away from ACME servers."""
    local = f"local_certs\ndefault_bind 127.0.0.1\nhttp_port {plain_port}\n"
    local += f"https_port {urlsplit(url).port}\n"
    shipped = (DEPLOY / "Caddyfile").read_text()
    text, added = re.subn(r"(?m)^\{\n", "{\n" + local, shipped)
    assert added == 1
    assert {"admin off", "skip_install_trust"} <= {line.strip() for line in shipped.splitlines()}
    (folder / "Caddyfile").write_text(text)
    homes = dict.fromkeys(["XDG_DATA_HOME", "XDG_CONFIG_HOME"], folder)
    environment = clean_environment(BINGO_BASE_URL=url, **homes, **upstreams)
    command = [need("caddy", "apt-get install caddy"), "run", "--config", folder / "Caddyfile"]
    with running(command, folder / "caddy.log", env=environment), Visitor(url, folder) as visitor:

        def has_a_certificate():
            with suppress(OSError):
                return visitor.get("/healthz").status_code

        wait_for(has_a_certificate, "Caddy")
        yield visitor


def address_of(url):
    return urlsplit(url).netloc


@pytest.fixture(scope="module")
def ports():
    return dict(zip(["http", "https"], free_ports(2), strict=True))


@pytest.fixture(scope="module")
def public(tmp_path_factory, ports):
    """Takes from the shipped settings all but the address and the folders."""
    shipped = dict(re.findall(r"(?m)^(\w+)=(.*)", (DEPLOY / "settings.env").read_text()))
    del shipped["BINGO_DATA_DIR"], shipped["TMPDIR"]
    shipped["BINGO_BASE_URL"] = f"https://localhost:{ports['https']}"
    inbox = servers.Inbox()
    with (
        servers.smtp(inbox) as smtp,
        embedded_site(tmp_path_factory.mktemp("public"), **shipped, **smtp.settings) as site,
    ):
        site.inbox, site.token = inbox, site.new_token(ORGANISER)
        yield site


@pytest.fixture(scope="module")
def script(public, ports, tmp_path_factory):
    """A visitor who has the organiser's token."""
    folder, url = tmp_path_factory.mktemp("caddy"), public.settings["BINGO_BASE_URL"]
    with caddy(folder, url, ports["http"], SITE_UPSTREAM=address_of(public.url)) as visitor:
        visitor.headers["Authorization"] = f"Bearer {public.token}"
        yield visitor


@pytest.fixture
def visitor(script):
    with Visitor(script.url, script.folder) as visitor:
        yield visitor


@pytest.fixture(scope="module")
def party(public):
    """Gives the event's path, its order and a guest's link."""
    rounds = [{"game_id": public.game(ICEBREAKER)}]
    at = "events/" + public.api("events", {"name": "Party", "rounds": rounds})["id"]
    public.api(f"{at}/players", {"players": [{"name": "Guest"}]})
    order = public.finished(public.api(f"{at}/orders", {"seed": "party"}))
    return at, order, public.api(f"{at}/players")["items"][0]["url"]


def test_plain_http_leads_to_https(visitor, ports):
    answer = visitor.get(f"http://localhost:{ports['http']}/library/", allow_redirects=False)
    assert answer.status_code == 308
    assert re.fullmatch(r"https://localhost(:\d+)?/library/", answer.headers["Location"])


@pytest.mark.skipif(sys.platform != "linux", reason="Needs a second loopback address")
def test_a_mailed_code_signs_in_and_counts_against_the_visitors_own_address(public, visitor):
    visitor.adapters["https://"].init_poolmanager(1, 1, source_address=("127.0.0.7", 0))
    invented = {"X-Forwarded-For": "198.51.100.1"}
    confirm = visitor.submit("/accounts/login/", invented, email=ORGANISER).url
    visitor.submit(confirm, code=public.mail_about("code")["Subject"].split()[-1])
    assert ORGANISER in visitor.get("/accounts/", allow_redirects=False).text
    assert {cookie.secure for cookie in visitor.cookies if cookie.name == "sessionid"} == {True}
    with closing(sqlite3.connect(public.folder / DATA / "bingo.sqlite3")) as database:
        counted = str(database.execute("SELECT * FROM games_allowance").fetchall())
    assert re.findall(r"codes-from:([\d.]+)", counted) == ["127.0.0.7"]


def test_a_large_upload_arrives_whole(script):
    # A reader stops at the end of the picture, so the padding costs no time to decode.
    files = [("files", (f"{n}.jpg", photo(n) + bytes(8 * 2**20))) for n in range(9)]
    answer = script.post("/api/v1/lists/pictures", files=files)
    assert answer.status_code == 201, answer.text
    assert len(answer.request.body) > 72 * 2**20
    assert len(answer.json()["items"]) == 9


def test_a_mailed_link_and_its_file_download(public, party, visitor):
    _, order, _ = party
    assert order["download_url"].startswith(visitor.url)
    assert visitor.get(order["download_url"]).status_code == 200
    assert "Guest" in page_texts(visitor.get(order["files"][0]["url"]).content)[0]


def test_a_phone_hears_each_call_while_its_stream_is_open(party, script, visitor):
    at, _, link = party
    with visitor.get(f"{link}/live", stream=True) as answer:
        stream = answer.iter_lines(chunk_size=None)
        assert next_state(stream)["calls_made"] == 0
        for count in (1, 2):
            assert script.post(f"/api/v1/{at}/night/call", json={}).status_code == 200
            assert next_state(stream)["calls_made"] == count


@pytest.fixture(scope="module")
def bucket():
    with servers.seaweedfs() as server:
        yield server.settings


@pytest.fixture(scope="module")
def before_a_bucket(bucket, tmp_path_factory):
    """Caddy as compose starts it, while the site is down."""
    port, plain_port, nobody = free_ports(3)
    with caddy(
        tmp_path_factory.mktemp("caddy"),
        f"https://localhost:{port}",
        plain_port,
        SITE_UPSTREAM=f"127.0.0.1:{nobody}",
        BUCKET_UPSTREAM=address_of(bucket["BINGO_S3_ENDPOINT_URL"]),
    ) as visitor:
        yield visitor


def test_only_presigned_downloads_reach_the_bucket(bucket, before_a_bucket):
    def storage_at(endpoint):
        keys = {"access_key": "bingo", "secret_key": bucket["AWS_SECRET_ACCESS_KEY"]}
        options = bucket_storage("bingo", endpoint)["OPTIONS"] | {"region_name": "us-east-1"}
        return S3Storage(**options, **keys)

    visitor, inside = before_a_bucket, storage_at(bucket["BINGO_S3_ENDPOINT_URL"])
    inside.bucket.create()
    inside.bucket.put_object(Key="orders/cards.pdf", Body=b"The cards")
    named = {"ResponseContentDisposition": 'attachment; filename="A night out.pdf"'}
    link = storage_at(visitor.url).url("orders/cards.pdf", parameters=named)

    answer = visitor.get(link, headers={"Authorization": "Bearer a-token-for-the-site"})
    assert (answer.status_code, answer.content) == (200, b"The cards")
    assert answer.headers["Content-Disposition"] == named["ResponseContentDisposition"]
    assert visitor.get(link.replace("cards.pdf", "other.pdf")).status_code == 403
    for_the_site = [visitor.get(link.partition("?")[0]), visitor.put(link), visitor.delete(link)]
    assert [answer.status_code for answer in for_the_site] == [502] * 3


def test_caddys_log_of_an_error_holds_no_secret(before_a_bucket):
    visitor, log = before_a_bucket, before_a_bucket.folder / "caddy.log"
    before = log.read_text().count('"status":502')
    headers = {"Referer": f"{visitor.url}/h/SECRET", "X-CSRFToken": "SECRET"}
    assert visitor.get("/p/SECRET/live?next=/d/SECRET", headers=headers).status_code == 502
    wait_for(lambda: log.read_text().count('"status":502') > before, "the error")
    assert "connection refused" in log.read_text()
    assert "SECRET" not in log.read_text()


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("bingo.localhost", "Put sudo in front"),
        ("HTTPS://Bingo.localhost/", "Put sudo in front"),
        ("bingo.example.org", "only an example"),
        *(
            (wrong, "Give the site's name")
            for wrong in (
                "",
                "bingo",
                "127.0.0.1",
                "a.localhost/b",
                "a.localhost\nb",
                "é.localhost",
            )
        ),
    ],
)
def test_the_installer_checks_the_name_and_then_who_runs_it(tmp_path, name, answer):
    """`id` names an ordinary user, so nothing can be installed even when root runs the tests."""
    (tmp_path / "id").write_text("#!/bin/sh\necho 1000\n")
    (tmp_path / "id").chmod(0o755)
    path = {"PATH": f"{tmp_path}:/usr/bin:/bin"}
    result = subprocess.run([DEPLOY / "install", name], env=path, capture_output=True, text=True)
    assert (result.returncode, answer in result.stderr) == (2, True)


def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    """It checks that the program exists, so the copy names one that does."""
    unit = (DEPLOY / "bingo-press.service").read_text()
    copy = tmp_path / "bingo-press.service"
    copy.write_text(unit.replace("/opt/bingo-press/current/bin/bingo", sys.executable))
    analyze = need("systemd-analyze", "apt-get install systemd")
    result = subprocess.run(
        [analyze, "verify", "--recursive-errors=no", copy], capture_output=True, text=True
    )
    assert (result.returncode, result.stdout + result.stderr) == (0, "")
