"""Defines an event's rounds, and the copies of games that they play."""

from collections.abc import Iterable, Sequence
from itertools import starmap, zip_longest
from typing import Any

from django.db import models
from django.utils.translation import gettext as _

from games.core.cards.marking import CALLED
from games.core.cards.programme import Prize
from games.core.cards.rounds import LONGEST_LABEL, Banner, banners_for
from games.core.cards.rules import Setup
from games.core.corrections.changes import Change
from games.core.formats import FORMAT, require_known_format
from games.core.plan import PlannedRound
from games.core.play.stakes import Stake, Stakes
from games.core.printing.design import Design
from games.models.event import Event


class FrozenGame(models.Model):
    """Keeps a game's set-up and design as they were ordered. Rounds of one game share the row."""

    event = models.ForeignKey(Event, on_delete=models.CASCADE, related_name="+")
    stored = models.JSONField()

    def __str__(self) -> str:
        return f"frozen game {self.pk}"

    @classmethod
    def freeze(
        cls, event: Event, rounds: Iterable[PlannedRound]
    ) -> dict[tuple[Setup, Design], "FrozenGame"]:
        games = dict.fromkeys((each.setup, each.design) for each in rounds)
        return {g: cls.objects.create(event=event, stored=cls.stored_form(*g)) for g in games}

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
    # This gives a `Stake` for each pattern that has one.
    stakes = models.JSONField(default=dict)
    skips_unused = models.BooleanField(default=False)
    # These changes were made to its cards and not to its saved game. Later cards get them too.
    corrections = models.JSONField(default=list)

    # This repeats the frozen game's, which never changes.
    marking = models.CharField(max_length=10, default=CALLED)
    has_begun = models.BooleanField(default=False)
    # These are values, in the order that they were called, or that the host ticked them.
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
    # Left null, the caller's screen offers to play its calls only if they are songs.
    plays_sounds = models.BooleanField(null=True)
    # The host has shown the room the answers or the names of these values.
    revealed = models.JSONField(default=list)

    # Its cards were deleted or dealt again then. It is now in the results, and not in `rounds`.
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

    @property
    def prize_stakes(self) -> Stakes:
        return {pattern: Stake.from_stored(each) for pattern, each in self.stakes.items()}

    def stake_of(self, pattern: str) -> Stake:
        return Stake.from_stored(self.stakes.get(pattern, {}))

    @property
    def carried_changes(self) -> list[Change]:
        return list(map(Change.from_stored, self.corrections))

    def planned(self, setup: Setup, design: Design) -> PlannedRound:
        banner = Banner(self.label, self.colour)
        return PlannedRound(setup, design, banner, self.named_prizes, self.skips_unused)
