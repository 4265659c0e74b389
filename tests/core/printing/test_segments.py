"""The values are ICU 78's, which set the cards of every release so far."""

from itertools import pairwise

import pytest

from games.core.printing.text.segments import graphemes, line_ends

# A bullet marks each place where the text is cut.
LINES = [
    "Mother-•in-•law •at •10:30",
    "the •suffix •–ing, •1914–•18",
    "Haupt- •und •-straße",
    "😀•👩‍🔬 •at •𝐀𝐁 •work",
    "דקה •ו-•עוד •-שתיים •ל-5",
    "בית־•ספר •ב־2020 •ב-Zoom •ו/או",
    "אִ\xad•abc •בְ-abc •ב|•5",
    "1 •\u034fa •漢\u034f•字",
    "a\u2800•b",
    "ภาษา•ไทย",
]
GRAPHEMES = [
    "B•I•N•G•O•\r\n",
    "e\u0301•👩‍🔬•🇩🇪•🇫🇷•1️⃣•👍🏽",
    "क्षि•स्त्री",
    "ខ្មែ•រ",
    "က•မ္ဘ•ာ",
    "★\u200d•😀",
]


def at_line_ends(text, style):
    return "•".join(text[start:end] for start, end in pairwise([0, *line_ends(text, style)]))


@pytest.mark.parametrize("marked", LINES)
def test_lines_break_where_they_always_have(marked):
    assert at_line_ends(marked.replace("•", ""), "und") == marked


def test_japanese_breaks_by_phrase_or_anywhere():
    assert at_line_ends("東京に行きます", "ja@lw=phrase") == "東京に•行きます"
    assert at_line_ends("東京に行きます", "und") == "東•京•に•行•き•ま•す"


@pytest.mark.parametrize("marked", GRAPHEMES)
def test_graphemes_are_what_they_always_were(marked):
    assert graphemes(marked.replace("•", "")) == marked.split("•")


def test_no_text_has_no_pieces():
    assert graphemes("") == line_ends("", "und") == []
