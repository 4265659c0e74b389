"""Reads a card's QR code from a photo."""

import re

import zxingcpp

from games.core.language import gettext as _
from games.core.lists.pictures import Limits, check_file_size, decode
from games.core.refusal import Refusal

PHOTO_MB = 20
# A code that is a twentieth of the photo's width keeps three pixels for each of its squares.
_LIMITS = Limits(longest_side=2400, file_bytes=PHOTO_MB * 2**20)
_CARD = re.compile(r"(?:.*/c/[\w-]+/)?(\d{1,9}-[0-9A-Z]{6})", re.ASCII)


def card_in_photo(name: str, data: bytes) -> str:
    """Returns the card's number and code, as in "412-K7C2M9"."""
    check_file_size(name, data, _LIMITS)
    picture = decode(name, data, _LIMITS).convert("L")
    codes = zxingcpp.read_barcodes(picture, zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode))
    cards = {match[1] for code in codes if (match := _CARD.fullmatch(code.text))}
    if len(cards) > 1:
        raise Refusal("photo", _("This photo shows several cards. Take one of a single code."))
    if not cards:
        message = _("No card’s code could be read. Take a closer photo, or type the number.")
        raise Refusal("photo", message)
    return cards.pop()
