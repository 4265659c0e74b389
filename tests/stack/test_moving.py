import hashlib
import os
import signal
import sqlite3
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from types import SimpleNamespace
from urllib.parse import urlsplit

from tests.backups.sites import assert_refused, contents
from tests.faults.traps import TRAPPED_BINGO, assert_delivered_once, hold_at, let_time_pass, place
from tests.harness import ICEBREAKER
from tests.harness.migrated import put_database_in
from tests.harness.processes import bingo, wait_for
from tests.harness.servers import postgresql_programs
from tests.harness.sites import DATA, embedded_site, fetch, full_site_without_workers, links_in

ROWS_AND_PICTURE = """
from django.apps import apps
from django.core.files.storage import default_storage
import json
for model in apps.get_models(include_auto_created=True):
    print(sorted(json.dumps(row, sort_keys=True, default=str) for row in model.objects.values()))
print(default_storage.open(f"{Installation.current()}/pictures/é").read())
"""
ODDS_AND_ENDS = """
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
hosts = Group.objects.create(name="Hosts")
hosts.permissions.set(Permission.objects.all()[:3])
User.objects.get().groups.add(hosts)
default_storage.save(f"{Installation.current()}/pictures/é", ContentFile(b"picture"))
hook = Webhook.objects.create(workspace=Workspace.objects.get(), secret="whsec_AAAA", enabled=False)
hook.deliveries.create(state="done", body="{}", created_at=timezone.now())
Order.objects.filter(seed="expired").update(expires_at=timezone.now())
"""
SETTLED_ROWS = """
import json
passing = Order.objects.filter(seed="passing").values("event")
orders = Order.objects.exclude(event__in=passing)
for rows in (User.objects, Group.permissions.through.objects, orders, Installation.objects):
    print(sorted(json.dumps(row, sort_keys=True, default=str) for row in rows.values()))
"""


@contextmanager
def orders_coming_and_going(site):
    game, ended = site.game(ICEBREAKER), threading.Event()

    def order():
        return site.finished(site.api("orders", {"game_id": game, "cards": 5, "seed": "passing"}))

    def keep_replacing(earlier):
        while not ended.is_set():
            earlier, going = order(), earlier
            site.api(f"events/{going['event_id']}", method="DELETE")

    with ThreadPoolExecutor() as threads:
        load = threads.submit(keep_replacing, order())
        try:
            yield
        finally:
            ended.set()
        load.result()


def fill(site):
    ready, expired = site.finished(place(site)), site.finished(place(site, seed="expired"))
    wait_for(lambda: len(site.mails()) == 2, "the mails")
    cards = site.api(f"orders/{expired['id']}/manifest")
    site.run_python(ODDS_AND_ENDS)
    wait_for(lambda: site.api(f"orders/{expired['id']}")["status"] == "expired", "the sweep")
    in_flight = [hold_at(site, "rendering"), hold_at(site, "mail")]
    return SimpleNamespace(ready=ready, expired=expired, cards=cards, in_flight=in_flight)


def test_an_embedded_site_moves_to_the_full_configuration_and_a_backup_brings_it_back(tmp_path):
    for name in ("old", "new"):
        (tmp_path / name).mkdir()
    folder = tmp_path / "old" / DATA

    with full_site_without_workers(tmp_path / "new") as new:

        def move():
            return bingo("move", folder, **new.settings)

        with embedded_site(tmp_path / "old", TRAPPED_BINGO) as old:
            made = fill(old)
            assert_refused(move(), "Stop `bingo serve`")
            # As in a power cut: the last commits stay in the write-ahead log.
            os.killpg(old.process.pid, signal.SIGKILL)
        assert (folder / "bingo.sqlite3-wal").stat().st_size
        for file in folder.iterdir():
            # Long stopped, which spares the wait for a write.
            os.utime(file, (1, 1))
        untouched = contents(folder)

        # The new site has a key prefix of its own, and refuses a row late in the first try.
        psql = [postgresql_programs() / "psql", new.settings["DATABASE_URL"], "-qtAc"]
        assert subprocess.check_output([*psql, "SELECT count(*) FROM games_installation"]) == b"1\n"
        subprocess.check_call([*psql, "ALTER TABLE auth_group ADD CONSTRAINT no CHECK (false)"])
        assert_refused(move(), "Cannot copy the table auth_group")
        subprocess.check_call([*psql, "ALTER TABLE auth_group DROP CONSTRAINT no"])

        moved = move()
        assert moved.returncode == 0, moved.stderr
        assert " 4  orders\n" in moved.stdout
        assert contents(folder) == untouched
        assert new.run_python(ROWS_AND_PICTURE) == old.run_python(ROWS_AND_PICTURE)

        new.token = old.token
        link = urlsplit(links_in(old.mails_with(made.ready)[0])[0]).path
        assert fetch(new.url + link).status == 200
        for file in new.api(f"orders/{made.ready['id']}")["files"]:
            assert hashlib.sha256(fetch(file["url"]).read()).hexdigest() == file["sha256"]

        let_time_pass(new)
        with new.role("worker", "--concurrency", 2):
            new.api(f"orders/{made.expired['id']}/retry", {})
            for order in [*made.in_flight, made.expired, place(new)]:
                assert_delivered_once(new, order)
            assert new.api(f"orders/{made.expired['id']}/manifest") == made.cards
            assert len(new.mails()) == 4
            with orders_coming_and_going(new):
                saved = bingo("backup", tmp_path / "site.backup", **new.settings)
            assert (saved.returncode, saved.stderr) == (0, "")
        kept = new.run_python(SETTLED_ROWS)

    # And back again, into the embedded configuration.
    back = put_database_in(tmp_path / "back" / DATA)
    restored = bingo("restore", tmp_path / "site.backup", BINGO_DATA_DIR=back)
    assert (restored.returncode, "Warning" in restored.stderr) == (0, False), restored.stderr
    assert (back / "secret-key").read_text().strip() == new.settings["BINGO_SECRET_KEY"]
    with closing(sqlite3.connect(back / "bingo.sqlite3")) as database:
        steps = database.execute("SELECT key, sha256 FROM games_step WHERE key != ''").fetchall()
    assert len(steps) >= 15
    for key, digest in steps:
        assert hashlib.sha256((back / "files" / key).read_bytes()).hexdigest() == digest
    shell = bingo("manage", "shell", "-v0", "-c", SETTLED_ROWS, BINGO_DATA_DIR=back)
    assert shell.stdout == kept
