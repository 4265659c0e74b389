"""Warns of text that will be hard to read on the artwork beneath it."""

import io

from PIL import Image

from games.core.language import gettext as _
from games.core.printing.boxes import Box
from games.core.printing.colours import Colour
from games.core.printing.looks import RoundLook
from games.core.printing.pages.card_layout import CardLayout
from games.core.printing.pages.card_text import CardText, TextBox
from games.core.printing.pages.palette import is_text_faint, palette_of
from games.core.printing.pages.tiling import Sheet
from games.core.printing.text.fonts import EM
from games.core.printing.themes.catalogue import THEMES

# These are below what WCAG 2 asks, since a warning about legible text teaches people to skip them.
_TITLE_CONTRAST, _TEXT_CONTRAST = 2, 3
# Text is hard to read once more than this share of its ground is too like it.
_MOST_FAINT = 0.4
# Each text's ground is judged in so many patches across and down.
_PATCHES = (8, 3)
_ENOUGH_PIXELS = (160, 160)


class Ground:
    """Holds a coarse copy of the artwork, as it lies on a card."""

    def __init__(self, artwork: bytes, sheet: Sheet) -> None:
        with Image.open(io.BytesIO(artwork)) as picture:
            picture.draft(None, _ENOUGH_PIXELS)
            self._picture = picture.convert("RGB")
        covered, (width, height) = sheet.tile.inset(-sheet.bleed), self._picture.size
        self._scale = min(width / covered.width, height / covered.height)
        self._whole = covered.centred(width / self._scale, height / self._scale)

    def under(self, box: Box) -> list[Colour]:
        box, whole = box.within(self._whole.inset(0.01)), self._whole
        edges = box.x - whole.x, whole.top - box.top, box.right - whole.x, whole.top - box.y
        left, top, right, bottom = (edge * self._scale for edge in edges)
        patches = self._picture.resize(_PATCHES, Image.Resampling.BOX, (left, top, right, bottom))
        parts = [byte / 255 for byte in patches.tobytes()]
        return list(map(Colour, parts[::3], parts[1::3], parts[2::3]))


def faint_text_warnings(
    ground: Ground, look: RoundLook, card: CardLayout, card_text: CardText
) -> list[str]:
    design, warnings = look.design, []
    palette, title = palette_of(design, look.banner), card_text.titles.get(look.banner)
    headings = [_inked(text, card.is_flat) for text in (title, card_text.subtitle) if text]
    if THEMES[design.theme].letters == "plain":
        headings += (_inked(letter, is_on_the_left=False) for letter in card_text.letters)
    if any(_is_faint(palette.title, ground.under(box), _TITLE_CONTRAST) for box in headings):
        warnings.append(
            _(
                "The words above the grid will be hard to read, because their colour, {colour}, "
                "has too little contrast with the artwork. Choose another colour for the title, "
                "or move the grid.",
                colour=palette.title.hex,
            )
        )
    # Text that is faint on the squares themselves has a warning already.
    if not card_text.items or is_text_faint(design, palette):
        return warnings
    text, hidden = card_text.item_box, design.square_opacity / 100
    middle = text.centred(0.8 * text.width, 0.6 * text.height)
    for index, square in enumerate(card.squares):
        if card_text.free and index == len(card.squares) // 2:
            continue
        box = middle._replace(x=square.x + middle.x, y=square.y + middle.y)
        seen = [patch.mixed_with(palette.squares[0], hidden) for patch in ground.under(box)]
        if _is_faint(palette.text, seen, _TEXT_CONTRAST):
            message = _(
                "The text’s colour, {colour}, has too little contrast with the artwork in some "
                "squares, and will be hard to read. Let the squares hide more of the artwork, or "
                "choose another colour.",
                colour=palette.text.hex,
            )
            return [*warnings, message]
    return warnings


def _inked(text: TextBox, is_on_the_left: bool) -> Box:
    block = text.block
    box = text.box.centred(max(map(block.width_of, block.lines)) * block.size / EM, block.height)
    return box._replace(x=text.box.x) if is_on_the_left else box


def _is_faint(ink: Colour, patches: list[Colour], least: float) -> bool:
    return sum(ink.contrast_with(patch) < least for patch in patches) > _MOST_FAINT * len(patches)
