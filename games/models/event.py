"""An event is the root of all that belongs to one occasion."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any
from uuid import UUID

from django.conf import settings
from django.db import models, transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from games.core.cards.draw_methods import PREPARED, SEALED
from games.core.money import DIGITS, PLACES, Money
from games.core.plan import Plan
from games.core.refusal import Conflict
from games.locales import locale_of, site_language
from games.models.log import Actor, LogEntry
from games.models.night import new_scan_key
from games.models.owned import JustDeleted, Owned
from games.models.tokens import new_join_code, new_link_token, new_reserve_code

if TYPE_CHECKING:
    from games.models.deal import Deal
    from games.models.player import Player
    from games.models.results import Award, Claim
    from games.models.sale import Sale

LARGEST_HALL, LONGEST_POSTER_NOTE = 100_000, 160


class NoCardsYet(Conflict):
    def __init__(self) -> None:
        super().__init__(
            "no_cards_yet", _("There are no cards yet. Ask again once their order is ready.")
        )


class _WithDealAndPlay(models.Manager["Event"]):
    """One statement reads all three, so that they agree."""

    def get_queryset(self) -> "models.QuerySet[Event]":
        return super().get_queryset().select_related("deal", "play")


class Event(Owned):
    AUTO, BY_THE_HOST = "auto", "host"

    date = models.DateField(null=True)
    # This names the picture on the covers of its books.
    logo = models.CharField(max_length=40, blank=True)
    one_winner = models.BooleanField(default=False)
    draw_method = models.CharField(max_length=10, default=PREPARED)
    # Its cards are printed, its guests are mailed and its calls are spoken in this.
    language = models.CharField(max_length=10, default=site_language)
    # The cards of these events do not come again, while the lists allow.
    avoid = models.ManyToManyField("self", symmetrical=False, related_name="avoided_by")
    # These are the `OrderChoices` that were last made for it.
    order_choices = models.JSONField(default=dict)
    # The programme is frozen while the event has a deal.
    deal = models.OneToOneField("Deal", null=True, on_delete=models.SET_NULL, related_name="+")

    host_token = models.CharField(max_length=40, unique=True, default=new_link_token)
    join_token = models.CharField(max_length=40, unique=True, default=new_link_token)
    screen_token = models.CharField(max_length=40, unique=True, default=new_link_token)
    door_token = models.CharField(max_length=40, unique=True, default=new_link_token)
    # This opens the join link for whoever cannot scan it.
    join_code = models.CharField(max_length=10, unique=True, default=new_join_code)
    # This is in the QR code of every card, so it is short, and it opens nothing by itself.
    scan_key = models.CharField(max_length=10, unique=True, default=new_scan_key)

    # So many phones may join. With 0, none can.
    room_for_phones = models.PositiveIntegerField(default=0)
    # Until someone chooses, the API asks for none, and letting phones join in the site does.
    asks_names = models.BooleanField(null=True)
    phones_see_calls = models.BooleanField(default=False)
    # Until the organiser says which printed cards were handed out, they all count.
    counts_all_printed = models.BooleanField(default=True)

    # These hold where players tick their own squares. With no zone, each reader has their own.
    opens_at = models.DateTimeField(null=True)
    closes_at = models.DateTimeField(null=True)
    time_zone = models.CharField(max_length=64, blank=True)
    approval = models.CharField(max_length=10, default=AUTO)

    # A book costs so much. With no price, nothing about sales or money shows.
    price = models.DecimalField(max_digits=DIGITS, decimal_places=PLACES, null=True)
    currency = models.CharField(max_length=3, blank=True)
    # People can reserve until so many books are reserved or sold. With none, they cannot.
    hall_size = models.PositiveIntegerField(null=True)
    reservations_closed = models.BooleanField(default=False)
    reserve_code = models.CharField(max_length=10, unique=True, default=new_reserve_code)
    # This gives the time and the place, on the poster and to whoever reserves.
    poster_note = models.CharField(max_length=LONGEST_POSTER_NOTE, blank=True)

    objects = _WithDealAndPlay()

    def save(self, *args: Any, **kwargs: Any) -> None:
        with transaction.atomic(savepoint=False):
            is_new = self._state.adding
            super().save(*args, **kwargs)
            if is_new:
                Play.objects.create(event=self)

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.pk])

    @classmethod
    def search(cls, workspace_id: int, words: str) -> "models.QuerySet[Event]":
        """Python compares the text, since SQLite folds the case of ASCII alone."""
        mine = cls.of(workspace_id)
        if not (wanted := words.strip().casefold()):
            return mine
        texts = mine.values_list("pk", "name", "rounds__label")
        return mine.filter(
            pk__in={pk for pk, *own in texts if wanted in " ".join(filter(None, own)).casefold()}
        )

    def lock(self) -> "Event":
        """Returns it as it is now, and holds its row and its play until the transaction ends."""
        # The deal is read afterwards: a row that is joined but not locked would be out of date.
        rows = Event.objects.select_related(None).select_related("play")
        # Whoever was let in to its workspace must not follow it into another.
        rows = rows.filter(pk=self.pk, workspace=self.workspace_id, play__isnull=False)
        if (locked := rows.select_for_update(no_key=True).first()) is None:
            raise JustDeleted
        return locked

    @contextmanager
    def changing(self, by: Actor, kind: LogEntry.Kind, **details: object) -> Iterator["Event"]:
        """Yields it locked. What the block does is saved, logged and shown on every screen."""
        with transaction.atomic():
            yield (event := self.lock())
            event.save()
            event.record(by, kind, **details)
            event.tell_screens()

    def record(self, by: Actor, kind: str, **details: object) -> None:
        """Details refer to people by id and never by name, so that names can be erased."""
        entry = {"role": by.role, "account_id": by.account_id, "kind": kind, "details": details}
        LogEntry.objects.create(event_id=self.pk, **entry)

    def ask_names_unless_chosen(self) -> None:
        """The site asks by default. The API does not, since programs join without a name."""
        if Event.objects.filter(pk=self.pk, asks_names=None).update(asks_names=True):
            self.tell_screens()

    def tell_screens(self) -> None:
        Play.objects.filter(event=self.pk).update(version=models.F("version") + 1)

    def edited_values(self) -> list[object]:
        rounds = self.rounds.values_list(
            "saved_game", "label", "colour", "prizes", "prize_names", "skips_unused", "stakes"
        )
        price = None if self.price is None else self.money.plain(self.price)
        return [self.name, self.date, self.logo, self.language, price, self.currency, list(rounds)]

    def on_cards(self, plan: Plan) -> Plan:
        """Returns the plan with the event's present name, date and logo, where it shows them."""
        options = plan.options
        if options.name:
            options = replace(options, name=self.name)
        if options.has_cover:
            logos = [self.logo, *(each.design.logo for each in plan.rounds)]
            day = self.date.isoformat() if self.date else ""
            options = replace(options, date=day, logo=next(filter(None, logos), ""))
        return replace(plan, options=options)

    @property
    def was_planned(self) -> bool:
        """The others were made by ordering from a game, and need not outlast their orders."""
        return self.log.filter(kind=LogEntry.Kind.PLANNED).exists()

    @property
    def has_cards(self) -> bool:
        return self.deal is not None and self.deal.is_ready

    @property
    def ready_deal(self) -> "Deal":
        if self.deal is None or not self.deal.is_ready:
            raise NoCardsYet
        return self.deal

    @property
    def order_id(self) -> UUID | None:
        """Names the order that dealt its cards, or is to deal them."""
        # One that is deleted just now must not fail a whole list of events.
        with suppress(JustDeleted):
            return self.deal.original_order.pk if self.deal else None
        return None

    @property
    def last_card(self) -> int:
        return self.deal.last_card if self.deal else 0

    @property
    def locale(self) -> str:
        """A site can be in a language that cards lack. Its mail and speech then stay in that."""
        is_usual = self.language == site_language()
        return settings.LANGUAGE_CODE if is_usual else locale_of(self.language, "")

    @property
    def is_sealed(self) -> bool:
        return self.draw_method == SEALED

    @property
    def has_price(self) -> bool:
        return self.price is not None

    @property
    def money(self) -> Money:
        return Money(self.currency, self.locale)

    @property
    def has_reservations(self) -> bool:
        """They may be closed just now."""
        return self.has_price and self.hall_size is not None

    @property
    def reserve_path(self) -> str:
        return reverse("reserve", args=[self.reserve_code])

    @property
    def door_path(self) -> str:
        return reverse("door", args=[self.door_token])

    @property
    def host_path(self) -> str:
        return reverse("caller", args=[self.host_token])

    @property
    def screen_path(self) -> str:
        return reverse("audience", args=[self.screen_token])

    @property
    def join_path(self) -> str:
        return reverse("join", args=[self.join_token])

    @property
    def scan_path(self) -> str:
        """A card's number and code complete this path."""
        return reverse("scan", args=[self.scan_key, "-"]).removesuffix("-")

    @property
    def guests(self) -> "models.QuerySet[Player]":
        """Returns the players on the organiser's guest list."""
        return self.players.filter(is_guest=True)

    @property
    def phones(self) -> "models.QuerySet[Player]":
        """Returns the players who took a card through the join link."""
        return self.players.filter(is_guest=False, is_buyer=False)

    @property
    def standing_sales(self) -> "models.QuerySet[Sale]":
        return self.sales.filter(voided_at=None)

    @property
    def standing_awards(self) -> "models.QuerySet[Award]":
        """Leaves out what was won with cards that have since been deleted or dealt again."""
        return self.awards.filter(round__withdrawn_at=None)

    @property
    def valid_awards(self) -> "models.QuerySet[Award]":
        """Also leaves out those that are void, since their round was started again."""
        return self.standing_awards.filter(attempt=models.F("round__attempt"))

    @property
    def standing_claims(self) -> "models.QuerySet[Claim]":
        return self.claims.filter(round__withdrawn_at=None)

    @property
    def has_results(self) -> bool:
        return self.awards.exists() or self.draws.exists() or self.raffles.exists()


class Play(models.Model):
    """Records how far an event's play has got, apart from what each round records itself."""

    event = models.OneToOneField(Event, primary_key=True, on_delete=models.CASCADE)
    round_index = models.PositiveSmallIntegerField(default=0)
    ended = models.BooleanField(default=False)
    # The log has an entry that says how play stood when it began with today's cards.
    is_on_the_log = models.BooleanField(default=False)
    # Every change in play raises this, so that a screen can ask whether it is up to date.
    version = models.PositiveIntegerField(default=0)
    # A further claim raises this instead, since only the host needs to hear of it.
    further_claims = models.PositiveIntegerField(default=0)
    # Giving a guest other cards, or none, raises this, so that an open phone fetches them.
    moves = models.PositiveIntegerField(default=0)
    # The screens then show the join code, whatever has been called.
    shows_join_code = models.BooleanField(default=False)
    # The screens show this raffle or this proof, as in {"raffle": 7}, until the host goes on.
    spotlight = models.JSONField(default=dict)
    # A caller's screen is calling by itself, so every other one offers to pause and resume.
    has_timer = models.BooleanField(default=False)
    # These are the fields of a `Sound`.
    sound = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"play of event {self.pk}"

    @property
    def screen_version(self) -> int:
        return self.version + self.further_claims
