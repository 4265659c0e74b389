"""Every change to a game is made here."""

from collections.abc import Mapping
from typing import TypedDict
from uuid import UUID, uuid4

from django.utils.translation import gettext as _

from games.core.cards.marking import BY_PLAYERS, NO_PROOF
from games.core.cards.sizes import GridSize
from games.core.play.patterns import DEFAULT_PRIZES
from games.core.printing.design import OPTIONS, Design
from games.core.refusal import Refusal, blamed_on
from games.library import quotas
from games.library.design_files import DesignFile, require_own_fonts, with_file
from games.models import Game, PictureUse, WordList
from games.models.owned import name_of_copy
from games.models.workspace import workspace_locked


class GameChanges(TypedDict, total=False):
    """Whatever is left out stays as it is."""

    name: str
    kind: str
    list_id: UUID | None
    grid: int | str
    free: bool
    first_column: str
    prizes: list[str]
    # These are options of a Design, by name.
    design: Mapping[str, object]
    # These are the owner's stored files, by their fields in a Design. None removes one.
    files: Mapping[str, DesignFile | None]


def draft_game(
    workspace_id: int, game_id: UUID | None, changes: GameChanges, words: WordList | None = None
) -> Game:
    """Returns the game as it would be saved, or refuses one that could not print a card.

    A list that is not saved yet is passed as `words`.
    """
    game = Game.still_there(workspace_id, game_id) if game_id else Game(workspace_id=workspace_id)
    name_before = game.usual_name if game_id and not game.has_own_name else None
    game.kind = changes.get("kind", game.kind)
    game.grid_size = GridSize.read(changes.get("grid", game.grid_size.name))
    game.free = changes.get("free", game.free)
    game.first_column = changes.get("first_column", game.first_column)
    game.prizes = list(filter(None, changes.get("prizes", game.prizes))) or list(DEFAULT_PRIZES)
    game.design = _changed_design(game, changes)
    if words:
        game.word_list = words
        game.grid_size = game.grid_for_list
    else:
        _choose_list(game, changes.get("list_id", game.word_list_id))
    with blamed_on("list_id", "items"):
        game.sample_plan().check()
    name = changes.get("name", game.own_name)
    game.has_own_name = bool(name)
    if name or game.usual_name != name_before:
        game.name = name or game.usual_name
    return game


def save_game(
    workspace_id: int, game_id: UUID | None, changes: GameChanges, *, seen: str | None = None
) -> Game:
    """Makes a game, or changes the one with this id if it is still the version that was seen."""

    def admitted() -> Game:
        if not game_id:
            quotas.admit_game(workspace_id)
        return draft_game(workspace_id, game_id, changes)

    # Typesetting is slow, so it is done before the lock. It is cached.
    admitted()
    with workspace_locked(workspace_id):
        if game_id:
            Game.still_there(workspace_id, game_id).require_version(seen)
        game = admitted()
        game.save()
        with quotas.admitting_files(workspace_id):
            PictureUse.record(game.design.files, game=game)
        return game


def duplicate_game(workspace_id: int, game_id: UUID) -> Game:
    """The copy shares the original's list and files."""
    with workspace_locked(workspace_id):
        game = Game.still_there(workspace_id, game_id)
        quotas.admit_game(workspace_id)
        game.pk, game.name = uuid4(), name_of_copy(game.name)
        game.save(force_insert=True)
        PictureUse.record(game.design.files, game=game)
        return game


def delete_game(workspace_id: int, game_id: UUID) -> None:
    with workspace_locked(workspace_id):
        Game.objects.filter(workspace=workspace_id, pk=game_id).delete()


def _changed_design(game: Game, changes: GameChanges) -> Design:
    chosen = {name: value for name, value in changes.get("design", {}).items() if name in OPTIONS}
    if chosen.get("marking", BY_PLAYERS) != BY_PLAYERS:
        chosen.setdefault("proof", NO_PROOF)
    design = game.design.with_choices(chosen)
    require_own_fonts(game.workspace_id, design)
    for field, file in changes.get("files", {}).items():
        design = with_file(design, field, file)
    return design


def _choose_list(game: Game, list_id: UUID | None) -> None:
    game.word_list = None
    if list_id and "items" in game.kind_details.choices:
        game.word_list = WordList.objects.filter(workspace=game.workspace_id, pk=list_id).first()
        if game.word_list is None:
            raise Refusal("list_id", _("That list has just been deleted. Choose another."))
        game.grid_size = game.grid_for_list
