"""A starter is a ready-made list, with the grid and the design that suit it."""

from dataclasses import dataclass

from games.core.cards.marking import MARKINGS
from games.core.cards.rules import Setup
from games.core.cards.sizes import GridSize
from games.core.language import gettext, gettext_noop
from games.core.lists.contents import Contents
from games.core.printing.design import Design

# The library shows them in this order.
SUBJECTS = {
    "holidays": gettext_noop("Holidays and festivals"),
    "celebrations": gettext_noop("Celebrations"),
    "work": gettext_noop("Work"),
    "school": gettext_noop("School"),
    "nature": gettext_noop("Nature"),
    "travel": gettext_noop("Travel"),
    "sport": gettext_noop("Sport"),
    "leisure": gettext_noop("Leisure"),
    "care": gettext_noop("Care homes"),
}


@dataclass(frozen=True, eq=False)
class Starter:
    slug: str
    name: str
    subject: str
    keywords: str
    contents: Contents
    grid: GridSize
    design: Design
    # This is its place on the home page, from 1.
    featured: int | None
    # Each item is then an emoji and a caption.
    has_pictures: bool

    @property
    def title(self) -> str:
        return self.design.title

    @property
    def theme(self) -> str:
        return self.design.theme

    @property
    def language(self) -> str:
        return self.design.language

    @property
    def subject_label(self) -> str:
        return gettext(SUBJECTS[self.subject])

    @property
    def marking_label(self) -> str:
        return "" if self.design.is_called else gettext(MARKINGS[self.design.marking])

    @property
    def items(self) -> list[str]:
        return self.contents.texts

    @property
    def clues(self) -> list[str]:
        return self.contents.to_arrays()["clues"]

    @property
    def setup(self) -> Setup:
        return self.contents.applied_to(Setup(grid=self.grid.name))
