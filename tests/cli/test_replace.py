import json
from pathlib import Path

import pytest

from tests.corrections.steps import FRUIT, RIGHT, TYPO, numbers_in
from tests.harness import ROOT
from tests.harness.commands import bingo
from tests.harness.pdfs import page_texts

MEND = f"make --reprint m.json --replace {TYPO} {RIGHT}"


def run(command):
    return bingo(*command.split())


def read(name):
    return json.loads(Path(name).read_text())


@pytest.fixture(autouse=True)
def _with_a_manifest(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("fruit.txt").write_text("\n".join(FRUIT))
    Path("guests.txt").write_text("Ann\nBen\n")
    deal = "make fruit.txt --grid 3 --cards 6 --rounds 2 --players guests.txt --json m.json"
    assert run(deal).returncode == 0


def test_it_writes_the_next_edition_and_prints_it():
    assert run(f"{MEND} --replace fig date --json new.json --out new.pdf").returncode == 0
    old, new = read("m.json"), read("new.json")
    assert (old["edition"], new["edition"]) == (1, 2)
    mended = json.dumps(old["rounds"]).replace(TYPO, RIGHT).replace('"fig"', '"date"')
    assert json.dumps(new["rounds"]) == mended
    cards, sheet = (" ".join(page_texts(name)) for name in ("new.pdf", "new-caller.pdf"))
    assert (numbers_in(cards), "Ann" in cards, TYPO in cards + sheet) == (
        [*range(1, 13)],
        True,
        False,
    )
    assert (RIGHT in cards, RIGHT in sheet) == (True, True)
    assert run("make --after new.json --cards 2 --json more.json").returncode == 0
    assert (read("more.json")["edition"], read("more.json")["renamed"]) == (2, new["renamed"])


def test_it_prints_only_what_changed_and_keeps_the_earlier_edition():
    cards = [card for each in read("m.json")["rounds"] for card in each["cards"]]
    held = [card["number"] for card in cards if TYPO in str(card["rows"])]
    done = run(f"{MEND} --only changed --out new.pdf --json m.json")
    assert f"Edition 2: {len(held)} of 12 cards differ." in done.stderr
    assert numbers_in(" ".join(page_texts("new.pdf"))) == held
    assert (read("m.json")["edition"], read("m.1.json")["edition"]) == (2, 1)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (f"{MEND} --out new.pdf", "--json"),
        (f"make fruit.txt --replace {TYPO} x --json new.json", "--reprint"),
        ("make --reprint m.json --replace banana x --json new.json", "no item “banana”"),
        ("make --reprint m.json --replace fig Apple --json new.json", "Two squares"),
        ("make --reprint m.json --replace fig fig --json new.json", "changes nothing"),
        ("make --reprint m.json --replace fig \U00013000 --json new.json", "\U00013000"),
    ],
)
def test_a_refusal_writes_nothing(command, cause):
    refused = run(command)
    assert (refused.returncode, cause in refused.stderr) == (2, True)
    assert not [*Path().glob("new*")]


@pytest.mark.parametrize("released", sorted(ROOT.glob("tests/releases/*/make/cards.json")))
def test_a_released_manifest_can_be_corrected(released):
    old = read(released)["rounds"][0]["calls"][0]
    assert (
        bingo("make", "--reprint", released, "--replace", old, "New", "--json", "n.json").returncode
        == 0
    )
    assert read("n.json")["rounds"][0]["calls"][0].partition("\n")[0] == "New"
