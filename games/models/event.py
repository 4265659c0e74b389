"""An event holds what is played on one occasion, the cards in play, and how far play has got."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import cached_property
from itertools import starmap, zip_longest
from typing import TYPE_CHECKING, Any
from uuid import UUID

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext as _

from games.cards.programme import Occasion, Prize
from games.cards.rounds import LONGEST_LABEL, Banner, banners_for
from games.cards.rules import Setup
from games.formats import FORMAT, require_known_format
from games.locales import locale_of, site_language
from games.models.messages import MessagesField
from games.models.night import new_scan_key
from games.models.owned import JustDeleted, Owned
from games.models.tokens import new_join_code, new_link_token
from games.plan import Plan, PlannedRound
from games.printing.design import Design
from games.refusal import Conflict

if TYPE_CHECKING:
    from games.models.player import Player
    from games.models.results import Award, Claim


class NoCardsYet(Conflict):
    def __init__(self) -> None:
        super().__init__(
            "no_cards_yet", _("There are no cards yet. Ask again once their order is ready.")
        )


class Event(Owned):
    """Its orders are its print runs. Ordering straight from a game makes an event of that game."""

    # An event that was made by ordering from a game has none. It goes when its first order does,
    # unless it holds something of its own by then.
    has_programme = models.BooleanField(default=False)
    date = models.DateField(null=True)
    # This names the picture on the covers of its books.
    logo = models.CharField(max_length=40, blank=True)
    one_winner = models.BooleanField(default=False)
    # Its cards are printed, its guests are mailed and its calls are spoken in this.
    language = models.CharField(max_length=10, default=site_language)
    # The cards of these events do not come again, while the lists allow.
    avoid = models.ManyToManyField("self", symmetrical=False, related_name="avoided_by")

    # The programme is frozen while the event has a first order.
    first_order = models.OneToOneField(
        "Order", null=True, on_delete=models.SET_NULL, related_name="+"
    )
    # The first order deals so many cards in each round, for this `Occasion`.
    cards = models.PositiveIntegerField(default=0)
    occasion = models.JSONField(null=True)

    # These describe the manifest of all its cards. Each top-up and new draw brings a new one.
    manifest_key = models.CharField(max_length=200, blank=True)
    manifest_sha256 = models.CharField(max_length=64, blank=True)
    last_card = models.PositiveIntegerField(default=0)
    draw = models.PositiveIntegerField(default=1)
    verified = MessagesField(default=list)
    warnings = MessagesField(default=list)
    # Play, top-ups and reprints wait for this, since until then the cards can still be cancelled.
    is_printed = models.BooleanField(default=False)

    host_token = models.CharField(max_length=40, unique=True, default=new_link_token)
    join_token = models.CharField(max_length=40, unique=True, default=new_link_token)
    screen_token = models.CharField(max_length=40, unique=True, default=new_link_token)
    # This opens the join link for whoever cannot scan it.
    join_code = models.CharField(max_length=10, unique=True, default=new_join_code)
    # This is in the QR code of every card, so it is short, and it opens nothing by itself.
    scan_key = models.CharField(max_length=10, unique=True, default=new_scan_key)
    round_index = models.PositiveSmallIntegerField(default=0)
    # Every change in play raises this, so that a screen can ask whether it is up to date.
    version = models.PositiveIntegerField(default=0)
    # A further claim raises this instead, since only the host needs to hear of it.
    further_claims = models.PositiveIntegerField(default=0)
    # Phones may take these places of each round, counted from 1. The others are kept for paper.
    phones_from = models.PositiveIntegerField(null=True)
    phones_to = models.PositiveIntegerField(null=True)
    # Nothing is to be printed, so phones may take every place that no guest holds.
    phones_only = models.BooleanField(default=False)
    asks_names = models.BooleanField(default=False)
    phones_see_calls = models.BooleanField(default=False)
    # The screens then show the join code, whatever has been called.
    shows_join_code = models.BooleanField(default=False)
    # A caller's screen is calling by itself, so every other one offers to pause and resume.
    has_timer = models.BooleanField(default=False)
    # These are the cards that were sold, such as "1-310, 401-710", and how that was put to us.
    # Both are blank while every card counts.
    sold = models.TextField(blank=True)
    sold_as_typed = models.TextField(blank=True)
    # A guest never gets a place below this, since its cards may bear another name.
    next_guest_place = models.PositiveIntegerField(default=0)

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

    def tell_screens(self) -> None:
        """Lets screens and phones know that something has changed, outside `calling.changing`."""
        Event.objects.filter(pk=self.pk).update(version=models.F("version") + 1)

    def lock(self) -> "Event":
        """Returns the row as it is now, and holds it until the transaction ends."""
        locked = Event.objects.select_for_update(no_key=True).filter(pk=self.pk).first()
        if locked is None:
            raise JustDeleted
        return locked

    @cached_property
    def plan(self) -> Plan:
        """Returns the plan that the first order froze."""
        frozen = {
            game.pk: (game.setup, game.design) for game in FrozenGame.objects.filter(event=self)
        }
        rounds = list(self.rounds.all())
        if not rounds or any(each.game_id not in frozen for each in rounds):
            raise JustDeleted
        planned = tuple(each.planned(*frozen[each.game_id or 0]) for each in rounds)
        occasion = Occasion(**self.occasion) if self.occasion else None
        return Plan(planned, self.cards, self.one_winner, occasion)

    def freeze(self, plan: Plan, saved_games: Sequence[UUID | None]) -> None:
        """Saves the event with this plan as its rounds. Each round names the game it came from."""
        self.cards, self.one_winner = plan.cards, plan.one_winner
        self.language = plan.language
        self.occasion = plan.occasion and asdict(plan.occasion)
        if not (is_new := self._state.adding):
            self.rounds.all().delete()
            played = Round.with_withdrawn.filter(event=self).values("game")
            FrozenGame.objects.filter(event=self).exclude(pk__in=played).delete()
        self.save(force_insert=is_new)
        frozen = {
            game: FrozenGame.objects.create(event=self, stored=FrozenGame.stored_form(*game))
            for game in dict.fromkeys((each.setup, each.design) for each in plan.rounds)
        }
        Round.objects.bulk_create(
            Round(
                event=self,
                index=index,
                game=frozen[each.setup, each.design],
                saved_game_id=saved_game,
                prizes=[prize.pattern for prize in each.prizes],
                prize_names=[prize.name for prize in each.prizes],
                skips_unused=each.skips_unused,
                **asdict(each.banner),
            )
            for index, (each, saved_game) in enumerate(zip(plan.rounds, saved_games, strict=True))
        )

    def edited_values(self) -> list[object]:
        rounds = self.rounds.values_list(
            "saved_game", "label", "colour", "prizes", "prize_names", "skips_unused"
        )
        return [self.name, self.date, self.logo, self.one_winner, self.language, list(rounds)]

    @property
    def locale(self) -> str:
        """A site can be in a language that cards lack. Its mail and speech then stay in that."""
        is_usual = self.language == site_language()
        return settings.LANGUAGE_CODE if is_usual else locale_of(self.language, "")

    @property
    def screen_version(self) -> int:
        return self.version + self.further_claims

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
        return self.players.filter(is_guest=False)

    @property
    def standing_awards(self) -> "models.QuerySet[Award]":
        """Leaves out what was won with cards that have since been deleted."""
        return self.awards.filter(round__withdrawn_at=None)

    @property
    def standing_claims(self) -> "models.QuerySet[Claim]":
        return self.claims.filter(round__withdrawn_at=None)

    @property
    def has_results(self) -> bool:
        return self.awards.exists() or self.draws.exists()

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

    @staticmethod
    def stored_form(setup: Setup, design: Design) -> dict[str, Any]:
        return {"format": FORMAT, "setup": setup.to_dict(), "design": design.to_stored()}

    @property
    def setup(self) -> Setup:
        require_known_format(self.stored, _("plan"))
        return Setup.from_dict(self.stored["setup"])

    @property
    def has_tickets(self) -> bool:
        """The cards of 90-ball are printed, and spoken of, as tickets."""
        return bool(self.stored["setup"]["game"] == "90")

    @property
    def design(self) -> Design:
        return Design.from_stored(self.stored["design"])


class _RoundsOfTheProgramme(models.Manager["Round"]):
    def get_queryset(self) -> "models.QuerySet[Round]":
        return super().get_queryset().filter(withdrawn_at=None)


class Round(models.Model):
    """A round is one game of an event, and records how far it has got."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="rounds")
    index = models.PositiveSmallIntegerField()
    # Until the cards are ordered, the round follows the saved game. The frozen copy then takes
    # over, and also stands in for a saved game that has been deleted.
    saved_game = models.ForeignKey("Game", null=True, on_delete=models.SET_NULL, related_name="+")
    game = models.ForeignKey(FrozenGame, null=True, on_delete=models.CASCADE, related_name="+")
    label = models.CharField(max_length=LONGEST_LABEL, blank=True)
    colour = models.CharField(max_length=7, blank=True)
    # These are patterns, and what each wins. The names may be fewer.
    prizes = models.JSONField()
    prize_names = models.JSONField(default=list)
    skips_unused = models.BooleanField(default=False)

    has_begun = models.BooleanField(default=False)
    # These are values, in the order that they were called.
    called = models.JSONField(default=list)
    by_hand = models.BooleanField(default=False)
    # This stops a timer on whichever screen it runs, as while a claim is checked on another.
    paused = models.BooleanField(default=False)
    prize_index = models.PositiveSmallIntegerField(default=0)
    # Starting the round again raises this, which leaves earlier marks, claims and awards behind.
    attempt = models.PositiveIntegerField(default=0)
    began_at = models.DateTimeField(null=True)
    # Left null, the calls are kept from the room only if they are songs.
    hides_calls = models.BooleanField(null=True)
    # The host has shown the room the answers or the names of these values.
    revealed = models.JSONField(default=list)

    # Its cards were deleted then. It is now part of the results only, and no longer of `rounds`.
    withdrawn_at = models.DateTimeField(null=True)

    objects = _RoundsOfTheProgramme()
    with_withdrawn = models.Manager["Round"]()

    class Meta:
        ordering = ["index"]
        constraints = [
            models.UniqueConstraint(
                fields=["event", "index"],
                condition=models.Q(withdrawn_at=None),
                name="one_round_a_slot",
            )
        ]

    def __str__(self) -> str:
        return f"round {self.index + 1}"

    @staticmethod
    def banners(rounds: Sequence["Round"], language: str) -> tuple[Banner, ...]:
        labels, colours = [each.label for each in rounds], [each.colour for each in rounds]
        return banners_for(len(rounds) or 1, labels, colours, language)

    @property
    def named_prizes(self) -> tuple[Prize, ...]:
        return tuple(starmap(Prize, zip_longest(self.prizes, self.prize_names, fillvalue="")))

    def planned(self, setup: Setup, design: Design) -> PlannedRound:
        banner = Banner(self.label, self.colour)
        return PlannedRound(setup, design, banner, self.named_prizes, self.skips_unused)
