"""`bingo make` loses nothing that an earlier manifest records.

The command runs in this process, since each test needs it several times.
"""

import gc
import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from bingo_site.cli.make import make as make_command
from bingo_site.cli.outputs import drafts_of
from bingo_site.command_errors import BadInput
from games.core.formats import FORMAT
from tests.harness import ROOT
from tests.harness.pdfs import page_texts
from tests.harness.processes import bingo

DEAL = "--game 30 --cards 3 --seed first"
NIGHT = Path("night.json")
RELEASED = sorted(ROOT.glob("tests/releases/*/make/cards.json"))


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("guests.txt").write_text("Ann\nBen\nCat\n")
    Path("others.txt").write_text("Ann\nBen\nDan\n")
    Path("night.toml").write_text(
        'name = "Quiz"\n[[round]]\ngame = "30"\nlabel = "Early"\n[[round]]\ngame = "75"\n'
        'theme = "party"\nprizes = [{ pattern = "corners", name = "Wine" }]\nskip_unused = true\n'
    )
    # The command changes this for the rest of its process.
    threshold = gc.get_threshold()
    yield
    gc.set_threshold(*threshold)


def make(options, to=NIGHT, status=0):
    result = CliRunner().invoke(make_command, [*options.split(), "--json", str(to)])
    assert result.exit_code == status, (result.stderr, result.exception)
    return result.stderr


def files():
    return {file.name: file.read_bytes() for file in Path().iterdir() if file.is_file()}


def assert_kept_by(options, name="night.1.json"):
    before = files()
    assert f"Kept the earlier night.json as {name}," in make(options)
    assert files() == before | {name: before["night.json"], "night.json": NIGHT.read_bytes()}
    assert json.loads(NIGHT.read_bytes())["rounds"]


def assert_replaced_by(options):
    before = files()
    assert "Kept" not in make(options)
    assert files().keys() == before.keys()


def test_the_first_cards_can_be_reprinted_after_a_second_run():
    options = ["make", "--game", 30, "--cards", 2, "--json", NIGHT]
    assert bingo(*options, "--out", "first.pdf").stderr == ""
    second = bingo(*options, "--out", "second.pdf")
    assert (second.returncode, second.stdout) == (0, "")
    assert second.stderr.startswith("Kept the earlier night.json as night.1.json,")
    for manifest, pdf in [("night.1.json", "first.pdf"), ("night.json", "second.pdf")]:
        make(f"--reprint {manifest} --out again.pdf", to=manifest)
        assert page_texts(Path("again.pdf")) == page_texts(Path(pdf))


@pytest.mark.parametrize(
    "first",
    [
        DEAL,
        "--game 90 --cards 4 --rounds 2 --books --one-winner --seed s --language de",
        f"{DEAL} --players guests.txt",
        "--programme night.toml --cards 2 --seed s",
    ],
)
def test_the_same_again_a_reprint_and_top_ups_keep_no_copy(first):
    make(first)
    assert_replaced_by(first)
    assert_replaced_by("--reprint night.json --only 2 --paper letter")
    assert_replaced_by("--after night.json --cards 2 --seed a")
    assert_replaced_by("--after night.json --players others.txt --title Late --seed b")


def test_a_top_up_that_changes_the_warnings_keeps_no_copy():
    Path("words.txt").write_text("\n".join("abcdefghi"))
    make("words.txt --grid 3 --cards 2 --seed s --one-winner line")
    before = json.loads(NIGHT.read_bytes())["warnings"]
    assert_replaced_by("--after night.json --cards 30 --seed s")
    assert json.loads(NIGHT.read_bytes())["warnings"] != before


@pytest.mark.parametrize("released", RELEASED, ids=lambda path: path.parts[-3])
def test_a_top_up_of_a_releases_manifest_keeps_no_copy(released):
    shutil.copy(released, NIGHT)
    assert_replaced_by("--after night.json --cards 2 --seed s")


@pytest.mark.parametrize(
    "second",
    [
        "--game 30 --cards 3 --seed second --players guests.txt",
        "--game 30 --cards 4 --seed first --players guests.txt --rounds 2",
        DEAL,
        f"{DEAL} --players others.txt",
        f"{DEAL} --players guests.txt --title Other",
        f"{DEAL} --players guests.txt --prizes full-house",
        "--reshuffle night.json --seed s",
    ],
)
def test_other_cards_names_looks_prizes_or_calls_keep_a_copy(second):
    make(f"{DEAL} --players guests.txt")
    assert_kept_by(second)


@pytest.mark.parametrize(
    "second", ["--after older.json --cards 5 --seed b", "--reprint older.json"]
)
def test_an_older_copy_takes_no_top_up_away(second):
    make(DEAL, to="older.json")
    make("--after older.json --cards 2 --seed a")
    assert_kept_by(second)


@pytest.mark.parametrize(
    "change",
    [
        lambda saved: saved.update(note="Paid for"),
        lambda saved: saved["rounds"][0]["cards"][1].update(sold_to="Ann"),
        lambda saved: saved["design"].pop("text_size"),
        lambda saved: saved["design"].update(format=FORMAT + 1),
        lambda saved: saved.update(format=FORMAT + 1),
        lambda saved: saved.pop("rounds"),
    ],
)
def test_a_manifest_that_says_anything_else_is_kept(change):
    make(DEAL)
    change(saved := json.loads(NIGHT.read_bytes()))
    NIGHT.write_text(json.dumps(saved))
    assert_kept_by(DEAL)


@pytest.mark.parametrize(
    "contents", [b'{"format": 3, "rou', b"{}", b"[]", b"\xff\x00", b"Ann", b"[" * 9_000], ids=len
)
def test_what_cannot_be_read_is_kept(contents):
    NIGHT.write_bytes(contents)
    assert_kept_by(DEAL)


def test_an_empty_file_and_another_layout_hold_nothing_to_keep():
    NIGHT.touch()
    assert_replaced_by(DEAL)
    NIGHT.write_text(json.dumps(json.loads(NIGHT.read_bytes()), indent=2, sort_keys=True))
    assert_replaced_by(DEAL)


def test_a_copy_takes_no_name_that_is_in_use():
    make(DEAL)
    assert_kept_by(f"{DEAL}2")
    Path("night.2.json").mkdir()
    Path("night.3.json").symlink_to("nowhere")
    assert_kept_by(f"{DEAL}3", "night.4.json")
    before = NIGHT.read_bytes()
    make(f"{DEAL}4 --calling-cards night.5.json")
    assert Path("night.6.json").read_bytes() == before


def test_a_link_stays_and_the_copy_lies_beside_its_file():
    Path("shared").mkdir()
    make(DEAL, to="shared/real.json")
    NIGHT.symlink_to("shared/real.json")
    before, kept = NIGHT.read_bytes(), Path("shared/real.1.json").resolve()
    assert f"as {kept}," in make(f"{DEAL}2")
    assert (NIGHT.is_symlink(), kept.read_bytes()) == (True, before)


@pytest.mark.parametrize(
    ("options", "to", "message"),
    [
        ("--avoid night.json", NIGHT, "two purposes"),
        ("--out night.json", "new.json", "night.json looks like a manifest"),
        ("--calling-cards night.json", "new.json", "night.json looks like a manifest"),
        ("--out old", "new.json", "old-caller looks like a manifest"),
        ("--out damaged.json", "new.json", "damaged.json looks like a manifest"),
        ("--out nowhere/cards.pdf", NIGHT, "no folder"),
        ("--out cards.pdf", "n" * 250 + ".json", "Cannot write"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_run_that_is_refused_changes_no_file(options, to, message):
    make(f"{DEAL} --out cards.pdf")
    for copy in ("old-caller", "n" * 250 + ".json"):
        shutil.copy(NIGHT, copy)
    Path("damaged.json").write_bytes(b"\x00" * 50 + NIGHT.read_bytes()[50:])
    before = files()
    assert message in make(f"{DEAL}2 {options}", to, status=2)
    assert files() == before


def test_all_files_go_back_if_one_cannot_be_replaced():
    make(f"{DEAL} --out cards.pdf")
    before, blocked = files(), Path("blocked.pdf")

    def write():
        targets = [Path("cards.pdf"), Path("new.pdf"), NIGHT, blocked]
        with drafts_of(targets, manifest=NIGHT, sparing=[]) as drafts:
            for draft in drafts.values():
                draft.write_text("{}")
            blocked.mkdir()

    with pytest.raises(BadInput, match="Cannot write"):
        write()
    assert files() == before
