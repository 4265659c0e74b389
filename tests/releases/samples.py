"""What each release left behind. Its folder here never changes."""

import json
import os
import shutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from games.core.formats import FORMAT


@dataclass(frozen=True)
class Release:
    folder: Path

    def __str__(self):
        return self.folder.name

    def read(self, name):
        return json.loads((self.folder / name).read_bytes())

    @cached_property
    def contents(self):
        """The ids, tokens and links in its data folder."""
        return self.read("contents.json")

    def copy_data_to(self, target):
        shutil.copytree(self.folder / "data", target)
        for file in target.iterdir():
            # Long stopped, which spares `bingo move` its wait for a write.
            os.utime(file, (1, 1))
        return target


_FOLDERS = [file.parent for file in sorted(Path(__file__).parent.glob("*/contents.json"))]
RELEASES = {folder.name: Release(folder) for folder in _FOLDERS}
# Programs that follow this one's user docs keep working.
LATEST = RELEASES["f8096b2"]


def differences(released, today, path=""):
    """Where today's JSON lacks or changes something of the release's. It may add fields."""
    if isinstance(released, dict) and isinstance(today, dict):
        for key, value in released.items():
            if key in today:
                yield from differences(value, today[key], f"{path}.{key}")
            else:
                yield f"{path}.{key} has gone"
    elif isinstance(released, list) and isinstance(today, list) and len(released) == len(today):
        for index, pair in enumerate(zip(released, today, strict=True)):
            yield from differences(*pair, f"{path}[{index}]")
    elif released != today:
        yield f"{path} was {released!r}, and is {today!r}"


def in_todays_format(manifest):
    """A manifest and its designs are written anew as they are exported."""
    if isinstance(manifest, list):
        return list(map(in_todays_format, manifest))
    if isinstance(manifest, dict):
        return {k: FORMAT if k == "format" else in_todays_format(v) for k, v in manifest.items()}
    return manifest
