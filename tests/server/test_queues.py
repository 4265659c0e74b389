"""How requests wait for a thread. The pool here answers only when the test lets it."""

import asyncio

from bingo_site.web.queues import Limits, Queue, client_of


class Crowd:
    def __init__(self, limits):
        self.started, self.answers, self.tasks, self.gone = [], {}, {}, {}
        self.go = asyncio.Semaphore(0)
        self.queue = Queue(self.pool, limits)

    async def pool(self, scope, receive, send):
        self.started.append(scope["name"])
        await self.go.acquire()

    async def ask(self, *names, accept=b"*/*"):
        """A name's first letter is its client."""
        for name in names:
            self.gone[name] = asyncio.get_running_loop().create_future()
            scope = {
                "name": name,
                "gone": self.gone[name],
                "method": "GET",
                "path": f"/p/{name[0]}",
            }
            scope["headers"] = [(b"accept", accept), (b"accept-language", b"de")]

            async def send(message, name=name):
                self.answers.setdefault(name, {}).update(message)

            self.tasks[name] = asyncio.create_task(self.queue(scope, None, send))
        await self.settle()

    async def finish(self, count):
        for _ in range(count):
            self.go.release()
            await self.settle()

    async def settle(self):
        for _ in range(10):
            await asyncio.sleep(0)


def test_clients_take_turns_and_none_has_every_thread():
    async def run():
        crowd = Crowd(Limits(2, 1))
        await crowd.ask("a1", "a2", "a3")
        assert crowd.started == ["a1"]
        await crowd.ask("b1", "b2", "c1")
        await crowd.finish(6)
        assert crowd.started[:3] == ["a1", "b1", "c1"]
        assert sorted(crowd.started) == sorted(crowd.tasks)

    asyncio.run(run())


def test_a_request_whose_client_has_gone_never_runs():
    async def run():
        crowd = Crowd(Limits(1, 1))
        await crowd.ask("a1", "b1", "c1")
        crowd.gone["b1"].set_result(None)
        await crowd.finish(2)
        await crowd.ask("d1")
        assert (crowd.started, crowd.answers) == (["a1", "c1", "d1"], {})

    asyncio.run(run())


def test_a_full_queue_says_when_to_ask_again():
    async def run():
        crowd = Crowd(Limits(1, 1, waiting_each=1, waiting=2))
        await crowd.ask("a1", "a2", "a3", "b1")
        await crowd.ask("c1", accept=b"text/html")
        assert {name: each["status"] for name, each in crowd.answers.items()} == {
            "a3": 429,
            "c1": 503,
        }
        assert all(b"retry-after" in dict(each["headers"]) for each in crowd.answers.values())
        assert b'"code": "busy"' in crowd.answers["a3"]["body"]
        assert b'<html lang="de"' in crowd.answers["c1"]["body"]

    asyncio.run(run())


def test_a_request_that_has_waited_too_long_is_refused():
    async def run():
        crowd = Crowd(Limits(1, 1, longest_wait_seconds=0.01))
        await crowd.ask("a1", "b1")
        await crowd.tasks["b1"]
        await crowd.finish(1)
        assert (crowd.started, crowd.answers["b1"]["status"]) == (["a1"], 503)

    asyncio.run(run())


def test_people_behind_one_address_are_different_clients():
    def client(path="/", **headers):
        pairs = [(name.encode(), value.encode()) for name, value in headers.items()]
        return client_of({"path": path, "headers": pairs, "client": ("192.0.2.1", len(path))})

    people = [client(), client(cookie="sessionid=a"), client(authorization="b"), client("/p/c")]
    assert len({*people}) == 4
    assert [client("/join"), client(cookie="zone=x; sessionid=a")] == people[:2]
    assert client("/p/c/bingo") == people[3]
