"""Each test reads the sheets back, glues them into pads, and cuts them as a shop would."""

import io
import re

import pypdfium2
import pytest

from games.core import previews
from games.core.books import with_book_layout
from games.core.plan import Plan
from games.core.printing.pages import volumes
from games.core.refusal import Refusal
from tests.core.printing.programmes import CHARITY, GALA, NO_COVER, PICTURES, programme
from tests.harness.commands import bingo
from tests.harness.pdfs import page_texts

TICKETS, BALLS = CHARITY[0], CHARITY[6]


def files_of(plan, manifest, **more):
    for volume in plan.volumes():
        plan.print_volume(volume, manifest, PICTURES, file := io.BytesIO(), **more)
        assert len(pypdfium2.PdfDocument(file.getvalue())) == volume.pages
        yield file.getvalue()


def pieces_of(page, columns, rows):
    """Returns each piece's cards as (book, number), from its top. A cover has the number 0."""
    text, (width, height), pieces = page.get_textpage(), page.get_size(), {}
    for found in re.finditer(r"Book (\d+)(?: · (?:Card|Ticket) (\d+))?", text.get_text_range()):
        x, y, *_ = text.get_charbox(found.start())
        piece = int(x / width * columns), int((1 - y / height) * rows)
        pieces.setdefault(piece, []).append((int(found[1]), int(found[2] or 0)))
    return pieces


def glued_and_cut(pdf, sheets_a_pad, columns, rows):
    """Returns the stacks of each pad, by their place on the sheet."""
    sheets = [pieces_of(page, columns, rows) for page in pypdfium2.PdfDocument(pdf)]
    assert len(sheets) % sheets_a_pad == 0
    pads = []
    for start in range(0, len(sheets), sheets_a_pad):
        pads.append(stacks := {})
        for sheet in sheets[start : start + sheets_a_pad]:
            assert sheet.keys() == sheets[start].keys()
            for piece, cards in sheet.items():
                stacks.setdefault(piece, []).extend(cards)
    return pads


def stacks_of(pads):
    return [stack for pad in pads for stack in pad.values()]


def book(number, manifest, has_cover):
    cards = manifest.cards[manifest.cards.places // manifest.per_book + 1 == number]
    in_order = sorted(zip(cards.rounds.tolist(), cards.numbers.tolist(), strict=True))
    return [(number, 0)] * has_cover + [(number, card) for _, card in in_order]


@pytest.mark.parametrize("options", [GALA, NO_COVER])
@pytest.mark.parametrize(
    ("rounds", "per_book", "per_page", "sheets_a_round", "columns", "rows"),
    [
        ([BALLS, TICKETS, BALLS], 1, 4, 1, 2, 2),
        ([BALLS] * 2, 2, 4, 1, 1, 2),
        ([BALLS] * 2, 3, 4, 3, 2, 2),
        ([BALLS] * 2, 2, 6, 1, 3, 1),
        ([BALLS] * 2, 3, 6, 1, 1, 2),
        ([TICKETS] * 2, 1, 6, 1, 1, 6),
        ([TICKETS] * 2, 3, 6, 1, 1, 2),
        ([TICKETS] * 2, 6, 6, 1, 1, 1),
        ([TICKETS] * 2, 6, 12, 1, 2, 1),
    ],
)
def test_every_stack_is_one_book(
    options, rounds, per_book, per_page, sheets_a_round, columns, rows
):
    plan = with_book_layout(programme(rounds, 7 * per_book, options), per_book, "", per_page, True)
    (pdf,) = files_of(plan, manifest := plan.deal("s33d"))
    pads = glued_and_cut(pdf, options.has_cover + sheets_a_round * len(rounds), columns, rows)
    assert stacks_of(pads) == [book(n, manifest, options.has_cover) for n in range(1, 8)]
    assert len(pads) == -(-7 // (columns * rows))
    for text in page_texts(pdf):
        numbers = map(int, re.findall(r"· (?:Card|Ticket) (\d+)", text))
        assert len({(number - 1) // plan.cards for number in numbers}) <= 1


@pytest.mark.parametrize("stacked", [False, True])
def test_a_volume_holds_whole_pads(stacked, monkeypatch):
    monkeypatch.setattr(volumes, "_PAGES_A_VOLUME", 7)
    plan = programme([BALLS] * 2, 13, GALA, cut_and_stack=stacked)
    plan = with_book_layout(plan, 1, "", 4, pads=True)
    manifest = plan.deal("s33d")
    files = [glued_and_cut(pdf, 3, 2, 2) for pdf in files_of(plan, manifest)]
    assert list(map(len, files)) == [2, 2]
    if stacked:
        # Both pads are cut at once, and each pile goes under the one before.
        stacks = [pad[piece] for pads in files for piece in pads[0] for pad in pads if piece in pad]
    else:
        stacks = [stack for pads in files for stack in stacks_of(pads)]
    assert stacks == [book(n, manifest, True) for n in range(1, 14)]


def test_top_ups_and_whole_books_are_in_pads_and_single_cards_are_not():
    plan = with_book_layout(programme([BALLS] * 2, 3, GALA), 1, "", 4, pads=True)
    more = Plan.of_manifest(first := plan.deal("s33d"), 2)
    manifest = more.deal("more", first)
    for each, books in ((more, [4, 5]), (plan.reprinting("books 2, 5", manifest), [2, 5])):
        (pdf,) = files_of(each, manifest)
        assert stacks_of(glued_and_cut(pdf, 3, 2, 2)) == [book(n, manifest, True) for n in books]
    assert plan.reprinting("1, 5-6", manifest).pages == 1


def test_a_name_stays_with_its_book_and_a_bookmark_opens_its_pad():
    plan = with_book_layout(programme([BALLS] * 2, 103, GALA, name_line=True), 1, "", 6, pads=True)
    (pdf,) = files_of(plan, plan.deal("s33d"), names={7: ("Ada", "")})
    assert [n for n, text in enumerate(page_texts(pdf)) if "Ada" in text] == [4, 5]
    assert [mark.get_dest().get_index() for mark in pypdfium2.PdfDocument(pdf).get_toc()] == [0, 48]


def test_the_preview_has_a_sheet_for_the_covers_and_for_each_round():
    plan = with_book_layout(programme([BALLS] * 2, 40, GALA), 1, pads=True)
    assert [bool(each.usual_size) for each in previews.pages(plan, PICTURES)] == [False, True, True]


def test_pads_need_books():
    with pytest.raises(Refusal, match="Print books"):
        with_book_layout(programme([BALLS]), 0, pads=True)
    assert with_book_layout(programme([BALLS] * 2, pads=True, per_page=4), 0).pages == 2


def test_the_command_makes_books_for_its_pads(tmp_path):
    (tmp_path / "night.toml").write_text('[[round]]\ngame = "75"\n[[round]]\ngame = "80"\n')
    for source in (["--game", 75, "--rounds", 2], ["--programme", "night.toml"]):
        made = bingo("make", *source, "--cards", 5, "--pads", "--per-page", 4, cwd=tmp_path)
        assert made.returncode == 0, made.stderr
        pads = glued_and_cut(tmp_path / "cards.pdf", 2, 2, 2)
        assert stacks_of(pads) == [[(n, n), (n, n + 5)] for n in range(1, 6)]
    bingo("make", "--game", 75, "--json", "m.json", cwd=tmp_path)
    refused = bingo("make", "--reprint", "m.json", "--pads", "--out", "a.pdf", cwd=tmp_path)
    assert "A pad is made of books" in refused.stderr
