"""An event holds what is played on one occasion, the cards in play, and how far play has got."""

from dataclasses import asdict
from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext as _

from games.cards.rounds import LONGEST_LABEL, Banner
from games.cards.rules import Setup
from games.formats import require_known_format
from games.models.night import new_scan_key
from games.models.owned import JustDeleted, Owned
from games.models.tokens import new_link_token
from games.plan import Plan
from games.printing.design import Design
from games.refusal import Conflict


class NoCardsYet(Conflict):
    def __init__(self) -> None:
        super().__init__(
            "no_cards_yet", _("This order has no cards yet. Ask again once it is ready.")
        )


class Event(Owned):
    """Its orders are its print runs. Ordering straight from a game makes an event of that game."""

    first_order = models.OneToOneField(
        "Order", null=True, on_delete=models.SET_NULL, related_name="+"
    )
    # The first order deals so many cards in each round.
    cards = models.PositiveIntegerField()
    one_winner = models.BooleanField(default=False)

    # These describe the manifest that holds every card in play. Each top-up brings a new one.
    manifest_key = models.CharField(max_length=200, blank=True)
    manifest_sha256 = models.CharField(max_length=64, blank=True)
    last_card = models.PositiveIntegerField(default=0)
    verified = models.JSONField(default=list)
    warnings = models.JSONField(default=list)
    # Play, top-ups and reprints wait for this, since until then the cards can still be cancelled.
    is_printed = models.BooleanField(default=False)

    host_token = models.CharField(max_length=40, unique=True, default=new_link_token)
    join_token = models.CharField(max_length=40, unique=True, default=new_link_token)
    # This is in the QR code of every card, so it is short, and it opens nothing by itself.
    scan_key = models.CharField(max_length=10, unique=True, default=new_scan_key)
    round_index = models.PositiveSmallIntegerField(default=0)
    # Every change in play raises this, so that a screen can ask whether it is up to date.
    version = models.PositiveIntegerField(default=0)
    # Phones may take these places of each round, counted from 1. The others are kept for paper.
    phones_from = models.PositiveIntegerField(null=True)
    phones_to = models.PositiveIntegerField(null=True)

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.first_order_id])

    def lock(self) -> "Event":
        """Returns the row as it is now, and holds it until the transaction ends."""
        locked = Event.objects.select_for_update(no_key=True).filter(pk=self.pk).first()
        if locked is None:
            raise JustDeleted
        return locked

    @cached_property
    def plan(self) -> Plan:
        """A plan has one game for all its rounds, so it takes the first round's."""
        if not (rounds := list(self.rounds.all())):
            raise JustDeleted
        game, banners = rounds[0].game, tuple(Banner(each.label, each.colour) for each in rounds)
        return Plan(
            game.setup, game.design, self.cards, banners, tuple(rounds[0].prizes), self.one_winner
        )

    def save_with_plan(self, plan: Plan) -> None:
        self.cards, self.one_winner = plan.cards, plan.one_winner
        self.save(force_insert=True)
        setup, design = plan.setup, plan.design
        frozen = {"format": setup.format, "setup": setup.to_dict(), "design": design.to_stored()}
        game = FrozenGame.objects.create(event=self, stored=frozen)
        Round.objects.bulk_create(
            Round(event=self, index=index, game=game, prizes=plan.prizes, **asdict(banner))
            for index, banner in enumerate(plan.banners)
        )

    @property
    def scan_path(self) -> str:
        """A card's number and code complete this path."""
        return reverse("scan", args=[self.scan_key, "-"]).removesuffix("-")

    @property
    def phone_places(self) -> range:
        """Returns the places that phones may take, counted from 0."""
        return range(self.phones_from - 1, self.phones_to or 0) if self.phones_from else range(0)


class FrozenGame(models.Model):
    """Keeps a game's set-up and design as they were ordered. Rounds of one game share the row."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="+")
    stored = models.JSONField()

    def __str__(self) -> str:
        return f"frozen game {self.pk}"

    @property
    def setup(self) -> Setup:
        require_known_format(self.stored, _("plan"))
        return Setup.from_dict(self.stored["setup"])

    @property
    def design(self) -> Design:
        return Design.from_stored(self.stored["design"])


class Round(models.Model):
    """A round is one game of an event, and records how far it has got."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="rounds")
    index = models.PositiveSmallIntegerField()
    game = models.ForeignKey(FrozenGame, on_delete=models.CASCADE, related_name="+")
    label = models.CharField(max_length=LONGEST_LABEL, blank=True)
    colour = models.CharField(max_length=7, blank=True)
    prizes = models.JSONField()

    has_begun = models.BooleanField(default=False)
    # These are values, in the order that they were called.
    called = models.JSONField(default=list)
    by_hand = models.BooleanField(default=False)
    # This stops a timer on whichever screen it runs, as while a claim is checked on another.
    paused = models.BooleanField(default=False)
    prize_index = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["index"]
        constraints = [models.UniqueConstraint(fields=["event", "index"], name="one_round_a_slot")]

    def __str__(self) -> str:
        return f"round {self.index + 1}"


class Player(models.Model):
    """A player's phone holds the card at one place of every round. Nothing says whose it is."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="players")
    place = models.PositiveIntegerField()
    token = models.CharField(max_length=40, unique=True, default=new_link_token)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["event", "place"], name="one_player_a_place")
        ]

    def __str__(self) -> str:
        return f"player {self.place + 1}"

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.token])
