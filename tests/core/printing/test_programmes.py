import io
import itertools
import re
from dataclasses import replace

import pypdfium2
import pytest
from PIL import Image

from games.core import previews
from games.core.books import with_book_layout
from games.core.cards.rounds import banners_for
from games.core.cards.rules import Setup
from games.core.plan import Plan
from games.core.play.screening import redraw
from games.core.printing.design import Design
from games.core.printing.pages.prizes import set_prizes
from games.core.printing.pages.tiling import per_page_choices
from games.core.printing.themes.catalogue import THEMES
from games.core.refusal import Refusal
from tests.core.printing.programmes import (
    CHARITY,
    GALA,
    NO_COVER,
    PICTURES,
    PUB,
    WORDS,
    caller_pdf,
    cards_pdf,
    game,
    programme,
)
from tests.harness.pdfs import page_texts, qpdf

TICKETS, BALLS = CHARITY[0], CHARITY[6]
NAMES = [
    "A weekend for two in the Lake District, with breakfast",
    "温泉旅行ペアチケット",
    "Ужин на двоих",
    "บัตรกำนัลร้านอาหาร",
    "दो लोगों के लिए खाना",
    "£100",
    "Wine",
    "Theatre tickets",
]
ON_GRIDS = ["line", "two_lines", "corners", "x", "plus", "kite", "frame", "full_house"]
ON_TICKETS = [*ON_GRIDS[:3], "early_five", "top_row", "middle_row", "bottom_row", "full_house"]


def eight_prizes(kind, names=NAMES):
    patterns = ON_TICKETS if kind == "90" else ON_GRIDS
    return game(Setup(kind), **dict(zip(patterns, names, strict=True)))


def texts_of(plan, manifest=None):
    texts = page_texts(cards_pdf(plan, manifest or plan.deal("s33d")))
    assert len(texts) == plan.pages
    return texts


def held(text):
    """A page's cards by number, and its covers as "B" and their book's."""
    found = re.findall(r"Book (\d+)(?: · (?:Card|Ticket) (\d+))?", text)
    return [int(card) if card else f"B{book}" for book, card in found]


def test_rounds_of_one_game_show_their_own_prizes():
    first, second, _ = texts_of(programme(PUB, 1))
    assert "Line A round of drinks Full house £25 bar tab" in first
    assert "Corners Crisps Two lines A bottle of wine Full house" in second
    assert "Crisps" not in first


def test_an_order_without_a_programme_shows_none():
    assert "Full house" not in texts_of(Plan.of_game(Setup("75"), Design(), 1))[0]


@pytest.mark.parametrize("theme", THEMES)
def test_the_picture_marks_the_patterns_squares(theme):
    plan = programme([game(Setup("75"), kite="")], 1, theme=theme)
    page = pypdfium2.PdfDocument(cards_pdf(plan, plan.deal("s33d")))[0]
    pixels, room = page.render(3, grayscale=True).to_numpy(), plan.sheets[0].card.prizes
    (prize,) = set_prizes(plan.looks[0].prizes, room, plan.sheets[0].card.prize_size)
    middles = [square.centred(0, 0) for square in prize.picture.cells(5, 5)]
    seen = [pixels[round(len(pixels) - 3 * at.y), round(3 * at.x)] < 128 for at in middles]
    assert "".join("01"[bool(dark)] for dark in seen) == "1100011000001000001000001"


@pytest.mark.parametrize(
    ("kind", "per_page"), [(k, n) for k in ("75", "90") for n in per_page_choices(k == "90")]
)
def test_eight_prizes_print_whole_and_clear_of_the_squares(kind, per_page):
    plan = programme([eight_prizes(kind)], 1, per_page=per_page)
    assert all(name in texts_of(plan)[0] for name in NAMES[:1] + NAMES[5:])
    card, tile = plan.sheets[0].card, plan.sheets[0].tiles[0]
    placed = set_prizes(plan.looks[0].prizes, card.prizes, card.prize_size, card.has_prizes_beside)
    assert [prize.texts[1][0].paragraph.text for prize in placed] == NAMES
    boxes = [prize.picture for prize in placed]
    for block, box in (text for prize in placed for text in prize.texts):
        boxes.append(box._replace(width=max(map(block.width_of, block.lines)) * block.size / 1000))
    assert all(0 < b.x < b.right < tile.width and 0 < b.y < b.top < tile.height for b in boxes)
    for a, b in itertools.combinations([card.grid, card.serial, *boxes], 2):
        assert min(a.right - b.x, b.right - a.x, a.top - b.y, b.top - a.y) < 0.01


@pytest.mark.parametrize(
    ("names", "design", "message"),
    [
        (["ༀ", *NAMES[1:]], {}, "“ༀ” .*TIBETAN"),
        (
            ["温泉旅行" * 15] * 8,
            {"paper": "a5", "per_page": 6},
            "too little room.*fewer cards a page",
        ),
    ],
)
def test_prizes_that_cannot_print_are_refused_at_their_round(names, design, message):
    plan = programme([BALLS, eight_prizes("75", names)], labels=["Early", "Late"], **design)
    with pytest.raises(Refusal, match=f"^Round 2 .“Late”.: .*{message}") as refused:
        plan.check()
    assert (refused.value.round, refused.value.field) == (2, "prizes")


def test_the_callers_sheet_has_prizes_skipped_numbers_and_its_draw_on_every_page():
    plan = programme(CHARITY[:2])
    manifest = plan.deal("s33d")
    texts = page_texts(caller_pdf(plan, manifest))
    assert "Line £10 Two lines £20 Full house A Christmas hamper Calls" in texts[0]
    assert "Corners A spa day for two This round skips 16–60," in texts[-1]
    assert all(text.endswith("Draw 1") for text in texts)
    again = page_texts(caller_pdf(plan, redraw(manifest, "again", [1], None, False)))
    assert all(text.endswith("Draw 2") for text in again)


def test_a_mixed_book_has_its_cover_and_then_every_round(tmp_path):
    plan = with_book_layout(programme(CHARITY, 2, GALA), 1)
    manifest = plan.deal("s33d")
    texts = texts_of(plan, manifest)
    assert list(map(held, texts)) == [
        *(["B1", 1, 3], [5, 7, 9], [11, 13, 15]),
        *(["B2", 2, 4], [6, 8, 10], [12, 14, 16]),
    ]
    assert texts[3].startswith(f"{GALA.name} Saturday 12 December 2026 Round 1 90-ball bingo")
    assert "Round 5 Meet the room Line: Book token · Frame: Theatre tickets" in texts[3]
    for round_ in (manifest.rounds[index] for index in (0, 1, 2, 3, 6, 7)):
        numbers = [str(value) for value in round_.cards.squares[1].flat if value]
        after = " ".join(texts).partition(round_.cards.codes[1])[2].replace("FREE", "")
        assert after.split()[: len(numbers)] == numbers
    (file := tmp_path / "books.pdf").write_bytes(cards_pdf(plan, manifest))
    qpdf("--check", file)


LONG_WORDS = Setup(items=(*WORDS.items[:24], "Antidisestablishmentarian"))


@pytest.mark.parametrize(
    ("rounds", "options", "per_book", "per_page"),
    [
        (PUB, NO_COVER, 1, 3),
        (PUB, GALA, 1, 4),
        ([BALLS] * 6, NO_COVER, 1, 6),
        ([BALLS] * 4, NO_COVER, 1, 4),
        ([game(LONG_WORDS)] * 4, NO_COVER, 1, 3),
        ([TICKETS] * 3, NO_COVER, 1, 3),
        ([TICKETS] * 5, GALA, 1, 6),
        ([TICKETS] * 2, GALA, 6, 6),
    ],
)
def test_books_choose_what_fits_and_keep_it(rounds, options, per_book, per_page):
    plan = with_book_layout(programme(rounds, per_book, options), per_book)
    assert {each.design.per_page for each in plan.rounds} == {per_page}
    assert plan.printing_warnings() == []


STRIP_1, STRIP_2, STRIP_3, STRIP_4 = ([*range(n, n + 6)] for n in (1, 7, 13, 19))


@pytest.mark.parametrize(
    ("rounds", "per_book", "per_page", "stacked", "pages"),
    [
        ([TICKETS] * 2, 6, 6, False, [["B1"], STRIP_1, STRIP_3, ["B2"], STRIP_2, STRIP_4]),
        ([TICKETS], 6, 12, True, [["B1", "B2"], STRIP_1 + STRIP_2]),
        ([TICKETS] * 2, 1, 3, True, [["B1", 3, 2], [1, "B2", 4]]),
        ([TICKETS, BALLS], 1, 2, True, [["B1", "B2"], [1, 2], [3, 4]]),
        ([TICKETS, BALLS], 1, 6, False, [["B1", 1, 3, "B2", 2, 4]]),
        ([TICKETS, BALLS], 2, 4, False, [["B1", 1, 2], [5, 6], ["B2", 3, 4], [7, 8]]),
    ],
)
def test_where_covers_and_cards_fall(rounds, per_book, per_page, stacked, pages):
    plan = programme(rounds, 2 * per_book, GALA, cut_and_stack=stacked)
    assert list(map(held, texts_of(with_book_layout(plan, per_book, "", per_page)))) == pages


@pytest.mark.parametrize("stacked", [False, True])
def test_no_book_is_split_between_volumes(stacked):
    plan = with_book_layout(programme([BALLS] * 6, 1_000, GALA, cut_and_stack=stacked), 1, "", 3)
    sizes = [volume.size for volume in plan.volumes()]
    assert (len(sizes), sum(sizes), sizes[0] % 6) == (2, 6_000, 0)
    assert max(volume.pages for volume in plan.volumes()) <= 2_000


def test_top_ups_and_reprints_of_whole_books_have_covers():
    plan = with_book_layout(programme([TICKETS, BALLS], 2, GALA), 1)
    more = Plan.of_manifest(first := plan.deal("s33d"), 1)
    manifest = more.deal("more", first)
    assert list(map(held, texts_of(more, manifest))) == [["B3", 5, 6]]
    whole = plan.with_design({"paper": "a5", "per_page": 2}).reprinting("books 2-3", manifest)
    assert list(map(held, texts_of(whole, manifest))) == [["B2", 2], [4], ["B3", 5], [6]]
    loose = plan.with_design({"paper": "letter", "per_page": 4}).reprinting("2-3, 6", manifest)
    assert list(map(held, texts_of(loose, manifest))) == [[2, 3, 6]]


def test_loose_cards_of_mixed_rounds_are_reprinted_each_on_its_own_sheet():
    plan = with_book_layout(programme([TICKETS, PUB[0], BALLS]), 0)
    manifest = plan.deal("s33d")
    texts = texts_of(plan.with_design({"paper": "a5"}).reprinting("1-2, 6", manifest), manifest)
    assert [re.findall(r"(?:Card|Ticket) (\d)", text) for text in texts] == [["1", "2"], ["6"]]


@pytest.mark.parametrize(
    ("rounds", "per_page", "shown", "left_out"),
    [
        (100, 1, "Round 100 75-ball bingo", "Afternoon tea"),
        (100, 6, "of 100 rounds are shown.", "Round 100"),
    ],
)
def test_a_long_programme_is_shortened_on_the_cover(rounds, per_page, shown, left_out):
    cover = texts_of(with_book_layout(programme([BALLS] * rounds, 1, GALA), 1, "", per_page))[0]
    cover = cover.partition("Book 1")[0]
    assert shown in cover
    assert left_out not in cover


def test_a_name_that_cannot_print_is_refused_only_with_a_cover():
    with_book_layout(programme([BALLS], 1, replace(NO_COVER, name="ༀ")), 1).check()
    with pytest.raises(Refusal, match="TIBETAN") as refused:
        with_book_layout(programme([BALLS], 1, replace(GALA, name="ༀ")), 1).check()
    assert refused.value.field == "name"


def colours_of(sample):
    picture = Image.open(io.BytesIO(sample.png)).convert("RGB")
    return {"#{:02x}{:02x}{:02x}".format(*c) for n, c in picture.getcolors(10**6) if n > 3_000}


@pytest.mark.parametrize(
    ("per_book", "per_page", "stacked", "rounds"),
    [(0, 4, False, [{0}, {1}, {2}, {3}]), (1, 2, True, [{0, 1}, {2, 3}, {4}])],
)
def test_the_preview_shows_each_round(per_book, per_page, stacked, rounds):
    design = Design(per_book=per_book, per_page=per_page, cut_and_stack=stacked)
    plan = Plan.of_game(Setup("75"), design, 40, banners := banners_for(5))
    shown = map(colours_of, previews.pages(plan, {}))
    assert [{n for n, b in enumerate(banners) if b.colour in page} for page in shown] == rounds


def test_the_preview_of_a_book_starts_with_its_cover():
    plan = with_book_layout(programme(PUB, 40, GALA), 1, "", 1)
    cover, card = previews.pages(plan, PICTURES, most=2)
    assert (THEMES["classic"].accent in colours_of(cover), cover.smallest_item) == (True, None)
    assert card.smallest_item
    assert colours_of(previews.first_page(plan, PICTURES)) == colours_of(cover)
