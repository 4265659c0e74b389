"""Copies ready-made lists into an account."""

from dataclasses import replace

from games.library import quotas
from games.library.lists import save_list
from games.models import Game, WordList
from games.models.owned import name_of_copy
from games.models.workspace import workspace_locked
from games.printing.design import Design
from games.starters import Starter


def game_from_starter(workspace_id: int, starter: Starter, *, paper: str) -> Game:
    """Copies a ready-made list into the account with a game for it, unless they are there."""
    contents = starter.contents
    with workspace_locked(workspace_id):
        namesakes = WordList.objects.filter(
            workspace=workspace_id, name=starter.name, size=contents.size
        )
        words = next((words for words in namesakes if words.contents == contents), None)
        words = words or save_list(workspace_id, None, name=starter.name, contents=contents)
        return words.games.first() or _new_game(words, starter, paper)


def copy_starter(workspace_id: int, starter: Starter, *, paper: str) -> WordList:
    """Makes a list to edit, which no earlier game uses. Its own game keeps the design for it."""
    with workspace_locked(workspace_id):
        is_taken = WordList.objects.filter(workspace=workspace_id, name=starter.name).exists()
        name = name_of_copy(starter.name) if is_taken else starter.name
        words = save_list(workspace_id, None, name=name, contents=starter.contents)
        _new_game(words, starter, paper)
        return words


def _new_game(words: WordList, starter: Starter, paper: str) -> Game:
    quotas.admit_game(words.workspace_id)
    game = Game(
        workspace_id=words.workspace_id, word_list=words, name=words.name, has_own_name=False
    )
    game.grid_size = starter.grid
    game.design = replace(starter.design, paper=paper)
    # A game keeps the usual text blank, as its form does.
    if game.design.free_text == Design.free_text:
        game.design = replace(game.design, free_text="")
    game.save()
    return game
