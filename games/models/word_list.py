import uuid
from collections.abc import Sequence
from functools import cached_property

from django.db import models
from django.db.models import Value
from django.db.models.functions import StrIndex
from django.urls import reverse
from django.utils import timezone

from games.core.lists.contents import Arrays, Contents, Entry, ListKind
from games.core.text import one_line
from games.models.owned import Owned

_FIRST_ITEMS = 8


class WordList(Owned):
    kind = models.CharField(max_length=20, default=ListKind.WORDS.value)
    keep_case = models.BooleanField(default=False)
    share_token = models.CharField(max_length=40, unique=True, null=True)  # noqa: DJ001
    tags = models.JSONField(default=list)
    # A save that changes nothing leaves this alone, and so does sharing.
    changed_at = models.DateTimeField(default=timezone.now)

    # These are worked out from the entries, so that pages, search and quotas need not load them.
    columns = models.PositiveSmallIntegerField(default=0)
    item_count = models.PositiveIntegerField(default=0)
    size = models.PositiveIntegerField(default=0)
    first_items = models.JSONField(default=list)
    # This has a line for each text of an entry. Python folds its case, as SQLite folds only ASCII.
    search_text = models.TextField(default="")

    # Each is an object with those fields of an Entry that are not blank. It is the table's last
    # column, since SQLite reads through a long value to reach those after it.
    entries = models.JSONField(default=list)

    # These are not stored. The API's answer to a save says in them how the list was read.
    notes: Sequence[str] = ()

    def get_absolute_url(self) -> str:
        return reverse("list-edit", args=[self.pk])

    def edited_values(self) -> list[object]:
        return [self.name, self.keep_case, self.entries, *self.tags]

    @classmethod
    def summaries(cls, workspace_id: int) -> "models.QuerySet[WordList]":
        """Returns the person's lists without their entries, which can take megabytes each."""
        return cls.of(workspace_id).defer("entries", "search_text")

    @classmethod
    def search(cls, workspace_id: int, words: str) -> "models.QuerySet[WordList]":
        """Returns the summaries of the lists that have these words in their name or an entry."""
        mine = cls.summaries(workspace_id)
        if not (wanted := words.strip().casefold()):
            return mine
        if one_line(wanted) != wanted:
            return mine.none()
        found = {pk for pk, name in mine.values_list("pk", "name") if wanted in name.casefold()}
        # The ids are fetched, so that counting and paging do not each search again.
        holding = mine.alias(place=StrIndex("search_text", Value(wanted))).filter(place__gt=0)
        return mine.filter(pk__in=found.union(holding.values_list("pk", flat=True)))

    @property
    def contents(self) -> Contents:
        entries = (Entry.from_stored(**entry) for entry in self.entries)
        return Contents(ListKind(self.kind), tuple(entries))

    @contents.setter
    def contents(self, contents: Contents) -> None:
        self.kind, self.columns = contents.kind.value, contents.columns
        self.item_count, self.size = len(contents.entries), contents.size
        self.first_items = contents.texts[:_FIRST_ITEMS]
        searched = (
            text for e in contents.entries for text in (e.text, e.second_line, *e.clues) if text
        )
        self.search_text = "\n".join(searched).casefold()
        # Tuples become arrays here, so that a list equals itself once it has been read back.
        self.entries = [
            {
                part: list(value) if isinstance(value, tuple) else value
                for part, value in entry._asdict().items()
                if value
            }
            for entry in contents.entries
        ]

    @cached_property
    def arrays(self) -> Arrays:
        return self.contents.to_arrays()

    @property
    def is_of_pictures(self) -> bool:
        return self.kind == ListKind.PICTURES


class PreviousVersion(models.Model):
    """Keeps what a list of words held before its last change, so that the change can be undone."""

    # A new version has a new id, so that an Undo that is sent twice acts once.
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    word_list = models.OneToOneField(WordList, on_delete=models.CASCADE)
    # The list's fields are kept by name.
    values = models.JSONField()

    FIELDS = ("name", "kind", "keep_case", "tags", "entries")

    def __str__(self) -> str:
        return str(self.values["name"])
