"""Draws the ornaments for weddings, showers, babies and birthdays."""

from itertools import cycle

from games.core.printing.themes.ornaments import things
from games.core.printing.themes.ornaments.pen import Pen, block, mix, polar, spread, swag, through
from games.core.printing.themes.ornaments.plants import (
    BROAD,
    ROUND,
    SLIM,
    berries,
    branch,
    daisy,
    rose,
)

_GOLD = "#b79a5b"
_EUCALYPTUS, _OLIVE = ("#a7bba6", "#8aa58f", "#c2d0bd"), ("#587560", "#6f8b70", "#486351")
_PASTELS = ("#f5b8b0", "#f7d98b", "#b4dcc4", "#a9cfe6", "#cdbfe6")
_BRIGHTS = ("#e8457c", "#f6b93b", "#17a398", "#3d86e0", "#f2792b", "#8e63d6")


def wedding(pen: Pen, width: float, height: float) -> None:
    pen.stroke(block(4, 4, width - 8, height - 8), _GOLD, 0.28)
    pen.stroke(block(5.1, 5.1, width - 10.2, height - 10.2), _GOLD, 0.1)
    with pen.at(6.5, height - 6.5, 1.12):
        _corner_spray(pen, 1)
    with pen.at(width - 5, 5, 0.72, 180):
        _corner_spray(pen, 0.4)


def _corner_spray(pen: Pen, droop: float) -> None:
    """Spreads to the right and downwards. With less droop it keeps closer to the card's edges."""
    for angle, mirror, length in ((0, False, 1), (-89, True, 0.72)):
        # The second arm is the first one's mirror image about the diagonal.
        with pen.at(0, 0, 1, angle, mirror):
            with pen.at(0, 0, 1, -17 * droop):
                berries(pen, 21 * length, 22, 0.5, _GOLD, _GOLD)
            with pen.at(0, 0, 1, 7):
                branch(pen, 39 * length, -15, 5.6, ROUND, _EUCALYPTUS, "#7d8f74", 12)
            with pen.at(0, 0, 1, -9 * droop):
                branch(pen, 27 * length, 16, 6.6, SLIM, _OLIVE, _OLIVE[2], 11)
    for x, y, size in ((7.2, 0.4, 3.3), (-0.2, -7, 3.1), (1, -1, 5.2)):
        with pen.at(x, y, size, x * 9):
            rose(pen, "#fffdf8", "#e3cdb0", _GOLD)


def wedding_emblem(pen: Pen) -> None:
    pen.ring(-0.33, -0.22, 0.54, _GOLD, 0.1)
    pen.ring(0.33, -0.22, 0.54, "#94783c", 0.1)
    pen.stroke(
        through((x - 0.33, y - 0.22) for x, y in (polar(0.54, a) for a in range(30, 80, 5))),
        _GOLD,
        0.1,
    )
    with pen.at(0, 0.68, 0.26):
        pen.fill(things.HEART, _OLIVE[1])


def blossom(pen: Pen, width: float, height: float) -> None:
    with pen.at(width / 2, height - 10):
        _garland(pen, 1)
    for x, mirror in ((6.5, False), (width - 6.5, True)):
        with pen.at(x, 6, 0.8, mirror=mirror):
            with pen.at(0, 0, 1, -4):
                branch(pen, 20, 10, 5.4, BROAD, _EUCALYPTUS, _OLIVE[1], 7)
            with pen.at(-1.5, 0, 1, 97):
                branch(pen, 22, -8, 4.6, SLIM, _OLIVE, _OLIVE[1], 8)
            with pen.at(6.5, -1.4, 2.3):
                daisy(pen, "#f6d3a8", "#c9803f")
            with pen.at(0, 0, 5):
                rose(pen, "#f9d2d6", "#d9778f")


def _garland(pen: Pen, size: float) -> None:
    for mirror in (False, True):
        with pen.at(0, 0, size, mirror=mirror):
            with pen.at(8, 1, 1, 13):
                berries(pen, 26, -16, 0.55, "#d9778f", _OLIVE[1])
            with pen.at(8, 0, 1, 5):
                branch(pen, 33, -22, 6, BROAD, _EUCALYPTUS, _OLIVE[1], 10)
            with pen.at(6, -1, 1, -12):
                branch(pen, 22, 14, 6, SLIM, _OLIVE, _OLIVE[1], 8)
            with pen.at(2, 2, 1, 40):
                branch(pen, 5, -10, 5, BROAD, _OLIVE, _OLIVE[1], 2)
            for x, y, radius in ((19.5, 2, 2.2), (17.6, -2.6, 1.6), (25, -0.6, 1.5)):
                with pen.at(x, y, radius, x * 20):
                    daisy(pen, "#f6d3a8", "#c9803f")
            with pen.at(11, 0, 5.3):
                rose(pen, "#fde7df", "#eaa08f")
    with pen.at(0, 0.4, 7.6 * size):
        rose(pen, "#f6bfc9", "#c4557a")


def blossom_emblem(pen: Pen) -> None:
    for mirror in (False, True):
        with pen.at(0, 0, 1.15, -22, mirror):
            pen.fill(BROAD, _EUCALYPTUS[1])
    with pen.at(0, 0.05, 0.8):
        rose(pen, "#f6bfc9", "#c4557a")


def baby(pen: Pen, width: float, height: float) -> None:
    middle = width / 2
    for n, colour in enumerate(_PASTELS[:3]):
        arch = (polar(14 - 2.7 * n, angle) for angle in range(0, 181, 5))
        pen.stroke(through((middle + x, height - 19 + y) for x, y in arch), colour, 2.3)
    for side in (-1, 1):
        with pen.at(middle + 11.5 * side, height - 19.6, 7, mirror=side > 0):
            things.cloud(pen)
    hanging = ((7, 17, 2.2), (15.5, 9, 1.7), (24, 13, 2.4))
    for (x, drop, size), side in ((each, side) for each in hanging for side in (-1, 1)):
        at = middle + side * (middle - x)
        pen.line((at, height + 15), (at, height - drop), "#9dbfd0", 0.18)
        is_moon = side > 0 and drop == 13
        with pen.at(at, height - drop - is_moon * 3, 4 if is_moon else size):
            if is_moon:
                pen.fill(things.CRESCENT, "#f3cd6e")
            else:
                things.star(pen, _PASTELS[(drop + side) % 5 if drop == 9 else 1])
    for y in spread(16, height - 32, 9):
        for x in (3.5, width - 3.5):
            with pen.at(x + pen.between(-1, 1), y + pen.between(-2, 2), pen.between(0.6, 1.1)):
                pen.fill(things.SPARKLE, things.WHITE)
    for lift, colour in ((3.4, mix(pen.paper, things.WHITE, 0.55)), (0, things.WHITE)):
        pen.fill(block(-20, -20, width + 40, 22 + lift), colour)
        for x in spread(-14 + lift, width + 14 + lift, 8):
            pen.disc(x, lift + pen.between(-0.5, 1), pen.between(4.4, 6), colour)


def baby_emblem(pen: Pen) -> None:
    with pen.at(0, 0, 0.88):
        pen.fill(things.CRESCENT, "#efbd45")
    with pen.at(0.48, 0.32, 0.3, 12):
        things.star(pen, "#7fb2d1")


def birthday(pen: Pen, width: float, height: float) -> None:
    colours = cycle(_BRIGHTS)
    edges = [(x, y) for y in spread(4, height - 45, 6.5) for x in (3.6, width - 3.6)]
    edges += [(x, 4) for x in spread(10, width - 10, 5.5)]
    for n, (x, y) in enumerate(edges):
        with pen.at(x + pen.between(-1.5, 1.5), y + pen.between(-1.6, 1.6), 1, pen.between(0, 360)):
            _confetti(pen, n % 7 % 4, _BRIGHTS[n * 5 % 11 % 6])
    for start, end in ((-2, width / 2), (width / 2, width + 2)):
        string = swag((start, height - 1.5), (end, height - 1.5), 5.5, 1)
        flags = swag((start, height - 1.5), (end, height - 1.5), 5.5, 3.7)[1::2]
        for x, y, slope in flags:
            with pen.at(x, y, 1, slope):
                colour = next(colours)
                pen.fill("M-3.1 0L3.1 0L0 -7.4Z", colour)
                pen.stroke("M-2.3 -1.2L2.3 -1.2", mix(colour, things.WHITE, 0.6), 0.35)
        pen.stroke(through((x, y) for x, y, _slope in string), "#5b5675", 0.3)
    for x, mirror, tints in ((0, False, (3, 1, 0)), (width, True, (5, 2, 4))):
        with pen.at(x, height, mirror=mirror):
            bunch = ((12.5, -20, 4.3, -22), (5, -18, 4.8, 4), (8, -25.5, 5, -10))
            for (across, up, size, angle), tint in zip(bunch, tints, strict=True):
                with pen.at(across, up, size, angle):
                    things.balloon(pen, _BRIGHTS[tint], (41 + up) / size - 1)


def _confetti(pen: Pen, kind: int, colour: str) -> None:
    if kind == 0:
        pen.stroke("M-1.5 0C-1 1.2 -.5 1.2 0 0C.5 -1.2 1 -1.2 1.5 0", colour, 0.45)
    elif kind == 1:
        pen.disc(0, 0, 0.7, colour)
    elif kind == 2:
        things.star(pen, colour)
    else:
        pen.fill(block(-1, -0.35, 2, 0.7, 0.2), colour)


def birthday_emblem(pen: Pen) -> None:
    things.cake(pen)
