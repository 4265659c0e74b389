from tests.harness import SAMPLES
from tests.harness.processes import bingo


def test_items_go_to_stdout_and_notes_to_stderr():
    result = bingo("items", SAMPLES / "as-saved" / "three-languages.csv", "--column", "Spanish")
    assert result.stdout == "pastel\nanillo\nbaile\n"
    assert result.stderr == (
        "Took “english, finnish, spanish” as the header row. To change that, try --no-header.\n"
    )


def test_it_reads_standard_input_and_writes_utf_8_whatever_the_locale():
    result = bingo("items", "-", "--keep-case", stdin="Я, я", PYTHONIOENCODING="latin-1")
    assert result.stdout == "Я\nя\n"


def test_a_refusal_prints_no_items(tmp_path):
    (tmp_path / "empty.txt").touch()
    result = bingo("items", tmp_path / "empty.txt")
    assert (result.returncode, result.stdout) == (2, "")
    assert "The list is empty" in result.stderr
