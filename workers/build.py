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
from games.events import in_play, series
from games.files import discards, pictures, storage
from games.models import Event, Step
from games.orders import dealt_cards, lost_files, manifests, seating, steps
from games.orders.dealt_cards import DrawInputs
from games.orders.files import name_sheet, name_volume, name_zip
from games.orders.placing import AllBegun
from games.play import screening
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
            logger.info("order=%s is dealt again, since its event has changed", step.order_id)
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
    drawn_from = None
    with storage.temporary_file() as file:
        if step.kind == Step.Kind.MANIFEST:
            drawn_from = _deal(step, file)
        else:
            _PRINTERS[step.kind](step, file, report)
        stored = storage.store(step, file)
    try:
        if retry_while_database_is_down(
            lambda: steps.finish(step, stored, timezone.now(), drawn_from)
        ):
            return True
    except dealt_cards.Overtaken:
        discards.discard([stored.key])
        return False
    discards.discard([stored.key])
    raise LeaseLost


def _deal(step: Step, file: IO[bytes]) -> DrawInputs | None:
    """Deals cards or draws new calls, and returns what a draw rested on."""
    order, drawn_from, warnings = step.order, None, list[str]()
    # Another top-up may have been dealt since the event was read.
    event = order.event = Event.still_there(order.owner_id, order.event_id)
    before = None if order.is_first else manifests.current(event)
    if before and order.is_reshuffle:
        if not (drawn_from := DrawInputs.of(event)).rounds:
            raise AllBegun
        playing = in_play.mask_of(event, before)
        manifest = screening.redraw(
            before, order.seed, drawn_from.rounds, playing, event.one_winner
        )
    else:
        avoid, warnings = series.cards_to_avoid(event)
        manifest = order.plan.deal(order.seed, before, avoid)
    pack(manifest, file)
    step.verified, step.draw = manifest.verified, manifest.draw
    order.own_warnings = [*manifest.warnings, *warnings, *order.plan.printing_warnings()]
    return drawn_from


def _print_volume(step: Step, file: IO[bytes], report: Report) -> None:
    plan, manifest = step.order.plan, manifests.to_print(step.order)
    volume, files = plan.volumes()[step.volume - 1], pictures.load(plan.pictures)
    names = seating.names_by_place(step.order.event)
    name_volume(step, plan.cards_in(volume, manifest))
    plan.print_volume(
        volume, manifest, files, file, lambda printed: report(printed / volume.size), names
    )


def _print_caller_sheet(step: Step, file: IO[bytes], report: Report) -> None:
    """Uses the current manifest, since what the sheet vouches for must hold with every top-up."""
    plan, manifest = step.order.plan, manifests.current(step.order.event)
    step.verified, step.draw = manifest.promises, manifest.draw
    name_sheet(step)
    plan.press().print_caller_sheet(manifest, pictures.load(plan.pictures), file)


def _zip_volumes(step: Step, file: IO[bytes], report: Report) -> None:
    volumes = step.order.steps.filter(kind=Step.Kind.CARDS)
    name_zip(step)
    # The volumes are stored as they are, since the pages inside are compressed already.
    with zipfile.ZipFile(file, "w") as archive:
        for volume in volumes:
            with archive.open(volume.name, "w") as entry:
                entry.write(storage.read(volume.key, volume.sha256))
            report(1 / len(volumes))


_PRINTERS: dict[str, Callable[[Step, IO[bytes], Report], None]] = {
    Step.Kind.CARDS: _print_volume,
    Step.Kind.CALLER: _print_caller_sheet,
    Step.Kind.ZIP: _zip_volumes,
}
