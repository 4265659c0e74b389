"""Makes pictures of pages of cards, drawn by the press itself."""

import io
import math
import threading
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass

import pypdfium2
from PIL import Image

from games.core.cards.manifest import Cards
from games.core.printing.boxes import Box
from games.core.printing.pages.volumes import Page, Run, paginate
from games.core.printing.papers import margin_for
from games.core.printing.press import Pictures, Plate, Press
from games.core.printing.themes.catalogue import THEMES

PIXELS_ACROSS, _MARGIN_KEPT = 900, 28
# In the place of an item to show, this leaves the cards as they are.
AS_DEALT = -1
PDFIUM_IS_NOT_THREAD_SAFE = threading.Lock()

Shares = tuple[float, float, float, float]


@dataclass(frozen=True)
class Sample:
    picture: Image.Image
    has_artwork: bool
    # This item prints smallest. It is None where no words print.
    smallest_item: str | None
    smallest_size: float
    usual_size: float
    warnings: list[str]
    # The sizes of a long list are judged from part of it.
    is_estimate: bool
    # The first card's left, top, width and height are these shares of the picture's size.
    card_area: Shares
    # Those of its grid are these shares of the card's size.
    grid_area: Shares

    @property
    def png(self) -> bytes:
        self.picture.save(file := io.BytesIO(), "PNG", compress_level=3)
        return file.getvalue()

    @property
    def data_url(self) -> str:
        if self.has_artwork:
            # As a PNG, a photograph takes many times as long to pack and to send.
            self.picture.save(file := io.BytesIO(), "JPEG", quality=90, subsampling="4:4:4")
            return f"data:image/jpeg;base64,{b64encode(file.getvalue()).decode()}"
        return f"data:image/png;base64,{b64encode(self.png).decode()}"


def sample_pages(
    press: Press,
    cards: Cards,
    runs: Sequence[Run],
    pictures: Pictures,
    most: int,
    trimmed: bool = False,
    item: int | None = None,
    pixels_across: int = PIXELS_ACROSS,
) -> list[Sample]:
    """Shows the first pages of the runs. Trimmed, a page of one card loses its empty paper.

    Each page shows the item with this index, or without one the item that prints smallest.
    """
    plates = [_show_item(press, cards, page, item) for page in paginate(runs)[:most]]
    pdf, samples = io.BytesIO(), []
    press.print_cards(cards, runs, pictures, pdf, as_books=bool(runs[0].book))
    found = [*press.warnings, *press.warnings_on_artwork(pictures)]
    with PDFIUM_IS_NOT_THREAD_SAFE, pypdfium2.PdfDocument(pdf.getvalue()) as document:
        for index, plate in enumerate(plates):
            sheet = (plate or press.plates[0]).sheet
            kept, page = _printed_part(plate) if plate and trimmed else sheet.page, sheet.page
            cut_off = (kept.x, kept.y, page.right - kept.right, page.top - kept.top)
            edges = tuple(edge + margin_for(sheet.bleed) for edge in cut_off)
            bitmap = document[index].render(pixels_across / page.width, crop=edges)
            warnings = [text for text, rounds in found if press.plates[rounds[0]] is plate]
            samples.append(_sample(bitmap.to_pil().copy(), press, plate, kept, warnings))
            bitmap.close()
    return samples


def _printed_part(plate: Plate) -> Box:
    sheet = plate.sheet
    if plate.design.background or THEMES[plate.design.theme].decor:
        return sheet.page if plate.design.background else sheet.stage
    return sheet.card.whole.inset(-_MARGIN_KEPT).within(sheet.page)


def _show_item(press: Press, cards: Cards, page: Page, item: int | None) -> Plate | None:
    """Puts the item on one of the page's cards, and returns that card's plate."""

    def size(index: int) -> float:
        words = press.plates[cards.rounds[index]].card_text.words
        return words[words.smallest].size if words else math.inf

    if not (held := [index for index in page if isinstance(index, int)]):
        return None
    card = min(held, key=size)
    plate: Plate = press.plates[cards.rounds[card]]
    rules, words = plate.rules, plate.card_text.words
    if item == AS_DEALT:
        return plate
    if item is None or item + 1 not in rules.values or rules.has_numbers:
        item = words.smallest if words else None
    if item is not None and (value := item + 1) not in cards.squares[card]:
        column = next(n for n, values in enumerate(rules.column_values) if value in values)
        cards.squares[card, 0, column] = value
    return plate


def _sample(
    picture: Image.Image, press: Press, plate: Plate | None, shown: Box, warnings: list[str]
) -> Sample:
    """A page that holds only a cover has no plate."""
    sheet = (plate or press.plates[0]).sheet
    page = picture, any(each.design.background for each in press.plates)
    areas = _shares(sheet.tiles[0], shown), _shares(sheet.card.grid, sheet.tile)
    if not plate or not (words := plate.card_text.words):
        size = plate.card_text.usual_size if plate else 0
        return Sample(*page, None, size, size, warnings, False, *areas)
    name, size = plate.rules.lines(words.smallest + 1).name, words[words.smallest].size
    return Sample(*page, name, size, words.usual_size, warnings, not words.is_whole, *areas)


def _shares(part: Box, whole: Box) -> Shares:
    left, top = (part.x - whole.x) / whole.width, (whole.top - part.top) / whole.height
    return left, top, part.width / whole.width, part.height / whole.height
