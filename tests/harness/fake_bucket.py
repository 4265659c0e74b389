"""A bucket in memory, on loopback, makes the faults that a real server will not show on demand."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit

import botocore.session
import pytest

_LOADER = botocore.session.create_loader()


@pytest.fixture(autouse=True)
def models_read_once(monkeypatch):
    """Each of botocore's sessions would parse the same megabytes of JSON again."""
    monkeypatch.setattr(botocore.session, "create_loader", lambda paths: _LOADER)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    @property
    def key(self):
        return unquote(urlsplit(self.path).path).removeprefix("/bingo").removeprefix("/")

    def answer(self, status, body=b"", cut=False):
        self.server.requests.append(self.command)
        self.server.thawed.wait()
        self.send_response(status)
        self.send_header("Content-Length", len(body))
        self.send_header("ETag", '"1"')
        if self.server.region:
            self.send_header("x-amz-bucket-region", self.server.region)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body[: len(body) // 2] if cut else body)
        self.close_connection = cut

    def do_HEAD(self):
        self.do_GET()

    def do_GET(self):
        files, fault = self.server.files, self.command == "GET" and self.server.download_fault
        if self.server.status != 200:
            self.answer(self.server.status)
        elif not self.key:
            (prefix,) = parse_qs(urlsplit(self.path).query).get("prefix", [""])
            entry = "<Contents><Key>{}</Key><LastModified>2020-01-01</LastModified></Contents>"
            entries = "".join(entry.format(key) for key in sorted(files) if key.startswith(prefix))
            self.answer(200, f"<ListBucketResult>{entries}</ListBucketResult>".encode())
        elif self.key not in files:
            self.answer(404)
        elif fault == "changed":
            self.answer(412, b"<Error><Code>PreconditionFailed</Code></Error>")
        else:
            self.answer(200, files[self.key], cut=fault == "cut")

    def do_PUT(self):
        self.server.files[self.key] = self.rfile.read(int(self.headers["Content-Length"]))
        self.answer(200)

    def do_DELETE(self):
        self.server.deletes += 1
        if self.key in self.server.locked or self.server.status != 200:
            self.answer(403)
        else:
            self.server.files.pop(self.key, None)
            self.answer(204)

    def log_message(self, *arguments):
        pass


@contextmanager
def fake_bucket():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.files, server.locked, server.deletes = {}, set(), 0
        server.region, server.status, server.download_fault = "", 200, None
        server.requests, server.thawed = [], threading.Event()
        server.thawed.set()
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.thawed.set()
            server.shutdown()
