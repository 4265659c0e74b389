"""Checks uploaded pictures, turns them upright, shrinks them and strips their metadata."""

import io
import math
import re
import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from itertools import count
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError
from PIL.ExifTags import Base

from games.core.language import gettext as _
from games.core.lists.cleaning import sameness, tidy
from games.core.lists.limits import MAX_ITEM_LENGTH, PictureTooLarge
from games.core.lists.report import quote
from games.core.refusal import Refusal

MAX_PICTURE_BYTES = 20 * 2**20
MAX_PIXELS = 60_000_000
MAX_PICTURES = 200
LONGEST_SIDE = 640
# This keeps a PDF with 50 pictures under 13 MB, whatever they show.
MAX_PREPARED_BYTES = 250_000

# Larger pictures are decoded in turn, by one thread, which also lets each reuse the last's memory.
_MOST_PIXELS_AT_ONCE = 2_000_000
_DECODER = ThreadPoolExecutor(1, "pictures")
# A large picture is first averaged down, in strips, to at least so many times its final size.
_REDUCING_GAP, _PIXELS_A_STRIP = 3, 1_000_000
# A logo or a square's picture is then scaled in one band, so its pixels are those of old orders.
_PIXELS_A_BAND = LONGEST_SIDE**2
# A band is made from so many rows more at each end, or seams would show.
_FILTER_REACH = 4

# The best comes first. Colour at full resolution keeps line art crisp; busy pictures go lower.
_JPEG_SETTINGS = [(93, "4:4:4"), (85, "4:4:4"), *((q, "4:2:0") for q in (85, 70, 50, 30, 10))]


class Limits(NamedTuple):
    """Says how large a picture may be once it is prepared, and how large its file may be."""

    longest_side: int = LONGEST_SIDE
    prepared_bytes: int = MAX_PREPARED_BYTES
    file_bytes: int = MAX_PICTURE_BYTES


_FOR_A_SQUARE = Limits()


class UnknownFormat(Refusal):
    """The file is not a picture of a kind that is read."""


def check_count(count: int) -> None:
    if count > MAX_PICTURES:
        raise Refusal(
            "pictures",
            _(
                "A list holds up to {most} pictures, and this has {count:,}. Remove some.",
                most=MAX_PICTURES,
                count=count,
            ),
        )


def prepare(name: str, data: bytes, limits: Limits = _FOR_A_SQUARE) -> bytes:
    """Returns an RGB baseline JPEG, or an RGBA PNG if some of the picture is transparent."""
    check_file_size(name, data, limits)
    return encode(decode(name, data, limits), limits)


def check_file_size(name: str, data: bytes, limits: Limits) -> None:
    if len(data) > limits.file_bytes:
        raise PictureTooLarge(
            _(
                "A picture may take up {most} MB, and {name} is larger. Save a smaller copy.",
                most=limits.file_bytes // 2**20,
                name=quote(name),
            )
        )
    if not data:
        raise Refusal(
            "pictures", _("{name} is empty. Save it again, and use that.", name=quote(name))
        )


def check_header(name: str, data: bytes, limits: Limits) -> None:
    """Refuses what `prepare` would, as far as that can be known without decoding."""
    check_file_size(name, data, limits)
    with _faults_named(name):
        _pixels_in(data)


def decode(name: str, data: bytes, limits: Limits) -> Image.Image:
    """Returns the picture upright, in sRGB, and shrunk if it passes the limits."""
    with _faults_named(name):
        if _pixels_in(data) <= _MOST_PIXELS_AT_ONCE:
            return _shrunk(data, limits.longest_side)
        return _DECODER.submit(_shrunk, data, limits.longest_side).result()


@contextmanager
def _faults_named(name: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except UnidentifiedImageError:
        message = _(
            "{name} is not a PNG, JPEG or WebP picture. Save it as one of those, and use that.",
            name=quote(name),
        )
        raise UnknownFormat("pictures", message) from None
    except Image.DecompressionBombError:
        raise PictureTooLarge(
            _(
                "A picture may have {most} million pixels, and {name} has more. "
                "Save a smaller copy.",
                most=MAX_PIXELS // 10**6,
                name=quote(name),
            )
        ) from None
    except Exception as error:
        # Pillow's decoders raise errors of many kinds for a broken file.
        raise Refusal(
            "pictures",
            _("{name} is damaged or cut short. Save it again, and use that.", name=quote(name)),
        ) from error


def encode(picture: Image.Image, limits: Limits) -> bytes:
    return (_as_png if picture.mode == "RGBA" else _as_jpeg)(picture, limits.prepared_bytes)


def _pixels_in(data: bytes) -> int:
    with Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "WEBP"]) as header:
        pixels = header.width * header.height
    if pixels > MAX_PIXELS:
        raise Image.DecompressionBombError
    return pixels


def _shrunk(data: bytes, longest_side: int) -> Image.Image:
    """A large picture takes tens of megabytes even when shrunk, so each copy is soon let go."""
    with closing(Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "WEBP"])) as source:
        size = _scaled(source.size, min(1, longest_side / max(source.size)))
        source.draft(None, size)
        source.load()
        picture, profile, orientation = _resized(source, size), source.info.get("icc_profile"), 1
        # Broken EXIF is no reason to refuse sound pixels.
        with suppress(Exception):
            orientation = source.getexif()[Base.Orientation]
    # This frees a WebP decoder's memory too.
    del source
    alpha = _transparency(picture)
    picture = _in_mode(picture, picture.mode.removesuffix("A"))
    picture = _in_srgb(picture, profile)
    if alpha:
        picture.putalpha(alpha)
    # Only the orientation is carried over: Pillow would write other metadata back, and
    # exif_transpose fails on a malformed tag.
    picture.info = {}
    with suppress(Exception):
        picture.getexif()[Base.Orientation] = orientation
        ImageOps.exif_transpose(picture, in_place=True)
    return picture


def _resized(source: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Works in bands, since converting or scaling the whole picture would copy it."""
    resized = Image.new(_in_8_bit_mode(source.crop((0, 0, 1, 1))).mode, size)
    rows = _PIXELS_A_BAND // size[0]
    for top in range(0, size[1], rows):
        band = _band(source, size, range(top, min(top + rows, size[1])), resized.mode)
        resized.paste(band, (0, top))
    return resized


def _band(source: Image.Image, size: tuple[int, int], rows: range, mode: str) -> Image.Image:
    """Returns these rows of the picture at that size."""
    width, height = source.size
    across = max(1, width // size[0] // _REDUCING_GAP)
    down = max(1, height // size[1] // _REDUCING_GAP)
    first = max(0, (rows.start - _FILTER_REACH) * height // size[1] // down * down)
    last = min(height, (rows.stop + _FILTER_REACH) * height // size[1])
    step = down * max(1, _PIXELS_A_STRIP // width // down)
    reduced = Image.new(mode, (math.ceil(width / across), math.ceil((last - first) / down)))
    for y in range(first, last, step):
        strip = _in_8_bit_mode(source.crop((0, y, width, min(y + step, last))))
        reduced.paste(strip.reduce((across, down)), (0, (y - first) // down))
    top, bottom = ((row * height / size[1] - first) / down for row in (rows.start, rows.stop))
    box = (0, top, width / across, bottom)
    return reduced.resize((size[0], len(rows)), Image.Resampling.LANCZOS, box)


def _scaled(size: tuple[int, int], scale: float) -> tuple[int, int]:
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _in_8_bit_mode(source: Image.Image) -> Image.Image:
    """Returns the picture with eight bits a channel and no palette, as smooth scaling needs."""
    if source.mode.startswith("I"):
        # Pillow's own conversion clips 16-bit greys to white.
        levels = np.asarray(source)
        grey = Image.fromarray((levels >> 8).astype(np.uint8))
        if "transparency" in source.info:
            grey.putalpha(Image.fromarray(levels != source.info["transparency"]))
        return grey
    mode = {"1": "L", "L": "L", "LA": "L", "CMYK": "CMYK"}.get(source.mode, "RGB")
    return _in_mode(source, mode + "A" * source.has_transparency_data)


def _in_mode(picture: Image.Image, mode: str) -> Image.Image:
    """Pillow's own conversion copies a picture that has the mode already."""
    return picture if picture.mode == mode else picture.convert(mode)


def _transparency(picture: Image.Image) -> Image.Image | None:
    """Returns the alpha channel, unless the picture is opaque all over."""
    alpha = picture.getchannel("A") if picture.has_transparency_data else None
    return alpha if alpha and any(alpha.histogram()[:255]) else None


def _in_srgb(colours: Image.Image, profile: bytes | None) -> Image.Image:
    if profile:
        # Viewers too ignore a profile that is broken, or made for other channels.
        with suppress(ImageCms.PyCMSError, OSError):
            own, srgb = io.BytesIO(profile), ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(colours, own, srgb, outputMode="RGB") or colours
    return _in_mode(colours, "RGB")


def _as_jpeg(picture: Image.Image, most_bytes: int) -> bytes:
    for quality, subsampling in _JPEG_SETTINGS:
        file = io.BytesIO()
        picture.save(file, "JPEG", quality=quality, subsampling=subsampling)
        if file.tell() <= most_bytes:
            break
    return file.getvalue()


def _as_png(picture: Image.Image, most_bytes: int) -> bytes:
    for version in _reduced_versions(_without_hidden_colours(picture)):
        file = io.BytesIO()
        version.save(file, "PNG")
        if file.tell() <= most_bytes:
            break
    return file.getvalue()


def _without_hidden_colours(picture: Image.Image) -> Image.Image:
    """Blanks transparent pixels, under which an eraser often leaves what it erased."""
    pixels = np.array(picture)
    pixels[pixels[..., 3] == 0] = 0
    return Image.fromarray(pixels)


def _reduced_versions(picture: Image.Image) -> Iterator[Image.Image]:
    """Yields the picture, then copies with fewer shades and pixels: PNG has no quality setting."""
    yield picture
    fewer_shades = [round(level / 255 * 63) * 255 // 63 for level in range(256)]
    for step in count():
        smaller = picture.resize(_scaled(picture.size, 0.85**step), Image.Resampling.LANCZOS)
        yield smaller.point(fewer_shades * 3 + list(range(256)))


def caption_for(file_name: str) -> str:
    stem = re.sub(r"\.[A-Za-z]{3,4}\Z", "", re.split(r"[/\\]", file_name)[-1])
    return _as_caption(stem.replace("_", " "))


def distinct_captions(wanted: Sequence[str]) -> list[str]:
    """Returns the captions with " 2", " 3" and so on after repeats, skipping numbers in use."""
    captions = [_as_caption(caption) for caption in wanted]
    reserved = {sameness(caption, keep_case=False) for caption in captions}
    distinct: dict[str, str] = {}
    for caption in captions:
        candidate, key, number = caption, sameness(caption, keep_case=False), 1
        while key in distinct or (number > 1 and key in reserved):
            number += 1
            suffix = f" {number}"
            candidate = caption[: MAX_ITEM_LENGTH - len(suffix)].rstrip() + suffix
            key = sameness(candidate, keep_case=False)
        distinct[key] = candidate
    return list(distinct.values())


def _as_caption(text: str) -> str:
    # A file name that is not UTF-8 reaches Python with halves of characters in it.
    whole = re.sub("[\ud800-\udfff]", "", text[: 10 * MAX_ITEM_LENGTH])
    return tidy(whole)[:MAX_ITEM_LENGTH].rstrip() or _("Picture")
