from games.core.printing.sheets.results_sheet import Line, print_results
from tests.harness.pdfs import page_texts

ROUND = [
    Line("Round 6", 14, 16, is_heading=True),
    Line("Began at eight", 9, is_quiet=True),
    Line("Full house", 11, 6, is_heading=True),
    Line("Card 52"),
]


def test_a_round_starts_on_the_page_of_its_first_winner(tmp_path):
    on_page = set()
    for earlier in range(42, 50):
        pdf = print_results("Results", [Line("Earlier")] * earlier + ROUND, "a4")
        (tmp_path / "results.pdf").write_bytes(pdf)
        pages = page_texts(tmp_path / "results.pdf")
        assert "Round 6" in pages[-1]
        assert "Card 52" in pages[-1]
        on_page.add(len(pages))
    assert on_page == {1, 2}
