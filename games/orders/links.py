"""Two links to an order need no sign-in: the organiser's and the print shop's."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q
from django.urls import reverse

from games.models import Event, Holding, LogEntry, Order, Step
from games.models.log import Actor
from games.models.tokens import new_link_token
from games.web.links import absolute


@dataclass(frozen=True)
class Link:
    order: Order
    # A print shop gets the cards alone: the calling order would reveal the winner.
    cards_only: bool = False

    @classmethod
    def find(cls, token: str) -> "Link | None":
        order = Order.objects.filter(Q(download_token=token) | Q(share_token=token)).first()
        return cls(order, cards_only=token == order.share_token) if order else None

    @property
    def url(self) -> str:
        return absolute(reverse("download", args=[self._token]))

    def is_open(self, now: datetime) -> bool:
        # The date counts too, so that a link ends on time even while no sweep runs.
        ends = self.order.expires_at
        return self.order.status == Order.Status.READY and ends is not None and now < ends

    def files(self, now: datetime) -> list[tuple[Step, str]]:
        """Returns the files that this link offers, each with its address."""
        if not self.is_open(now):
            return []
        hidden = {Step.Kind.MANIFEST, Step.Kind.CALLER} if self.cards_only else {Step.Kind.MANIFEST}
        steps = sorted(self._steps(now), key=lambda step: step.kind != Step.Kind.ZIP)
        return [
            (step, absolute(reverse("download-file", args=[self._token, step.name])))
            for step in steps
            if step.kind not in hidden and not step.is_outdated
        ]

    def file_named(self, name: str, now: datetime) -> Step | None:
        """An address from before a correction leads to the corrected file of the same cards."""
        offered = [step for step, _url in self.files(now)]
        if named := next((step for step in offered if step.name == name), None):
            return named
        # The link may have offered an earlier correction's file, under that one's name.
        earlier = list(Step.objects.filter(order__deal=self.order.deal_id, name=name))
        return next((new for new in offered for old in earlier if _follows(new, old)), None)

    @property
    def correction(self) -> Order | None:
        """Returns the correction whose files take the place of the order's own."""
        deal = self.order.deal
        return None if self.order.edition == deal.edition else deal.latest_correction

    def lacks_new_names(self) -> bool:
        made = (self.correction or self.order).ready_at
        named = Holding.objects.filter(event=self.order.event_id).exclude(player=None)
        return bool(made and self.order.prints_cards and named.filter(named_at__gt=made).exists())

    def replaced_sheet(self) -> Step | None:
        """Returns the order's caller's sheet, if this link would offer it but it is outdated."""
        sheets = [] if self.cards_only else self.order.steps.all()
        was_made = bool(self.order.ready_at and self.correction)
        made = (step for step in sheets if was_made or step.state == Step.State.DONE)
        return next((step for step in made if step.is_outdated), None)

    def _steps(self, now: datetime) -> list[Step]:
        own = list(self.order.steps.all())
        # A correction's copies of reprints are only for those reprints' own links.
        own = [step for step in own if not (step.source and step.source.is_reprint)]
        if not (correction := self.correction):
            return own
        if not Link(correction).is_open(now):
            return []
        sources = {step.source_id or self.order.pk for step in own}
        has_sheet = any(step.kind == Step.Kind.CALLER and not step.is_outdated for step in own)
        return [
            step
            for step in correction.steps.all()
            if step.source_id in sources or (has_sheet and step.kind == Step.Kind.CALLER)
        ]

    def revoke(self, by: Actor) -> None:
        """The old address stops working, and a new one takes its place."""
        setattr(self.order, self._field, new_link_token())
        which = {"link": self._field.removesuffix("_token"), "order": str(self.order.pk)}
        with Order.locked(self.order.pk):
            Order.objects.filter(pk=self.order.pk).update(**{self._field: self._token})
            self.order.event.record(by, LogEntry.Kind.LINK_RENEWED, **which)

    @property
    def _field(self) -> str:
        return "share_token" if self.cards_only else "download_token"

    @property
    def _token(self) -> str:
        return str(getattr(self.order, self._field))


def _follows(new: Step, old: Step) -> bool:
    if new.kind != old.kind or new.kind == Step.Kind.CALLER:
        return new.kind == old.kind and new.draw == old.draw
    if (new.source_id or new.order_id) != (old.source_id or old.order_id):
        return False
    if old.numbers or old.kind != Step.Kind.CARDS:
        return new.numbers == old.numbers
    # The first release did not note which cards a volume holds.
    volumes = [
        each.order.steps.filter(kind=each.kind, source=each.source_id) for each in (new, old)
    ]
    return new.volume == old.volume and volumes[0].count() == volumes[1].count()


def current_sheet(event: Event, now: datetime) -> tuple[Step, str] | None:
    """Returns the latest caller's sheet that is true and on offer, with its address."""
    orders = event.orders.filter(status=Order.Status.READY).exclude(purpose=Order.Purpose.REPRINT)
    files = (file for order in orders.order_by("-ready_at") for file in Link(order).files(now))
    return next((file for file in files if file[0].kind == Step.Kind.CALLER), None)
