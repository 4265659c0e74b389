"""Typefaces, an organiser's own fonts, and the sizes at which items print."""

import io
import random

import pytest
from fontTools.ttLib import TTFont

from games.core.cards.rules import Setup
from games.core.printing.text.font_files import MAX_FONT_BYTES
from games.core.printing.text.fonts import check_font
from games.core.printing.text.names import set_name
from games.core.printing.text.typefaces import TYPEFACES
from games.core.refusal import Refusal
from tests.harness import HARD_TO_PRINT, ICEBREAKER
from tests.harness.pdfs import pdftotext, picture, pictures_of, without_replacement_text

PHONICS = ("cat", "dog", "sun", "hat", "map", "bed", "pig", "drum")
FONT = TYPEFACES["brush"].path().read_bytes()


def small_grid(*items):
    return Setup(items=(*items, *PHONICS[len(items) :]), grid=3)


def stacks(order):
    return list(order.press.plates[0].card_text.items)


def test_every_typeface_looks_different_and_falls_back_for_other_scripts(printed):
    items = ("Quiz", "नमस्ते", "Привет", "你好", "Ελλάδα", "สวัสดี")
    seen = set()
    for name in TYPEFACES:
        order = printed(small_grid(*items), 1, font=name)
        seen.update(pictures_of(order.cards))
        text = pdftotext(order.cards, "-raw")
        assert [item for item in items if item not in text] == []
    assert len(seen) == len(TYPEFACES) >= 10


def test_title_and_squares_choose_their_typefaces_separately(printed):
    def title_and_grid(**design):
        order = printed(small_grid(), 1, fill_page=True, **design)
        sheet, greys = order.press.plates[0].sheet, picture(order.cards, 1)
        cut = round(sheet.page.height - sheet.card.grid.top)
        return greys[:cut].tobytes(), greys[cut:].tobytes()

    plain = title_and_grid()
    titled, filled = title_and_grid(title_font="slab"), title_and_grid(font="slab")
    assert titled[0] != plain[0] == filled[0]
    assert titled[1] == plain[1] != filled[1]


def test_an_own_font_prints_as_the_same_built_in_one(printed, tmp_path):
    (file := tmp_path / "mine.ttf").write_bytes(FONT)
    built_in = pictures_of(printed(small_grid("नमस्ते"), 1, font="brush", free_text="Gift").cards)
    assert (
        pictures_of(printed(small_grid("नमस्ते"), 1, font=str(file), free_text="Gift").cards)
        == built_in
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a TrueType"),
        (b"PK\3\4" + FONT, "unpacked if it came in a .zip"),
        (FONT[: len(FONT) // 2], "damaged or cut short"),
        (b"wOF2" + FONT, "packed for web pages"),
        (FONT[:40], "damaged or cut short"),
        (FONT[:-90_000] + bytes(90_000), "damaged or cut short"),
        (FONT.ljust(MAX_FONT_BYTES + 1), "may take up 25 MB"),
    ],
    ids=["empty", "zip", "half", "woff", "header", "zeroed", "huge"],
)
def test_a_bad_font_is_refused_by_name(data, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        check_font("mine.ttf", data)
    assert "“mine.ttf”" in refused.value.message


@pytest.mark.parametrize("width", [0, 30_000])
def test_a_font_whose_letters_have_absurd_widths_is_refused(width):
    font = TTFont(TYPEFACES["school"].path())
    font["hmtx"].metrics = dict.fromkeys(font.getGlyphOrder(), (width, 0))
    font.save(file := io.BytesIO())
    with pytest.raises(Refusal, match="damaged"):
        check_font("mine.ttf", file.getvalue())


def test_a_font_with_changed_bytes_is_refused_or_still_prints(printed, tmp_path):
    rng, refused = random.Random(7), []
    for attempt in range(30):
        data = bytearray(FONT)
        for _ in range(3):
            data[rng.randrange(rng.choice([300, len(data)]))] = rng.randrange(256)
        (file := tmp_path / f"{attempt}.ttf").write_bytes(data)
        try:
            order = printed(small_grid(), 1, font=str(file))
        except Refusal as refusal:
            refused.append(refusal.field)
        else:
            assert set(PHONICS) < set(pdftotext(order.cards).split())
    assert refused == ["font"] * len(refused)
    assert len(refused) > 15


def test_short_words_grow_with_their_squares_and_share_a_size(printed):
    (on_a4,), (on_a3,) = (
        {stack.size for stack in stacks(printed(small_grid(), 1, paper=paper))}
        for paper in ("a4", "a3")
    )
    assert on_a4 > 45
    assert on_a3 == pytest.approx(on_a4 * 2**0.5, rel=0.05)


@pytest.mark.parametrize("theme", ["conference", "blossom", "autumn"])
def test_on_a_themed_card_no_word_is_slightly_smaller_than_the_rest(printed, theme):
    words = "sun hat bed pig cup fox jam zip van log net rug bus pen kit hen box leg top fin web"
    setup = Setup(items=(*words.split(), "map", "mug", "drum", "milk", "nest", "frog", "ship"))
    assert len({stack.size for stack in stacks(printed(setup, 1, theme=theme, per_page=4))}) == 1


@pytest.mark.parametrize(("theme", "least"), [("music", 7.5), ("baby", 6.5), ("wedding", 6)])
def test_captions_on_a_small_themed_card_share_the_largest_size_that_fits(printed, theme, least):
    setup = Setup(items=("🍎 La manzana", *(f"🐓 Gallo {n}" for n in range(23))))
    (size,) = {stack.size for stack in stacks(printed(setup, 1, theme=theme, per_page=4))}
    assert size >= least


@pytest.mark.parametrize(("chosen", "size"), [("small", 20), ("31", 31), ("12.5pt", 12.5)])
def test_a_chosen_size_is_the_largest(printed, chosen, size):
    assert {stack.size for stack in stacks(printed(small_grid(), 1, text_size=chosen))} == {size}


def test_among_phrases_a_sum_is_larger_and_stays_on_one_line(printed):
    setup = Setup(items=("7 × 8", "∫ 𝑥 d𝑥", *ICEBREAKER[:23]))
    times, integral, *phrases = stacks(printed(setup, 1))
    assert times.size > 1.3 * max(phrase.size for phrase in phrases)
    assert len(times.first.lines) == len(integral.first.lines) == 1


@pytest.mark.parametrize("item", ["🐓 El gallo", "☂ El paraguas", "☂️ El paraguas"])
def test_an_emoji_stands_large_over_its_caption(printed, item):
    order = printed(small_grid(item), 1)
    stack = stacks(order)[0]
    assert stack.first.paragraph.text == item.split(" ", 1)[1]
    assert stack.emoji.paragraph.symbols[0].is_emoji
    assert stack.emoji.size > 2.5 * stack.size
    assert item in pdftotext(order.caller, "-raw")


def test_mathematical_signs_dice_and_notes_print(printed):
    signs = ("𝑥", "∛", "∫", "∴", "⚀⚅", "♩♪", "♭", "♯")
    drawn = pdftotext(without_replacement_text(printed(small_grid(*signs), 1).cards), "-raw")
    assert [sign for sign in signs if sign not in drawn] == []


def test_clefs_and_rests_print(printed):
    signs = ("𝄞", "𝄢", "𝄡", "𝄽", "𝄾", "𝄐", "𝄪", "\N{MUSICAL SYMBOL HALF NOTE}")
    drawn = pdftotext(without_replacement_text(printed(small_grid(*signs), 1).cards), "-raw")
    assert [sign for sign in signs if sign not in drawn] == []


def test_fractions_stack_where_asked_and_dates_do_not(printed):
    def widths(**design):
        order = printed(small_grid("15/16", "3/4/2026"), 1, **design)
        assert {"15/16", "3/4/2026"} < set(pdftotext(order.cards, "-raw").split())
        return [stack.first.paragraph.offsets[-1] for stack in stacks(order)[:2]]

    (flat, flat_date), (stacked, date) = widths(), widths(stack_fractions=True)
    assert stacked < 0.6 * flat
    assert date == flat_date


@pytest.mark.parametrize("font", ["script", "brush", "slab", "hand"])
def test_no_typefaces_ink_leaves_its_square(printed, font):
    zoom, items = 4, ("fjord", "Jiffy", "ÅÉgy", "WWW", *HARD_TO_PRINT[:4])
    order = printed(small_grid(*items), 1, font=font, theme="ink")
    sheet, greys = order.press.plates[0].sheet, picture(order.cards, zoom)
    for box in (square.inset(0.7) for square in sheet.card.squares):
        top, bottom = (round((sheet.page.height - y) * zoom) for y in (box.top, box.y))
        inside = greys[top:bottom, round(box.x * zoom) : round(box.right * zoom)] < 200
        assert 0 < inside.sum() == inside[zoom:-zoom, zoom:-zoom].sum()


@pytest.mark.parametrize("font", TYPEFACES)
def test_a_players_name_is_set_in_the_typeface_of_the_squares(printed, font):
    order = printed(Setup("90"), 6, font=font, per_page=12, name_line=True)
    plate = order.press.plates[0]
    strip = plate.sheet.card.name_line.inset(2, 0.5)
    block = set_name("W" * 100, "M" * 100, strip, 10, plate.card_text.name_font)
    number = plate.card_text.items[0].first
    assert block.paragraph.symbols[0].font is number.paragraph.symbols[0].font


def test_a_title_in_joined_capitals_is_warned_of(printed):
    def warnings(title, theme="wedding"):
        return printed(Setup("75"), 1, theme=theme, title=title).press.warnings

    ((warning, _),) = warnings("ANNA AND TOM")
    assert "has a word in capitals" in warning
    assert warnings("BINGO") == warnings("Anna and DJ") == warnings("ANNA AND TOM", "pub") == []


def test_a_font_that_has_moved_is_refused_with_the_options_that_name_it(printed, tmp_path):
    with pytest.raises(Refusal, match=r"gone\.ttf.*--font.*--title-font"):
        printed(small_grid(), 1, title_font=str(tmp_path / "gone.ttf"))


def test_numbers_that_cannot_fit_are_refused_with_a_remedy_that_applies(printed):
    with pytest.raises(Refusal, match=r"^The squares are too small for their numbers"):
        printed(Setup("75"), 1, theme="wedding", paper="100x150mm", per_page=6)


def test_a_fourth_unprintable_item_is_named_rather_than_counted(printed):
    with pytest.raises(Refusal, match=r"“3 very.*a page\.$"):
        printed(small_grid(*(f"{n} {'very ' * 30}long" for n in range(4))), 1, paper="70x70mm")


def test_the_free_squares_word_stays_whole_on_a_tiny_card(printed):
    order = printed(
        Setup("75"), 1, theme="baby", paper="a5", per_page=6, qr_code=True, name_line=True
    )
    assert len(order.press.plates[0].card_text.free.block.lines) == 1
