import asyncio

import pytest

from bingo_site.web import caller_priority
from bingo_site.web.queues import Limits, Queue


def order_of_answers(method, caller_seconds):
    """The caller asks first, and a phone asks while that is being answered."""
    answered = []

    def pool(name, seconds):
        async def answer(scope, receive, send):
            await asyncio.sleep(seconds)
            answered.append(name)

        return answer

    async def run():
        way = caller_priority.CallerPriority()
        caller = way.going_first(pool("caller", caller_seconds))
        phone = Queue(pool("phone", 0), Limits(1, 1), way.give_way)
        asking = asyncio.create_task(caller({"method": method}, None, None))
        await asyncio.sleep(0)
        await phone({"method": "GET", "path": "/p/x"}, None, None)
        asking.cancel()

    asyncio.run(run())
    return answered


def test_a_phone_waits_for_a_press(monkeypatch):
    monkeypatch.setattr(caller_priority, "_LONGEST_WAIT_SECONDS", 60)
    assert order_of_answers("POST", 0.05) == ["caller", "phone"]


@pytest.mark.parametrize(("method", "patience"), [("POST", 0.01), ("GET", 600)])
def test_a_phone_passes_a_stuck_press_and_a_screen_that_only_looks(monkeypatch, method, patience):
    monkeypatch.setattr(caller_priority, "_LONGEST_WAIT_SECONDS", patience)
    assert order_of_answers(method, 60) == ["phone"]
