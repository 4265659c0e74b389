from datetime import datetime
from typing import Annotated, Any, cast
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from ninja import Field, File, Router, Status, UploadedFile
from ninja.pagination import paginate
from pydantic import StrictBool

from games.core.cards.kinds import KINDS
from games.core.cards.ninety import FIRST_COLUMNS
from games.core.cards.rules import Setup
from games.core.play.patterns import DEFAULT_PRIZES
from games.core.previews import first_page
from games.core.printing.design import OPTIONS
from games.core.printing.pages.tiling import per_page_choices
from games.files import pictures
from games.library import games
from games.library.api.design import DesignIn, DesignOut
from games.library.api.grid import GridIn
from games.library.design_files import store_upload
from games.library.games import GameChanges
from games.locales import site_language
from games.models import Game, WordList
from games.models.roles import Action
from games.web import access
from games.web.api.paging import Paging
from games.web.api.schemas import Name, Texts, answers, example, file_answer, one_of
from games.web.editing import note_change
from games.web.rules import needs
from games.web.serving import FILE_MB, served

router = Router(tags=["Games"])


class GameIn(DesignIn):  # type: ignore[misc]
    model_config = example(name="Friday night", game="90", title="Eyes down", theme="party")

    name: Name = ""
    kind: Annotated[str, *one_of(KINDS)] = Field(Setup.game, alias="game")
    list_id: UUID | None = None
    """A game of words needs one."""
    grid: GridIn = Setup.grid
    """This is the side of a square grid, or columns by rows, as in "4x3"."""
    free: StrictBool = Setup.free
    first_column: Annotated[str, *one_of(FIRST_COLUMNS)] = Setup.first_column
    """Only 90-ball uses it."""
    prizes: Texts = list(DEFAULT_PRIZES)
    """These are patterns, in the order that they are played for."""


class GameOut(DesignOut):  # type: ignore[misc]
    id: UUID
    name: str
    game: str = Field(validation_alias="kind")
    list_id: UUID | None = Field(validation_alias="word_list_id")
    grid: int | str = Field(validation_alias="grid_size.name")
    free: bool
    first_column: str
    per_page: int
    prizes: list[str]
    created_at: datetime

    @staticmethod
    def resolve_per_page(game: Game) -> int:
        return game.design.per_page or per_page_choices(game.kind_details.in_strips)[0]


@router.get("games", response=answers({200: list[GameOut]}))
@needs(Action.EDIT)
@paginate(Paging)
def list_games(request: HttpRequest) -> Any:
    """The newest come first."""
    return Game.of(access.workspace_id(request))


@router.post("games", response=answers({201: GameOut}, 409))
@needs(Action.EDIT)
def create_game(request: HttpRequest, payload: GameIn) -> Status[Game]:
    """A game that could not print a card is refused."""
    sent = payload.model_dump() | {"language": site_language()} | payload.changes()
    return Status(201, _save(request, None, _changes(request, sent)))


@router.get("games/{uuid:id}", response=answers({200: GameOut}))
@needs(Action.EDIT)
def read_game(request: HttpRequest, id: UUID) -> Game:
    return access.find(request, Game, id)


@router.put("games/{uuid:id}", response=answers({200: GameOut}), operation_id="put_game")
@router.patch("games/{uuid:id}", response=answers({200: GameOut}))
@needs(Action.EDIT)
def update_game(request: HttpRequest, id: UUID, payload: GameIn) -> Game:
    """Changes the fields that are sent, and keeps the others."""
    return _save(request, read_game(request, id).pk, _changes(request, payload.changes()))


@router.post("games/{uuid:id}/duplicate", response=answers({201: GameOut}, 409))
@needs(Action.EDIT)
def duplicate_game(request: HttpRequest, id: UUID) -> Status[Game]:
    """The copy uses the same list."""
    return Status(
        201, games.duplicate_game(access.workspace_id(request), read_game(request, id).pk)
    )


def _add_file_routes(field: str, takes: str) -> None:
    path = "games/{uuid:id}/" + field.replace("_", "-")

    @needs(Action.EDIT)
    @served(body_mb=FILE_MB)
    def upload(request: HttpRequest, id: UUID, file: File[UploadedFile]) -> Game:
        game = read_game(request, id)
        stored = store_upload(game.workspace_id, field, file, timezone.now())
        return _save(request, game.pk, {"files": {field: stored}})

    @needs(Action.EDIT)
    def remove(request: HttpRequest, id: UUID) -> Game:
        return _save(request, read_game(request, id).pk, {"files": {field: None}})

    upload.__name__, remove.__name__ = f"upload_{field}", f"remove_{field}"
    router.post(path, response=answers({200: GameOut}, 409, 429, 503), description=takes)(upload)
    router.delete(path, response=answers({200: GameOut}))(remove)


_add_file_routes("logo", "Takes PNG, JPEG or WebP. `logo_place` says where it goes.")
_add_file_routes("background", "Takes PNG, JPEG, WebP, or a PDF for its first page.")
_add_file_routes("sponsor", "Takes PNG, JPEG or WebP, for a strip at the foot of the card.")
_add_file_routes("font", "Takes TrueType or OpenType, for the squares.")
_add_file_routes("title_font", "Takes TrueType or OpenType, for the title.")


@router.delete("games/{uuid:id}", response=answers({204: None}))
@needs(Action.EDIT)
def delete_game(request: HttpRequest, id: UUID) -> Status[None]:
    """Its list and its past orders stay."""
    games.delete_game(access.workspace_id(request), read_game(request, id).pk)
    return Status(204, None)


@router.get(
    "games/{uuid:id}/sample", response=answers({}, 503), openapi_extra=file_answer("image/png")
)
@needs(Action.EDIT)
def picture_of_a_sample_page(request: HttpRequest, id: UUID) -> HttpResponse:
    plan = read_game(request, id).sample_plan()
    page = first_page(plan, pictures.ForPreview(plan))
    return HttpResponse(page.png, content_type="image/png")


def _changes(request: HttpRequest, sent: dict[str, Any]) -> GameChanges:
    if sent.get("list_id"):
        access.find(request, WordList.objects.only("pk"), sent["list_id"])
    design = {name: sent.pop(name) for name in OPTIONS if name in sent}
    return cast(GameChanges, sent | {"design": design})


def _save(request: HttpRequest, game_id: UUID | None, changes: GameChanges) -> Game:
    return note_change(request, games.save_game(access.workspace_id(request), game_id, changes))
