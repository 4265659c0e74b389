"""Pictures are drawn here, so that none has to be kept in the repository."""

import colorsys
import io

from PIL import Image, ImageDraw
from reportlab.pdfgen.canvas import Canvas


def colour_of(number):
    return tuple(round(255 * part) for part in colorsys.hsv_to_rgb(number * 0.381 % 1, 0.7, 0.85))


def photo(number, size=(400, 300), format="JPEG"):
    """Draws a shape of its own colour, which fills the middle."""
    picture, file = Image.new("RGB", size, "#eef2f5"), io.BytesIO()
    circle = (size[0] / 2, size[1] / 2, min(size) * 0.42)
    ImageDraw.Draw(picture).regular_polygon(circle, 3 + number % 6, fill=colour_of(number))
    picture.save(file, format)
    return file.getvalue()


def logo():
    """Draws a green ring on nothing."""
    picture, file = Image.new("RGBA", (300, 300)), io.BytesIO()
    ImageDraw.Draw(picture).ellipse((10, 10, 290, 290), outline=(0, 160, 90, 255), width=70)
    picture.save(file, "PNG")
    return file.getvalue()


def poster(size=(360, 504), **options):
    """Makes a PDF of a cream page with a blue band across its top."""
    file = io.BytesIO()
    canvas = Canvas(file, size, invariant=True, **options)
    for colour, bottom in [("#fbf0d9", 0), ("#7fb2d9", 0.8)]:
        canvas.setFillColor(colour)
        canvas.rect(0, size[1] * bottom, *size, stroke=0, fill=1)
    canvas.save()
    return file.getvalue()
