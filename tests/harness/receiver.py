"""Receives a webhook's messages, on loopback."""

import ssl
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        server.received.append(SimpleNamespace(path=self.path, headers=self.headers, body=body))
        try:
            self.wfile.write(f"HTTP/1.1 {server.status} Fine\r\nLocation: /moved\r\n".encode())
            if server.retry_after:
                self.wfile.write(f"Retry-After: {server.retry_after}\r\n".encode())
            if self.path == "/endless-body":
                self.wfile.write(b"\r\n")
            while self.path.startswith("/endless") and not server.released.wait(0.02):
                self.wfile.write(b"x")
            self.wfile.write(b"Content-Length: 0\r\n\r\n")
        except OSError:
            server.was_cut_off.set()

    def log_message(self, *arguments):
        pass


@contextmanager
def receiving(certificate=None):
    """It answers with `status`. /endless drips a header until `released`, /endless-body a body."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(*certificate)
            server.socket = context.wrap_socket(server.socket, server_side=True)
        server.url = f"{'https' if certificate else 'http'}://127.0.0.1:{server.server_port}"
        server.received, server.status, server.retry_after = [], 204, ""
        server.released, server.was_cut_off = threading.Event(), threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.released.set()
            server.shutdown()
