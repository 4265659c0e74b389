"""Cards and the caller's sheet as PDF."""

from collections.abc import Callable
from typing import IO

from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from games.cards.manifest import Cards, Manifest
from games.cards.rules import Rules
from games.printing.design import PAPERS, Design
from games.refusal import Refusal

_MARGIN, _TITLE, _LETTERS = 40, 40, 30
_FONT = TTFont("Vera", "Vera.ttf")
registerFont(_FONT)
registerFont(TTFont("VeraBd", "VeraBd.ttf"))


class Press:
    """Fits every item once, or refuses; then prints any of an order's cards."""

    def __init__(self, rules: Rules, design: Design) -> None:
        self._rules, self._design = rules, design
        self._width, self._height = PAPERS[design.paper]
        self._side = (self._width - 2 * _MARGIN) / rules.columns
        room = self._side - 10
        self._title = _fit("title", design.title, self._width - 2 * _MARGIN, _TITLE - 8)
        self._items = [_fit("items", str(label), room, room) for label in rules.labels]

    def print_cards(self, cards: Cards, file: IO[bytes], report: Callable[[int], None]) -> None:
        canvas, side = self._canvas(file), self._side
        top = self._height - _MARGIN - _TITLE - _LETTERS * bool(self._rules.letters)
        for done, (number, rows) in enumerate(zip(cards.numbers, cards.squares, strict=True), 1):
            _draw(canvas, self._title, self._width / 2, self._height - _MARGIN - _TITLE / 2)
            for column, letter in enumerate(self._rules.letters):
                _draw(canvas, (20, [letter]), _MARGIN + (column + 0.5) * side, top + 15, "VeraBd")
            for row, values in enumerate(rows.tolist()):
                for column, value in enumerate(values):
                    x, y = _MARGIN + column * side, top - (row + 1) * side
                    canvas.setFillColorRGB(1, 0.97, 0.8)
                    canvas.rect(x, y, side, side, fill=not value)
                    canvas.setFillGray(0)
                    text = self._items[value - 1] if value else (20, ["FREE" * self._rules.free])
                    _draw(canvas, text, x + side / 2, y + side / 2, "Vera" if value else "VeraBd")
            _draw(canvas, (9, [f"Card {number}"]), self._width / 2, top - len(rows) * side - 16)
            canvas.showPage()
            report(done)
        canvas.save()

    def print_caller_sheet(self, manifest: Manifest, file: IO[bytes]) -> None:
        canvas, y = self._canvas(file), self._height - _MARGIN
        for turn, value in enumerate(manifest.rounds[0].calls.tolist(), 1):
            for line in simpleSplit(f"{turn}. {self._rules.labels[value - 1]}", "Vera", 12, 500):
                if y < _MARGIN:
                    canvas.showPage()
                    y = self._height - _MARGIN
                canvas.drawString(_MARGIN, y, line)
                y -= 18
        canvas.save()

    def _canvas(self, file: IO[bytes]) -> Canvas:
        size = (self._width, self._height)
        return Canvas(file, size, initialFontName="Vera", invariant=True)  # type: ignore[arg-type]


def _fit(field: str, text: str, width: float, height: float) -> tuple[int, list[str]]:
    if any(ord(character) not in _FONT.face.charToGlyph for character in text):
        raise Refusal(field, f"No font here can print “{text}”. Reword it.")
    for size in range(20, 7, -1):
        lines = simpleSplit(text, "Vera", size, width)
        widest = max(stringWidth(line, "Vera", size) for line in lines)
        if widest <= width and len(lines) * size * 1.2 <= height:
            return size, lines
    raise Refusal(field, f"“{text}” is too long to print. Shorten it.")


def _draw(
    canvas: Canvas, fitted: tuple[int, list[str]], x: float, y: float, font: str = "Vera"
) -> None:
    size, lines = fitted
    canvas.setFont(font, size)
    for row, line in enumerate(lines):
        canvas.drawCentredString(x, y + size * (0.6 * len(lines) - 1.2 * row - 0.95), line)
