"""Gives the press's own ornaments as SVG, by translating the PDF operators that draw them."""

import gzip
from functools import lru_cache

from games.core.printing.boxes import Box
from games.core.printing.colours import Colour
from games.core.printing.themes.ornaments import emblem, ornament

# A shape's height is its width times this, raised to the shape's number. So there are few shapes
# to keep, and the nearest is never stretched by more than a fortieth.
SHAPE_STEP, SHAPES = 1.05, range(-25, 41)
_PATH_STEPS = {"m": "M", "l": "L", "c": "C", "h": "Z"}


@lru_cache(maxsize=128)
def gzipped_ornament(theme: str, paper: Colour, shape: int) -> bytes:
    stage = Box(0, 0, 100, 100 * SHAPE_STEP**shape)
    return gzip.compress(as_svg(ornament(theme, stage, paper), stage).encode())


@lru_cache(maxsize=64)
def gzipped_emblem(theme: str, paper: Colour) -> bytes:
    stage = Box(0, 0, 100, 100)
    return gzip.compress(as_svg(emblem(theme, stage.inset(3), paper), stage).encode())


def as_svg(operators: str, stage: Box) -> str:
    """Knows the operators that the ornaments' pen writes, and raises ValueError at any other."""
    parts: list[str] = []
    numbers: list[str] = []
    # This counts the groups that each saved state has opened.
    opened: list[int] = []
    path = colour = width = ""
    for word in operators.split():
        if not word.isalpha():
            numbers.append(word)
            continue
        match word:
            case "m" | "l" | "c" | "h":
                path += _PATH_STEPS[word] + " ".join(numbers)
            case "g" | "G" | "rg" | "RG":
                colour = Colour(*map(float, (numbers * 3)[:3])).hex
            case "w":
                [width] = numbers
            case "f" | "S":
                stroke = f'stroke="{colour}" stroke-width="{width}"'
                paint = stroke if word == "S" else f'fill="{colour}"'
                parts.append(f'<path d="{path}" {paint}/>')
                path = ""
            case "q":
                opened.append(0)
            case "cm":
                parts.append(f'<g transform="matrix({" ".join(numbers)})">')
                opened[-1] += 1
            case "Q":
                parts.append("</g>" * opened.pop())
            case "J" | "j" if numbers == ["1"]:
                # These ask for round ends and corners, which the whole picture has.
                pass
            case _:
                raise ValueError(f"The operator {word} has no translation to SVG.")
        numbers = []
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" preserveAspectRatio="none" '
        f'viewBox="0 {-stage.height:.2f} {stage.width:.2f} {stage.height:.2f}">'
        '<g transform="scale(1 -1)" fill="none" stroke-linecap="round" stroke-linejoin="round">'
        f"{''.join(parts)}</g></svg>"
    )
