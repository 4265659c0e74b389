"""The linter's check refuses what the oldest browsers lack, and accepts a fallback."""

import re
import subprocess
from pathlib import Path

from scripts.players_files import players_files
from tests.harness.processes import clean_environment, need

CHECK = Path(__file__).parent.parent / "scripts" / "browsers" / "check"
PAGE = '<form id="own" class="card{% if kind == "wide" %} wide{% endif %}"></form>'

NEW_SCRIPT = [
    "form.requestSubmit();",
    "calls.at(-1);",
    "calls.findLast(Boolean);",
    "structuredClone(calls);",
    "window.structuredClone(calls);",
    "AbortSignal.timeout(8000);",
    "Object.hasOwn(calls, 0);",
    "crypto.randomUUID();",
    "new BroadcastChannel(name);",
    "navigator.wakeLock.request();",
    "/(?<=a)b/.test(name);",
    'new RegExp("(?<!a)b");',
]
OLD_SCRIPT = [
    'kept ??= response?.json(); make("li", "made");',
    "// Old browsers do without wakeLock, and dim their screens.",
    "navigator.wakeLock?.request();",
]
NEW_STYLES = [
    ".card { width: 5cqw; }",
    ".wide { --size: calc(2 * 1svh); }",
    "#own { container-type: size; }",
    ".made:has(a) { color: red; }",
    "form { color: color-mix(in srgb, red, blue); }",
    ".card { overflow-wrap: anywhere; }",
    ".card { height: 9vh; height: calc(var(--share) * 1dvh); }",
    "@container (min-width: 9em) { .card { color: red; } }",
    "@media (width > 9em) { .card { color: red; } }",
    "@media print { .card { translate: 1px; } }",
    ".card { & a { color: red; } }",
    ".card { a { color: red; } }",
]
OLD_STYLES = [
    ".card { height: 100vh; height: 100dvh; text-wrap: balance; }",
    "@supports selector(:has(*)) { .card:has(a) { color: red; } }",
    ".elsewhere:has(a), dialog { width: 5cqw; }",
]


def faulty_lines(folder, files):
    need("npm", "micromamba create -p ./.tools -c conda-forge nodejs")
    for name, lines in files.items():
        (folder / name).write_text("\n".join(lines))
    command = [CHECK, *(folder / name for name in files)]
    done = subprocess.run(command, capture_output=True, text=True, env=clean_environment())
    found = re.findall(r"/(\w+\.\w+):(\d+): ", done.stderr)
    assert done.returncode == bool(found), done.stderr
    return {files[name][int(line) - 1] for name, line in found}


def test_each_newer_feature_is_refused_and_nothing_else(tmp_path):
    syntax = "class Card { static {} }"
    files = {
        "page.html": [PAGE],
        "page.js": OLD_SCRIPT + NEW_SCRIPT,
        "syntax.js": [syntax],
        "page.css": OLD_STYLES + NEW_STYLES,
    }
    assert faulty_lines(tmp_path, files) == {*NEW_SCRIPT, syntax, *NEW_STYLES}


def test_the_check_follows_the_players_pages_to_their_files():
    names = {path.name for path in players_files()}
    assert {"own_face.html", "fit_squares.js", "site.js", "base.css", "player.css"} <= names
    assert not {"caller.js", "panels.js"} & names
