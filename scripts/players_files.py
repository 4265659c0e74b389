"""Prints the templates, scripts and styles that players' pages are made of, one a line."""

import re
from collections.abc import Iterator
from pathlib import Path

from bingo_site.static_files import _BUNDLES

_ROOT = Path(__file__).parent.parent
_PAGES = ("player", "ticking", "met", "join", "join_by_code", "not_yet", "gone")
# Players' pages replace the block of this template that has the organisers' files.
_FRAME, _FROM_THE_FRAME = "web/base.html", ("web/site.js", "web/forms.js")


def players_files() -> list[Path]:
    templates = {path for page in _PAGES for path in _with_its_parts(f"live/{page}.html")}
    own = "".join(path.read_text() for path in templates - {_find("templates", _FRAME)})
    linked = [*re.findall(r"""{% static ["'](\S+\.(?:js|css))["']""", own), *_FROM_THE_FRAME]
    static = {_find("static", part) for name in linked for part in _BUNDLES.get(name, [name])}
    return sorted(templates | static)


def _with_its_parts(name: str) -> Iterator[Path]:
    yield (path := _find("templates", name))
    for part in re.findall(r"""{% (?:extends|include) ["'](.+?)["']""", path.read_text()):
        yield from _with_its_parts(part)


def _find(folder: str, name: str) -> Path:
    [path] = _ROOT.glob(f"games/*/{folder}/{name}")
    return path


if __name__ == "__main__":
    print(*(path.relative_to(_ROOT) for path in players_files()), sep="\n")
