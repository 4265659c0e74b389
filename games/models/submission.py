from datetime import timedelta

from django.conf import settings
from django.db import models


class Submission(models.Model):
    """Records what came of one showing of a form, so that sending it again does nothing twice."""

    # A repeat this soon may have cut off the first answer, and so is given that answer's cookies.
    SOON = timedelta(minutes=1)
    KEPT_FOR = timedelta(days=1)

    # This is a digest of the browser, the showing and the address.
    key = models.CharField(max_length=64, primary_key=True)
    # The account may be deleted while the form is at work.
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        null=True,
        on_delete=models.CASCADE,
        db_constraint=False,
        related_name="+",
    )
    sent_at = models.DateTimeField(db_index=True)
    # While a request is at work, its repeats wait.
    busy_until = models.DateTimeField(null=True)

    # The rest describes the latest request that had an effect.
    digest = models.CharField(max_length=64, blank=True)
    # A page has a new visit each time that it comes into view, also after Back.
    visit = models.CharField(max_length=64, blank=True)
    location = models.TextField(blank=True)
    cookies = models.JSONField(default=list)
    # Its answer also holds for a later visit until then, while the row that it names is still
    # there and has the version, if those are given.
    stands_until = models.DateTimeField(null=True)
    row = models.CharField(max_length=100, blank=True)
    row_version = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return self.key
