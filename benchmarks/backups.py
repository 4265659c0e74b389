"""Backs up and restores a site at two sizes, in both configurations, and tries a full disk.

Usage: python -m benchmarks.backups [sizes] [disk]
The last mounts a small tmpfs, so it needs root and runs only when it is named. Linux only.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from tests.harness import ICEBREAKER, servers
from tests.harness.migrated import put_database_in
from tests.harness.processes import BINGO, bingo, clean_environment, wait_for
from tests.harness.sites import DATA, embedded_site

# Each unit is 100 rows of lists, ten pictures of 20 kB, and 100 kB of one large file.
FILL = """
import io, os
from django.core.files.storage import default_storage
from games.files import storage
workspace = User.objects.for_email("organiser@example.org").workspace
prefix = Installation.current()
for unit in range({units}):
    lists = WordList.objects.bulk_create(
        WordList(workspace=workspace, name=f"List {{n}}", entries={entries}) for n in range(100)
    )
    pictures = Picture.objects.bulk_create(Picture(f"{{unit}}-{{n}}.jpg") for n in range(10))
    PictureUse.objects.bulk_create(PictureUse(picture=p, word_list=lists[0]) for p in pictures)
    for picture in pictures:
        storage.save(f"{{prefix}}/pictures/{{picture}}", io.BytesIO(os.urandom(20_000)))
storage.save(f"{{prefix}}/large.bin", io.BytesIO(os.urandom({units} * 100_000)))
"""


def measured(*arguments, **settings):
    began = time.monotonic()
    process = subprocess.Popen(
        [*BINGO, *arguments],
        env=clean_environment(**settings),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    complaint = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, complaint
    return f"{time.monotonic() - began:.0f} s, {usage.ru_maxrss / 1024:.0f} MB"


def sizes(folder):
    print("| Site | Backup file | Embedded backup | Restore to full | Full backup | And back |")
    for units in (100, 1_000):
        old, new = (put_database_in(folder / f"{name}{units}") for name in ("old", "new"))
        code = FILL.format(units=units, entries=[{"text": item} for item in ICEBREAKER])
        filled = bingo("manage", "shell", "-c", code, BINGO_DATA_DIR=old)
        assert filled.returncode == 0, filled.stderr
        first, second = folder / f"first{units}", folder / f"second{units}"
        with servers.postgresql() as database, servers.seaweedfs() as bucket:
            full = {"BINGO_DATA_DIR": folder / f"full{units}", **database.settings}
            full |= bucket.settings
            cells = [
                measured("backup", first, BINGO_DATA_DIR=old),
                measured("restore", first, **full),
                measured("backup", second, **full),
                measured("restore", second, BINGO_DATA_DIR=new),
            ]
        site = f"{100 * units:,} lists, {10 * units + 1:,} files"
        print(f"| {site} | {first.stat().st_size / 1e6:.0f} MB | {' | '.join(cells)} |", flush=True)


def disk(folder):
    data, file = folder / DATA, folder / "site.backup"
    data.mkdir()

    def fill():
        with suppress(OSError), (data / "filler").open("ab", buffering=0) as filler:
            while True:
                filler.write(bytes(4096))

    def tell(what, *arguments, **settings):
        result = bingo(*arguments, **{"BINGO_DATA_DIR": data} | settings)
        print(f"{what}: {result.returncode}, {(result.stdout + result.stderr).strip()[-300:]}")

    with ExitStack() as stack:
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=32m", "tmpfs", data], check=True)
        stack.callback(subprocess.run, ["umount", data], check=True)
        bingo("token", "organiser@example.org", BINGO_DATA_DIR=put_database_in(data))
        with embedded_site(folder) as site:
            wait_for(lambda: "must wait" in site.log.read_text(), "the daily copy")
            print("The daily copy:", site.log.read_text().partition("must wait")[2].split("\n")[0])
            order = site.api("orders", {"game_id": site.game(ICEBREAKER), "cards": 500})
            print("An order meanwhile:", site.finished(order)["status"])
            fill()
            tell("Backup to the full disk", "backup", data / "site.backup")
            tell("Backup from it", "backup", file)
        fill()
        tell("The same, with the site stopped", "backup", file)
        os.truncate(data / "filler", (data / "filler").stat().st_size - 500_000)
        tell("Restore with too little room", "restore", file, BINGO_DATA_DIR=data / "new")
        (data / "filler").unlink()
        tell("Again, with room", "restore", file, BINGO_DATA_DIR=data / "new")


if __name__ == "__main__":
    for name in sys.argv[1:] or ["sizes"]:
        with tempfile.TemporaryDirectory() as scratch:
            {"sizes": sizes, "disk": disk}[name](Path(scratch))
