from bingo_site.accounts.models import User
from games.core.lists.contents import Contents
from games.library.lists import save_list
from games.models import Game, Workspace


def organiser():
    """Its workspace has another id than it has, so that code which confuses them fails."""
    account = User.objects.for_email("organiser@example.org")
    Workspace.objects.filter(account=account).update(id=account.pk + 1_000)
    return User.objects.get(pk=account.pk)


def welcome_night(words):
    return Game.objects.create(workspace=words.workspace, name="Welcome night", word_list=words)


def saved_list(owner, name, items, keep_case=False):
    contents = Contents.from_arrays(items)
    return save_list(owner.workspace.pk, None, name=name, contents=contents, keep_case=keep_case)


def replace_items(words, items, **arrays):
    words.contents = Contents.from_arrays(items, **arrays)
    words.save()
