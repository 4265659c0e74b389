"""Draws the QR code on a card, which a host scans to check its claim."""

import numpy as np
import segno

from games.printing.boxes import Box

# Choosing the best of the eight masks would take several times as long. Any of them scans.
_MASK = 2
_QUIET_MODULES = 2


def qr_operators(text: str, box: Box) -> str:
    """Returns PDF operators that draw the code as a one-bit stencil, far smaller than squares."""
    dark = np.array(segno.make_qr(text, error="L", mask=_MASK).matrix, dtype=bool)
    modules = len(dark)
    x, y, side, _ = box.inset(box.width * _QUIET_MODULES / (modules + 2 * _QUIET_MODULES))
    bits = np.packbits(~dark, axis=1).tobytes().hex()
    stencil = f"BI/W {modules}/H {modules}/IM true/F/AHx ID {bits}> EI"
    return f"q 0 g {side:.2f} 0 0 {side:.2f} {x:.2f} {y:.2f} cm {stencil} Q"
