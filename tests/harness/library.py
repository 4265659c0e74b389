from games.core.lists.contents import Contents
from games.library.lists import save_list


def saved_list(owner, name, items, keep_case=False):
    contents = Contents.from_arrays(items)
    return save_list(owner.workspace.pk, None, name=name, contents=contents, keep_case=keep_case)


def replace_items(words, items, **arrays):
    words.contents = Contents.from_arrays(items, **arrays)
    words.save()
