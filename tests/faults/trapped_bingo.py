"""The bingo command, with traps that hold a worker at an exact point so that a test can strike.

An order with the seed or the reference "hold:POINT" stops there once, and writes its process id to
a file in the current folder. It goes on when the file is emptied. One with the seed "poison" kills
its process.
"""

import os
import signal
import time
from contextlib import suppress
from pathlib import Path

from celery.signals import worker_init


def hold(order, point):
    if f"hold:{point}" in (order.seed, order.reference):
        trap = Path(f"{order.pk}.held")
        with suppress(FileExistsError):
            trap.touch(exist_ok=False)
            trap.write_text(str(os.getpid()))
            while trap.read_text():
                time.sleep(0.1)


@worker_init.connect
def set_traps(**kwargs):
    from games.files import storage
    from workers import build, notify

    real_deal, real_print = build._deal, build._print_volume
    store, compose = storage.store, notify._compose

    def deal(step, file):
        if step.order.seed == "poison":
            time.sleep(1)
            os.kill(os.getpid(), signal.SIGKILL)
        hold(step.order, "dealing")
        return real_deal(step, file)

    def print_volume(step, file, report):
        last = step.volume == len(step.of_order.plan.volumes())
        real_print(step, file, lambda s: (last and hold(step.order, "rendering"), report(s)))

    def store_unrecorded(step, file):
        stored = store(step, file)
        hold(step.order, {"cards": "upload", "manifest": "checked"}.get(step.kind))
        return stored

    build._deal, build._print_volume = deal, print_volume
    storage.store = store_unrecorded
    notify._compose = lambda mail: (hold(mail.order, "mail"), compose(mail))[1]


if __name__ == "__main__":
    from bingo_site.cli import main

    main()
