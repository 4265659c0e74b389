import os
import re
import subprocess
import sys

import pytest

from tests.harness import ICEBREAKER, ROOT
from tests.harness.pdfs import page_texts
from tests.harness.processes import clean_environment, need
from tests.harness.sites import embedded_site

# The schema cannot say that a grid needs enough items, or that a ready order cannot be cancelled.
SCHEMATHESIS = """
[checks]
enabled = true

[checks.positive_data_acceptance]
expected-statuses = ["2xx", "401", "404", "409", "413", "422", "429"]

# A form sends every field as text, so a name of the "wrong type" arrives as a valid name.
[[operations]]
include-path-regex = "/upload$"
checks.negative_data_rejection.enabled = false

# The site would go on to call the hosts that the fuzzer had made up.
[[operations]]
include-name = "POST /api/v1/webhooks"
enabled = false
"""


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with embedded_site(tmp_path_factory.mktemp("site"), BINGO_CARDS_A_DAY=5_000) as site:
        yield site


def test_the_walk_through_in_the_docs(served, tmp_path):
    need("curl", "apt-get install curl")
    need("jq", "apt-get install jq")
    page = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    script = "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL))
    script = script.replace("http://127.0.0.1:8000", served.url)
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])  # noqa: PTH120
    environment = clean_environment(**served.settings, PATH=path)
    subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script],
        cwd=tmp_path,
        env=environment,
        check=True,
        timeout=120,
    )
    assert len(page_texts(tmp_path / "cards.pdf")) == 100


def test_the_api_keeps_to_its_schema(served, tmp_path):
    """FUZZ_EXAMPLES and FUZZ_SEED make it a longer or another run."""
    served.finished(served.api("orders", {"game_id": served.game(ICEBREAKER), "cards": 5}))
    (tmp_path / "schemathesis.toml").write_text(SCHEMATHESIS)
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{served.url}/api/v1/openapi.json"]
    command += ["--header", f"Authorization: Bearer {served.token}"]
    command += ["--seed", os.environ.get("FUZZ_SEED", "1"), "--generation-database", "none"]
    command += ["--max-examples", os.environ.get("FUZZ_EXAMPLES", "10")]
    result = subprocess.run(
        command, cwd=tmp_path, env=clean_environment(), capture_output=True, text=True
    )
    print(result.stdout, result.stderr)
    assert result.returncode == 0
    assert "Traceback" not in served.log.read_text()
