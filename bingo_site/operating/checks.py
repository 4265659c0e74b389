"""Tries each part of the site, for `bingo doctor` and the operator's page alike."""

import io
import secrets
from collections.abc import Iterator
from datetime import datetime, timedelta

from django.conf import settings
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bingo_site import health
from bingo_site.accounts import first_operator
from bingo_site.backups import copies, last_backup
from bingo_site.operating import address_check, mail_check
from bingo_site.operating.findings import Finding, Verdict, fine, note, wrong
from games.core.reach import Reach
from games.files import storage
from games.models import Installation, Order

_STUCK_AFTER, _BACKUP_OLD_AFTER = timedelta(minutes=10), timedelta(days=7)


def findings() -> Iterator[Finding]:
    faults = health.faults()
    yield (database := _database(faults))
    has_tables = database.verdict == Verdict.FINE
    if "disk" in faults:
        advice = _("A disk is full, so nothing can be saved. Delete old orders, or make room.")
        yield wrong(_("Disk"), advice, faults["disk"])
    yield _storage(faults, may_write=has_tables and "disk" not in faults)
    yield _broker(faults)
    # A worker shows that it lives by writing to the database.
    if has_tables and "disk" not in faults:
        yield _worker(faults)
    yield from mail_check.findings()
    yield from address_check.findings()
    if has_tables:
        yield from _stuck_orders()
        yield from _sign_up()
        yield from _backups()


def _database(faults: dict[str, Exception]) -> Finding:
    part = _("Database")
    try:
        executor = MigrationExecutor(connection)
        is_behind = executor.migration_plan(executor.loader.graph.leaf_nodes())
    except Exception as error:
        faults, is_behind = {"database": error} | faults, []
    if is_behind:
        advice = _("Its tables are missing or old. Start the site, which brings them up to date.")
        return wrong(part, advice)
    if "database" not in faults:
        return fine(part, _("It answers, and its tables are up to date."))
    if connection.vendor == "sqlite":
        advice = _(
            "Its file cannot be used. Check that the data folder belongs to the user who runs "
            "the site. If the file is damaged, restore a backup."
        )
    else:
        advice = _("It does not answer or takes no changes. Start it, and check DATABASE_URL.")
    return wrong(part, advice, faults["database"])


def _storage(faults: dict[str, Exception], may_write: bool) -> Finding:
    part, fault = _("File storage"), faults.get("storage")
    if may_write and not fault:
        try:
            _store_a_file()
        except Exception as error:
            fault = error
    if not fault:
        return fine(part, _("It answers, and keeps files.") if may_write else _("It answers."))
    if storage.in_a_bucket():
        advice = _(
            "The bucket cannot be used. Check that its server runs, and BINGO_S3_BUCKET, "
            "BINGO_S3_ENDPOINT_URL and the AWS keys."
        )
    else:
        advice = _(
            "The folder of files is missing or cannot be written. Start the site, as the user "
            "who owns the data folder."
        )
    return wrong(part, advice, fault.__cause__ or fault)


def _store_a_file() -> None:
    contents = secrets.token_bytes(16)
    stored = storage.save(f"{Installation.current()}/check-{contents.hex()}", io.BytesIO(contents))
    try:
        storage.read(stored.key, stored.sha256)
    finally:
        storage.delete(stored.key)


def _broker(faults: dict[str, Exception]) -> Finding:
    part = _("Queue")
    if "broker" not in faults:
        return fine(part, _("The broker answers."))
    if settings.BINGO_BROKER_FILE:
        advice = _("Its file cannot be used, so orders wait. Start the site again.")
    else:
        advice = _("Redis does not answer, so orders wait. Start it, and check REDIS_URL.")
    return wrong(part, advice, faults["broker"])


def _worker(faults: dict[str, Exception]) -> Finding:
    if "worker" not in faults:
        return fine(_("Worker"), _("One is running."))
    command = "bingo serve" if settings.BINGO_BROKER_FILE else "bingo worker"
    advice = _("None is running, so no cards are made. Start “%(command)s”, and read its log.")
    return wrong(_("Worker"), advice % {"command": command})


def _stuck_orders() -> Iterator[Finding]:
    long_ago = timezone.now() - _STUCK_AFTER
    if n := Order.objects.filter(status__in=Order.IN_FLIGHT, queued_at__lt=long_ago).count():
        text = ngettext(
            "%(n)s order has waited for over ten minutes. The admin’s list of orders shows why.",
            "%(n)s orders have waited for over ten minutes. The admin’s list of orders shows why.",
            n,
        )
        yield note(_("Orders"), text % {"n": n})


def _sign_up() -> Iterator[Finding]:
    part, is_shared = _("Accounts"), settings.BINGO_REACH != Reach.COMPUTER
    if is_shared and settings.BINGO_SIGNUP == ["open"]:
        text = _("Anyone may sign up, store files and mail guests. Unset BINGO_SIGNUP to end that.")
        yield note(part, text)
    if is_shared and not settings.BINGO_MAIL_FOLDER and first_operator.is_wanted():
        text = _("The site has no operator yet. Open the link that it prints when it starts.")
        yield note(part, text)


def _backups() -> Iterator[Finding]:
    part, last = _("Backups"), last_backup.finished_at()
    advice = _("Run “bingo backup FILE”, and keep that file on another machine.")
    if not last:
        yield note(part, _("None has been made.") + f" {advice}")
    else:
        told = _("The last was made on %(date)s.") % {"date": _day_of(last)}
        is_old = timezone.now() - last > _BACKUP_OLD_AFTER
        yield note(part, f"{told} {advice}") if is_old else fine(part, told)
    if kept := copies.kept():
        text = _("After a mistake, “bingo go-back” returns to one. The latest is from %(date)s.")
        yield fine(_("Kept copies"), text % {"date": _day_of(kept[0].made_at)})


def _day_of(moment: datetime) -> str:
    return date_format(timezone.localdate(moment))
