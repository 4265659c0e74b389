"""Makes a picture of a page of cards, drawn by the press itself."""

import io
import threading
from dataclasses import dataclass

import pypdfium2

from games.cards.manifest import Cards
from games.cards.programme import Occasion
from games.printing.looks import RoundLook
from games.printing.press import Pictures, press_for
from games.printing.volumes import run_of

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
    looks: tuple[RoundLook, ...],
    cards: Cards,
    pictures: Pictures,
    occasion: Occasion | None = None,
    trimmed: bool = False,
) -> Sample:
    """Takes the cards of one page. Trimmed, a page of one card loses its empty paper."""
    press = press_for(looks, occasion, quick=True)
    plate = press.plates[cards.rounds[0]]
    rules, words = plate.rules, plate.wording.words
    smallest = words.smallest + 1 if words else None
    if smallest and smallest not in cards.squares[0]:
        column = next(n for n, values in enumerate(rules.column_values) if smallest in values)
        cards.squares[0, 0, column] = smallest

    pdf, png = io.BytesIO(), io.BytesIO()
    press.print_cards(
        cards, [run_of(len(cards), looks[cards.rounds[0]], plate.sheet)], pictures, pdf
    )
    with _PDFIUM_IS_NOT_THREAD_SAFE, pypdfium2.PdfDocument(pdf.getvalue()) as document:
        page = plate.sheet.page
        kept = plate.sheet.card.whole.inset(-_MARGIN_KEPT) if trimmed else page
        edges = (kept.x, kept.y, page.right - kept.right, page.top - kept.top)
        picture = document[0].render(_PIXELS_ACROSS / page.width, crop=edges)
        picture.to_pil().save(png, "PNG", compress_level=3)
        picture.close()
    item = rules.lines(smallest).name if smallest else None
    return Sample(
        png.getvalue(),
        item,
        words[words.smallest].size if words else plate.wording.usual_size,
        plate.wording.usual_size,
        plate.wording.warnings,
        is_estimate=words is not None and not words.is_whole,
    )
