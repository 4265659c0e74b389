import uuid
from typing import Self

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db import models

Person = AbstractBaseUser | AnonymousUser

MAX_NAME_LENGTH = 100


class Owned(models.Model):
    """Something that only its owner sees. Views and the API reach it through `of`."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    @classmethod
    def of(cls, person: Person) -> models.QuerySet[Self]:
        return cls._default_manager.filter(owner=person.pk).order_by("-created_at", "id")
