"""Saves a list and its game in one step, for the page that goes from words to cards."""

from games.library.games import GameChanges, save_game
from games.library.lists import save_list
from games.models import Game, WordList
from games.models.workspace import workspace_locked


def save_with_game(words: WordList, changes: GameChanges) -> Game:
    """Makes both or neither."""
    with workspace_locked(words.workspace_id):
        saved = save_list(
            words.workspace_id,
            None,
            name=words.name,
            contents=words.contents,
            keep_case=words.keep_case,
        )
        return save_game(words.workspace_id, None, changes | GameChanges(list_id=saved.pk))
