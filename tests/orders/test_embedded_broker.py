import gc
from contextlib import suppress

import pytest
from kombu import Consumer

from bingo_site.celery import app
from games.jobs import dispatch


def test_counting_messages_gives_its_connection_back(site):
    with app.connection_for_write() as broker:
        pool = broker.default_channel.session.bind.pool
    gc.disable()
    try:
        before = pool.checkedout()
        dispatch.check_broker()
        assert pool.checkedout() == before
    finally:
        gc.enable()


@pytest.fixture
def listening(site):
    """A worker's side of the broker, with room for one message at a time."""
    taken = []
    with app.connection_for_read() as broker:
        queue = app.amqp.queues[dispatch.ORDERS_QUEUE]

        def take():
            with suppress(TimeoutError):
                broker.drain_events(timeout=0.1)
            return taken

        with Consumer(broker, [queue], on_message=taken.append, prefetch_count=1):
            yield take
            taken[-1].ack()


def test_a_worker_that_found_nothing_notices_the_next_message(listening):
    assert not listening()
    assert not listening()
    dispatch.publish(dispatch.RUN_STEP, [{}])
    assert len(listening()) == 1


def test_a_full_worker_takes_a_waiting_message_once_it_has_room(listening):
    dispatch.publish(dispatch.RUN_STEP, [{}, {}])
    listening()
    (first,) = listening()
    first.ack()
    assert len(listening()) == 2
