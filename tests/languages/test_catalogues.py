"""Every message has a translation that is current, compiled, and has the right placeholders."""

import os
import re
import shutil
import subprocess
import sys

import polib
import pytest

from games.core.language import CATALOGUES, ENGLISH, LANGUAGES
from tests.harness import ROOT
from tests.harness.processes import need

TRANSLATED = [code for code in LANGUAGES if code != ENGLISH]
PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|%[sd%]|\{[^{}]*\}|<[^<>]+>|[{}]")
REMEDY = "Run scripts/messages, translate what is new, and run it again."


def catalogue(code, kind="po"):
    path = CATALOGUES / code / "LC_MESSAGES" / f"django.{kind}"
    return polib.pofile(path) if kind == "po" else polib.mofile(str(path))


def source_of(entry):
    return entry.msgctxt or "", entry.msgid, entry.msgid_plural


def forms_of(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


@pytest.fixture(scope="module")
def in_the_source(tmp_path_factory):
    need("xgettext", "apt-get install gettext")
    folder = tmp_path_factory.mktemp("messages")
    for package in ("bingo_site", "games", "workers"):
        unwanted = shutil.ignore_patterns("locale", "__pycache__", "static")
        shutil.copytree(ROOT / package, folder / package, ignore=unwanted)
    (folder / "locale").mkdir()
    # Without settings, Django writes to the folder that it runs in.
    environment = {name: value for name, value in os.environ.items() if "DJANGO" not in name}
    command = [sys.executable, "-m", "django", "makemessages", "--locale", "de"]
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
    return {source_of(entry) for entry in polib.pofile(folder / "locale/de/LC_MESSAGES/django.po")}


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_message_is_missing_or_stale(code, in_the_source):
    entries = catalogue(code)
    done = {source_of(entry) for entry in entries.translated_entries()}
    assert sorted(in_the_source - done) == [], REMEDY
    assert sorted({source_of(entry) for entry in entries} - in_the_source) == [], REMEDY


def test_only_printed_sheets_call_the_calls_an_order():
    """On a page, an order is an order of cards. The other languages have two words."""
    said = [e for e in catalogue("de") if re.search("(calling|printed) order", e.msgid)]
    assert {file.split("/")[2] for entry in said for file, _ in entry.occurrences} == {"printing"}


@pytest.mark.parametrize("code", TRANSLATED)
def test_placeholders_and_markup_are_those_of_the_source(code):
    def is_sound(entry):
        sources = [entry.msgid, entry.msgid_plural][: 1 + bool(entry.msgid_plural)]
        wanted = [set(PLACEHOLDER.findall(source)) for source in sources]
        # A singular may name its count where the English says "one".
        return all(set(PLACEHOLDER.findall(form)) in wanted for form in forms_of(entry))

    assert [e.msgid for e in catalogue(code).translated_entries() if not is_sound(e)] == []


@pytest.mark.parametrize("code", TRANSLATED)
def test_the_compiled_catalogue_is_current(code):
    written, compiled = catalogue(code).translated_entries(), catalogue(code, "mo")
    compiled, written = ({source_of(e): forms_of(e) for e in each} for each in (compiled, written))
    assert compiled == written, REMEDY
