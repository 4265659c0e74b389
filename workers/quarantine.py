"""A step that kills its process takes the other threads' steps with it.

Any of them could be the cause, so each runs alone the next time. Only the guilty one dies again.
"""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

_door = threading.Lock()
_room = threading.Condition()
_inside: set[int] = set()


@contextmanager
def turn(alone: bool) -> Iterator[None]:
    with ExitStack() as held:
        held.enter_context(_door)
        with _room:
            _room.wait_for(lambda: not (alone and _inside))
            _inside.add(threading.get_ident())
        if not alone:
            held.close()
        try:
            yield
        finally:
            with _room:
                _inside.remove(threading.get_ident())
                _room.notify_all()
