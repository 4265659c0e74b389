"""Draws the QR code on a card, which a host scans to check its claim.

With one mask and one length of text, each bit of the text always flips the same modules. So segno
encodes each bit once, and a card's code is those flips combined.
"""

import string
from functools import lru_cache, reduce
from operator import xor
from typing import NamedTuple

import numpy as np

from games.core.printing.boxes import Box

# Choosing the best of the eight masks would make the flips depend on the text. Any mask scans.
_MASK = 2
_QUIET_MODULES = 2
# A text of these alone is encoded in pairs, as two digits in base 45. Any other is in bytes.
_ALPHANUMERIC = string.digits + string.ascii_uppercase + " $%*+-./:"


class _Frame(NamedTuple):
    """Holds what all the codes of one length have in common."""

    start: str
    # The characters after the start are all zeros here.
    blank: str
    is_alphanumeric: bool


def qr_operators(address: str, claim: str, box: Box) -> str:
    """Returns PDF operators that draw the code as a one-bit stencil, far smaller than squares."""
    if is_alphanumeric := not (address + claim).strip(_ALPHANUMERIC):
        address, claim = "", address + claim
    frame = _Frame(address, ("0" if is_alphanumeric else "\0") * len(claim), is_alphanumeric)
    (modules, bits), step = _encoded(frame, 0, ""), 1 + is_alphanumeric
    for place in range(0, len(claim), step):
        bits ^= _flips(frame, place, claim[place : place + step])
    return _stencil(modules, box) % bits.to_bytes(modules * -(-modules // 8)).hex()


@lru_cache(maxsize=10_000)
def _flips(frame: _Frame, place: int, characters: str) -> int:
    value = _value_of(characters) if frame.is_alphanumeric else ord(characters)
    powers = (1 << bit for bit in range(value.bit_length()) if value >> bit & 1)
    parts = (_pair(n)[-len(characters) :] if frame.is_alphanumeric else chr(n) for n in powers)
    _modules, blank = _encoded(frame, 0, "")
    return reduce(xor, (_encoded(frame, place, part)[1] ^ blank for part in parts), 0)


def _value_of(pair: str) -> int:
    high, low = map(_ALPHANUMERIC.index, pair.rjust(2, "0"))
    return len(_ALPHANUMERIC) * high + low


def _pair(value: int) -> str:
    return "".join(_ALPHANUMERIC[digit] for digit in divmod(value, len(_ALPHANUMERIC)))


@lru_cache(maxsize=2_000)
def _encoded(frame: _Frame, place: int, characters: str) -> tuple[int, int]:
    """Returns the modules across, and the stencil's bits, with these characters among the zeros."""
    # It is imported late, since most cards have no QR code.
    import segno

    text = frame.start + frame.blank[:place] + characters + frame.blank[place + len(characters) :]
    mode = "alphanumeric" if frame.is_alphanumeric else "byte"
    dark = np.array(segno.make_qr(text, error="L", mode=mode, mask=_MASK).matrix, dtype=bool)
    return len(dark), int.from_bytes(np.packbits(~dark, axis=1).tobytes())


@lru_cache(maxsize=64)
def _stencil(modules: int, box: Box) -> str:
    x, y, side, _ = box.inset(box.width * _QUIET_MODULES / (modules + 2 * _QUIET_MODULES))
    image = f"BI/W {modules}/H {modules}/IM true/F/AHx ID %s> EI"
    return f"q 0 g {side:.2f} 0 0 {side:.2f} {x:.2f} {y:.2f} cm {image} Q"
