import io
from dataclasses import replace

import numpy as np
import pypdfium2
import pytest

from games.core.cards.rounds import banners_for
from games.core.cards.rules import Setup
from games.core.plan import Plan
from games.core.play.screening import redraw
from games.core.printing.design import Design
from games.core.printing.sheets.calling_cards import print_calling_cards
from games.core.printing.sheets.calling_decks import calling_decks
from games.core.printing.themes.catalogue import THEMES
from tests.core.printing.programmes import ALBUM, CHARITY, PICTURES, SONGS, programme
from tests.harness import HARD_TO_PRINT, numbered_items
from tests.harness.pdfs import items_in, page_texts, pdftotext, picture, without_replacement_text

NINE = numbered_items(9)
QUIZ = Setup(items=NINE, clues=(*(f"Riddle {c}" for c in "HGFEDCBA"), ""), grid=3)


def plan_of(setup, rounds=1, **design):
    return Plan.of_game(setup, Design(**design), 1, banners_for(rounds))


def calling_cards(plan, size="small", manifest=None):
    file, decks = io.BytesIO(), calling_decks(manifest or plan.deal("s33d"), plan.looks)
    print_calling_cards(decks, plan.title, size, PICTURES, file)
    return file.getvalue()


def text_of(pdf):
    return " ".join(page.partition("Drawing from a hat replaces")[0] for page in page_texts(pdf))


def test_each_number_has_one_card_with_its_letter():
    pdf = calling_cards(plan_of(Setup("75"), show_title=False))
    wanted = " ".join(f"{'BINGO'[(n - 1) // 15]} {n}" for n in range(1, 76))
    assert text_of(pdf).split() == wanted.split()
    assert all("replaces the prepared calling order" in page for page in page_texts(pdf))


def test_the_file_is_the_same_whatever_the_calling_order():
    plan = plan_of(SONGS)
    first = plan.deal("one")
    manifests = [first, plan.deal("two"), redraw(first, "again", [0], None, False)]
    assert len({each.calls.tobytes() for each in manifests}) == 3
    assert len({calling_cards(plan, manifest=each) for each in manifests}) == 1


@pytest.mark.parametrize(("size", "a_page"), [("small", 18), ("flashcard", 2)])
def test_every_script_prints_in_both_sizes(size, a_page):
    pdf = calling_cards(plan_of(Setup(items=tuple(HARD_TO_PRINT), grid=3), theme="wedding"), size)
    assert len(page_texts(pdf)) == -(-len(HARD_TO_PRINT) // a_page)
    assert "".join(page_texts(pdf)).count("Bingo") == len(HARD_TO_PRINT)


def test_the_glyphs_spell_each_item_and_second_line(tmp_path):
    items = ("שלום", "مرحبا", "Привет", "寿司", "नमस्ते", "🐓 El gallo", "Żółć", "Ωμέγα", "Jolene")
    setup = Setup(items=items, second_lines=("",) * 8 + ("Dolly Parton",), grid=3)
    (file := tmp_path / "calls.pdf").write_bytes(calling_cards(plan_of(setup)))
    text = pdftotext(without_replacement_text(file), "-raw") + pdftotext(file)
    assert [each for each in (*items, "Dolly Parton") if each not in text] == []


def test_a_clue_is_large_and_its_answer_small():
    pdf = calling_cards(plan_of(QUIZ, show_title=False), "flashcard")
    assert " ".join(text_of(pdf).split()).startswith("Item 9 Riddle A Item 8 Riddle B Item 7")
    text = pypdfium2.PdfDocument(pdf)[1].get_textpage()
    clue, answer = (text.get_charbox(text.search(c).get_next()[0]) for c in ("Riddle", "Item"))
    assert clue[3] - clue[1] > 4 * (answer[3] - answer[1])


def test_each_round_has_the_clues_that_its_screen_gives():
    plan = plan_of(replace(QUIZ, more_clues=(("Another riddle",), *[()] * 8)), rounds=2)
    manifest = plan.deal("s33d")
    for index, page in enumerate(page_texts(calling_cards(plan, manifest=manifest))):
        assert items_in(page, ["Riddle H", "Another riddle"]) == [manifest.clue(1, index)]
        assert page.count(f"Round {index + 1}") == 9


@pytest.mark.parametrize("captions", [True, False])
def test_each_picture_prints_and_its_name_only_as_a_caption(captions):
    pdf = calling_cards(plan_of(ALBUM, captions=captions))
    images = [pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]
    assert sum(len([*page.get_objects(images)]) for page in pypdfium2.PdfDocument(pdf)) == 20
    assert items_in(text_of(pdf), ALBUM.items) == list(ALBUM.items) * captions


def test_a_card_names_its_rounds_and_skipped_numbers_have_none():
    text = text_of(calling_cards(programme(CHARITY, labels=["Openers", "Corners"])))
    counts = {"Openers · Round 8": 90, "Corners": 30, "Round 4": 30, "Round 6": 20, "Round 7": 75}
    assert {name: text.count(name) for name in counts} == counts
    assert text_of(calling_cards(plan_of(Setup("30"), rounds=3))).count("Every round") == 30


@pytest.mark.parametrize("paper", ["a4", "70x70mm"])
def test_the_longest_clue_is_whole_and_on_its_card(paper):
    clue = " ".join(f"WWWWWWWW{c}" for c in "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123")
    pdf = calling_cards(plan_of(replace(QUIZ, clues=(*QUIZ.clues[:8], clue)), paper=paper))
    assert clue.replace(" ", "") in text_of(pdf).replace(" ", "").replace("-", "")
    for page in pypdfium2.PdfDocument(pdf):
        text, (width, height) = page.get_textpage(), page.get_size()
        for left, bottom, right, top in map(text.get_rect, range(text.count_rects())):
            assert 18 < left < right < width - 18
            assert 18 < bottom < top < height - 18


def test_the_cards_wear_the_design():
    looks = [{"theme": name} for name in THEMES] + [{"font": "slab"}, {"text_colour": "#aa0000"}]
    drawn = {picture(calling_cards(plan_of(QUIZ, **look)), 0.5).tobytes() for look in looks}
    assert len(drawn) == len(looks)


def test_white_text_that_was_chosen_for_artwork_still_shows():
    white, black = (
        picture(calling_cards(plan_of(Setup("90"), background="art", text_colour=colour)), 0.5)
        for colour in ("#ffffff", "#000000")
    )
    assert np.array_equal(white, black)
