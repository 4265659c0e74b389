"""Serves a request that offers another protocol as if it had not, which RFC 9110 allows.

Java's HTTP client and `curl --http2` offer HTTP/2 with `Upgrade: h2c`. The parser takes such a
request to end with its headers, so uvicorn would drop the body, or read it as the next request.
"""

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

_INVALID = "Invalid HTTP request received."


class ConnectionWithoutUpgrades(HttpToolsProtocol):
    """Has the headers parsed again without the offer, so that the parser still frames the body."""

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        try:
            self._parse(memoryview(data))
        # CONNECT is an upgrade even without the header.
        except (HttpParserError, HttpParserUpgrade):
            self.logger.warning(_INVALID)
            self.send_400_response(_INVALID)

    def on_headers_complete(self) -> None:
        if not self.parser.should_upgrade():
            super().on_headers_complete()

    def on_message_complete(self) -> None:
        if not self.parser.should_upgrade():
            super().on_message_complete()

    def _parse(self, data: memoryview) -> None:
        while data:
            try:
                self.parser.feed_data(data)
                return
            except HttpParserUpgrade as upgrade:
                data = data[upgrade.args[0] :]
            head = self._head_without_upgrade()
            # The old parser would ignore everything after a request with `Connection: close`.
            self.parser = HttpRequestParser(self)
            # As in uvicorn's own, what follows such a request does not cost it its answer.
            self.parser.set_dangerous_leniencies(lenient_data_after_close=True)
            self.parser.feed_data(head)

    def _head_without_upgrade(self) -> bytes:
        method, version = self.parser.get_method(), self.parser.get_http_version().encode()
        lines = [b"%s %s HTTP/%s" % (method, self.url, version)]
        lines += [b"%s: %s" % (name, value) for name, value in self.headers if name != b"upgrade"]
        return b"\r\n".join(lines) + b"\r\n\r\n"
