import hashlib
import json
import uuid
from collections.abc import Iterable, Iterator
from typing import Self

from django.db import models
from django.utils.translation import gettext as _

from games.core.refusal import Conflict
from games.models.workspace import Workspace

MAX_NAME_LENGTH = 100


def name_of_copy(name: str) -> str:
    suffix = _(" (copy)")
    return name[: MAX_NAME_LENGTH - len(suffix)] + suffix


class JustDeleted(Conflict):
    def __init__(self) -> None:
        super().__init__("just_deleted", _("That has just been deleted, so nothing was changed."))


class ChangedMeanwhile(Conflict):
    def __init__(self) -> None:
        message = _("This was changed somewhere else after you opened it, so nothing was saved.")
        super().__init__("changed_meanwhile", message)


class Versioned(models.Model):
    """A form that changes it names the version that it saw."""

    class Meta:
        abstract = True

    def edited_values(self) -> list[object]:
        """Returns all that its form can change."""
        raise NotImplementedError

    @property
    def edit_version(self) -> str:
        values = json.dumps(self.edited_values(), sort_keys=True, default=str)
        return hashlib.sha256(values.encode()).hexdigest()

    def require_version(self, seen: str | None) -> None:
        """Refuses a change that was made to an older version. None accepts any."""
        if seen and seen != self.edit_version:
            raise ChangedMeanwhile


class Owned(Versioned):
    """It belongs to a workspace. Views and the API reach it through `games.web.access`."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    workspace = models.ForeignKey(Workspace, on_delete=models.CASCADE)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        raise NotImplementedError

    def edited_values(self) -> list[object]:
        return [self.name]

    @classmethod
    def of(cls, workspace_id: int) -> models.QuerySet[Self]:
        return cls._default_manager.filter(workspace=workspace_id).order_by("-created_at", "id")

    @classmethod
    def one_by_one(cls, ids: Iterable[uuid.UUID]) -> Iterator[Self]:
        """Reads large rows singly, with no cursor left open. It skips any deleted meanwhile."""
        for pk in ids:
            yield from cls._default_manager.filter(pk=pk)

    @classmethod
    def still_there(cls, workspace_id: int, pk: uuid.UUID) -> Self:
        """Reads again what a request has seen, or raises `JustDeleted`."""
        if (found := cls._default_manager.filter(workspace=workspace_id, pk=pk).first()) is None:
            raise JustDeleted
        return found
