"""Reads sizes of paper and of bleed, as people type them. Lengths come out in points."""

import re
import unicodedata

from games.core.language import gettext as _
from games.core.refusal import Refusal

# Each is a name in `reportlab.lib.pagesizes`.
PAPERS = {name: name.capitalize() for name in ("a4", "letter", "a5", "a3", "legal")}

MM = 72 / 25.4
_POINTS_IN = {"mm": MM, "cm": 10 * MM, "in": 72}
_SHORTEST_MM, _LONGEST_MM, _MOST_BLEED_MM = 70, 1200, 13
CROP_MARK_ROOM = 6 * MM
_NUMBER = r"(\d{1,4}(?:\.\d{1,4})?|\.\d{1,4})"
_INCH = "inches|inch|in\\.|zoll|pulgadas?|pouces?|[\"”“″]|''|’’"
_FRACTION = re.compile(r"(?<![\d./])(?:(\d{1,4})(?: +| *- *))?(\d{1,2}) *[/⁄] *(\d{1,2})(?![\d./])")


def tidy_size(typed: str) -> str:
    """Gives one spelling to "5 × 7 inches", '5"x7"' and "5x7in", and to "⅛ in" and "0,125in"."""
    text = " ".join(typed.lower().split()).replace(",", ".")
    text = re.sub("[¼-¾⅐-⅞]", lambda sign: f" {unicodedata.normalize('NFKC', sign[0])}", text)
    text = _FRACTION.sub(_as_a_decimal, text).replace(" ", "")
    text = re.sub(_INCH, "in", re.sub("[×*]|by", "x", text))
    return re.sub(r"(mm|cm|in)(x[\d.]+\1)$", r"\2", text)


def _as_a_decimal(fraction: re.Match[str]) -> str:
    whole, above, below = (int(part or 0) for part in fraction.groups())
    # "81/2" may be 8½ with its space left out, so it stays as it is and is refused.
    return f"{whole + above / below:.4f}".rstrip("0").rstrip(".") if above < below else fraction[0]


def paper_size(paper: str) -> tuple[float, float]:
    """Returns the width and height of a named paper, or of one such as "120x170mm"."""
    if paper in PAPERS:
        # It is imported late, so that `bingo --help` does not wait for it.
        from reportlab.lib import pagesizes

        size: tuple[float, float] = getattr(pagesizes, paper.upper())
        return size
    if not (found := re.fullmatch(f"{_NUMBER}x{_NUMBER}(mm|cm|in)", paper)):
        message = _(
            "There is no paper “{chosen}”. Choose from {known}, "
            "or give a size with its unit, such as 5x7in or 120x170mm.",
            chosen=paper[:40],
            known=", ".join(PAPERS),
        )
        raise Refusal("paper", message)
    width, height = (float(side) * _POINTS_IN[found[3]] for side in found.group(1, 2))
    if not all(_SHORTEST_MM <= round(side / MM) <= _LONGEST_MM for side in (width, height)):
        message = _(
            "Each side of the paper is {least} to {most:,} mm, and “{chosen}” is not. "
            "Check the size and its unit.",
            least=_SHORTEST_MM,
            most=_LONGEST_MM,
            chosen=paper,
        )
        raise Refusal("paper", message)
    return width, height


def paper_label(paper: str) -> str:
    return PAPERS.get(paper) or re.sub("(mm|cm|in)$", r" \1", paper.replace("x", " × "))


def bleed_width(bleed: str) -> float:
    if bleed in ("", "0"):
        return 0
    found = re.fullmatch(f"{_NUMBER}(mm|cm|in)", bleed)
    if not found or (width := float(found[1]) * _POINTS_IN[found[2]]) > _MOST_BLEED_MM * MM:
        message = _(
            "That is no bleed. Give up to {most} mm with its unit, such as 3 mm or 1/8 in.",
            most=_MOST_BLEED_MM,
        )
        raise Refusal("bleed", message)
    return width


def margin_for(bleed: float) -> float:
    """Returns how far a page reaches beyond its trimmed size, for the bleed and the crop marks."""
    return bleed + CROP_MARK_ROOM if bleed else 0
