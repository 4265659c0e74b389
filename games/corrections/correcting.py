"""Places a correction, and brings it into force once a worker has checked it."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from games.core.cards.manifest import Manifest
from games.core.cards.ranges import as_ranges, expand
from games.core.cards.runs import count
from games.core.corrections.carrying import carried_on
from games.core.corrections.changes import Change
from games.core.corrections.editions import next_edition
from games.core.plan import Plan
from games.core.refusal import Conflict, Refusal
from games.corrections.drafts import EVENT_FIELDS, Correction
from games.events import holdings, later_orders, ordering, songs
from games.events.deals import DealtAgain
from games.events.drafts import OrderChoices
from games.files import artwork_warnings, pictures
from games.library import quotas
from games.models import Event, FrozenGame, Game, LogEntry, Order, PictureUse, Round
from games.models.log import SITE
from games.orders import lifecycle, manifests
from games.orders.placing import Placement, place

_CHOSEN_WITH_AN_ORDER = ("paper", "per_page")


class Edition(NamedTuple):
    """It has passed the checker and the press."""

    correction: Correction
    manifest: Manifest
    warnings: list[str]


def correct(event: Event, changes: Sequence[Change], placement: Placement) -> Order:
    """The changes are to the cards as `event` has them, which may have been corrected since."""
    if placed := placement.earlier_order(event.workspace_id):
        return placed
    order = later_orders.following(event, Order.Purpose.CORRECTION)
    if order.deal_id != event.deal_id:
        raise DealtAgain
    correction = Correction(order.event, changes)
    if not correction.changes:
        raise Refusal(None, _("That changes nothing. The cards are like this already."))
    order.stored_changes, order.own_warnings = list(changes), correction.check()
    printed = count(holdings.printed_places(order.event))
    order.on_phones = not printed

    def keep_files() -> None:
        later_orders.deal_now(order)
        files = correction.plan.files | {correction.corrected_event.logo} - {""}
        with quotas.admitting_files(event.workspace_id):
            PictureUse.add(files, event=order.event)

    plan = replace(correction.plan, cards=printed or order.deal.places)
    return place(order, plan, placement, keep_files)


def take_back(order: Order, placement: Placement) -> Order:
    """Places a correction that undoes this one."""
    if placed := placement.earlier_order(order.workspace_id):
        return placed
    if order.deal.replaced_at:
        raise DealtAgain
    if not order.made_edition:
        raise Conflict("not_in_force", _("Only a correction that is in force can be taken back."))
    return correct(order.event, [change.undone() for change in order.changes], placement)


def reprint_changed(order: Order, placement: Placement, with_earlier: bool = False) -> Order:
    """Prints only the cards that the correction changed, and in books the books that hold them."""
    if order.deal.replaced_at:
        raise DealtAgain
    earlier = order.deal.orders.filter(made_edition__lt=order.made_edition or 0)
    corrections = [order, *(earlier if with_earlier else ())]
    if not (
        numbers := sorted({n for each in corrections if each.changed for n in expand(each.changed)})
    ):
        raise Conflict("nothing_to_print", _("This correction changed no printed card."))
    if order.deal.per_book:
        books = manifests.cached(order.deal).books_of(numbers).values()
        return later_orders.reprint(order.event, f"books {as_ranges({*books}, '-')}", placement)
    return later_orders.reprint(order.event, as_ranges(numbers, "-"), placement)


# A worker calls the rest.


def checked_edition(order: Order) -> Edition:
    event = Event.still_there(order.workspace_id, order.event_id)
    if event.deal_id != order.deal_id:
        raise DealtAgain
    correction = Correction(event, order.changes)
    manifest = next_edition(manifests.current(event.deal), correction.plan)
    warnings = correction.check(quick=False, on_artwork=artwork_warnings.for_an_order)
    pictures.load(correction.plan.files - event.ready_deal.plan.files)
    return Edition(correction, manifest, [*manifest.warnings, *warnings])


def bring_into_force(order: Order, edition: Edition) -> bool:
    """Returns False if the cards have changed since the check. The event's orders are locked."""
    correction, manifest, warnings = edition
    seen, event, now = correction.event, order.event.lock(), timezone.now()
    if _state_of(event) != _state_of(seen):
        return False
    deal, changed = event.ready_deal, correction.to_reprint(correction.changed_among(manifest))
    _correct_rounds(event, correction.plan, correction.changes)
    _correct_event(event, correction)
    songs.follow_correction(event, correction.changes)
    deal.edition, deal.renamed = manifest.edition, list(manifest.renamed)
    deal.print_options, deal.verified = asdict(manifest.options), list(manifest.verified)
    deal.warnings = warnings
    deal.save()
    Order.objects.filter(pk=order.pk).update(
        made_edition=deal.edition,
        stored_changes=correction.own_changes,
        changed=changed,
        own_warnings=warnings,
    )
    for each in deal.orders.all():
        each.deal, each.event = deal, event
        if each.pk == order.pk:
            lifecycle.plan_files_again(each)
        elif each.made_edition or not each.is_correction:
            lifecycle.outdate(each, now)
    event.record(SITE, LogEntry.Kind.CORRECTED, order=str(order.pk), edition=deal.edition)
    event.tell_screens()
    return True


def _state_of(event: Event) -> list[object]:
    version = manifests.version_of(event.deal) if event.deal else None
    return [event.deal_id, version, *(getattr(event, name) for name in EVENT_FIELDS)]


def _correct_rounds(event: Event, new: Plan, changes: Sequence[Change]) -> None:
    frozen = FrozenGame.freeze(event, new.rounds)
    saved = Game.objects.filter(pk__in=event.rounds.values("saved_game")).in_bulk()
    as_saved = {
        pk: (game.setup(), game.design.with_blanks_filled())
        for pk, game in saved.items()
        if game.can_be_ordered
    }
    chosen = {each.name for each in changes if each.name in _CHOSEN_WITH_AN_ORDER}
    chosen = {name for name in chosen if event.order_choices.get(name)}
    for row, planned in zip(event.rounds.all(), new.rounds, strict=True):
        own = [change for change in changes if row.index in change.rounds]
        # The order's choice may end here, so each round keeps it for itself.
        own += [Change("design", name, None, getattr(planned.design, name)) for name in chosen]
        game = as_saved.get(row.saved_game_id)
        Round.objects.filter(pk=row.pk).update(
            game=frozen[planned.setup, planned.design],
            label=planned.banner.label,
            prize_names=[prize.name for prize in planned.prizes],
            corrections=carried_on(row.carried_changes, own, *game) if game else [],
        )
        for change in (each for each in own if each.kind == "prize"):
            row.awards.filter(pattern=change.name).update(prize=change.after)
    ordering.forget_unplayed_games(event)


def _correct_event(event: Event, correction: Correction) -> None:
    """What was chosen with the order must not undo the correction when the event is copied."""
    for name in EVENT_FIELDS:
        setattr(event, name, getattr(correction.corrected_event, name))
    designs = [each.design for each in correction.plan.rounds]
    for option in {change.name for change in correction.changes if change.kind == "design"}:
        value, *others = {getattr(design, option) for design in designs}
        if option == "language" and not others:
            event.language = value
        elif option == "qr_code" and not all(design.qr_code for design in designs):
            event.order_choices.pop("qr_codes", None)
        elif option == "pads" and correction.plan.per_book:
            event.order_choices["pads"] = value
        elif option in _CHOSEN_WITH_AN_ORDER:
            is_chosen = not others and (event.order_choices.get(option) or correction.plan.per_book)
            event.order_choices[option] = value if is_chosen else getattr(OrderChoices, option)
    event.save(update_fields=[*EVENT_FIELDS, "language", "order_choices"])
    event.orders.update(name=event.name)
