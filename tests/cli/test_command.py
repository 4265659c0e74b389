import signal
import subprocess
import sys
from importlib.metadata import version

import click
import pytest

from bingo_site.cli import main
from tests.harness import ROOT, SAMPLES
from tests.harness.processes import BINGO, bingo, clean_environment, wait_for

LIST = SAMPLES / "icebreaker.txt"


def test_version_and_help():
    assert bingo("--version").stdout == f"Bingo Press {version('bingo-press')}\n"
    assert "bingo make words.txt --cards 500" in bingo("--help").stdout


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["make", LIST], {"django", "celery", "chardet", "bingo_site.cli.doctor"}),
        (["items", LIST], {"django", "celery", "numpy"}),
        (["--help"], {"django", "celery", "numpy", "reportlab"}),
    ],
)
def test_commands_load_only_what_they_need(tmp_path, arguments, unwanted):
    result = bingo(*arguments, cwd=tmp_path, PYTHONPROFILEIMPORTTIME=1)
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert (result.returncode, "click" in loaded, loaded & unwanted) == (0, True, set())


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_the_earlier_files_and_nothing_else(tmp_path, stop):
    (tmp_path / "cards-01.pdf").write_text("earlier")
    with subprocess.Popen([*BINGO, "make", LIST, "--cards", "100000"], cwd=tmp_path) as process:
        wait_for(
            lambda: len(list(tmp_path.iterdir())) > 2, "two volumes to be under way", every=0.05
        )
        process.send_signal(stop)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]


def test_a_mistyped_command_is_answered_with_the_nearest():
    assert "Did you mean 'forecast'?" in bingo("forcast").stderr


def test_manage_py_works_in_a_checkout(tmp_path):
    command, environment = (
        [sys.executable, "manage.py", "check"],
        clean_environment(BINGO_DATA_DIR=tmp_path),
    )
    assert b"no issues" in subprocess.check_output(command, cwd=ROOT, env=environment)


def test_the_reference_names_every_command_and_option():
    reference = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    context = click.Context(main)
    for name in main.list_commands(context):
        command = main.get_command(context, name)
        options = [flag for option in command.params for flag in option.opts if flag[0] == "-"]
        assert [word for word in [f"bingo {name}", *options] if word not in reference] == []
