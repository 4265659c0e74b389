"""Run by scripts/try-package, on the virtual environment named by INSTALLED_IN."""

import os
import re
import sys
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

from tests.core.lists.workbook_files import xlsx
from tests.harness import HARD_TO_PRINT, ICEBREAKER
from tests.harness.pdfs import page_texts, pdftotext
from tests.harness.processes import bingo
from tests.harness.sites import embedded_site, fetch, links_in


@pytest.fixture
def command(monkeypatch):
    venv = Path(os.environ["INSTALLED_IN"])
    # pip has compiled nothing, and Python must do so elsewhere for the files to stay as they are.
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(venv.with_name("bytecode")))
    assert venv != Path(sys.prefix)

    def contents():
        return {path: path.stat().st_mtime_ns for path in venv.rglob("*") if path.is_file()}

    before = contents()
    yield [str(venv / "bin" / "bingo")]
    assert contents() == before


def test_make(command, tmp_path):
    (tmp_path / "list.xlsx").write_bytes(xlsx(A=[[f" {item}"] for item in HARD_TO_PRINT]))
    bingo("make", "list.xlsx", "--language", "es", command=command, cwd=tmp_path)
    text = pdftotext(tmp_path / "cards.pdf", "-raw")
    assert "Cartón 1" in text
    assert [item for item in HARD_TO_PRINT if item not in text] == []


def test_serve(command, tmp_path):
    with embedded_site(tmp_path, command, first_start=True) as site:
        browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
        link = re.search(r"http\S+/accounts/enter/\S+", site.log.read_text())[0]
        pages = (
            browser.open(link).read().decode() + fetch(f"{site.url}/api/v1/docs").read().decode()
        )
        assert "Christmas" in pages
        german = fetch(f"{site.url}/library/", headers={"Accept-Language": "de"}).read().decode()
        assert "Fertige Listen" in german
        assert "Hochzeit" in german
        assets = re.findall(r'"(/static/[^"]+)"', pages)
        assert len(assets) > 5
        assert {fetch(site.url + asset).status for asset in assets} == {200}

        manual = fetch(f"{site.url}/help/look").read().decode()
        assert '<h2 id="choose-a-look">' in manual
        linked = re.findall(r'"(/help/[^"#]+|/static/manual/[^"]+)', manual)
        assert "/help/reference/themes.jpg" in linked
        assert {fetch(site.url + each).status for each in linked} == {200}

        order = site.finished(site.api("orders", {"game_id": site.game(ICEBREAKER), "cards": 500}))
        assert fetch(links_in(site.mail_about("ready"))[0]).status == 200
        assert len(page_texts(fetch(order["files"][0]["url"]).read())) == 500
