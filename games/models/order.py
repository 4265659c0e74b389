from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.core.cards.ranges import as_ranges, describe, expand
from games.core.corrections.changes import Change
from games.core.language import in_english, translated
from games.core.plan import Plan
from games.core.printing.papers import paper_label
from games.models.deal import Deal, cards_in_words
from games.models.event import Event
from games.models.game import Game
from games.models.messages import MessagesField
from games.models.owned import JustDeleted, Owned
from games.models.tokens import new_link_token


class Order(Owned):
    """An order is one print run of a deal. Only `games.orders.lifecycle` changes the status."""

    class Status(models.TextChoices):
        QUEUED = "queued", _("Waiting")
        RUNNING = "running", _("Being made")
        READY = "ready", _("Ready")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Cancelled")
        EXPIRED = "expired", _("Expired")

    class Purpose(models.TextChoices):
        FIRST = "first", _("First order")
        TOP_UP = "top-up", _("Top-up")
        REPRINT = "reprint", pgettext_lazy("a kind of order", "Reprint")
        RESHUFFLE = "reshuffle", _("New draw")
        CORRECTION = "correction", _("Correction")

    IN_FLIGHT = (Status.QUEUED, Status.RUNNING)

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="orders")
    deal = models.ForeignKey(Deal, on_delete=models.CASCADE, related_name="orders")
    purpose = models.CharField(max_length=20, choices=Purpose, default=Purpose.FIRST)
    game = models.ForeignKey(Game, null=True, on_delete=models.SET_NULL, related_name="orders")
    # It prints so many cards in each round. A reprint counts as one round, and a reshuffle
    # prints only a caller's sheet.
    cards = models.PositiveIntegerField()
    rounds = models.PositiveSmallIntegerField(default=1)
    books = models.PositiveIntegerField(default=0)
    pages = models.PositiveIntegerField(default=0)
    seed = models.TextField()
    own_warnings = MessagesField(default=list)
    # The organiser had been given these by the time that they ordered.
    earlier_warnings = MessagesField(default=list)

    # These are the cards that it prints, such as "5, 10-20". A top-up has none until it is dealt.
    numbers = models.TextField(blank=True)
    # This is the highest of them, and is null while they are not in play.
    last_card = models.PositiveIntegerField(null=True)
    as_books = models.BooleanField(default=False)
    # Its cards are dealt for phones, and never printed.
    on_phones = models.BooleanField(default=False)
    # These fields of the design were chosen with the order, such as the paper.
    design_changes = models.JSONField(default=dict)
    reprinted_by_round = models.JSONField(default=list)
    # Its own files are of this edition. After a correction, its links give that one's files.
    edition = models.PositiveIntegerField(default=1)

    # A correction makes these changes. Once it is in force, it has an edition and changed cards.
    stored_changes = models.JSONField(default=list)
    made_edition = models.PositiveIntegerField(null=True)
    changed = models.TextField(null=True)  # noqa: DJ001
    # Until an order that deals again has done so, this holds what `redealing` is to put in place.
    redeal = models.JSONField(null=True)

    # The same request, sent twice, finds the order that the first one made.
    request_key = models.CharField(max_length=64)
    # This is blank where the request is not known, and its key then matches any.
    request_digest = models.CharField(max_length=64)
    # A script may attach a text of its own, and may do without the mail.
    reference = models.TextField(blank=True)
    notify = models.BooleanField(default=True)
    placed_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+"
    )

    status = models.CharField(max_length=20, choices=Status, default=Status.QUEUED)
    error = models.TextField(blank=True)
    queued_at = models.DateTimeField(default=timezone.now)
    ready_at = models.DateTimeField(null=True)
    expires_at = models.DateTimeField(null=True)

    download_token = models.CharField(max_length=40, unique=True, default=new_link_token)
    share_token = models.CharField(max_length=40, unique=True, default=new_link_token)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["workspace", "request_key"], name="one_order_a_request"
            ),
        ]
        indexes = [
            models.Index(fields=["workspace", "-created_at"], name="orders_by_age"),
            models.Index(fields=["status", "expires_at"]),
            models.Index(fields=["workspace", "status"], name="orders_by_status"),
        ]

    def get_absolute_url(self) -> str:
        return f"{reverse('event', args=[self.event_id])}?order={self.pk}#order-{self.pk}"

    def edited_values(self) -> list[object]:
        """Once any of this has changed, the form that placed it would place a different order."""
        sources = ("kind", "grid", "grid_rows", "free", "first_column", "prizes", "stored_design")
        games = Game.objects.filter(pk__in=self.event.rounds.values("saved_game")).order_by("pk")
        as_saved = games.values_list(*sources, "word_list", "word_list__changed_at")
        return [self.status == self.Status.CANCELLED, *as_saved]

    @classmethod
    @contextmanager
    def locked(cls, order_id: UUID) -> Iterator["Order"]:
        """Opens a transaction that holds the order's row. Take this lock before the event's.

        It leaves the key free, since an award that holds the event adds rows that name the order.
        """
        with transaction.atomic():
            order = cls.objects.select_for_update(no_key=True).filter(pk=order_id).first()
            if order is None:
                raise JustDeleted
            yield order

    @cached_property
    def plan(self) -> Plan:
        plan = self.deal.plan.with_design(self.design_changes)
        if self.purpose in (self.Purpose.TOP_UP, self.Purpose.REPRINT):
            plan = self.event.on_cards(plan)
        if not self.is_reprint:
            return replace(plan, cards=self.cards)
        # A correction can make rounds differ that were alike when the reprint was ordered.
        has_split = self.deal.edition > 1 and plan.prints_rounds_apart
        by_round = self.reprinted_by_round or (self._count_by_round() if has_split else ())
        return replace(
            plan, reprint=self.numbers, whole_books=self.as_books, reprinted_by_round=(*by_round,)
        )

    def _count_by_round(self) -> list[int]:
        """Each order numbers its own cards round by round."""
        numbers, counts = expand(self.numbers), [0] * self.deal.rounds
        for order in self.deal.dealing_orders():
            before = (order.last_card or 0) - order.total
            for number in (n for n in numbers if before < n <= before + order.total):
                counts[(number - before - 1) // order.cards] += 1
        return counts

    @property
    def changes(self) -> list[Change]:
        return list(map(Change.from_stored, self.stored_changes))

    @property
    def paper_label(self) -> str:
        return paper_label(self.plan.paper)

    @property
    def recipient(self) -> Any:
        """Returns the account that its mail goes to."""
        return self.workspace.reader(self.placed_by_id)

    @property
    def in_flight(self) -> bool:
        return self.status in self.IN_FLIGHT

    @property
    def is_first(self) -> bool:
        return self.purpose == self.Purpose.FIRST

    @property
    def is_reprint(self) -> bool:
        return self.purpose == self.Purpose.REPRINT

    @property
    def is_reshuffle(self) -> bool:
        return self.purpose == self.Purpose.RESHUFFLE

    @property
    def is_correction(self) -> bool:
        return self.purpose == self.Purpose.CORRECTION

    @property
    def overtakes_others(self) -> bool:
        return self.is_correction or self.redeal is not None

    @property
    def is_irrevocable(self) -> bool:
        """Once a correction or a new deal is in force, only its printing can be left to do."""
        return bool(self.made_edition) or (self.is_first and self.deal.is_ready)

    @property
    def prints_cards(self) -> bool:
        return not (self.is_reshuffle or self.on_phones)

    @property
    def has_withdrawn_cards(self) -> bool:
        """Only a reprint from format 1 can have outlived the cards that it copied."""
        return self.is_reprint and self.last_card is None

    @property
    def verified(self) -> list[str]:
        """This is true of all the deal's cards, so a top-up changes it for every order."""
        is_dealt = self.last_card or self.made_edition
        return list(map(translated, self.deal.verified)) if is_dealt else []

    @property
    def warnings(self) -> list[str]:
        shown = self.deal.warnings if self.last_card and not self.is_reprint else self.own_warnings
        return list(map(translated, shown))

    @property
    def new_warnings(self) -> list[str]:
        """Returns what came to light only as the cards were made, and is still true."""
        if self.status != self.Status.READY:
            return []
        new = {*in_english(self.own_warnings)} - {*in_english(self.earlier_warnings)}
        return [warning for warning in self.warnings if in_english([warning])[0] in new]

    @property
    def original_id(self) -> UUID | None:
        return None if self.is_first else self.deal.original_order.pk

    @property
    def which_cards(self) -> str:
        """Books are named as books, once it is known which they are."""
        if self.as_books and self.last_card and not self.is_reprint:
            last = self.last_card // self.rounds // self.deal.per_book
            return describe(as_ranges(range(last - self.books + 1, last + 1), "-"), of_books=True)
        held = (
            [step.numbers for step in self.steps.all() if step.kind == "cards"]
            if self.as_books
            else []
        )
        return (
            describe(", ".join(held), of_books=True)
            if held and all(held)
            else describe(self.numbers)
        )

    @property
    def description(self) -> str:
        if self.is_reshuffle:
            return self.get_purpose_display()
        if self.is_correction:
            corrected = gettext("Corrected cards, edition %(n)s") % {"n": self.made_edition}
            return corrected if self.made_edition else self.get_purpose_display()
        size = self.deal.count_in_words(self.cards, self.on_phones)
        if self.is_reprint:
            a_book = self.deal.rounds if self.as_books else 0
            size = (
                self.deal.count_in_words(self.cards // a_book)
                if a_book
                else cards_in_words(self.cards)
            )
        if self.is_first and self.deal.number > 1:
            return gettext("Dealt again: %(what)s") % {"what": size}
        if self.is_first or self.on_phones:
            return size
        what = f"{self.which_cards} ({size})" if self.numbers else size
        if self.design_changes.get("large_print"):
            what = gettext("%(what)s, in large print") % {"what": what}
        return gettext("%(purpose)s: %(what)s") % {
            "purpose": self.get_purpose_display(),
            "what": what,
        }

    @property
    def total(self) -> int:
        return self.cards * self.rounds

    @property
    def places(self) -> range:
        """Returns those that it dealt, if it is a first order or a top-up."""
        stop = (self.last_card or 0) // self.rounds
        return range(stop - self.cards, stop) if self.last_card else range(0)

    @property
    def progress(self) -> float:
        """Returns the share of the work that is done, from 0 to 1."""
        if self.status in (self.Status.READY, self.Status.EXPIRED):
            return 1.0
        if self.status == self.Status.QUEUED and self.is_first and not self.last_card:
            return 0.0
        steps = self.steps.all()
        done = sum(step.weight * step.progress for step in steps)
        return round(done / sum(step.weight for step in steps), 3)
