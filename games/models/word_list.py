from functools import cached_property

from django.db import models
from django.urls import reverse

from games.lists.contents import Contents, Entry, ListKind
from games.models.owned import Owned, Person


class WordList(Owned):
    kind = models.CharField(max_length=20, default=ListKind.WORDS.value)
    # Each is an object with those fields of an Entry that are not blank.
    entries = models.JSONField(default=list)
    # This is worked out from the entries, so that a menu of lists need not load them.
    columns = models.PositiveSmallIntegerField(default=0)
    keep_case = models.BooleanField(default=False)
    share_token = models.CharField(max_length=40, unique=True, null=True)  # noqa: DJ001

    def get_absolute_url(self) -> str:
        return reverse("list-edit", args=[self.pk])

    @classmethod
    def search(cls, person: Person, words: str) -> "models.QuerySet[WordList] | list[WordList]":
        """Matches in Python, since SQLite folds the case of ASCII letters only."""
        if not (wanted := words.strip().casefold()):
            return cls.of(person)

        def texts(each: WordList) -> list[str]:
            return [
                each.name,
                *(e.get(part, "") for e in each.entries for part in ("text", "clue")),
            ]

        return [
            found
            for found in cls.of(person).iterator()
            if any(wanted in text.casefold() for text in texts(found))
        ]

    @property
    def contents(self) -> Contents:
        return Contents(ListKind(self.kind), tuple(Entry(**entry) for entry in self.entries))

    @contents.setter
    def contents(self, contents: Contents) -> None:
        self.kind, self.columns = contents.kind.value, contents.columns
        self.entries = [
            {part: value for part, value in entry._asdict().items() if value}
            for entry in contents.entries
        ]

    @cached_property
    def arrays(self) -> dict[str, list[str]]:
        return self.contents.to_arrays()

    @property
    def is_of_pictures(self) -> bool:
        return self.kind == ListKind.PICTURES
