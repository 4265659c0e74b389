"""Each ready-made word list is a text file here, one item a line."""

from dataclasses import dataclass
from importlib.resources import files

from games.language import gettext, gettext_noop


@dataclass(frozen=True)
class Starter:
    slug: str
    label: str
    title: str
    theme: str

    @property
    def name(self) -> str:
        return gettext(self.label)

    @property
    def items(self) -> list[str]:
        return (files(__name__) / f"{self.slug}.txt").read_text(encoding="utf-8").splitlines()


STARTERS = {
    starter.slug: starter
    for starter in [
        Starter("icebreaker", gettext_noop("Icebreaker"), "Find someone who…", "pebbles"),
        Starter("animals", gettext_noop("Animals"), "Animal bingo", "classroom"),
        Starter("meeting", gettext_noop("Meetings"), "Meeting bingo", "conference"),
        Starter("road-trip", gettext_noop("Road trip"), "Road trip bingo", "seaside"),
        Starter("baby-shower", gettext_noop("Baby shower"), "Baby shower bingo", "baby"),
    ]
}
