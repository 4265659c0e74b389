"""Converts pictures to a PDF's image streams."""

import io
from typing import NamedTuple

from PIL import Image

from games.core.printing.pdf.objects import compressed_stream, stream

_QUALITY = 88


class Picture(NamedTuple):
    """Names a picture that a document has embedded, and gives its size in pixels."""

    name: str
    width: int
    height: int


class ImageStreams(NamedTuple):
    size: tuple[int, int]
    colours: bytes
    transparency: bytes | None


def image_streams(data: bytes) -> ImageStreams:
    """Returns the streams for an RGB JPEG, which goes in as it is, or for an RGBA PNG."""
    with Image.open(io.BytesIO(data)) as image:
        start = b"/Type/XObject/Subtype/Image/Width %d/Height %d/BitsPerComponent 8" % image.size
        mask = None
        if image.format != "JPEG":
            alpha, flat = image.getchannel("A"), io.BytesIO()
            mask = compressed_stream(start + b"/ColorSpace/DeviceGray", alpha.tobytes())
            image.convert("RGB").save(flat, "JPEG", quality=_QUALITY, subsampling=0)
            data = flat.getvalue()
        return ImageStreams(
            image.size, stream(start + b"/ColorSpace/DeviceRGB/Filter/DCTDecode", data), mask
        )
