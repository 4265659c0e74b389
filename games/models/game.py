from dataclasses import replace
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext as _

from games.core.cards.kinds import KINDS, Kind
from games.core.cards.marking import MARKINGS
from games.core.cards.rules import Setup
from games.core.cards.sizes import GridSize
from games.core.plan import Plan
from games.core.play.patterns import DEFAULT_PRIZES
from games.core.printing.design import Design
from games.core.printing.papers import paper_label
from games.core.refusal import Refusal
from games.models.owned import Owned
from games.models.word_list import WordList


def usual_prizes() -> list[str]:
    return list(DEFAULT_PRIZES)


def usual_design() -> dict[str, Any]:
    return Design(title="", free_text="").to_stored()


class Game(Owned):
    """A game is a saved set-up that cards are ordered from."""

    kind = models.CharField(max_length=20, default=Setup.game)
    word_list = models.ForeignKey(
        WordList, null=True, blank=True, on_delete=models.SET_NULL, related_name="games"
    )
    # This counts the columns, and the rows too unless the grid is oblong.
    grid = models.PositiveSmallIntegerField(default=Setup.grid)
    grid_rows = models.PositiveSmallIntegerField(null=True, blank=True)
    free = models.BooleanField(default=Setup.free)
    first_column = models.CharField(max_length=10, default=Setup.first_column)
    prizes = models.JSONField(default=usual_prizes)
    stored_design = models.JSONField(default=usual_design)
    # A name that the organiser did not choose follows the game.
    has_own_name = models.BooleanField(default=True)

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.pk])

    def edited_values(self) -> list[object]:
        choices = [self.kind, self.word_list_id, self.grid_size.name, self.free, self.first_column]
        # Saving rewrites a design of an older format, which alone is no change.
        return [self.own_name, *choices, self.prizes, self.design.to_stored()]

    @property
    def own_name(self) -> str:
        return self.name if self.has_own_name else ""

    @property
    def usual_name(self) -> str:
        title = "" if self.design.title == Design.title else self.design.title
        return title or str(self.word_list or self.kind_details.label)

    @property
    def design(self) -> Design:
        # Only cards that have been dealt keep an older way of setting their squares.
        return replace(Design.from_stored(self.stored_design), fits_small_squares=True)

    @design.setter
    def design(self, design: Design) -> None:
        self.stored_design = design.to_stored()

    @property
    def grid_size(self) -> GridSize:
        return GridSize(self.grid, self.grid_rows or self.grid)

    @grid_size.setter
    def grid_size(self, size: GridSize) -> None:
        self.grid, self.grid_rows = size.columns, None if size.is_square else size.rows

    @property
    def grid_for_list(self) -> GridSize:
        """The list may have gained or lost columns since the game was saved."""
        return self.grid_size.with_columns(self.word_list.columns if self.word_list else 0)

    @property
    def kind_details(self) -> Kind:
        return KINDS[self.kind]

    @property
    def can_be_ordered(self) -> bool:
        """A word game whose list was deleted needs another first."""
        return "items" not in self.kind_details.choices or self.word_list_id is not None

    @property
    def marking_label(self) -> str:
        """It is empty for a called game, which needs no word about it."""
        return "" if self.design.is_called else _(MARKINGS[self.design.marking])

    @property
    def paper_label(self) -> str:
        return paper_label(self.design.paper)

    def setup(self) -> Setup:
        if "items" not in self.kind_details.choices:
            return Setup(self.kind, (), self.grid_size.name, self.free, self.first_column)
        if (words := self.word_list) is None:
            raise Refusal("items", _("This game has no word list. Choose one for it."))
        return words.contents.applied_to(Setup(self.kind, (), self.grid_for_list.name, self.free))

    def sample_plan(self) -> Plan:
        """Returns what one card of this game, as it stands now, would print."""
        return Plan.of_game(self.setup(), self.design.with_blanks_filled(), 1, prizes=self.prizes)
