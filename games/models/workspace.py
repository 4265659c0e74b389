from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import models, transaction
from django.utils.translation import gettext as _

from games.core.refusal import Conflict


class Workspace(models.Model):
    """It owns lists, games, events and webhooks, and has the quotas and the turn in the queue."""

    account = models.OneToOneField(settings.AUTH_USER_MODEL, on_delete=models.CASCADE)

    def __str__(self) -> str:
        return str(self.account)


@contextmanager
def workspace_locked(workspace_id: int) -> Iterator[None]:
    """Opens a transaction in which the workspace's other changes wait. Take this lock first."""
    with transaction.atomic():
        row = Workspace.objects.select_for_update(no_key=True).filter(pk=workspace_id)
        if not row.values_list("pk"):
            raise Conflict("account_deleted", _("This account has just been deleted."))
        yield
