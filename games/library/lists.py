"""Every change to a list is made here."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.core.lists.contents import Contents, Entry, ListKind
from games.core.lists.pictures import check_count, distinct_captions
from games.core.lists.tags import read_tags
from games.core.refusal import Conflict, Refusal, blamed_on
from games.files import pictures
from games.library import quotas
from games.models import PictureUse, PreviousVersion, WordList
from games.models.owned import name_of_copy
from games.models.tokens import new_link_token
from games.models.workspace import workspace_locked
from games.web.links import absolute


class NewPicture(NamedTuple):
    caption: str
    prepared: bytes


def save_list(
    workspace_id: int,
    list_id: UUID | None,
    *,
    name: str | None = None,
    contents: Contents | None = None,
    keep_case: bool | None = None,
    tags: Sequence[str] | None = None,
    seen: str | None = None,
    own_pictures: Collection[str] = (),
) -> WordList:
    """Makes a list, or changes the one with this id. Whatever is None stays as it is.

    It takes no picture that it lacks, but for those known to be the workspace's `own_pictures`.
    """
    with workspace_locked(workspace_id):
        words = _saved_or_new(workspace_id, list_id)
        words.require_version(seen)
        if contents is not None:
            if words.is_of_pictures and contents.kind != ListKind.PICTURES:
                raise Refusal("items", _("This is a list of pictures. Change its captions."))
            if not contents.pictures <= words.contents.pictures.union(own_pictures):
                raise Refusal("pictures", _("Give one of this list's pictures for each item."))
        before = {field: getattr(words, field) for field in PreviousVersion.FIELDS}
        name = words.name if name is None else name
        _write(words, name, contents or words.contents, keep_case=keep_case, tags=tags)
        changed = any(getattr(words, field) != value for field, value in before.items())
        if list_id and changed and not words.is_of_pictures:
            PreviousVersion.objects.filter(word_list=words).delete()
            PreviousVersion.objects.create(word_list=words, values=before)
        return words


def undo_save(workspace_id: int, list_id: UUID, version_id: UUID) -> None:
    """Undoing is a save like any other, so it can be undone too."""
    with workspace_locked(workspace_id):
        version = PreviousVersion.objects.filter(word_list=list_id, pk=version_id).first()
        if version is None:
            raise Conflict(
                "already_changed",
                _("That save has been undone, or the list was saved again. Nothing was changed."),
            )
        old = WordList(**version.values)
        save_list(
            workspace_id,
            list_id,
            name=old.name,
            contents=old.contents,
            keep_case=old.keep_case,
            tags=old.tags,
        )


def save_picture_list(
    workspace_id: int,
    list_id: UUID | None,
    *,
    now: datetime,
    name: str = "",
    tags: Sequence[str] | None = None,
    added: Sequence[NewPicture] = (),
    captions: Mapping[str, str] = {},
    removed: Collection[str] = (),
    seen: str | None = None,
) -> WordList:
    """Captions and removals go by the picture's name, so that edits made meanwhile are kept."""

    def kept_in(words: WordList) -> list[Entry]:
        if list_id and not words.is_of_pictures:
            raise Refusal("files", _("This is a list of words. Make a new list for pictures."))
        words.require_version(seen)
        kept = [entry for entry in words.contents.entries if entry.picture not in removed]
        with blamed_on("files", "pictures"):
            check_count(len(kept) + len(added))
        if not list_id:
            quotas.admit_list(workspace_id)
        quotas.admit_bytes(workspace_id, sum(len(picture.prepared) for picture in added))
        return _renamed(kept, captions)

    # Storing is slow, so it is done outside the lock, and only for a change that looks possible.
    kept_in(_saved_or_new(workspace_id, list_id))
    names = pictures.store([picture.prepared for picture in added], now)
    new = [Entry(each.caption, picture=n) for each, n in zip(added, names, strict=True)]
    with workspace_locked(workspace_id):
        words = _saved_or_new(workspace_id, list_id)
        contents = Contents(ListKind.PICTURES, (*kept_in(words), *new))
        return _write(words, name or words.name or _("Pictures"), contents, tags=tags)


def _renamed(entries: list[Entry], captions: Mapping[str, str]) -> list[Entry]:
    """Refuses a caption that another picture has, since numbering them could rename that one."""
    renamed = [entry._replace(text=captions.get(entry.picture) or entry.text) for entry in entries]
    wanted = [entry.text for entry in renamed]
    for caption, distinct in zip(wanted, distinct_captions(wanted), strict=True):
        if [distinct] != distinct_captions([caption]):
            message = _("Two pictures would be called “%(caption)s”. Give each its own caption.")
            raise Refusal("captions", message % {"caption": caption})
    return renamed


def copy_list(original: WordList, workspace_id: int) -> WordList:
    """Tags and home folders are private, so a copy in another account has none."""
    name, tags, contents = original.name, [], original.contents
    if workspace_id == original.workspace_id:
        name, tags = name_of_copy(name), original.tags
    elif contents.clips:
        entries = (e._replace(clip=e.clip and e.clip.for_strangers) for e in contents.entries)
        contents = Contents(contents.kind, tuple(entries))
    with workspace_locked(workspace_id):
        copy = WordList(workspace_id=workspace_id, keep_case=original.keep_case)
        _write(copy, name, contents, tags=tags)
        # Which of its pictures are new to the account shows only now. A refusal rolls it back.
        quotas.require_within(workspace_id)
        return copy


def share_list(workspace_id: int, list_id: UUID, shared: bool) -> WordList:
    """Sharing again after a stop makes a new link."""
    with workspace_locked(workspace_id):
        words = WordList.still_there(workspace_id, list_id)
        words.share_token = (words.share_token or new_link_token()) if shared else None
        words.save(update_fields=["share_token"])
        return words


def delete_list(workspace_id: int, list_id: UUID) -> None:
    with workspace_locked(workspace_id):
        WordList.objects.filter(workspace=workspace_id, pk=list_id).only("pk").delete()


def _saved_or_new(workspace_id: int, list_id: UUID | None) -> WordList:
    return (
        WordList.still_there(workspace_id, list_id)
        if list_id
        else WordList(workspace_id=workspace_id)
    )


def _write(
    words: WordList,
    name: str,
    contents: Contents,
    *,
    keep_case: bool | None = None,
    tags: Sequence[str] | None = None,
) -> WordList:
    """The caller holds the workspace's lock, and has read the row under it."""
    if not name:
        raise Refusal("name", _("Give the list a name."))
    if contents.kind == ListKind.PICTURES:
        check_count(len(contents.entries))
        if not contents.entries:
            raise Refusal("files", _("A list needs at least one picture. Choose some."))
        pairs = zip(contents.entries, distinct_captions(contents.texts), strict=True)
        contents = Contents(contents.kind, tuple(e._replace(text=text) for e, text in pairs))
    if not words.created_at:
        quotas.admit_list(words.workspace_id)
    quotas.admit_bytes(words.workspace_id, contents.size - words.size)
    if words.created_at and name != words.name:
        words.games.filter(has_own_name=False, name=words.name).update(name=name)
    before = words.edited_values()
    words.name, words.contents = name, contents
    words.keep_case = words.keep_case if keep_case is None else keep_case
    words.tags = words.tags if tags is None else read_tags(tags)
    if words.edited_values() != before:
        words.changed_at = timezone.now()
    words.save()
    PictureUse.record(contents.pictures, word_list=words)
    return words


def share_url(words: WordList) -> str | None:
    return absolute(reverse("shared-list", args=[words.share_token])) if words.share_token else None
