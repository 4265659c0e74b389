"""A request that offers another protocol is served as if it had not."""

import asyncio
import json
import logging
import random
import subprocess
from unittest.mock import Mock

import pytest
from uvicorn.server import ServerState

from bingo_site.web.connections import BoundedConnection
from bingo_site.web.server import configuration
from games.models import WordList
from tests.harness.processes import need

H2C = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"
OFFERS = {
    "h2c": H2C,
    "websocket": b"upgrade: WebSocket\r\nconnection: keep-alive, upgrade\r\n",
    "several": b"Upgrade: TLS/1.3\r\nEmpty:\r\nUPGRADE: h2c\r\nProxy-Connection: upgrade\r\n",
}
# A body that looks like a request must stay a body.
BODY = b"DELETE /hidden HTTP/1.1\r\n\r\n"
FRAMED = {
    "length": b"Content-Length: %d\r\n\r\n%s" % (len(BODY), BODY),
    "chunks": b"Transfer-Encoding: chunked\r\n\r\n4\r\n%s\r\n%x\r\n%s\r\n0\r\nUpgrade: h2c\r\n\r\n"
    % (BODY[:4], len(BODY) - 4, BODY[4:]),
}
POST, NEXT = b"POST /first?a=%20 HTTP/1.1\r\n", b"GET /next HTTP/1.1\r\n\r\n"


async def exchange(*packets):
    """Returns the whole requests that the application got, and the statuses that the client got."""
    requests = []

    async def application(scope, receive, send):
        body, message = b"", {"more_body": True}
        while message.get("more_body"):
            message = await receive()
            body += message.get("body", b"")
        if message["type"] == "http.request":
            requests.append((scope["method"], scope["path"], scope["query_string"], body))
            await send({"type": "http.response.start", "status": 204})
            await send({"type": "http.response.body"})

    # On a socket, the kernel would decide where one packet ends.
    transport = Mock(asyncio.Transport, get_extra_info=lambda name: None)
    transport.is_closing = lambda: transport.close.called
    state = ServerState()
    connection = BoundedConnection(configuration(lambda: application), state, {})
    connection.connection_made(transport)
    for packet in packets:
        if not transport.is_closing():
            connection.data_received(packet)
            await asyncio.sleep(0)
    while state.tasks and not transport.is_closing():
        await asyncio.wait(state.tasks)
    connection.connection_lost(None)
    written = [call.args[0] for call in transport.write.call_args_list]
    return requests, [int(each[9:12]) for each in written if each.startswith(b"HTTP/")]


def sent(*packets):
    return asyncio.run(asyncio.wait_for(exchange(*packets), 20))


FIRST_READ, NEXT_READ = ("POST", "/first", b"a=%20", BODY), ("GET", "/next", b"", b"")


@pytest.mark.parametrize("framing", FRAMED)
@pytest.mark.parametrize("offer", OFFERS)
def test_the_body_and_the_next_request_arrive(offer, framing, caplog):
    stream = (POST + OFFERS[offer] + FRAMED[framing]) * 2 + NEXT
    expected = ([FIRST_READ, FIRST_READ, NEXT_READ], [204] * 3)
    assert sent(stream) == expected
    assert sent(*(bytes([byte]) for byte in stream)) == expected
    assert caplog.messages == []


@pytest.mark.parametrize("framing", FRAMED)
def test_a_packet_may_end_at_any_byte(framing):
    stream = POST + H2C + FRAMED[framing] + NEXT
    for cut in range(1, len(stream)):
        assert sent(stream[:cut], stream[cut:]) == ([FIRST_READ, NEXT_READ], [204, 204]), cut


def test_an_offer_without_a_body_does_not_hide_the_next_request():
    assert sent(b"GET /next HTTP/1.1\r\n" + H2C + b"\r\n" + NEXT) == ([NEXT_READ] * 2, [204] * 2)


@pytest.mark.parametrize("start", [POST + b"Connection: close\r\n", POST.replace(b"1.1", b"1.0")])
def test_a_connections_last_request_keeps_its_body(start):
    assert sent(start + H2C + FRAMED["length"] + NEXT) == ([FIRST_READ], [204])


def test_a_client_that_waits_to_send_its_body_is_asked_once():
    head = POST + H2C + b"Expect: 100-continue\r\n" + FRAMED["length"].removesuffix(BODY)
    assert sent(head, BODY) == ([FIRST_READ], [100, 204])


@pytest.mark.parametrize(
    "head",
    [
        POST + H2C + b"Content-Length: 0\r\nTransfer-Encoding: chunked\r\n",
        POST + H2C + b"Content-Length: 0\r\nContent-Length: 28\r\n",
        POST + H2C + b"Transfer-Encoding: gzip\r\n",
        b"CONNECT /first HTTP/1.1\r\nContent-Length: 28\r\n",
    ],
)
def test_a_body_whose_end_is_in_doubt_closes_the_connection(head):
    requests, statuses = sent(head + b"\r\n", BODY, NEXT)
    assert (statuses, [each for each in requests if each[1] != "/first"]) == ([400], [])


def test_a_large_body_does_not_count_as_headers():
    body = random.Random(1).randbytes(2**20)
    stream = POST + H2C + b"Content-Length: %d\r\n\r\n%s" % (len(body), body)
    requests, statuses = sent(stream[:300_000], stream[300_000:600_000], stream[600_000:])
    assert (statuses, requests[0][3] == body) == ([204], True)


def test_curl_posts_with_http2_on_offer(server, caplog):
    need("curl", "apt-get install curl")
    command = ["curl", "--http2", "--noproxy", "*", "--verbose", "--oauth2-bearer", server.token]
    command += ["--json", json.dumps({"name": "Trees", "items": ["Oak", "Ash"]})]
    command += [f"http://127.0.0.1:{server.port}/api/v1/lists"]
    done = subprocess.run(command, capture_output=True, text=True, check=True, timeout=20)
    assert "> Upgrade: h2c" in done.stderr
    assert json.loads(done.stdout)["name"] == WordList.objects.get().name == "Trees"
    assert [each.message for each in caplog.records if each.levelno >= logging.WARNING] == []
