import hashlib
import os
import signal
import subprocess
from types import SimpleNamespace
from urllib.parse import urlsplit

from tests.faults.traps import TRAPPED_BINGO, assert_delivered_once, hold_at, let_time_pass, place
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


def contents(folder):
    return {p: (p.stat().st_mtime_ns, p.is_file() and p.read_bytes()) for p in folder.rglob("*")}


def assert_refused(result, words):
    assert (result.returncode, "Traceback" in result.stderr) == (2, False), result.stderr
    assert words in result.stderr


def fill(site):
    ready, expired = site.finished(place(site)), site.finished(place(site, seed="expired"))
    wait_for(lambda: len(site.mails()) == 2, "the mails")
    cards = site.api(f"orders/{expired['id']}/manifest")
    site.run_python(ODDS_AND_ENDS)
    wait_for(lambda: site.api(f"orders/{expired['id']}")["status"] == "expired", "the sweep")
    in_flight = [hold_at(site, "rendering"), hold_at(site, "mail")]
    return SimpleNamespace(ready=ready, expired=expired, cards=cards, in_flight=in_flight)


def test_an_embedded_site_moves_to_the_full_configuration(tmp_path):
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
        subprocess.check_call(
            [*psql, "INSERT INTO games_installation VALUES (1, gen_random_uuid())"]
        )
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
