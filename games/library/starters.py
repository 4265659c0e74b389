"""Copies ready-made lists into an account."""

from dataclasses import replace

from games.core.printing.design import Design
from games.core.starters import Starter
from games.library import quotas
from games.library.lists import save_list
from games.models import Game, WordList
from games.models.owned import name_of_copy
from games.models.workspace import workspace_locked


def game_from_starter(workspace_id: int, starter: Starter, *, paper: str) -> Game:
    """Copies a ready-made list into the account with the game that is pictured, or finds them."""
    contents = starter.contents
    with workspace_locked(workspace_id):
        namesakes = WordList.objects.filter(
            workspace=workspace_id, name=starter.name, size=contents.size
        )
        words = next((words for words in namesakes if words.contents == contents), None)
        words = words or save_list(workspace_id, None, name=starter.name, contents=contents)
        pictured = _game_for(words, starter, paper)
        as_pictured = (game for game in words.games.all() if _prints_alike(game, pictured))
        return next(as_pictured, None) or _saved(pictured)


def copy_starter(workspace_id: int, starter: Starter, *, paper: str) -> WordList:
    """Makes a list to edit, which no earlier game uses. Its own game keeps the design for it."""
    with workspace_locked(workspace_id):
        is_taken = WordList.objects.filter(workspace=workspace_id, name=starter.name).exists()
        name = name_of_copy(starter.name) if is_taken else starter.name
        words = save_list(workspace_id, None, name=name, contents=starter.contents)
        _saved(_game_for(words, starter, paper))
        return words


def _prints_alike(game: Game, pictured: Game) -> bool:
    """The reader's own paper is no change to what is pictured."""
    on_its_paper = pictured.sample_plan().with_design({"paper": game.design.paper})
    return game.sample_plan() == on_its_paper


def _saved(game: Game) -> Game:
    quotas.admit_game(game.workspace_id)
    game.save()
    return game


def _game_for(words: WordList, starter: Starter, paper: str) -> Game:
    game = Game(
        workspace_id=words.workspace_id, word_list=words, name=words.name, has_own_name=False
    )
    game.grid_size = starter.grid
    game.design = replace(starter.design, paper=paper)
    # A game keeps the usual text blank, as its form does.
    if game.design.free_text == Design.free_text:
        game.design = replace(game.design, free_text="")
    return game
