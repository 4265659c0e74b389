"""Works out what a correction would make of an event's cards, before anything is saved."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

import numpy as np
from django.utils.translation import gettext as _

from games.core.cards.manifest import Cards, Manifest
from games.core.cards.ranges import as_ranges
from games.core.corrections.applying import OF_A_WHOLE_BOOK, applied, merged
from games.core.corrections.changes import Change, changes_between, entries_of, key_of
from games.core.corrections.editions import changed_cards
from games.core.plan import Plan
from games.core.refusal import Refusal
from games.events import later_orders, ordering
from games.models import Event, Seal

EVENT_FIELDS = ("name", "date", "logo")
_MOST_CARDS_COMPARED = 200


def field_of(event: Event, name: str) -> str:
    return str(getattr(event, name) or "")


def changes_to_event(event: Event, **wanted: date | str | None) -> list[Change]:
    changes = (
        Change("event", name, field_of(event, name), str(value or ""))
        for name, value in wanted.items()
    )
    return [change for change in changes if change.before != change.after]


def not_on_the_cards(event: Event) -> list[Change]:
    """Returns the edits to the event itself that its cards have yet to follow."""
    plan = event.ready_deal.plan
    shown, due = plan.options, event.on_cards(plan).options
    changes = (Change("event", n, getattr(shown, n), getattr(due, n)) for n in EVENT_FIELDS)
    return [change for change in changes if change.before != change.after]


def overruling(typed: Sequence[Change], accepted: Sequence[Change]) -> list[Change]:
    """Joins them. What was typed wins over an edit that was accepted from a saved game."""

    def subject_of(change: Change) -> tuple[object, ...]:
        return change.kind, key_of(change.before) if change.kind == "item" else change.name

    taken = {(subject_of(each), index) for each in typed for index in each.rounds}
    left = (
        each._replace(rounds=tuple(n for n in each.rounds if (subject_of(each), n) not in taken))
        for each in accepted
    )
    return [*(each for each in left if each.rounds), *typed]


@dataclass(frozen=True)
class Correction:
    event: Event
    asked: Sequence[Change]

    @cached_property
    def corrected_event(self) -> Event:
        event = copy(self.event)
        for change in (each for each in self.asked if each.kind == "event"):
            if change.name != "logo":
                merged(field_of(event, change.name), change.before, change.after)
            is_date = change.name == "date"
            value = date.fromisoformat(change.after) if is_date and change.after else change.after
            setattr(event, change.name, value or None if is_date else value)
        if not event.name:
            raise Refusal("name", _("Give the event a name."))
        return event

    @cached_property
    def plan(self) -> Plan:
        plan = self.corrected_event.on_cards(applied(self.event.ready_deal.plan, self.asked))
        has_new_codes = any(each.name == "qr_code" for each in self.asked)
        return ordering.with_claim_url(plan, self.event) if has_new_codes else plan

    @cached_property
    def changes(self) -> list[Change]:
        """Returns all that would differ, which can be more than was asked for, or less."""
        before = {name: field_of(self.event, name) for name in EVENT_FIELDS}
        before |= {each.name: each.before for each in not_on_the_cards(self.event)}
        after = {name: field_of(self.corrected_event, name) for name in EVENT_FIELDS}
        # Covers that have no logo of their own show the first game's.
        if before["logo"] and not after["logo"] and self.plan.options.logo == before["logo"]:
            after["logo"] = before["logo"]
        own = [Change("event", n, before[n], after[n]) for n in before if before[n] != after[n]]
        return [*changes_between(self.event.ready_deal.plan, self.plan), *own]

    @property
    def own_changes(self) -> list[Change]:
        """Leaves out what the cards only catch up with, which taking it back must not undo."""
        asked = {each.name for each in self.asked if each.kind == "event"}
        own = [each for each in self.changes if each.kind != "event" or each.name in asked]
        return own or self.changes

    @property
    def reaches_the_cards(self) -> bool:
        """Cards without covers show neither the event's date nor its logo."""
        return self.plan != self.event.ready_deal.plan

    @property
    def changes_the_pages(self) -> bool:
        """A picture of one card would not show such a change."""
        has_new_cover = self.plan.options != self.event.ready_deal.plan.options
        is_of_pages = any(each.name in OF_A_WHOLE_BOOK for each in self.changes)
        return is_of_pages or (has_new_cover and self.plan.options.has_cover)

    def holding_most(self, cards: Cards) -> Cards:
        """Returns that one of the first few cards that shows most of the changed items."""
        cards, index = cards[:_MOST_CARDS_COMPARED], int(cards.rounds[0])
        cards = cards[cards.rounds == index]
        lists = (entries_of(p.rounds[index].setup) for p in (self.event.ready_deal.plan, self.plan))
        values = [n for n, (was, now) in enumerate(zip(*lists, strict=True), 1) if was != now]
        return cards[[int(np.isin(cards.squares, values).sum(axis=(1, 2)).argmax())]]

    def check(
        self, quick: bool = True, on_artwork: Callable[[Plan], list[str]] = lambda plan: []
    ) -> list[str]:
        """Refuses what could not print, or returns the warnings, with any from `on_artwork`."""
        deal = self.event.ready_deal
        plan = replace(self.plan, cards=deal.hand, one_winner=False)
        plan.check_dealing()
        self._require_sealed_items_apart()
        printed = [each for each in deal.dealing_orders() if each.prints_cards]
        has_names = self.event.guests.exists() or any(each.design_changes for each in printed)
        if has_names:
            plan.with_design({"name_line": True}).printing_warnings(quick)
        warnings = plan.printing_warnings(quick)
        return warnings + on_artwork(plan) if printed else []

    def _require_sealed_items_apart(self) -> None:
        """Two items that swapped their wording would change what a sealed draw calls."""
        seal = Seal.objects.filter(deal=self.event.deal_id).first()
        for terms in seal.terms if seal else ():
            labels = self.plan.programme[terms["round"] - 1].rules.labels
            new = {now for was, now in zip(terms["items"], labels, strict=True) if was != now}
            if taken := new & {*terms["items"]}:
                message = _(
                    "“%(item)s” was another item when the draw was sealed. "
                    "Choose other words, or deal again."
                )
                raise Refusal("items", message % {"item": min(taken)})

    def changed_among(self, manifest: Manifest) -> Cards:
        return manifest.cards[changed_cards(manifest, self.event.ready_deal.plan, self.plan)]

    def to_reprint(self, changed: Cards) -> str:
        """Leaves out the phones' cards, which no reprint takes, unless there are no others."""
        unprintable = later_orders.unprintable_places(self.event)
        if len(unprintable) < self.event.ready_deal.places:
            changed = changed[~np.isin(changed.places, unprintable)]
        return as_ranges(changed.numbers.tolist(), "-")
