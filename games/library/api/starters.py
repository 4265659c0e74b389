from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Router, Schema
from ninja.pagination import paginate
from pydantic import Field

from games.core.language import ENGLISH, LANGUAGES
from games.core.printing.design import OPTIONS, Design
from games.core.starters import STARTERS, Starter
from games.web.api.paging import Paging
from games.web.api.schemas import answers, one_of
from games.web.rules import Open, needs

router = Router(tags=["Word lists"])

# These were once the only lists. They stay first, for programs that read just one page.
_FIRST = ("icebreaker", "animals", "meeting", "road-trip", "baby-shower")


class StarterOut(Schema):
    slug: str
    name: str
    title: str
    language: str
    subject: str
    items: list[str]
    clues: list[str]
    """For each of the items, this gives what the caller reads out. Most lists have none."""
    theme: str
    grid: int | str = Field(validation_alias="grid.name")
    marking: str = Field(validation_alias="design.marking")
    """Send this to `POST games` too, for a game that is played as the list is meant to be."""
    design: dict[str, Any]
    """These are the options to send to `POST games`: the language, and all that are not usual."""

    @staticmethod
    def resolve_design(starter: Starter) -> dict[str, Any]:
        options = {name: getattr(starter.design, name) for name in OPTIONS if name != "marking"}
        chosen = {name: value for name, value in options.items() if value != getattr(Design, name)}
        return chosen | {"language": starter.language}


@router.get(
    "starters",
    response=answers({200: list[StarterOut]}),
)
@needs(Open.TO_ACCOUNTS)
@paginate(Paging)
def list_starters(
    request: HttpRequest, language: Annotated[str, *one_of(LANGUAGES)] = ENGLISH, q: str = ""
) -> list[Starter]:
    """`q` searches names, keywords and items. Send `items` and `clues` to `POST lists`."""
    found = STARTERS.search(language, q)
    if q.strip() or language != ENGLISH:
        return found
    return [STARTERS[slug] for slug in _FIRST] + [s for s in found if s.slug not in _FIRST]
