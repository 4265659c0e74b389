import uuid

from django.db import models


class Installation(models.Model):
    """The id of its one row starts every storage key, so that a database knows its own files."""

    key_prefix = models.UUIDField(default=uuid.uuid4, editable=False)
    # A team's invitation then lets its holder sign up, though sign-up is closed.
    teams_may_bring_newcomers = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.key_prefix.hex

    @classmethod
    def current(cls) -> "Installation":
        return cls.objects.get_or_create(pk=1)[0]
