"""With no mail server, mail is saved as files. They stay in their folder when a server is set."""

import glob
from contextlib import suppress
from email.parser import BytesHeaderParser
from pathlib import Path
from uuid import UUID

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, transaction
from django.db.models import QuerySet

from games.models import Invitation, Job, Letter, Mail, Reservation


def remove_with_letter(instance: Letter, **signal: object) -> None:
    """A signal also hears of the letters that go with an order, an event or an account."""
    if folder := settings.BINGO_SAVED_MAIL:
        # A file is named after its Message-ID, which ends in the event's id.
        pattern = f"*.{instance.event_id.hex}.eml"
        transaction.on_commit(lambda: _remove(folder, pattern), robust=True)


def remove_with_reservation(instance: Reservation, **signal: object) -> None:
    if folder := settings.BINGO_SAVED_MAIL:
        pattern = f"*.{own_id(instance.pk, instance.event_id)}.eml"
        transaction.on_commit(lambda: _remove(folder, pattern), robust=True)


def _remove(folder: Path, pattern: str) -> None:
    for file in _files(folder, pattern):
        file.unlink(missing_ok=True)


def recognise(folder: Path | None, database: str = DEFAULT_DB_ALIAS) -> None:
    """Older rows do not say whether their mail was only saved, but its file does.

    A migration cannot do this, since it must leave files alone.
    """
    unknown = {"state": Job.State.DONE, "only_saved": None}
    invitations = Invitation.objects.using(database).filter(**unknown)
    mails = Mail.objects.using(database).filter(**unknown)
    if not (invitations.exists() or mails.exists()):
        return
    to_guests, to_owners = set(), set()
    for file in _files(folder, "*.eml") if folder else []:
        if "." in (ending := file.stem.rpartition("-")[2]):
            to_guests.add(ending)
        else:
            to_owners.add(_id_inside(file))
    with transaction.atomic(database):
        _record(invitations, "letter__event", to_guests)
        _record(mails, "order", to_owners)


def _record(rows: QuerySet[Invitation] | QuerySet[Mail], about: str, saved: set[str]) -> None:
    for pk, about_id in list(rows.exclude(**{about: None}).values_list("pk", about)):
        if own_id(pk, about_id) in saved:
            rows.filter(pk=pk).update(only_saved=True)
    rows.update(only_saved=False)


def own_id(pk: int, about_id: UUID) -> str:
    """Returns the part of a mail's Message-ID that stands before the domain."""
    return f"{pk}.{about_id.hex}"


def _id_inside(file: Path) -> str:
    with suppress(OSError):
        message_id = BytesHeaderParser().parsebytes(file.read_bytes()).get("Message-ID", "")
        return str(message_id).strip().lstrip("<").partition("@")[0]
    return ""


def _files(folder: Path, pattern: str) -> list[Path]:
    # Unlike Path.glob, this finds nothing in a folder that another user keeps closed.
    return [folder / name for name in glob.glob(pattern, root_dir=folder)]  # noqa: PTH207
