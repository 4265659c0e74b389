"""PgBouncer in transaction mode, with the smallest pool that the docs allow."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import psycopg
import pytest

from tests.harness import ICEBREAKER, servers
from tests.harness.pdfs import page_texts
from tests.harness.processes import free_ports, wait_for
from tests.harness.sites import DATA, Site, fetch, links_in

SHOW_IDLE_LIMIT = """
from django.db import connection, transaction

def ask(query):
    with connection.cursor() as cursor:
        cursor.execute(query)
        return cursor.fetchone()[0]

for _ in range(3):
    with transaction.atomic():
        print(ask("SHOW idle_in_transaction_session_timeout"))
"""


@pytest.fixture(scope="module")
def small_disk():
    """This is None where none can be mounted, and PostgreSQL then uses the usual one."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as mounted:
        mount = ["mount", "-t", "tmpfs", "-o", "size=256m", "tmpfs", folder]
        if sys.platform == "linux" and subprocess.call(mount) == 0:
            mounted.callback(subprocess.check_call, ["umount", "--lazy", folder])
            yield Path(folder)
        else:
            yield None


@pytest.fixture(scope="module")
def pooled(tmp_path_factory, small_disk):
    """Three web processes start at once on an empty database, which is not in UTC."""
    folder, inbox, ports = tmp_path_factory.mktemp("pooled"), servers.Inbox(), free_ports(3)
    with ExitStack() as stack:
        database = stack.enter_context(servers.postgresql(small_disk))
        with psycopg.connect(database.settings["DATABASE_URL"]) as direct:
            direct.execute("ALTER DATABASE postgres SET timezone = 'Asia/Tokyo'")
        url = f"http://127.0.0.1:{ports[0]}"
        settings = {"BINGO_BASE_URL": url, "BINGO_SECRET_KEY": secrets.token_hex(32)}
        settings["BINGO_DATA_DIR"] = folder / DATA
        for server in (servers.pgbouncer(database), servers.redis(), servers.smtp(inbox)):
            settings |= stack.enter_context(server).settings
        site = Site(url, folder, settings, inbox, servers={"database": database})
        with ExitStack() as others:
            webs = [stack.enter_context(site.role("web", "--port", ports[0]))]
            webs += [others.enter_context(site.role("web", "--port", port)) for port in ports[1:]]
            for port, web in zip(ports, webs, strict=True):
                each = Site(f"http://127.0.0.1:{port}", folder, settings)
                wait_for(lambda: web.poll() or each.answers("/healthz"), "bingo web")  # noqa: B023
                assert web.poll() is None
        yield site


def ask_directly(site, query):
    with psycopg.connect(site.servers["database"].settings["DATABASE_URL"]) as direct:
        return direct.execute(query).fetchall()


def test_processes_that_start_together_migrate_once_and_leave_no_lock(pooled):
    applied = ask_directly(pooled, "SELECT app, name FROM django_migrations")
    assert len(applied) == len(set(applied)) > 0
    assert ask_directly(pooled, "SELECT pid FROM pg_locks WHERE locktype = 'advisory'") == []


def test_the_migration_lock_is_held_with_no_idle_limit_and_then_given_up(pooled):
    code = """
from django.db import connection
from django.db.backends.signals import connection_created
from django.db.models.signals import pre_migrate
from bingo_site import startup

opened, seen = [], set()

def remember(connection, **_):
    opened.append(connection)

def look(**_):
    with opened[-1].cursor() as holder:
        holder.execute(
            "SELECT current_setting('idle_in_transaction_session_timeout') FROM pg_locks"
            " WHERE locktype = 'advisory' AND pid = pg_backend_pid()"
        )
        seen.add((*holder.fetchone(), connection.in_atomic_block))

connection_created.connect(remember)
pre_migrate.connect(look)
startup.migrate()
print(seen)
"""
    assert pooled.run_python(code) == "{('0', False)}\n"
    locks = "SELECT pid FROM pg_locks WHERE locktype = 'advisory'"
    wait_for(lambda: not ask_directly(pooled, locks), "the lock to go")


def test_orders_side_by_side_are_made_and_mailed(pooled):
    game = pooled.game(ICEBREAKER)
    with pooled.role("worker", "--concurrency", 2), ThreadPoolExecutor(3) as clients:
        body = {"game_id": game, "cards": 20}
        placed = list(clients.map(lambda _: pooled.api("orders", body), range(3)))
        orders = [pooled.finished(order) for order in placed]
        wait_for(lambda: len(pooled.mails()) == 3, "the mails")
    assert {links_in(mail)[0] for mail in pooled.mails()} == {o["download_url"] for o in orders}
    assert len(page_texts(fetch(orders[0]["files"][0]["url"]).read())) == 20


def test_readiness_names_a_full_disk_while_a_worker_lives(pooled, small_disk):
    if not small_disk:
        pytest.skip("Mounting a small disk takes root on Linux")

    def down():
        return json.load(fetch(f"{pooled.url}/readyz"))["down"]

    def pulse():
        return ask_directly(pooled, "SELECT expires FROM bingo_cache WHERE cache_key ~ 'pulse'")

    def wait_for_a_pulse():
        last = pulse()
        wait_for(lambda: pulse() != last, "the worker's next sign of life")

    with (
        pooled.role("worker", "--queue", "orders", "--concurrency", 1),
        tempfile.TemporaryFile(dir=small_disk) as filler,
    ):

        def leave_free(room):
            size = os.fstat(filler.fileno()).st_size + shutil.disk_usage(small_disk).free - room
            filler.truncate(size)
            os.posix_fallocate(filler.fileno(), 0, size)

        wait_for_a_pulse()
        leave_free(2**19)
        wait_for_a_pulse()
        assert down() == ["disk"]
        assert "No space left on device" in pooled.log.read_text()
        leave_free(2**21)
        assert down() == []
    assert list(small_disk.glob("*/data/base/pgsql_tmp/*")) == []
    with psycopg.connect(pooled.settings["DATABASE_URL"], autocommit=True) as another_program:
        assert {another_program.execute("SHOW work_mem").fetchone() for _ in range(4)} == {("4MB",)}


def test_every_transaction_has_the_idle_limit_and_nothing_rests_on_a_session(pooled):
    code = """
import psycopg

# Two transactions at once make PgBouncer open both of its sessions.
with psycopg.connect(ADDRESS) as one, psycopg.connect(ADDRESS) as two:
    one.execute("SELECT 1"), two.execute("SELECT 1")
print(len({ask("SELECT pg_backend_pid()") for _ in range(8)}))
print(*{ask("SHOW TimeZone") for _ in range(8)})
print(*{ask("SELECT count(*) FROM pg_prepared_statements") for _ in range(20)})
print(len(list(Permission.objects.iterator(1))) == Permission.objects.count() > 1)
"""
    code = code.replace("ADDRESS", repr(pooled.settings["DATABASE_URL"]))
    printed = pooled.run_python(SHOW_IDLE_LIMIT + code).split()
    assert printed == ["25s", "25s", "25s", "2", "UTC", "0", "True"]
    with psycopg.connect(pooled.settings["DATABASE_URL"]) as another_program:
        limit = another_program.execute("SHOW idle_in_transaction_session_timeout").fetchone()
    assert limit == ("0",)


def test_an_idle_limit_in_the_address_wins_and_a_lost_connection_is_replaced(pooled):
    direct = pooled.servers["database"].settings["DATABASE_URL"]
    own = f"{direct}?options=-c%20idle_in_transaction_session_timeout%3D40s"
    assert pooled.run_python(SHOW_IDLE_LIMIT, DATABASE_URL=own).split() == ["40s"] * 3

    code = f"""
import psycopg
from django.db import OperationalError

with psycopg.connect({direct!r}) as other:
    other.execute("SELECT pg_terminate_backend(%s, 5000)", [ask("SELECT pg_backend_pid()")])
try:
    with transaction.atomic():
        ask("SELECT 1")
except OperationalError:
    print(ask("SELECT 'replaced'"), connection.get_autocommit())
"""
    printed = pooled.run_python(SHOW_IDLE_LIMIT + code, DATABASE_URL=direct).split()
    assert printed == ["25s", "25s", "25s", "replaced", "True"]
