"""Saves a list and its game in one step, for the page that goes from words to cards."""

from uuid import UUID

from games.library.games import GameChanges, save_game
from games.library.lists import save_list
from games.models import Game, WordList
from games.models.owned import account_locked


def save_with_game(words: WordList, changes: GameChanges, earlier: Game | None) -> Game:
    """Saves both or neither. They take the place of an `earlier` game and its list, if given."""
    with account_locked(words.owner_id):
        saved = save_list(
            words.owner_id,
            earlier.word_list_id if earlier else None,
            name=words.name,
            contents=words.contents,
            keep_case=words.keep_case,
        )
        changes = changes | GameChanges(list_id=saved.pk)
        return save_game(words.owner_id, earlier.pk if earlier else None, changes)


def version_with_list(game: Game) -> str:
    """Joins halves of the two versions, since a form's record has room for only one."""
    half = len(game.edit_version) // 2
    return game.edit_version[:half] + (game.word_list.edit_version[:half] if game.word_list else "")


def game_corrected_by(words: WordList, game_id: UUID | None, version: str) -> Game | None:
    """Returns the game that a page saved before, if these words are a correction of its list.

    Replacing it would lose work if it has been changed since, or if most of its words are gone.
    """
    game = Game.objects.filter(owner=words.owner_id, pk__in=[game_id]).first()
    if not game or not game.word_list or version_with_list(game) != version:
        return None
    before = set(game.word_list.contents.texts)
    return game if 2 * len(before & set(words.contents.texts)) >= len(before) else None
