import io
import json
import os
import socket

import pytest

from bingo_site.web import connections
from games.files import storage
from games.models import Step, WordList
from tests.harness import broker
from tests.harness.orders import order_game

MORE_THAN_THE_THREADS = 20
LIST = json.dumps({"name": "Slow", "items": ["a", "b"]}).encode()


def test_slow_uploaders_hold_no_thread(server):
    headers = {"Content-Length": len(LIST)}
    lines = [server.begin("POST", "/api/v1/lists", headers) for _ in range(MORE_THAN_THE_THREADS)]
    for line in lines:
        line.send(LIST[:5])
    assert json.load(server.get("/api/v1/lists"))["items"] == []
    lines[0].send(LIST[5:])
    assert lines[0].getresponse().status == 201


def test_a_request_that_is_cut_off_changes_nothing(server):
    line = server.begin("POST", "/api/v1/lists", {"Content-Length": len(LIST) + 1})
    line.send(LIST)
    line.sock.shutdown(socket.SHUT_WR)
    assert line.sock.recv(1) == b""
    assert not WordList.objects.exists()


def test_slow_readers_of_an_export_hold_no_thread(server, game):
    order = order_game(game, 2_500)
    broker.deliver_all()
    path = f"/api/v1/orders/{order.pk}/manifest"
    answers = [server.get(path) for _ in range(9)]
    assert server.get("/api/v1/lists").status == 200
    assert len(json.load(answers[0])["rounds"][0]["cards"]) == 2_500


def test_slow_readers_of_a_large_file_hold_no_thread(server, ready_order):
    step, contents = ready_order.steps.get(kind=Step.Kind.CARDS), os.urandom(2 * 2**20)
    storage.delete(step.key)
    storage.save(step.key, io.BytesIO(contents))
    address = json.load(server.get(f"/api/v1/orders/{ready_order.pk}"))["files"][0]["url"]
    path = address.removeprefix("http://testserver")
    answers = [server.get(path) for _ in range(MORE_THAN_THE_THREADS)]
    assert {answer.status for answer in answers} == {200}
    assert answers[-1].read() == contents


@pytest.mark.parametrize(
    "sent",
    [b"", b"GET / HTTP/1.1\r\nHo", b"POST /api/v1/lists HTTP/1.1\r\nContent-Length: 9\r\n\r\n{"],
)
def test_a_client_that_falls_silent_is_dropped(server, monkeypatch, sent):
    monkeypatch.setattr(connections, "SILENCE_SECONDS", 0.1)
    line = server.connect()
    line.send(sent)
    with line.sock.makefile("rb") as answer:
        assert answer.read()[9:12] in (b"", b"408")


def test_headers_have_a_limit(server):
    line = server.connect()
    line.send(b"GET / HTTP/1.1\r\nCookie: ".ljust(256 * 2**10 + 1, b"a"))
    assert line.sock.recv(12) == b"HTTP/1.1 400"
