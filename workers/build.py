"""Runs one step of an order: makes its file, stores it and records it."""

import logging
import time
import zipfile
from collections.abc import Callable
from typing import IO

from django.utils import timezone
from django.utils.translation import gettext as _

from games.cards.checker import BadBatch
from games.cards.packing import pack
from games.files import discards, pictures, storage
from games.models import Event, Step
from games.orders import cards_in_play, lost_files, manifests, steps
from games.orders.files import name_volume, name_zip
from games.refusal import Refusal
from workers import quarantine
from workers.lease_keeper import LeaseKeeper, LeaseLost, Stopping, stopping
from workers.outages import DATABASE_DOWN, retry_while_database_is_down

logger = logging.getLogger(__name__)

# A report takes the share of the step that has just been done.
Report = Callable[[float], None]


def run_next_step() -> None:
    with quarantine.at_the_door() as enter:
        if stopping.is_set() or not (step := steps.claim_next(timezone.now())):
            return
        with LeaseKeeper(step, lambda: steps.record_crash(step, timezone.now())) as keeper:
            # The attempt under way is the first strike, so a second means that one broke off.
            enter(step.strikes > 1)
            _attempt(step, keeper.report)


def _attempt(step: Step, report: Report) -> None:
    label = f"order={step.order_id} step={step.kind}/{step.volume} attempt={step.attempt}"
    started = time.monotonic()
    try:
        while not _published(step, report):
            logger.info("order=%s is dealt again, after another top-up", step.order_id)
    except LeaseLost:
        logger.info("%s was cancelled or taken over", label)
    except (Stopping, *DATABASE_DOWN) as error:
        logger.warning("%s is handed back: %r", label, error)
        retry_while_database_is_down(lambda: steps.hand_back(step, timezone.now()))
    except storage.StorageDown as error:
        logger.warning("%s waits for storage: %s", label, error)
        retry_while_database_is_down(lambda: steps.wait_out_outage(step, timezone.now()))
    except storage.FileLost as error:
        logger.error("%s lacks a file: %r", label, error)
        if error.key.endswith(".pdf"):
            # A retry prints again only the volumes that are gone.
            discards.discard([error.key])
        steps.give_up(step, lost_files.reason_for_failure(step.order, error), timezone.now())
    except BadBatch as error:
        logger.error("%s failed its check: %s", label, error)
        reason = _("These cards failed our final check, so none were printed. Order again.")
        steps.give_up(step, reason, timezone.now())
    except Refusal as refusal:
        logger.warning("%s was refused: %s", label, refusal)
        steps.give_up(step, refusal.message, timezone.now())
    except Exception:
        logger.exception("%s crashed", label)
        steps.record_crash(step, timezone.now())
    else:
        logger.info("%s done in %.2f s", label, time.monotonic() - started)


def _published(step: Step, report: Report) -> bool:
    with storage.temporary_file() as file:
        _MAKERS[step.kind](step, file, report)
        stored = storage.store(step, file)
    try:
        if retry_while_database_is_down(lambda: steps.finish(step, stored, timezone.now())):
            return True
    except cards_in_play.Overtaken:
        discards.discard([stored.key])
        return False
    discards.discard([stored.key])
    raise LeaseLost


def _deal(step: Step, file: IO[bytes], report: Report) -> None:
    order = step.order
    # Another top-up may have been dealt since the event was read.
    order.event = Event.still_there(order.owner_id, order.event_id)
    manifest = order.plan.deal(
        order.seed, None if order.is_first else manifests.current(order.event)
    )
    pack(manifest, file)
    step.verified = manifest.verified
    order.own_warnings = [*manifest.warnings, *order.plan.press().wording.warnings]


def _print_volume(step: Step, file: IO[bytes], report: Report) -> None:
    plan, manifest = step.order.plan, manifests.to_print(step.order)
    volume, files = plan.volumes()[step.volume - 1], pictures.load(plan.pictures)
    name_volume(step, plan.cards_in(volume, manifest))
    total = sum(volume.runs)
    plan.print_volume(volume, manifest, files, file, lambda printed: report(printed / total))


def _print_caller_sheet(step: Step, file: IO[bytes], report: Report) -> None:
    """Uses the current manifest, since what the sheet vouches for must hold with every top-up."""
    plan, manifest = step.order.plan, manifests.current(step.order.event)
    plan.press().print_caller_sheet(manifest, pictures.load(plan.setup.pictures), file)


def _zip_volumes(step: Step, file: IO[bytes], report: Report) -> None:
    volumes = step.order.steps.filter(kind=Step.Kind.CARDS)
    name_zip(step)
    # The volumes are stored as they are, since the pages inside are compressed already.
    with zipfile.ZipFile(file, "w") as archive:
        for volume in volumes:
            with archive.open(volume.name, "w") as entry:
                entry.write(storage.read(volume.key, volume.sha256))
            report(1 / len(volumes))


_MAKERS: dict[str, Callable[[Step, IO[bytes], Report], None]] = {
    Step.Kind.MANIFEST: _deal,
    Step.Kind.CARDS: _print_volume,
    Step.Kind.CALLER: _print_caller_sheet,
    Step.Kind.ZIP: _zip_volumes,
}
