"""Prepares the pictures that print large: the artwork behind a card, and a sponsor's advert."""

import io
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image

from games.core.language import gettext as _
from games.core.lists import pdf_page, pictures
from games.core.lists.report import quote
from games.core.refusal import Refusal

MAX_ARTWORK_BYTES = 30 * 2**20
# These are the long sides of A4 and of A3 at 300 dpi.
_A4_PIXELS, _A3_PIXELS = 3508, 4961
_BACKGROUND = pictures.Limits(_A3_PIXELS, prepared_bytes=6_000_000, file_bytes=MAX_ARTWORK_BYTES)
_SPONSOR = pictures.Limits(2400, prepared_bytes=1_500_000)
_PREVIEW = pictures.Limits(1300, prepared_bytes=500_000)

_PDF_SECONDS = 20
# One file can take seconds and hundreds of megabytes, so few are prepared at a time.
_AT_ONCE, _SECONDS_FOR_A_TURN = threading.BoundedSemaphore(2), 5


class Busy(Refusal):
    code = "busy"
    http_status = 503


@contextmanager
def _in_turn() -> Iterator[None]:
    if not _AT_ONCE.acquire(timeout=_SECONDS_FOR_A_TURN):
        message = _("The site is busy with other large pictures. Send yours again in a minute.")
        raise Busy("pictures", message)
    try:
        yield
    finally:
        _AT_ONCE.release()


@_in_turn()
def prepare_background(name: str, data: bytes) -> bytes:
    """Returns an RGB JPEG of a picture, or of a PDF's first page, as it looks on white paper."""
    pictures.check_file_size(name, data, _BACKGROUND)
    # Readers accept a PDF with some other bytes before its own first.
    is_pdf = b"%PDF-" in data[:1024] and not data.startswith((b"\x89PNG", b"\xff\xd8", b"RIFF"))
    if is_pdf:
        return pictures.encode(_first_page(name, data), _BACKGROUND)
    try:
        picture = pictures.decode(name, data, _BACKGROUND)
    except pictures.UnknownFormat:
        message = _(
            "{name} is not a PNG, JPEG, WebP or PDF file. Save it as one of those, and use that.",
            name=quote(name),
        )
        raise Refusal("pictures", message) from None
    if picture.mode == "RGBA":
        paper = Image.new("RGB", picture.size, "white")
        paper.paste(picture, mask=picture)
        picture = paper
    return pictures.encode(picture, _BACKGROUND)


@_in_turn()
def prepare_sponsor(name: str, data: bytes) -> bytes:
    return pictures.prepare(name, data, _SPONSOR)


def small_copy(prepared: bytes) -> bytes:
    """Returns a prepared picture with no more pixels than a preview can show."""
    if max(size_of(prepared)) <= _PREVIEW.longest_side:
        return prepared
    with Image.open(io.BytesIO(prepared), formats=["JPEG", "PNG"]) as picture:
        side = _PREVIEW.longest_side
        picture.thumbnail((side, side), Image.Resampling.HAMMING, reducing_gap=1)
        return pictures.encode(picture, _PREVIEW)


def size_of(prepared: bytes) -> tuple[int, int]:
    with Image.open(io.BytesIO(prepared)) as picture:
        return picture.size


def _first_page(name: str, data: bytes) -> Image.Image:
    limits = (_A4_PIXELS, _A3_PIXELS, _PDF_SECONDS + 1)
    command = [sys.executable, "-P", pdf_page.__file__, *map(str, limits)]
    try:
        done = subprocess.run(
            command,
            input=data,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            timeout=_PDF_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        message = _(
            "{name} takes too long to draw. Save its first page as a PNG or JPEG, and use that.",
            name=quote(name),
        )
        raise Refusal("pictures", message) from None
    if done.returncode == pdf_page.LOCKED:
        message = _(
            "{name} is locked with a password. Save a copy without one, and use that.",
            name=quote(name),
        )
        raise Refusal("pictures", message)
    if done.returncode:
        message = _(
            "{name} is damaged, or too intricate to draw. "
            "Save its first page as a PNG or JPEG, and use that.",
            name=quote(name),
        )
        raise Refusal("pictures", message)
    return Image.open(io.BytesIO(done.stdout), formats=["PPM"])
