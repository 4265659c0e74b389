"""Draws the small pictures that stand for a theme, a typeface, a ready-made list or an event."""

import io
from contextlib import suppress
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from games.core.cards.manifest import Cards
from games.core.cards.rules import Setup
from games.core.plan import Plan
from games.core.previews import alone, card_alone, first_page
from games.core.printing.design import Design
from games.core.printing.press import Pictures
from games.core.printing.sample import PIXELS_ACROSS
from games.core.printing.text.typefaces import TYPEFACES
from games.core.starters import Starter

_CARD, _SPECIMEN = (240, 340), (240, 96)
_SPECIMEN_TEXT, _SPECIMEN_POINTS = "Bingo", 60
# This is twice the width that the library shows, for sharp screens.
_STARTER_PIXELS_ACROSS, _ROW_PIXELS_ACROSS = 380, 160


@cache
def theme_thumbnail(theme: str) -> bytes:
    """Returns a PNG of a real card, from the press."""
    design = Design("Bingo", paper="a5", theme=theme, fill_page=True)
    page = first_page(Plan.of_game(Setup("75"), design, 1), {}).picture
    return _as_png(page.resize(_CARD, Image.Resampling.LANCZOS))


@cache
def starter_thumbnail(starter: Starter) -> bytes:
    """Returns a WebP of a real card, which is a fraction of the size of a PNG."""
    plan, file = Plan.of_game(starter.setup, starter.design, 1), io.BytesIO()
    sample = first_page(plan, {}, trimmed=True, pixels_across=_STARTER_PIXELS_ACROSS)
    sample.picture.save(file, "WEBP", method=2)
    return file.getvalue()


def card_picture(plan: Plan, dealt: Cards | None, pictures: Pictures, is_small: bool) -> bytes:
    """Returns a WebP of the first card that was dealt, or of a sample."""
    pixels, file = _ROW_PIXELS_ACROSS if is_small else PIXELS_ACROSS, io.BytesIO()
    if dealt is None:
        sample = first_page(alone(plan, 0), pictures, trimmed=True, pixels_across=pixels)
    else:
        sample = card_alone(plan, dealt[:1], pictures, pixels)
    sample.picture.save(file, "WEBP", quality=90, method=2)
    return file.getvalue()


@cache
def typeface_thumbnail(name: str) -> bytes:
    typeface = TYPEFACES[name]
    return font_thumbnail(typeface.path().read_bytes(), typeface.weights[0])


def font_thumbnail(data: bytes, weight: int = 400) -> bytes:
    """Returns a PNG of one word, in black on nothing."""
    picture = Image.new("LA", _SPECIMEN)
    # FreeType refuses a few fonts that the press can read. Their picture stays blank.
    with suppress(OSError):
        font = ImageFont.truetype(io.BytesIO(data), _SPECIMEN_POINTS)
        # Only a variable font has axes.
        with suppress(OSError):
            axes = font.get_variation_axes()
            font.set_variation_by_axes(
                [weight if axis["name"] == b"Weight" else axis["default"] or 0 for axis in axes]
            )
        start = (picture.width / 2, picture.height * 0.68)
        ImageDraw.Draw(picture).text(start, _SPECIMEN_TEXT, (0, 255), font, anchor="ms")
    return _as_png(picture)


def _as_png(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()
