from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from uuid import UUID

from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.cards.ranges import describe
from games.language import in_english, translated
from games.models.event import Event
from games.models.game import Game
from games.models.messages import MessagesField
from games.models.owned import JustDeleted, Owned
from games.models.tokens import new_link_token
from games.plan import Plan
from games.printing.papers import paper_label


class Order(Owned):
    """An order is one print run of an event. Only `games.orders.lifecycle` changes the status."""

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

    IN_FLIGHT = (Status.QUEUED, Status.RUNNING)

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="orders")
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
    # These fields of the design were chosen with the order, such as the paper.
    design_changes = models.JSONField(default=dict)
    reprinted_by_round = models.JSONField(default=list)

    # The same request, sent twice, finds the order that the first one made.
    request_key = models.CharField(max_length=64)
    # This is blank where the request is not known, and its key then matches any.
    request_digest = models.CharField(max_length=64)
    # A script may attach a text of its own, and may do without the mail.
    reference = models.TextField(blank=True)
    notify = models.BooleanField(default=True)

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
        ]

    def get_absolute_url(self) -> str:
        return reverse("order", args=[self.pk])

    def edited_values(self) -> list[object]:
        """Once any of this has changed, the form that placed it would place a different order."""
        sources = ("kind", "grid", "grid_rows", "free", "first_column", "prizes", "stored_design")
        games = Game.objects.filter(pk__in=self.event.rounds.values("saved_game")).order_by("pk")
        as_saved = games.values_list(*sources, "word_list", "word_list__changed_at")
        return [self.status == self.Status.CANCELLED, *as_saved]

    @classmethod
    @contextmanager
    def locked(cls, order_id: UUID) -> Iterator["Order"]:
        """Opens a transaction that holds the order's row. Take this lock before the event's."""
        with transaction.atomic():
            order = cls.objects.select_for_update().filter(pk=order_id).first()
            if order is None:
                raise JustDeleted
            yield order

    @cached_property
    def plan(self) -> Plan:
        plan = self.event.plan
        if not self.is_reprint:
            return replace(plan.with_design(self.design_changes), cards=self.cards)
        return replace(
            plan.with_design(self.design_changes),
            reprint=self.numbers,
            whole_books=self.as_books,
            reprinted_by_round=tuple(self.reprinted_by_round),
        )

    @property
    def paper_label(self) -> str:
        return paper_label(self.plan.paper)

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
    def has_withdrawn_cards(self) -> bool:
        """Only a reprint from format 1 can have outlived the cards that it copied."""
        return self.is_reprint and self.last_card is None

    @property
    def verified(self) -> list[str]:
        """This is true of all the event's cards, so a top-up changes it for every order."""
        return list(map(translated, self.event.verified)) if self.last_card else []

    @property
    def warnings(self) -> list[str]:
        shown = self.event.warnings if self.last_card and not self.is_reprint else self.own_warnings
        return list(map(translated, shown))

    @property
    def new_warnings(self) -> list[str]:
        """Returns what came to light only as the cards were made, and is still true."""
        if self.status != self.Status.READY:
            return []
        new = {*in_english(self.own_warnings)} - {*in_english(self.earlier_warnings)}
        return [warning for warning in self.warnings if in_english([warning])[0] in new]

    @property
    def is_for_phones(self) -> bool:
        return self.event.phones_only and not self.is_reprint

    @property
    def which_cards(self) -> str:
        return describe(self.numbers)

    @property
    def total(self) -> int:
        return self.cards * self.rounds

    @property
    def progress(self) -> float:
        """Returns the share of the work that is done, from 0 to 1."""
        if self.status in (self.Status.READY, self.Status.EXPIRED):
            return 1.0
        steps = self.steps.all()
        done = sum(step.weight * step.progress for step in steps)
        return round(done / sum(step.weight for step in steps), 3)
