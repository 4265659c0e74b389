"""A step that kills its process takes the other threads' steps with it.

Any of them could be the cause, so each runs alone the next time. Only the guilty one dies again.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_admitting = threading.Lock()
_running_changed = threading.Condition()
_running: set[int] = set()


@contextmanager
def admission() -> Iterator[Callable[[bool], None]]:
    """Yields the function that lets this thread in, alone if it is given True.

    Steps are claimed under its lock, so none is claimed and left to die while another runs alone.
    """
    with ExitStack() as held:
        held.enter_context(_admitting)

        def enter(alone: bool) -> None:
            with _running_changed:
                _running_changed.wait_for(lambda: not (alone and _running))
                _running.add(threading.get_ident())
            if not alone:
                held.close()

        try:
            yield enter
        finally:
            with _running_changed:
                _running.discard(threading.get_ident())
                _running_changed.notify_all()
