from typing import Any

from django.db import models, transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from games.cards.kinds import KINDS, Kind
from games.cards.rounds import ONE_ROUND, Banner
from games.cards.rules import Setup
from games.models.owned import Owned
from games.models.picture import PictureUse
from games.models.word_list import WordList
from games.plan import Plan
from games.play.patterns import DEFAULT_PRIZES, label_of
from games.printing.design import LONGEST, Design
from games.refusal import Refusal


def usual_prizes() -> list[str]:
    return list(DEFAULT_PRIZES)


class Game(Owned):
    """A saved set-up that cards are ordered from."""

    game = models.CharField(max_length=20, default=Setup.game)
    word_list = models.ForeignKey(
        WordList, null=True, blank=True, on_delete=models.SET_NULL, related_name="games"
    )
    grid = models.PositiveSmallIntegerField(default=Setup.grid)
    free = models.BooleanField(default=Setup.free)
    first_column = models.CharField(max_length=10, default=Setup.first_column)
    prizes = models.JSONField(default=usual_prizes)

    # The fields of a Design that outlast an order. Blank text takes the Design's default.
    title = models.CharField(max_length=LONGEST["title"], blank=True)
    paper = models.CharField(max_length=20, default=Design.paper)
    per_page = models.PositiveSmallIntegerField(null=True, blank=True)
    cut_and_stack = models.BooleanField(default=Design.cut_and_stack)
    theme = models.CharField(max_length=20, default=Design.theme)
    accent = models.CharField(max_length=7, blank=True)
    subtitle = models.CharField(max_length=LONGEST["subtitle"], blank=True)
    free_text = models.CharField(max_length=LONGEST["free_text"], blank=True)
    letters = models.CharField(max_length=LONGEST["letters"], blank=True)
    name_line = models.BooleanField(default=Design.name_line)
    sign_squares = models.BooleanField(default=Design.sign_squares)
    captions = models.BooleanField(default=Design.captions)
    logo = models.CharField(max_length=40, blank=True)
    logo_place = models.CharField(max_length=10, default=Design.logo_place)
    qr_code = models.BooleanField(default=Design.qr_code)

    def save(self, *args: Any, **kwargs: Any) -> None:
        with transaction.atomic():
            super().save(*args, **kwargs)
            PictureUse.record({self.logo} - {""}, game=self)

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.pk])

    @property
    def kind(self) -> Kind:
        return KINDS[self.game]

    @property
    def prize_labels(self) -> list[str]:
        return [label_of(name) for name in self.prizes]

    def setup(self) -> Setup:
        if "items" not in self.kind.choices:
            return Setup(self.game, (), self.grid, self.free, self.first_column)
        if (words := self.word_list) is None:
            raise Refusal("items", _("This game has no word list. Choose one for it."))
        return Setup(
            self.game,
            tuple(words.items),
            words.columns or self.grid,
            self.free,
            clues=tuple(words.clues),
            headings=tuple(words.headings),
            pictures=tuple(words.pictures),
        )

    def plan(
        self,
        cards: int,
        banners: tuple[Banner, ...] = ONE_ROUND,
        *,
        per_book: int = 0,
        one_winner: bool = False,
    ) -> Plan:
        """An order for this game as it stands now."""
        design = Design.from_choices(vars(self) | {"per_book": per_book})
        return Plan(self.setup(), design, cards, banners, tuple(self.prizes), one_winner)
