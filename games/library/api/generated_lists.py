from typing import Annotated

from django.http import HttpRequest
from ninja import Router, Status
from pydantic import StrictInt

from games.core.cards.sizes import USUAL_SIDES
from games.core.lists.generated import GENERATORS, USUAL_TIMES, generate
from games.core.text import one_line
from games.library.api.lists import ListOut
from games.library.lists import save_list
from games.models import WordList
from games.models.owned import MAX_NAME_LENGTH
from games.models.roles import Action
from games.web import access
from games.web.api.schemas import Body, Name, Texts, answers, example, one_of
from games.web.rules import needs

router = Router(tags=["Word lists"])


class GenerateIn(Body):
    model_config = example(kind="times-tables", range="2-5, 10", times=12)

    kind: Annotated[str, *one_of(GENERATORS)]
    range: str = ""
    """These are the tables, the denominators, or else the answers, as in "1-50" or "2, 5, 10"."""
    times: StrictInt = USUAL_TIMES
    """Each times table goes up to so many times its number."""
    name: Name = ""
    tags: Texts | None = None


@router.post(
    "lists/generate",
    response=answers({201: ListOut}, 409),
    operation_id="games_api_generated_lists_generate_list",
)
@needs(Action.EDIT)
def generate_list(request: HttpRequest, payload: GenerateIn) -> Status[WordList]:
    """Saves a list like any other. If it is too short for 5×5, `notes` names a grid that fits."""
    made = generate(payload.kind, one_line(payload.range), payload.times)
    name = payload.name or made.name[:MAX_NAME_LENGTH]
    words = save_list(
        access.workspace_id(request), None, name=name, contents=made.contents, tags=payload.tags
    )
    if (side := made.grid.columns) < USUAL_SIDES[-1]:
        note = f"{words.item_count} answers are too few for a 5×5 card. Give its game grid: {side}."
        words.notes = [note]
    return Status(201, words)
