from django.db import models
from django.urls import reverse

from games.models.owned import MAX_NAME_LENGTH, Owned, Person


class WordList(Owned):
    items = models.JSONField(default=list)
    keep_case = models.BooleanField(default=False)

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
            if any(wanted in text.casefold() for text in [found.name, *found.items])
        ]

    def duplicate(self) -> "WordList":
        suffix = " (copy)"
        name = self.name[: MAX_NAME_LENGTH - len(suffix)] + suffix
        return WordList.objects.create(
            owner_id=self.owner_id, name=name, items=self.items, keep_case=self.keep_case
        )
