"""The scripts choose a Python that the locked packages have wheels for."""

import re
import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.specifiers import SpecifierSet

from tests.harness import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
VERSIONS = list(SpecifierSet(PROJECT["requires-python"]).filter(f"3.{n}" for n in range(100)))
OLDEST, NEWEST = VERSIONS[0], VERSIONS[-1]
TOO_OLD, TOO_NEW = f"3.{int(OLDEST[2:]) - 1}", f"3.{int(NEWEST[2:]) + 1}"

# It runs the script's real questions under another version's name, and installs nothing.
STAND_IN = """#!{python} -IS
import importlib.util, os, shutil, sys, sysconfig

arguments = sys.argv[1:]
if arguments[0] == "-c":
    sysconfig.get_config_var = {{"Py_GIL_DISABLED": {free_threaded}}}.get
    importlib.util.find_spec = lambda module: module != {lacks!r}
    sys.version_info, sys.argv = (3, {minor}, 0), arguments[1:]
    exec(arguments[1])
elif arguments[0] == "--version":
    print("Python 3.{minor}")
elif arguments[1] == "venv":
    shutil.rmtree(arguments[-1], ignore_errors=True)
    os.makedirs(arguments[-1] + "/bin")
    shutil.copy(__file__, arguments[-1] + "/bin/python")
elif arguments[1:3] == ["pip", "install"]:
    sys.exit("OFFLINE" in os.environ or not {has_wheels})
"""


class Checkout:
    def __init__(self, folder):
        self.root, self.path = folder / "a checkout", folder / "bin"
        self.venv = self.root / ".venv"
        self.path.mkdir()
        self.root.mkdir()
        for name in ("pyproject.toml", "requirements.lock", "requirements-dev.lock"):
            shutil.copy(ROOT / name, self.root)
        for program in ("awk", "cat", "cksum", "ls", "sh"):
            (self.path / program).symlink_to(shutil.which(program))

    def add(self, name, version, free_threaded=False, lacks=""):
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        facts = {"free_threaded": free_threaded, "lacks": lacks, "has_wheels": version in VERSIONS}
        file.write_text(STAND_IN.format(python=sys.executable, minor=version[2:], **facts))
        file.chmod(0o755)
        return file

    def run(self, lock="requirements.lock", **settings):
        script = f'. "$0"; use_venv {lock}; python --version'
        return subprocess.run(
            ["sh", "-euc", script, ROOT / "scripts/venv.sh"],
            env={"PATH": str(self.path), "root": self.root, **settings},
            capture_output=True,
            text=True,
        )

    def version_used(self, **settings):
        result = self.run(**settings)
        assert result.returncode == 0, result.stderr
        return result.stdout.split()[-1]


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)


def test_the_classifiers_and_the_image_keep_to_the_range():
    assert re.findall(r"Python :: (3\.\d+)", " ".join(PROJECT["classifiers"])) == VERSIONS
    assert re.match(r"FROM python:([\d.]+)", (ROOT / "Dockerfile").read_text())[1] in VERSIONS


@pytest.mark.parametrize("version", VERSIONS)
def test_a_supported_python_is_found_behind_one_that_is_too_new(checkout, version):
    checkout.add("python3", TOO_NEW)
    checkout.add(f"python{version}", version)
    assert checkout.version_used() == version


def test_the_usual_python_is_preferred_and_a_named_one_over_that(checkout):
    checkout.add("python3", OLDEST)
    named = checkout.add(f"python{NEWEST}", NEWEST)
    assert checkout.version_used() == OLDEST
    shutil.rmtree(checkout.venv)
    assert checkout.version_used(PYTHON=named) == NEWEST


@pytest.mark.parametrize(
    "unfit",
    [
        {"version": TOO_OLD},
        {"version": TOO_NEW},
        {"version": NEWEST, "free_threaded": True},
        {"version": NEWEST, "lacks": "ensurepip"},
    ],
)
def test_with_no_python_that_works_it_says_what_to_install(checkout, unfit):
    checkout.add("python3", **unfit)
    result = checkout.run()
    assert result.returncode == 1
    assert f"needs Python {OLDEST} to {NEWEST}" in result.stderr
    assert not checkout.venv.exists()


@pytest.mark.parametrize("unfit", [{"version": TOO_NEW}, {"version": NEWEST, "lacks": "pip"}])
def test_a_venv_whose_python_has_changed_is_made_again(checkout, unfit):
    checkout.add("python3", OLDEST)
    checkout.version_used()
    checkout.add(checkout.venv / "bin/python", **unfit)
    assert checkout.version_used() == OLDEST


def test_a_venv_whose_install_failed_is_made_again(checkout):
    checkout.add("python3", NEWEST)
    failed = checkout.run(OFFLINE="1")
    assert (failed.returncode, failed.stdout) == (1, "")
    assert f"The install failed with Python {NEWEST}" in failed.stderr
    checkout.add("python3", OLDEST)
    assert checkout.version_used() == OLDEST


def test_a_working_venv_outlasts_a_failure_to_add_the_test_tools(checkout):
    checkout.add("python3", OLDEST)
    checkout.version_used()
    for _ in range(2):
        assert checkout.run("requirements-dev.lock", OFFLINE="1").returncode == 1
    assert checkout.version_used(OFFLINE="1") == OLDEST
