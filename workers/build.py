"""Runs one step of an order: makes its file, stores it and records it."""

import logging
import time
import zipfile
from collections.abc import Callable, Sequence
from functools import partial
from typing import IO

from django.core.exceptions import ObjectDoesNotExist
from django.utils import timezone, translation

from games.core.cards.checker import BadBatch
from games.core.cards.manifest import Manifest
from games.core.cards.packing import pack
from games.core.cards.ranges import as_ranges
from games.core.language import gettext as _
from games.core.language import translated
from games.core.play import screening
from games.core.refusal import Refusal
from games.corrections import correcting, redealing
from games.events import deals, holdings, in_play, seals, series
from games.events.deals import DrawInputs
from games.events.later_orders import AllBegun
from games.files import artwork_warnings, discards, pictures, storage
from games.models import Deal, Event, Order, Step
from games.orders import lost_files, manifests, steps
from games.orders.files import name_sheet, name_volume, name_zip
from workers import quarantine
from workers.lease_keeper import LeaseKeeper, LeaseLost, Stopping, stopping
from workers.outages import DATABASE_DOWN, retry_while_database_is_down

logger = logging.getLogger(__name__)

# A report takes the share of the step that has just been done.
Report = Callable[[float], None]
# This runs as a file is recorded. It returns False if what the file was made from has changed.
Adopt = Callable[[], bool]


def run_next_step() -> None:
    with quarantine.admission() as enter:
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
        while not _try_to_publish(step, report):
            logger.info("order=%s is made again, since its event has changed", step.order_id)
            step.order.event = Event.still_there(step.order.workspace_id, step.order.event_id)
            step.order.deal = Deal.objects.filter(pk=step.order.deal_id).first() or step.order.deal
            vars(step.order).pop("plan", None)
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
        _give_up(step, partial(lost_files.reason_for_failure, step.order, error))
    except BadBatch as error:
        logger.error("%s failed its check: %s", label, error)
        reason = _("These cards failed our final check, so none were printed. Order again.")
        _give_up(step, partial(translated, reason))
    except Refusal as refusal:
        logger.warning("%s was refused: %s", label, refusal)
        _give_up(step, partial(translated, refusal.message))
    except Exception:
        logger.exception("%s crashed", label)
        steps.record_crash(step, timezone.now())
    else:
        logger.info("%s done in %.2f s", label, time.monotonic() - started)


def _give_up(step: Step, reason: Callable[[], str]) -> None:
    """The reason is stored as it stands, so it is worded for whoever placed the order."""
    try:
        language = step.order.recipient.reading_language
    except ObjectDoesNotExist:
        # Its account or team has been deleted, and the order with it.
        return
    with translation.override(language):
        wording = reason()
    steps.give_up(step, wording, timezone.now())


def _try_to_publish(step: Step, report: Report) -> bool:
    with storage.temporary_file() as file:
        adopt = _make_file(step, file, report)
        stored = storage.store(step, file)
    try:
        if retry_while_database_is_down(lambda: steps.finish(step, stored, timezone.now(), adopt)):
            return True
    except steps.Overtaken:
        discards.discard([stored.key])
        return False
    except Refusal:
        discards.discard([stored.key])
        raise
    discards.discard([stored.key])
    raise LeaseLost


def _make_file(step: Step, file: IO[bytes], report: Report) -> Adopt:
    if step.kind == Step.Kind.MANIFEST and step.order.is_correction:
        return _correct(step, file)
    if step.kind == Step.Kind.MANIFEST:
        return _redraw(step, file) if step.order.is_reshuffle else _deal(step, file)
    if step.kind == Step.Kind.CALLER:
        return _print_caller_sheet(step, file)
    (_print_volume if step.kind == Step.Kind.CARDS else _zip_volumes)(step, file, report)
    if step.order.is_reprint and step.kind == Step.Kind.CARDS and step.volume == 1:
        return _warn_of_reprint(step.order)
    return lambda: True


def _deal(step: Step, file: IO[bytes]) -> Adopt:
    order, event = step.order, step.order.event
    before = None if order.is_first else manifests.current(order.deal)
    others = series.deals_of(event)
    avoid, warnings = series.cards_to_avoid(others)
    manifest, publish_seal = seals.sealed_for(order, order.plan.deal(order.seed, before, avoid))
    _write_manifest(step, manifest, file, warnings)
    if order.redeal is not None:
        # The old cards give way only once these are known to print.
        pictures.load(order.plan.files)
    add = deals.add if order.redeal is None else redealing.bring_into_force

    def adopt() -> bool:
        if is_added := series.has_no_more_cards(event, others) and add(order):
            publish_seal()
        return is_added

    return adopt


def _correct(step: Step, file: IO[bytes]) -> Adopt:
    """Its file is the record of the new edition."""
    edition = correcting.checked_edition(step.order)
    pack(edition.manifest, file)
    return partial(correcting.bring_into_force, step.order, edition)


def _redraw(step: Step, file: IO[bytes]) -> Adopt:
    order, event = step.order, step.order.event
    before = manifests.current(order.deal)
    if not (inputs := DrawInputs.of(event)).rounds:
        raise AllBegun
    playing = in_play.mask_of(event, before.cards)
    manifest = screening.redraw(before, order.seed, inputs.rounds, playing, event.one_winner)
    step.numbers = as_ranges((index + 1 for index in inputs.rounds), "-")
    _write_manifest(step, manifest, file)
    return lambda: DrawInputs.of(event.lock()) == inputs and deals.add(order)


def _write_manifest(
    step: Step, manifest: Manifest, file: IO[bytes], warnings: Sequence[str] = ()
) -> None:
    pack(manifest, file)
    step.verified, step.draw = manifest.verified, manifest.draw
    about_paper = [] if step.order.on_phones else _warnings_about_paper(step.order)
    step.order.own_warnings = [*manifest.warnings, *warnings, *about_paper]


def _warnings_about_paper(order: Order) -> list[str]:
    return order.plan.printing_warnings() + artwork_warnings.for_an_order(order.plan)


def _warn_of_reprint(order: Order) -> Adopt:
    """A reprint deals nothing, so its first volume brings the warnings."""
    warnings = _warnings_about_paper(order)

    def adopt() -> bool:
        if warnings != order.own_warnings:
            Order.objects.filter(pk=order.pk).update(own_warnings=warnings)
        return True

    return adopt


def _print_volume(step: Step, file: IO[bytes], report: Report) -> None:
    plan, manifest = step.of_order.plan, manifests.to_print(step.of_order)
    volume, files = plan.volumes()[step.volume - 1], pictures.load(plan.pictures)
    names = holdings.names_by_place(step.order.event)
    name_volume(step, plan.cards_in(volume, manifest))
    plan.print_volume(
        volume, manifest, files, file, lambda printed: report(printed / volume.size), names
    )


def _print_caller_sheet(step: Step, file: IO[bytes]) -> Adopt:
    """Uses the current manifest, since what the sheet vouches for must hold with every top-up."""
    plan, manifest = step.order.plan, manifests.current(deal := step.order.deal)
    step.verified, step.draw = manifest.promises, manifest.draw
    name_sheet(step)
    plan.press().print_caller_sheet(manifest, pictures.load(plan.pictures), file)

    def is_still_true() -> bool:
        latest = step.order.event.lock().deal
        return latest is not None and manifests.version_of(latest) == manifests.version_of(deal)

    return is_still_true


def _zip_volumes(step: Step, file: IO[bytes], report: Report) -> None:
    volumes = step.order.steps.filter(kind=Step.Kind.CARDS, source=step.source_id)
    name_zip(step)
    # The volumes are stored as they are, since the pages inside are compressed already.
    with zipfile.ZipFile(file, "w") as archive:
        for volume in volumes:
            with archive.open(volume.name, "w") as entry:
                entry.write(storage.read(volume.key, volume.sha256))
            report(1 / len(volumes))
