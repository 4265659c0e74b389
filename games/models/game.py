from django.db import models
from django.urls import reverse

from games.cards.kinds import KINDS, Kind
from games.cards.rules import Setup
from games.models.owned import Owned
from games.models.word_list import WordList
from games.plan import Plan
from games.printing.design import DEFAULT_TITLE, MAX_TITLE_LENGTH, Design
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
    title = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True)
    paper = models.CharField(max_length=20, default=Design.paper)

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
            Design(title=self.title or DEFAULT_TITLE, paper=self.paper),
            cards,
        )
