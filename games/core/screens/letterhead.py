"""Gives a mail the look of its event's cards.

Mail programs load no fonts and draw no SVG, so a theme's ornament and typeface go as a picture.
"""

import colorsys
import io
from functools import lru_cache
from typing import NamedTuple

import pypdfium2
from PIL import Image, ImageOps
from PIL.PngImagePlugin import PngInfo

from games.core.cards.rounds import Banner
from games.core.printing.boxes import Box
from games.core.printing.colours import WHITE, Colour
from games.core.printing.design import Design
from games.core.printing.pages.palette import Palette, palette_of
from games.core.printing.pdf.document import OPENMOJI_CREDIT, Document
from games.core.printing.pdf.drawing import Drawing
from games.core.printing.sample import PDFIUM_IS_NOT_THREAD_SAFE
from games.core.printing.text.fonts import chosen_font
from games.core.printing.text.shaping import Unprintable, han_language, shape
from games.core.printing.text.typefaces import is_font_file
from games.core.printing.text.typesetting import fit
from games.core.printing.themes.catalogue import THEMES
from games.core.printing.themes.ornaments import ornament
from games.core.screens.colours import legible, opposite

# These sizes are in a page's pixels. Pictures have twice as many each way, for sharp screens.
_STAGE, _LOGO, _LOGO_MARGIN, _SHARPNESS = Box(0, 0, 560, 260), (200, 72), 8, 2
_NAME_WIDTH, _LARGEST_NAME, _SMALLEST_NAME = 420, 58, 18
_DARK_SHEET = Colour.from_hex("#26221f")


class InlinePicture(NamedTuple):
    data: bytes
    subtype: str
    # It is shown at this size.
    width: int
    height: int


def mail_colours(design: Design) -> dict[str, str]:
    """Returns each colour in hex. Whatever was chosen, text can be read on what is behind it."""
    palette = _palette(design)
    accent, is_ornate = palette.accent, bool(THEMES[design.theme].decor)
    head = palette.paper if is_ornate else accent
    # Where the accent is the dark paper, the title has the colour that shines on it.
    bright = palette.title if is_ornate and head == accent else _lightened(accent)
    dark_accent = legible(bright, _DARK_SHEET)
    colours = {
        "head": head,
        "on_head": legible(palette.title if is_ornate else opposite(head), head),
        "accent": legible(accent, WHITE),
        "button": accent,
        "on_button": opposite(accent),
        "dark_sheet": _DARK_SHEET,
        "dark_accent": dark_accent,
        "on_dark_accent": legible(_DARK_SHEET, dark_accent),
    }
    return {name: colour.hex for name, colour in colours.items()}


@lru_cache(maxsize=32)
def masthead(design: Design, name: str) -> InlinePicture | None:
    """Draws the name within the theme's ornament, unless there is none or the name cannot print."""
    theme, paper = THEMES[design.theme], _palette(design).paper
    if not theme.decor:
        return None
    top, _side, bottom = (margin * _STAGE.height / 100 for margin in theme.decor.margins)
    room = Box(0, bottom, _STAGE.width, _STAGE.height - top - bottom)
    room = room.centred(_NAME_WIDTH, 0.85 * room.height)
    # An organiser's own font is in storage, which the mail must be able to do without.
    typeface = theme.title_font if is_font_file(design.title_typeface) else design.title_typeface
    font = chosen_font(typeface, theme.bold_title)
    try:
        text = shape(name, theme.bold_title, han_language(name, False), font)
        block = fit(text, room.width, room.height, _LARGEST_NAME, _SMALLEST_NAME)
    except Unprintable:
        return None
    document = Document("", design.language, _STAGE, {})
    drawing = Drawing(document.fonts)
    drawing.fill(_STAGE, paper)
    drawing.add(f"q {ornament(design.theme, _STAGE, paper)} Q")
    drawing.text(block, room, Colour.from_hex(mail_colours(design)["on_head"]))
    document.add_page(str(drawing))
    credit = OPENMOJI_CREDIT if document.fonts.use_openmoji else ""
    return _packed(_rendered(document), "png", credit)


def small_logo(prepared: bytes) -> InlinePicture:
    """A logo is made for white paper, so it brings some along into a mail that is shown dark."""
    with Image.open(io.BytesIO(prepared), formats=["JPEG", "PNG"]) as stored:
        subtype, logo = (stored.format or "").lower(), stored.convert("RGBA")
    logo.thumbnail((_SHARPNESS * _LOGO[0], _SHARPNESS * _LOGO[1]), Image.Resampling.LANCZOS)
    on_paper = Image.alpha_composite(Image.new("RGBA", logo.size, "white"), logo).convert("RGB")
    return _packed(ImageOps.expand(on_paper, _SHARPNESS * _LOGO_MARGIN, "white"), subtype)


def _lightened(colour: Colour) -> Colour:
    """Mixing in white would turn it grey, and a button would look switched off."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*colour)
    return Colour(*colorsys.hls_to_rgb(hue, max(lightness, 0.7), min(1.3 * saturation, 0.6)))


def _palette(design: Design) -> Palette:
    """Like a book's cover, a mail belongs to no one round and has no artwork behind it."""
    return palette_of(design.with_choices({"background": ""}), Banner())


def _rendered(document: Document) -> Image.Image:
    document.save(file := io.BytesIO())
    with PDFIUM_IS_NOT_THREAD_SAFE, pypdfium2.PdfDocument(file.getvalue()) as pdf:
        bitmap = pdf[0].render(_SHARPNESS)
        picture: Image.Image = bitmap.to_pil().convert("RGB")
        bitmap.close()
    return picture


def _packed(picture: Image.Image, subtype: str, credit: str = "") -> InlinePicture:
    file = io.BytesIO()
    if subtype == "png":
        notes = PngInfo()
        if credit:
            notes.add_text("Comment", credit)
        few_colours = picture.quantize(96, Image.Quantize.MAXCOVERAGE, kmeans=3)
        few_colours.save(file, "PNG", optimize=True, pnginfo=notes)
    else:
        picture.save(file, "JPEG", quality=85, optimize=True)
    width, height = (side // _SHARPNESS for side in picture.size)
    return InlinePicture(file.getvalue(), subtype, width, height)
