"""A picture of a page of cards, drawn by the press itself."""

import io
import threading
from dataclasses import dataclass

import pypdfium2

from games.cards.dealing import deal
from games.cards.kinds import rules_of
from games.cards.rules import Setup
from games.printing.design import Design
from games.printing.press import press_for

_PIXELS_ACROSS = 900
_PDFIUM_IS_NOT_THREAD_SAFE = threading.Lock()


@dataclass(frozen=True)
class Sample:
    png: bytes
    # The item that prints smallest, which the sample always shows. None for numbers.
    smallest_item: str | None
    smallest_size: float
    usual_size: float
    warnings: list[str]


def sample_page(setup: Setup, design: Design) -> Sample:
    rules = rules_of(setup)
    press = press_for(rules, design)
    sizes = [block.size for block in press.wording.items]
    smallest = sizes.index(min(sizes)) + 1
    cards = deal(setup, len(press.sheet.tiles), "sample").rounds[0].cards
    if not rules.has_numbers and smallest not in cards.squares[0]:
        cards.squares[0, 0, 1] = smallest

    pdf, png = io.BytesIO(), io.BytesIO()
    press.print_cards(cards, pdf)
    with _PDFIUM_IS_NOT_THREAD_SAFE, pypdfium2.PdfDocument(pdf.getvalue()) as document:
        picture = document[0].render(_PIXELS_ACROSS / press.sheet.page.width)
        picture.to_pil().save(png, "PNG", compress_level=3)
        picture.close()
    item = None if rules.has_numbers else setup.items[smallest - 1]
    return Sample(
        png.getvalue(), item, min(sizes), press.wording.usual_size, press.wording.warnings
    )
