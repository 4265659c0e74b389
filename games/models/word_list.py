from itertools import zip_longest
from typing import Any, NamedTuple

from django.db import models, transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from games.models.owned import MAX_NAME_LENGTH, Owned, Person
from games.models.picture import PictureUse
from games.models.tokens import new_link_token


class Entry(NamedTuple):
    item: str
    clue: str
    heading: str
    picture: str


def entries_of(*columns: list[str]) -> list[Entry]:
    return [Entry(*row) for row in zip_longest(*columns, fillvalue="")]


class WordList(Owned):
    items = models.JSONField(default=list)
    # As in a Setup: each is empty, or has an entry for every item.
    clues = models.JSONField(default=list)
    headings = models.JSONField(default=list)
    pictures = models.JSONField(default=list)
    keep_case = models.BooleanField(default=False)
    share_token = models.CharField(max_length=40, unique=True, null=True)  # noqa: DJ001

    def save(self, *args: Any, **kwargs: Any) -> None:
        with transaction.atomic():
            super().save(*args, **kwargs)
            PictureUse.record(set(self.pictures), word_list=self)

    def get_absolute_url(self) -> str:
        return reverse("list-edit", args=[self.pk])

    @classmethod
    def search(cls, person: Person, words: str) -> "models.QuerySet[WordList] | list[WordList]":
        """In Python, since SQLite folds the case of ASCII letters only."""
        if not (wanted := words.strip().casefold()):
            return cls.of(person)
        return [
            found
            for found in cls.of(person).iterator()
            if any(wanted in text.casefold() for text in [found.name, *found.items, *found.clues])
        ]

    @property
    def columns(self) -> int:
        """How many columns have lists of their own."""
        return len(set(self.headings))

    @property
    def entries(self) -> list[Entry]:
        return entries_of(self.items, self.clues, self.headings, self.pictures)

    def share(self, shared: bool) -> None:
        """Sharing again after a stop makes a new link."""
        self.share_token = (self.share_token or new_link_token()) if shared else None
        WordList.objects.filter(pk=self.pk).update(share_token=self.share_token)

    def copy_for(self, person: Person) -> "WordList":
        name = self.name
        if person.pk == self.owner_id:
            suffix = _(" (copy)")
            name = name[: MAX_NAME_LENGTH - len(suffix)] + suffix
        contents = ("items", "clues", "headings", "pictures", "keep_case")
        copied = {field: getattr(self, field) for field in contents}
        return WordList.objects.create(name=name, **copied | {"owner_id": person.pk})
