from contextlib import suppress

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from games.core.printing.text.shaping import Unprintable, han_language, has_kana, shape
from games.core.printing.text.typesetting import fit
from tests.harness import HARD_TO_PRINT


def lines_of(text, width=90, height=90, smallest=8):
    block = fit(shape(text), width, height, 20, smallest)
    return ["".join(block.paragraph.symbols[i].text for i in line) for line in block.lines]


def glyphs_of(text):
    return [glyph for symbol in shape(text).symbols for glyph, _, _ in symbol.glyphs]


def on_paper(text, width):
    """Each line's characters from left to right."""
    block = fit(shape(text), width, 500, 20, 20)
    symbols = block.paragraph.symbols
    return ["".join(symbols[i].text for i in block.left_to_right(line)) for line in block.lines]


@given(
    st.lists(st.sampled_from(" ".join(HARD_TO_PRINT).split()), min_size=1, max_size=12),
    st.sampled_from([" ", "", "-"]),
    st.integers(25, 200),
)
@example(["👩‍🔬", "at", "work"], " ", 90)
def test_text_fits_whole_or_is_refused(words, between, side):
    text = between.join(words)
    with suppress(Unprintable):
        block = fit(shape(text), side, side, 20, 6)
        assert "".join(lines_of(text, side, side, 6)).replace(" ", "") == text.replace(" ", "")
        assert max(map(block.width_of, block.lines)) * block.size / 1000 <= side
        assert block.height <= side
        assert 6 <= block.size <= 20


@pytest.mark.parametrize(
    ("text", "width", "lines"),
    [
        ("one two three four five", 190, ["one two three", "four five"]),
        ("Is left-handed", 90, ["Is left-", "handed"]),
        ("お茶を飲みました", 110, ["お茶を", "飲みました"]),
        ("สวัสดีตอนเช้าทุกคน", 90, ["สวัสดีตอน", "เช้าทุกคน"]),
        ("좋은 아침입니다", 100, ["좋은", "아침입니다"]),
    ],
)
def test_lines_are_balanced_and_break_between_words(text, width, lines):
    assert lines_of(text, width) == lines


def test_a_word_shrinks_before_it_is_broken():
    assert lines_of("Rindfleischetikettierungsgesetz", width=125) == [
        "Rindfleischetikettierungsgesetz"
    ]
    assert len(lines_of("Rindfleischetikettierungsgesetz", width=90)) == 2


def test_arabic_letters_join():
    assert glyphs_of("سلسلس")[0] not in glyphs_of("س")


def test_hindi_forms_conjuncts_and_moves_its_short_i():
    assert len(glyphs_of("क्ष")) == 1
    assert glyphs_of("कि")[1:] == glyphs_of("क")


@pytest.mark.parametrize("emoji", ["👍🏽", "👩‍🔬", "🇧🇷", "1️⃣", "⚽"])
def test_an_emoji_sequence_is_one_picture_in_colour(emoji):
    (symbol,) = shape(emoji).symbols
    ((glyph, _, _),) = symbol.glyphs
    assert all(layer.colour for layer in symbol.font.layers(glyph))


def test_right_to_left_text_is_broken_first_and_then_reordered():
    assert on_paper("אב 12 גד", width=500) == ["דג 12 בא"]
    assert on_paper("אבג דהו", width=50) == ["גבא", "והד"]
    assert on_paper("אב Wi-Fi (5G)", width=500) == ["Wi-Fi (5G) בא"]


@pytest.mark.parametrize(
    ("text", "its_list", "language"),
    [
        ("直", "直す", "ja"),
        ("直", "直", "zh-Hans"),
        ("朋友们", "直す", "zh-Hans"),
        ("學習", "", "zh-Hant"),
    ],
)
def test_shared_characters_take_the_form_of_their_language(text, its_list, language):
    assert han_language(text, has_kana(its_list)) == language
    assert (
        shape("直", language="ja").symbols[0].glyphs
        != shape("直", language="zh-Hans").symbols[0].glyphs
    )


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("a ༀ", "U.0F00 TIBETAN"),
        ("a\nb", "control"),
        ("\u200d", "shows nothing"),
        ("word " * 60, "8 pt"),
    ],
)
def test_what_cannot_be_printed_is_refused(text, why):
    with pytest.raises(Unprintable, match=why):
        lines_of(text)


def test_words_that_fit_are_never_chopped_to_save_lines():
    with pytest.raises(Unprintable):
        lines_of("Has eaten something they could not name on holiday abroad", 34, 34, smallest=6)


def test_a_broken_word_gets_a_hyphen_where_its_script_uses_one():
    for word, hyphen in [("Thermometer", True), ("Термометр", True), ("1234567890", False)]:
        block = fit(shape(word), 35, 90, 20, 8)
        assert [block.ends_in_hyphen(line) for line in block.lines] == [hyphen, False]


def test_the_dot_of_a_recurring_decimal_stands_over_its_digit():
    (plain,), (dotted,) = shape("3").symbols, shape("3\u0307").symbols
    assert (dotted.ink.left, dotted.ink.right) == (plain.ink.left, plain.ink.right)
    assert dotted.ink.top > plain.ink.top + 100


@pytest.mark.parametrize(
    ("text", "from_the_left"),
    [
        ("🎉🎉 ab אב 12", "🎉🎉 ab 12 בא"),
        ("אב 🎉 ab 12", "ab 12 🎉 בא"),
        ("אב ab (cd)", "ab (cd) בא"),
    ],
)
def test_direction_holds_round_emoji_numbers_and_brackets(text, from_the_left):
    assert on_paper(text, 500) == [from_the_left]
