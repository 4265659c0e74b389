from django.db import models
from django.urls import reverse

from games.cards.kinds import KINDS, Kind
from games.cards.rules import Setup
from games.models.owned import Owned
from games.models.word_list import WordList
from games.plan import Plan
from games.printing.design import LONGEST, Design
from games.refusal import Refusal


class Game(Owned):
    """A saved set-up that cards are ordered from."""

    game = models.CharField(max_length=20, default=Setup.game)
    word_list = models.ForeignKey(
        WordList, null=True, blank=True, on_delete=models.SET_NULL, related_name="games"
    )
    grid = models.PositiveSmallIntegerField(default=Setup.grid)
    free = models.BooleanField(default=Setup.free)
    first_column = models.CharField(max_length=10, default=Setup.first_column)

    # One for each field of a Design. Blank text takes the Design's default.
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

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.pk])

    @property
    def kind(self) -> Kind:
        return KINDS[self.game]

    def plan(self, cards: int) -> Plan:
        """An order for this game as it stands now."""
        items: tuple[str, ...] = ()
        if "items" in self.kind.choices:
            if self.word_list is None:
                raise Refusal("items", "This game has no word list. Choose one for it.")
            items = tuple(self.word_list.items)
        return Plan(
            Setup(self.game, items, self.grid, self.free, self.first_column),
            Design.from_choices(vars(self)),
            cards,
        )
