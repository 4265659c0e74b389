"""Draws the ornaments for classrooms, quizzes, pubs, conferences and galas."""

import math
from itertools import cycle

from games.core.printing.themes.ornaments import plants, things
from games.core.printing.themes.ornaments.pen import Pen, block, mix, polar, spread, through

_CRAYONS = ("#dc4a41", "#f08a24", "#f5c431", "#3d9a52", "#2aa6b8", "#2f6fc0", "#8659cc", "#e5669d")
_NEON = ("#ff4f8b", "#ff8c42", "#ffd23f", "#2ed3c6", "#9d8cff")
_TILES = ("#1b2f5e", "#ff6b4a", "#dfe6f4", "#19a7a0", "#ffc145", "#3f63b5")


def classroom(pen: Pen, width: float, height: float) -> None:
    for n, x in enumerate(spread(2.2, width - 2.2, 4.1)):
        with pen.at(x, height - 11 - 2.2 * math.sin(n * 0.95), 3.5, 180):
            things.pencil(pen, _CRAYONS[n % len(_CRAYONS)])
    for n, y in enumerate(spread(16, height - 24, 13)):
        for side, x in enumerate((3.3, width - 3.3)):
            with pen.at(x, y, 1.25, pen.between(-25, 25)):
                things.star(pen, _CRAYONS[(2 * n + 3 * side) % len(_CRAYONS)])
    pen.fill(block(0, 0.5, width, 7, 1), "#f8d764")
    for n, x in enumerate(spread(3, width - 3, 0.94)):
        length = 3.4 if n % 10 == 0 else 2.4 if n % 5 == 0 else 1.4
        pen.line((x, 7.4), (x, 7.4 - length), "#7a5a14", 0.16)


def classroom_emblem(pen: Pen) -> None:
    things.apple(pen)


def music(pen: Pen, width: float, height: float) -> None:
    for x, drop, size, label in ((3, 7, 15.5, _NEON[0]), (width - 3, 7, 15.5, _NEON[3])):
        pen.ring(x, height - drop, size + 0.3, mix(pen.paper, label, 0.8), 0.5)
        with pen.at(x, height - drop, size):
            things.record(pen, label)
    places = spread(22, width - 22, 1)
    for line in range(5):
        staff = ((x, height - 5 - line * 1.4 + 1.7 * math.sin((x - width / 2) / 8)) for x in places)
        pen.stroke(through(staff), mix(pen.paper, things.WHITE, 0.3), 0.16)
    for x, colour in zip(spread(30, width - 30, 10), cycle(_NEON)):
        with pen.at(x, height - 7.4 + 1.7 * math.sin((x - width / 2) / 8), 2.9):
            things.notes(pen, colour)
    bars = spread(-3.3, width + 3.3, 3.3)
    for n, x in enumerate(bars):
        along = n / len(bars) * (len(_NEON) - 1)
        colour = mix(_NEON[int(along)], _NEON[int(along) + 1], along % 1)
        for step in range(-3, round(4.6 + 1.7 * math.sin(n * 0.7) + pen.between(-1.4, 1.4))):
            pen.fill(block(x - 1.3, step * 1.7, 2.6, 1.25, 0.3), colour)


def music_emblem(pen: Pen) -> None:
    with pen.at(0, 0, 0.92):
        things.notes(pen, "#f03a7a")


def pub(pen: Pen, width: float, height: float) -> None:
    gold = "#d9ad4a"
    pen.stroke(_notched(3.2, width, height, 4), gold, 0.7)
    pen.stroke(_notched(4.8, width, height, 3.9), gold, 0.2)
    for x in (3.6, width - 3.6):
        for y in (3.6, height - 3.6):
            pen.disc(x, y, 1, gold)
    for mirror in (False, True):
        with pen.at(width / 2, height - 14, mirror=mirror):
            for y, size, angle in ((-3.6, 22, 15), (-4.2, 26, 1)):
                with pen.at(10, y, size, angle):
                    plants.barley(pen, gold)
            with pen.at(5.3, 0, 5.6, 12):
                things.tankard(pen, "#f3e6c4")


def _notched(inset: float, width: float, height: float, radius: float) -> str:
    """Returns a frame with a quarter of a circle bitten from each corner, as on a pub's sign."""
    far, top = width - inset, height - inset
    corners = ((inset, inset, 90), (far, inset, 180), (far, top, 270), (inset, top, 360))
    bites = ((x, y, polar(radius, start - 10 * n)) for x, y, start in corners for n in range(10))
    return through((x + across, y + up) for x, y, (across, up) in bites) + "Z"


def pub_emblem(pen: Pen) -> None:
    things.tankard(pen, "#9a6a1c")


def conference(pen: Pen, width: float, height: float) -> None:
    count = round(width / 12.5)
    side = width / count
    pen.fill(block(-16, height - side, width + 32, side + 16), _TILES[0])
    for n in range(-1, count + 1):
        with pen.at(n * side, height - side, side):
            _tile(pen, n)
    pen.fill(block(-16, -16, width + 32, 19.6), _TILES[0])
    for n, colour in enumerate((_TILES[1], _TILES[4], _TILES[3])):
        pen.fill(block(width - 6 - (n + 1) * side / 2, -16, side / 2, 19.6), colour)


def _tile(pen: Pen, number: int) -> None:
    quarter = "M0 0L1 0C1 .552 .552 1 0 1Z"
    halves = "M0 0C0 .667 1 .667 1 0ZM0 .5C0 1.167 1 1.167 1 .5Z"
    leaf = "M0 0C.552 0 1 .448 1 1C.448 1 0 .552 0 0Z"
    shapes = (quarter, block(0.15, 0.15, 0.7, 0.7, 0.35), halves, "M0 0L1 0L1 1Z", leaf)
    behind, before = ((0, 1), (2, 0), (3, 2), (0, 4), (5, 2), (4, 0), (0, 3), (1, 2))[number % 8]
    # The tile runs on upwards, for the bleed.
    pen.fill(block(0, 0, 1.002, 2.3), _TILES[behind])
    pen.fill(shapes[number % len(shapes)], _TILES[before])


def conference_emblem(pen: Pen) -> None:
    pen.fill(block(-0.95, -0.5, 1.9, 1.3, 0.35), _TILES[1])
    pen.fill("M-.55 -.4L-.6 -.95L.05 -.4Z", _TILES[1])
    for x in (-0.45, 0, 0.45):
        pen.disc(x, 0.15, 0.13, things.WHITE)


def gala(pen: Pen, width: float, height: float) -> None:
    gold = "#c9a653"
    for x, y, angle, mirror in (
        (0, 0, 0, False),
        (width, 0, 0, True),
        (0, height, 180, True),
        (width, height, 180, False),
    ):
        with pen.at(x, y, 1, angle, mirror):
            across, up = width / 2, height / 2
            pen.stroke(through([(3, up), (3, 3), (across, 3)]), gold, 0.4)
            steps = [(5, up), (5, 12), (8.5, 12), (8.5, 8.5), (12, 8.5), (12, 5), (across, 5)]
            pen.stroke(through(steps), gold, 0.16)
            pen.stroke(through([(6.8, 22), (6.8, 6.8), (22, 6.8)]), gold, 0.16)
            pen.fill(block(4.4, 4.4, 1.3, 1.3), gold)
    with pen.at(width / 2, height - 18.5, 11):
        things.fan(pen, gold)
    for mirror in (False, True):
        with pen.at(width / 2, height - 18.5, mirror=mirror):
            pen.stroke("M3.5 0L29 0M12.5 1.4L23 1.4", gold, 0.2)
            with pen.at(31.5, 0, 1.5):
                pen.fill(things.SPARKLE, gold)
    for x, size in ((-4.5, 1), (0, 1.8), (4.5, 1)):
        with pen.at(width / 2 + x, 8.6, size):
            pen.fill(things.SPARKLE, gold)


def gala_emblem(pen: Pen) -> None:
    for x, y, size in ((-0.12, -0.08, 0.88), (0.62, 0.6, 0.34), (0.62, -0.6, 0.22)):
        with pen.at(x, y, size):
            pen.fill(things.SPARKLE, "#a8822c")
