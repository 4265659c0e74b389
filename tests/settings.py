"""The embedded configuration in a folder of its own, whatever the shell has set."""

import atexit
import os
import shutil
import tempfile

from tests.harness.processes import clean_environment

_folder = tempfile.mkdtemp(prefix="bingo-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
_environment = clean_environment(
    BINGO_DATA_DIR=_folder, BINGO_BASE_URL="http://testserver", BINGO_SIGNUP="open"
)
os.environ.clear()
os.environ.update(_environment)
# As the bingo command does: NumPy's threads would only fight other processes for the cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from bingo_site.settings import *  # noqa: E402, F403

# It stands for a public site that anyone may join, though its name has no dot.
BINGO_REACH = "anyone"

# A file, since threads share the database as they do in production.
DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}  # noqa: F405
DATABASES["default"]["OPTIONS"]["init_command"] += ";PRAGMA synchronous=OFF"  # noqa: F405

_static = MIDDLEWARE.index("bingo_site.static_files.StaticFilesMiddleware")  # noqa: F405
MIDDLEWARE[_static] = "tests.harness.static_files.ListedOnceMiddleware"  # noqa: F405
