"""With no mail server, guests' mail is saved as files, which must go with their event's letters."""

from pathlib import Path

from django.conf import settings
from django.db import transaction

from games.models import Letter


def remove_with_letter(instance: Letter, **signal: object) -> None:
    """A signal also hears of the letters that go with an order, an event or an account."""
    if folder := settings.BINGO_MAIL_FOLDER:
        # A file is named after its Message-ID, which ends in the event's id.
        pattern = f"*.{instance.event_id.hex}.eml"
        transaction.on_commit(lambda: _remove(folder, pattern), robust=True)


def _remove(folder: Path, pattern: str) -> None:
    for file in folder.glob(pattern):
        file.unlink(missing_ok=True)
