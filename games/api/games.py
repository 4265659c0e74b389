from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema, Status

from games.api.errors import require_valid
from games.cards.rules import Setup
from games.forms.game import GameForm
from games.models import Game, WordList
from games.printing.design import Design

router = Router(tags=["games"])


class GameIn(Schema):
    name: str = ""
    game: str = Setup.game
    list_id: UUID | None = None
    grid: int = Setup.grid
    free: bool = Setup.free
    first_column: str = Setup.first_column
    title: str = Design.title
    paper: str = Design.paper


class GameOut(GameIn):
    id: UUID
    list_id: UUID | None = Field(validation_alias="word_list_id")


@router.post("games", response={201: GameOut})
def create_game(request: HttpRequest, payload: GameIn) -> Status[Game]:
    if payload.list_id:
        get_object_or_404(WordList.of(request.user), pk=payload.list_id)
    data = {**payload.dict(), "word_list": payload.list_id}
    form = GameForm(data, instance=Game(owner_id=request.user.pk))
    require_valid(form, {"word_list": "list_id"})
    return Status(201, form.save())
