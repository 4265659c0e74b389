from datetime import datetime
from typing import Any
from uuid import UUID

from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Field, File, ModelSchema, Router, Status, UploadedFile
from ninja.pagination import paginate
from pydantic import StrictBool, StrictInt

from games.api.errors import require_valid
from games.api.paging import Paging
from games.api.schemas import Body, answers, example, file_answer, one_of
from games.cards.kinds import KINDS
from games.cards.ninety import FIRST_COLUMNS
from games.cards.rules import Setup
from games.cards.words import GRIDS
from games.forms.game import GameForm
from games.models import Game, WordList
from games.orders import pictures
from games.play.patterns import DEFAULT_PRIZES
from games.printing.design import LOGO_PLACES, PAPERS, Design
from games.printing.sample import sample_page
from games.printing.sheets import per_page_choices
from games.printing.themes import THEMES

router = Router(tags=["Games"])


class GameIn(Body):
    model_config = example(name="Friday night", game="90", title="Eyes down", theme="party")

    name: str = ""
    game: str = one_of(Setup.game, KINDS)
    list_id: UUID | None = None
    """For a game of words."""
    grid: StrictInt = one_of(Setup.grid, GRIDS)
    free: StrictBool = Setup.free
    first_column: str = one_of(Setup.first_column, FIRST_COLUMNS)
    """For 90-ball."""
    prizes: list[str] = list(DEFAULT_PRIZES)
    """Patterns, in the order that they are played for."""
    title: str = Design.title
    paper: str = one_of(Design.paper, PAPERS)
    per_page: StrictInt | None = Design.per_page
    """1, 2, 4 or 6; for 90-ball 6, 1, 3 or 12. The first is the default."""
    cut_and_stack: StrictBool = Design.cut_and_stack
    theme: str = one_of(Design.theme, THEMES)
    accent: str = Design.accent
    """As #rrggbb. Blank is the theme's own."""
    subtitle: str = Design.subtitle
    free_text: str = Design.free_text
    letters: str = Design.letters
    """A letter a column, or headings with commas between."""
    name_line: StrictBool = Design.name_line
    sign_squares: StrictBool = Design.sign_squares
    captions: StrictBool = Design.captions
    """Under pictures."""
    logo_place: str = one_of(Design.logo_place, LOGO_PLACES)
    qr_code: StrictBool = Design.qr_code


class GameOut(ModelSchema):
    id: UUID
    list_id: UUID | None = Field(validation_alias="word_list_id")
    per_page: int
    prizes: list[str]
    created_at: datetime

    class Meta:
        model = Game
        exclude = ["id", "owner", "word_list", "per_page", "prizes", "created_at"]

    @staticmethod
    def resolve_per_page(game: Game) -> int:
        return game.per_page or per_page_choices(game.kind.in_strips)[0]


@router.get("games", response=answers({200: list[GameOut]}))
@paginate(Paging)
def list_games(request: HttpRequest) -> Any:
    """Newest first."""
    return Game.of(request.user)


@router.post("games", response=answers({201: GameOut}))
def create_game(request: HttpRequest, payload: GameIn) -> Status[Game]:
    """A game that could not print a card is refused."""
    return Status(201, _save(request, Game(owner_id=request.user.pk), payload.model_dump()))


@router.get("games/{uuid:id}", response=answers({200: GameOut}))
def read_game(request: HttpRequest, id: UUID) -> Game:
    return get_object_or_404(Game.of(request.user), pk=id)


@router.put("games/{uuid:id}", response=answers({200: GameOut}), operation_id="put_game")
@router.patch("games/{uuid:id}", response=answers({200: GameOut}))
def update_game(request: HttpRequest, id: UUID, payload: GameIn) -> Game:
    """Changes the fields that are sent, and keeps the others."""
    game = read_game(request, id)
    return _save(request, game, _kept(game) | payload.changes())


@router.post("games/{uuid:id}/logo", response=answers({200: GameOut}, 429, 503))
def upload_logo(request: HttpRequest, id: UUID, file: File[UploadedFile]) -> Game:
    """PNG, JPEG or WebP. `logo_place` says where it goes."""
    game = read_game(request, id)
    return _save(request, game, _kept(game), {"logo_file": file})


@router.delete("games/{uuid:id}/logo", response=answers({200: GameOut}))
def remove_logo(request: HttpRequest, id: UUID) -> Game:
    game = read_game(request, id)
    return _save(request, game, _kept(game) | {"remove_logo": True})


@router.delete("games/{uuid:id}", response=answers({204: None}))
def delete_game(request: HttpRequest, id: UUID) -> Status[None]:
    """Its list and its past orders stay."""
    read_game(request, id).delete()
    return Status(204, None)


@router.get(
    "games/{uuid:id}/sample", response=answers({}, 503), openapi_extra=file_answer("image/png")
)
def picture_of_a_sample_page(request: HttpRequest, id: UUID) -> HttpResponse:
    plan = read_game(request, id).plan(cards=1)
    page = sample_page(plan.setup, plan.design, pictures.load(plan.pictures))
    return HttpResponse(page.png, content_type="image/png")


def _kept(game: Game) -> dict[str, Any]:
    return model_to_dict(game) | {"list_id": game.word_list_id}


def _save(request: HttpRequest, game: Game, given: dict[str, Any], files: Any = None) -> Game:
    if given["list_id"]:
        get_object_or_404(WordList.of(request.user), pk=given["list_id"])
    form = GameForm(given | {"word_list": given["list_id"]}, files, instance=game)
    require_valid(form, {"word_list": "list_id", "logo_file": "file"})
    return form.save()
