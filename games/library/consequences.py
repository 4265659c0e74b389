"""Counts what deleting a list or a game would remove, for its confirmation."""

from games.models import Game, WordList
from games.web.deletions import Deletion


def of_list(words: WordList) -> Deletion:
    goes = {"items": words.item_count, "shared link": bool(words.share_token)}
    return Deletion(goes, version=words.edit_version)


def of_game(game: Game) -> Deletion:
    return Deletion({"set-up": 1, "uploads": len(game.design.files)}, version=game.edit_version)
