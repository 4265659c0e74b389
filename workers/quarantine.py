"""A step that kills its process takes the other threads' steps with it.

Any of them could be the cause, so each runs alone the next time. Only the guilty one dies again.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_door = threading.Lock()
_room = threading.Condition()
_inside: set[int] = set()


@contextmanager
def at_the_door() -> Iterator[Callable[[bool], None]]:
    """Yields the function that lets this thread in, alone if it is given True.

    Steps are claimed at the door, so none is claimed and left to die while another runs alone.
    """
    with ExitStack() as held:
        held.enter_context(_door)

        def enter(alone: bool) -> None:
            with _room:
                _room.wait_for(lambda: not (alone and _inside))
                _inside.add(threading.get_ident())
            if not alone:
                held.close()

        try:
            yield enter
        finally:
            with _room:
                _inside.discard(threading.get_ident())
                _room.notify_all()
