"""Run one step of an order: make its file, store it, record it."""

import logging
import tempfile
import time
import zipfile
from collections.abc import Callable
from typing import IO

from django.utils import timezone
from django.utils.translation import gettext as _

from games.cards.checker import BadBatch
from games.cards.dealing import deal
from games.cards.packing import pack
from games.models import Step
from games.orders import cleanup, leases, storage
from games.refusal import Refusal
from workers import quarantine
from workers.lease_keeper import LeaseKeeper, LeaseLost, Stopping, stopping
from workers.outages import DATABASE_DOWN, patiently

logger = logging.getLogger(__name__)

# Takes the share of the step that has just been done.
Report = Callable[[float], None]


def run_step(step_id: int) -> None:
    with quarantine.turn(alone=leases.broke_off_before(step_id, timezone.now())):
        if not stopping.is_set() and (step := leases.claim(step_id, timezone.now())):
            _attempt(step)


def _attempt(step: Step) -> None:
    label = f"order={step.order_id} step={step.kind}/{step.volume} attempt={step.attempt}"
    started = time.monotonic()
    try:
        _make_and_record(step)
    except LeaseLost:
        logger.info("%s was cancelled or taken over", label)
    except (Stopping, *DATABASE_DOWN) as error:
        logger.warning("%s is handed back: %r", label, error)
        patiently(lambda: leases.hand_back(step, timezone.now()))
    except (storage.StorageDown, OSError) as error:
        logger.warning("%s waits for storage: %s", label, error)
        patiently(lambda: leases.wait_out_outage(step, timezone.now()))
    except storage.FileLost as error:
        logger.error("%s lacks a file: %s", label, error)
        reason = _("A file of this order is missing from storage. Try again, or order anew.")
        leases.give_up(step, reason, timezone.now())
    except BadBatch as error:
        logger.error("%s failed its check: %s", label, error)
        reason = _("These cards failed our final check, so none were printed. Order again.")
        leases.give_up(step, reason, timezone.now())
    except Refusal as refusal:
        logger.warning("%s was refused: %s", label, refusal)
        leases.give_up(step, refusal.message, timezone.now())
    except Exception:
        logger.exception("%s crashed", label)
        leases.record_crash(step, timezone.now())
    else:
        logger.info("%s done in %.2f s", label, time.monotonic() - started)


def _make_and_record(step: Step) -> None:
    with LeaseKeeper(step) as keeper, tempfile.TemporaryFile() as file:
        _MAKERS[step.kind](step, file, keeper.report)
        stored = storage.store(step, file)
        recorded = patiently(lambda: leases.finish(step, stored, timezone.now()))
    if not recorded:
        cleanup.discard([stored.key])
        raise LeaseLost


def _deal(step: Step, file: IO[bytes], report: Report) -> None:
    plan = step.order.plan
    manifest = deal(plan.setup, plan.cards, step.order.seed)
    pack(manifest, file)
    step.verified = manifest.verified


def _print_volume(step: Step, file: IO[bytes], report: Report) -> None:
    plan = step.order.plan
    volume = plan.volumes()[step.volume - 1]
    cards = storage.load_manifest(step.order).rounds[0].cards[volume.cards]
    plan.press().print_cards(cards, file, lambda printed: report(printed / len(cards)))


def _print_caller_sheet(step: Step, file: IO[bytes], report: Report) -> None:
    step.order.plan.press().print_caller_sheet(storage.load_manifest(step.order), file)


def _zip_volumes(step: Step, file: IO[bytes], report: Report) -> None:
    volumes = step.order.steps.filter(kind=Step.Kind.CARDS)
    # Stored as they are: the pages inside are compressed already.
    with zipfile.ZipFile(file, "w") as archive:
        for volume in volumes:
            with archive.open(volume.name, "w") as entry:
                storage.fetch(volume.key, entry)
            report(1 / len(volumes))


_MAKERS: dict[str, Callable[[Step, IO[bytes], Report], None]] = {
    Step.Kind.MANIFEST: _deal,
    Step.Kind.CARDS: _print_volume,
    Step.Kind.CALLER: _print_caller_sheet,
    Step.Kind.ZIP: _zip_volumes,
}
