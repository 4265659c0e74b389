import hashlib
import json
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Self

from django.conf import settings
from django.contrib.auth import get_user_model
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db import models, transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.refusal import Conflict

Person = AbstractBaseUser | AnonymousUser

MAX_NAME_LENGTH = 100


def owner_id(request: HttpRequest) -> int:
    """Returns the id of the account that a view or an API call has signed in."""
    assert request.user.is_authenticated
    return request.user.pk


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


@contextmanager
def account_locked(owner_id: int) -> Iterator[None]:
    """Opens a transaction in which the account's other changes wait. Take this lock first."""
    with transaction.atomic():
        account = get_user_model().objects.select_for_update(no_key=True).filter(pk=owner_id)
        if not account.values_list("pk"):
            raise Conflict("account_deleted", _("This account has just been deleted."))
        yield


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
    """Only its owner sees it. Views and the API reach it through `of`."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE)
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
    def of(cls, person: Person) -> models.QuerySet[Self]:
        return cls._default_manager.filter(owner=person.pk).order_by("-created_at", "id")

    @classmethod
    def one_by_one(cls, ids: Iterable[uuid.UUID]) -> Iterator[Self]:
        """Reads large rows singly, with no cursor left open. It skips any deleted meanwhile."""
        for pk in ids:
            yield from cls._default_manager.filter(pk=pk)

    @classmethod
    def still_there(cls, owner_id: int, pk: uuid.UUID) -> Self:
        """Reads again what a request has seen, or raises `JustDeleted`."""
        if (found := cls._default_manager.filter(owner=owner_id, pk=pk).first()) is None:
            raise JustDeleted
        return found
