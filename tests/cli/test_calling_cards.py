from tests.harness.commands import bingo
from tests.harness.pdfs import page_count


def test_calling_cards_come_with_the_cards_or_later_from_the_manifest(tmp_path):
    options = ["--game", "30", "--cards", 5, "--one-winner", "full-house", "--json", "night.json"]
    first = bingo("make", *options, "--calling-cards", "hat.pdf", cwd=tmp_path)
    assert "replaces the prepared calling order" in first.stderr
    assert "prizes can tie" in first.stderr
    later = ["--calling-cards", "large.pdf", "--calling-card-size", "flashcard"]
    bingo("make", "--reprint", "night.json", *later, cwd=tmp_path)
    pages = {file.name: page_count(file) for file in tmp_path.glob("*.pdf")}
    assert pages == {"hat.pdf": 1, "large.pdf": 15}


def test_calling_cards_need_a_file_of_their_own(tmp_path):
    for options, message in [
        (["--calling-card-size", "flashcard"], "with --calling-cards"),
        (["--calling-cards", "cards-caller.pdf"], "named for two purposes"),
    ]:
        result = bingo("make", "--game", "30", *options, cwd=tmp_path)
        assert result.returncode == 2
        assert message in result.stderr
    assert not list(tmp_path.iterdir())
