"""Ready-made word lists. Each is a text file here, one item a line."""

from dataclasses import dataclass
from importlib.resources import files


@dataclass(frozen=True)
class Starter:
    slug: str
    name: str
    title: str
    theme: str

    @property
    def items(self) -> list[str]:
        return (files(__name__) / f"{self.slug}.txt").read_text(encoding="utf-8").splitlines()


STARTERS = {
    starter.slug: starter
    for starter in [
        Starter("icebreaker", "Icebreaker", "Find someone who…", "classic"),
        Starter("animals", "Animals", "Animal bingo", "pebbles"),
        Starter("meeting", "Meetings", "Meeting bingo", "elegant"),
        Starter("road-trip", "Road trip", "Road trip bingo", "picnic"),
        Starter("baby-shower", "Baby shower", "Baby shower bingo", "party"),
    ]
}
