"""Makes a picture of a page of cards, drawn by the press itself."""

import io
import threading
from dataclasses import dataclass

import pypdfium2

from games.cards.dealing import deal
from games.cards.kinds import rules_of
from games.cards.manifest import Cards
from games.cards.rounds import ONE_ROUND, Banner
from games.cards.rules import Setup
from games.printing.design import Design
from games.printing.press import Pictures, press_for
from games.printing.volumes import in_printing_order

_PIXELS_ACROSS, _MARGIN_KEPT = 900, 28
_PDFIUM_IS_NOT_THREAD_SAFE = threading.Lock()


@dataclass(frozen=True)
class Sample:
    png: bytes
    # The sample always shows this item, which prints smallest. It is None where no words print.
    smallest_item: str | None
    smallest_size: float
    usual_size: float
    warnings: list[str]
    # The sizes of a long list are judged from part of it.
    is_estimate: bool


def sample_page(
    setup: Setup,
    design: Design,
    pictures: Pictures,
    banners: tuple[Banner, ...] = ONE_ROUND,
    trimmed: bool = False,
) -> Sample:
    """Trimmed, a page of one card loses its empty paper."""
    rules = rules_of(setup)
    press = press_for(rules, design, banners, quick=True)
    cards = _first_page(setup, design, banners, len(press.sheet.tiles))
    words = press.wording.words
    smallest = words.smallest + 1 if words else None
    if smallest and smallest not in cards.squares[0]:
        column = next(n for n, values in enumerate(rules.column_values) if smallest in values)
        cards.squares[0, 0, column] = smallest

    pdf, png = io.BytesIO(), io.BytesIO()
    press.print_cards(cards, [len(cards)], pictures, pdf)
    with _PDFIUM_IS_NOT_THREAD_SAFE, pypdfium2.PdfDocument(pdf.getvalue()) as document:
        page = press.sheet.page
        kept = press.sheet.card.whole.inset(-_MARGIN_KEPT) if trimmed else page
        edges = (kept.x, kept.y, page.right - kept.right, page.top - kept.top)
        picture = document[0].render(_PIXELS_ACROSS / page.width, crop=edges)
        picture.to_pil().save(png, "PNG", compress_level=3)
        picture.close()
    item = rules.lines(smallest).name if smallest else None
    return Sample(
        png.getvalue(),
        item,
        words[words.smallest].size if words else press.wording.usual_size,
        press.wording.usual_size,
        press.wording.warnings,
        is_estimate=words is not None and not words.is_whole,
    )


def _first_page(setup: Setup, design: Design, banners: tuple[Banner, ...], per_page: int) -> Cards:
    if not design.per_book:
        return deal(setup, per_page, "sample").cards
    books = max(1, per_page // (design.per_book * len(banners)))
    cards = deal(setup, books * design.per_book, "sample", banners[:per_page]).cards
    return in_printing_order(cards, design)[:per_page]
