"""Work is kept as rows. A Celery message only wakes a worker: a broker may lose or repeat it."""

from datetime import datetime, timedelta
from typing import ClassVar, Literal, Self

from django.db import models
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from games.core.cards.ranges import describe
from games.core.language import in_english
from games.models.messages import MessagesField
from games.models.order import Order
from games.models.workspace import Workspace

MailOutcome = Literal["queued", "delayed", "sent", "unconfirmed", "failed"]


class Job(models.Model):
    class State(models.TextChoices):
        WAITING = "waiting"
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        ABANDONED = "abandoned"

    ACTIVE = (State.QUEUED, State.RUNNING)
    # The wait after a delay doubles up to the longest. After so many delays the job is given up.
    LONGEST_WAIT: ClassVar[timedelta]
    MAX_DELAYS: ClassVar[int]
    # This is more than a worker can use before its clock tops the queue up again.
    MOST_MESSAGES: ClassVar[int] = 200
    RAISED_BY_A_CLAIM: ClassVar[tuple[str, ...]] = ("attempt",)

    state = models.CharField(max_length=20, choices=State, default=State.WAITING, db_index=True)
    # Every claim raises this, and only the holder of the latest may record a result.
    attempt = models.PositiveIntegerField(default=0)
    # This counts how often the job was put off because something that it needs was down.
    delays = models.PositiveIntegerField(default=0)
    # This is a queued job's earliest start, and the end of a running one's lease.
    claimable_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    @classmethod
    def claimable(cls, now: datetime) -> models.QuerySet[Self]:
        return cls._default_manager.filter(state=cls.State.QUEUED, claimable_at__lte=now)

    def if_still_held(self) -> models.QuerySet[Self]:
        """Returns this row, unless the attempt that loaded it was overtaken or called off."""
        rows = type(self)._default_manager
        return rows.filter(pk=self.pk, state=self.State.RUNNING, attempt=self.attempt)


class Step(Job):
    """A step is one piece of an order's work, and leaves one file."""

    class Kind(models.TextChoices):
        MANIFEST = "manifest"
        CARDS = "cards"
        CALLER = "caller"
        ZIP = "zip"

    # That makes about six hours.
    LONGEST_WAIT, MAX_DELAYS = timedelta(seconds=30), 720
    # A crash is the step's own doing. A worker's death seldom is, so it gets more chances.
    MAX_CRASHES, MAX_STRIKES = 3, 10
    # The strike is counted at the start, since a worker that is killed cannot count it later.
    RAISED_BY_A_CLAIM = ("attempt", "strikes")

    order = models.ForeignKey(Order, on_delete=models.CASCADE, related_name="steps")
    # A correction prints each earlier order's cards apart, so that its links can give just those.
    source = models.ForeignKey(Order, null=True, on_delete=models.CASCADE, related_name="+")
    kind = models.CharField(max_length=20, choices=Kind)
    volume = models.PositiveIntegerField(default=0)
    # A step starts once all steps of earlier phases are done.
    phase = models.PositiveSmallIntegerField()
    # This counts the attempts that crashed or died with their worker, and the one under way.
    strikes = models.PositiveSmallIntegerField(default=0)
    crashes = models.PositiveSmallIntegerField(default=0)
    weight = models.PositiveIntegerField()
    progress = models.FloatField(default=0)

    name = models.CharField(max_length=200)
    # A volume holds these cards or, in an order of books, these books. The manifest of a new
    # calling order has new calls for these rounds.
    numbers = models.TextField(blank=True)
    key = models.CharField(max_length=200, blank=True)
    bytes = models.PositiveBigIntegerField(default=0)
    sha256 = models.CharField(max_length=64, blank=True)
    # This says in plain words what was found true of a manifest, or what a caller's sheet promises.
    verified = MessagesField(default=list)
    # A manifest or a caller's sheet holds this draw of the calling order.
    draw = models.PositiveIntegerField(default=1)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["order", "kind", "volume"],
                condition=models.Q(source=None),
                name="one_step_a_file",
            ),
            models.UniqueConstraint(
                fields=["order", "source", "kind", "volume"], name="one_step_a_corrected_file"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def of_order(self) -> Order:
        """Returns the order whose cards it prints."""
        return self.source or self.order

    @property
    def which_cards(self) -> str:
        return describe(self.numbers, of_books=self.of_order.as_books)

    @property
    def title(self) -> str:
        """Says what its file holds."""
        if self.kind == self.Kind.CALLER:
            draw = _("draw %(n)s") % {"n": self.draw} if self.draw > 1 else ""
            return ", ".join(filter(None, [_("Caller’s sheet"), draw]))
        others = self.order.steps.all()
        is_whole = all(step.source_id in (None, self.source_id) for step in others)
        if self.kind == self.Kind.ZIP:
            some = _("%(cards)s, as one ZIP") % {"cards": capfirst(self.of_order.which_cards)}
            return _("All the cards, as one ZIP") if is_whole else some
        if any((step.kind, step.source_id) == (self.Kind.ZIP, self.source_id) for step in others):
            return ": ".join(
                filter(None, [_("Volume %(n)s") % {"n": self.volume}, self.which_cards])
            )
        is_plain = is_whole and self.of_order.is_first and not self.of_order.as_books
        return _("Cards") if is_plain else capfirst(self.which_cards) or _("Cards")

    @property
    def is_outdated(self) -> bool:
        """Tells whether this is a caller's sheet whose calls or promise no longer hold."""
        if self.kind != self.Kind.CALLER:
            return False
        deal = self.order.deal
        # A draw has one promise at most. Releases have worded it differently, around this phrase.
        is_promised = any("screened for ties" in fact for fact in in_english(deal.verified))
        return self.draw != deal.draw or (bool(self.verified) and not is_promised)


class Mail(Job):
    """This message is about an order, a webhook that was switched off, a team or a reservation."""

    # That makes about three days.
    LONGEST_WAIT, MAX_DELAYS = timedelta(minutes=5), 864

    order = models.ForeignKey(Order, null=True, on_delete=models.CASCADE, related_name="mails")
    about = models.CharField(max_length=20, choices=Order.Status, blank=True)
    webhook = models.ForeignKey(
        "games.Webhook", null=True, on_delete=models.CASCADE, related_name="mails"
    )
    team_invitation = models.ForeignKey(
        "games.TeamInvitation", null=True, on_delete=models.CASCADE, related_name="mails"
    )
    reservation = models.ForeignKey(
        "games.Reservation", null=True, on_delete=models.CASCADE, related_name="mails"
    )
    # This counts the attempts in which the whole message went out and no answer came.
    unanswered = models.PositiveSmallIntegerField(default=0)
    sent_at = models.DateTimeField(null=True)
    # With no mail server it became a file. This is null until it is known.
    only_saved = models.BooleanField(null=True)
    error = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.about} mail {self.pk}".lstrip()

    @property
    def delivery(self) -> MailOutcome:
        if self.state == self.State.DONE:
            return "sent"
        if self.state == self.State.ABANDONED:
            return "unconfirmed" if self.unanswered else "failed"
        return "delayed" if self.error else "queued"


class Turn(models.Model):
    """Records when workers last began something for a workspace. The longest ago goes next."""

    workspace = models.OneToOneField(Workspace, primary_key=True, on_delete=models.CASCADE)
    taken_at = models.DateTimeField(null=True)
    # Of those that have had no turn yet, the first to come goes first.
    joined_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"turn of workspace {self.pk}"
