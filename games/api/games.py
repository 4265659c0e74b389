from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema, Status

from games.api.errors import require_valid
from games.cards.rules import Setup
from games.forms.game import GameForm
from games.models import Game, WordList
from games.printing.design import Design
from games.printing.sheets import per_page_choices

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
    per_page: int | None = Design.per_page
    cut_and_stack: bool = Design.cut_and_stack
    theme: str = Design.theme
    accent: str = Design.accent
    subtitle: str = Design.subtitle
    free_text: str = Design.free_text
    letters: str = Design.letters
    name_line: bool = Design.name_line
    sign_squares: bool = Design.sign_squares


class GameOut(GameIn):
    id: UUID
    list_id: UUID | None = Field(validation_alias="word_list_id")

    @staticmethod
    def resolve_per_page(game: Game) -> int:
        return game.per_page or per_page_choices(game.kind.in_strips)[0]


@router.post("games", response={201: GameOut})
def create_game(request: HttpRequest, payload: GameIn) -> Status[Game]:
    if payload.list_id:
        get_object_or_404(WordList.of(request.user), pk=payload.list_id)
    data = {**payload.dict(), "word_list": payload.list_id}
    form = GameForm(data, instance=Game(owner_id=request.user.pk))
    require_valid(form, {"word_list": "list_id"})
    return Status(201, form.save())
