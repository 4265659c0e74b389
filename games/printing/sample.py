"""Makes pictures of pages of cards, drawn by the press itself."""

import io
import math
import threading
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass

import pypdfium2

from games.cards.manifest import Cards
from games.printing.press import Pictures, Plate, Press
from games.printing.volumes import Page, Run, paginate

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

    @property
    def data_url(self) -> str:
        return f"data:image/png;base64,{b64encode(self.png).decode()}"


def sample_pages(
    press: Press,
    cards: Cards,
    runs: Sequence[Run],
    pictures: Pictures,
    most: int,
    trimmed: bool = False,
) -> list[Sample]:
    """Shows the first pages of the runs. Trimmed, a page of one card loses its empty paper."""
    plates = [_show_smallest(press, cards, page) for page in paginate(runs)[:most]]
    pdf, samples = io.BytesIO(), []
    press.print_cards(cards, runs, pictures, pdf, as_books=bool(runs[0].book))
    with _PDFIUM_IS_NOT_THREAD_SAFE, pypdfium2.PdfDocument(pdf.getvalue()) as document:
        for index, plate in enumerate(plates):
            page, png = (plate or press.plates[0]).sheet.page, io.BytesIO()
            kept = plate.sheet.card.whole.inset(-_MARGIN_KEPT) if plate and trimmed else page
            edges = (kept.x, kept.y, page.right - kept.right, page.top - kept.top)
            picture = document[index].render(_PIXELS_ACROSS / page.width, crop=edges)
            picture.to_pil().save(png, "PNG", compress_level=3)
            picture.close()
            samples.append(_sample(png.getvalue(), plate))
    return samples


def _show_smallest(press: Press, cards: Cards, page: Page) -> Plate | None:
    """Puts the item that prints smallest on one of the page's cards, and returns its plate."""

    def size(index: int) -> float:
        words = press.plates[cards.rounds[index]].wording.words
        return words[words.smallest].size if words else math.inf

    if not (held := [index for index in page if isinstance(index, int)]):
        return None
    card = min(held, key=size)
    plate: Plate = press.plates[cards.rounds[card]]
    if (words := plate.wording.words) and (smallest := words.smallest + 1) not in cards.squares[
        card
    ]:
        column = next(n for n, values in enumerate(plate.rules.column_values) if smallest in values)
        cards.squares[card, 0, column] = smallest
    return plate


def _sample(png: bytes, plate: Plate | None) -> Sample:
    """A page that holds only a cover has no plate."""
    if not plate or not (words := plate.wording.words):
        size = plate.wording.usual_size if plate else 0
        return Sample(png, None, size, size, [], is_estimate=False)
    return Sample(
        png,
        plate.rules.lines(words.smallest + 1).name,
        words[words.smallest].size,
        words.usual_size,
        words.warnings,
        is_estimate=not words.is_whole,
    )
