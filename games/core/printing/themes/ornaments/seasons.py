"""Draws the ornaments for the seasons and their festivals."""

import math
from itertools import cycle, pairwise

from games.core.printing.themes.ornaments import plants, things
from games.core.printing.themes.ornaments.pen import Pen, mix, polar, spread, swag, through

_FIRS, _RED, _GOLD = ("#17452e", "#2b6b47", "#4a8a5e"), "#c22632", "#d9ab4a"
_AUTUMN = ("#c8501e", "#e59a2b", "#8f2f1c", "#8a8a33", "#d9722a")


def christmas(pen: Pen, width: float, height: float) -> None:
    for y in spread(22, height - 40, 11):
        for x in (3.8, width - 3.8):
            with pen.at(x + pen.between(-0.8, 0.8), y + pen.between(-2, 2), pen.between(1, 1.9)):
                things.snowflake(pen, "#d8bf86")
    _ground(pen, width, 6.5, 1.2, "#e6ece4")
    for x, mirror in ((0, False), (width, True)):
        with pen.at(x, 3.5, mirror=mirror):
            for across, size, tint in ((11.5, 8, 2), (5.3, 13, 0), (17, 6, 1)):
                with pen.at(across, 0, size):
                    things.fir_tree(pen, _FIRS[tint])
        with pen.at(x, height, mirror=mirror):
            for across, drop, radius, colour in ((6.5, 28, 3.7, _RED), (14, 19.5, 2.9, _GOLD)):
                pen.line((across, 0), (across, -drop), "#b58a35", 0.2)
                with pen.at(across, -drop, radius):
                    things.bauble(pen, colour, "#fdf3dc")
    _ground(pen, width, 3.2, -0.9, things.WHITE)
    ties = spread(0, width, 34)
    for start, end in pairwise([-ties[1], *ties, width + ties[1]]):
        string = swag((start, height - 3.5), (end, height - 3.5), 5.5, 1.7)
        string = [point for point in string if -8 < point[0] < width + 8]
        for layer, colour in enumerate(_FIRS):
            for x, y, slope in string[layer % 2 :: 1 + (layer == 2)]:
                outwards = slope + (180 if x > (start + end) / 2 else 0)
                with pen.at(x, y, 7.2 - layer, outwards + pen.between(-50, 50)):
                    plants.fir(pen, colour)
        for n, (x, y, _slope) in enumerate(string[2:-1:2]):
            pen.disc(x, y + pen.between(-1.8, 1.8), 0.75, _RED if n % 2 else "#f3cf6e")
    for x in ties[1:-1]:
        with pen.at(x, height - 4, 5):
            _bow(pen)


def _bow(pen: Pen) -> None:
    for mirror in (False, True):
        with pen.at(0, 0, mirror=mirror):
            pen.fill(
                "M0 0C.3 -.3 .55 -.8 .72 -1.25L.42 -1.12L.26 -1.42C.2 -.9 .05 -.4 -.1 0Z", "#9c1823"
            )
            pen.fill("M0 0C.4 .6 1 .8 1.05 .3C1.1 -.5 .5 -.45 0 0Z", _RED)
            pen.stroke("M.2 .04L.6 .14", "#9c1823", 0.07)
    pen.disc(0, 0, 0.2, "#dc3b45")


def _ground(pen: Pen, width: float, level: float, swell: float, colour: str) -> None:
    hills = [
        (x, level + swell * math.cos(x / width * 2 * math.tau)) for x in spread(-16, width + 16, 2)
    ]
    pen.fill(through([(-16, -16), *hills, (width + 16, -16)]) + "Z", colour)


def christmas_emblem(pen: Pen) -> None:
    with pen.at(0, 0.15, 1.05):
        plants.holly(pen)


def halloween(pen: Pen, width: float, height: float) -> None:
    night, dusk = mix(pen.paper, "#000000", 0.6), mix(pen.paper, "#b9a3e8", 0.55)
    for x in spread(26, width - 34, 5):
        with pen.at(x, height - pen.between(2, 17), pen.between(0.3, 0.8)):
            pen.fill(things.SPARKLE, "#f6e7b8")
    for radius, share in ((15, 0.07), (12, 0.16), (9.2, 1)):
        pen.disc(width - 15, height - 11.5, radius, mix(pen.paper, "#fbe9b0", share))
    bats = (
        (width - 16.5, 11, 6, 12, night),
        (width - 34, 7, 3.6, -14, dusk),
        (37, 11, 3, 16, dusk),
    )
    for x, drop, size, angle, colour in bats:
        with pen.at(x, height - drop, size, angle):
            things.bat(pen, colour)
    with pen.at(0, height):
        _web(pen, dusk)
    _ground(pen, width, 8.5, 1.5, mix(pen.paper, "#000000", 0.3))
    _ground(pen, width, 3.6, -0.8, night)
    for x in spread(34, width - 34, 2.9):
        pen.fill(through([(x - 0.6, 0), (x - 0.6, 8), (x, 9.5), (x + 0.6, 8), (x + 0.6, 0)]), night)
    pen.line((33, 6.6), (width - 33, 6.6), night, 0.6)
    for x, y, size, has_face in (
        (23, 5.2, 4.2, False),
        (11.5, 7.5, 7.6, True),
        (width - 10, 6.4, 6.2, True),
    ):
        with pen.at(x, y, size):
            things.pumpkin(pen, night if has_face else "")
    with pen.at(width - 23.5, 9.5, 5.2, 10):
        things.ghost(pen, night)


def _web(pen: Pen, colour: str) -> None:
    angles = (0, -22, -45, -68, -90)
    for angle in angles[1:-1]:
        pen.line((0, 0), polar(25, angle), colour, 0.2)
    for radius in (6, 11, 16, 21):
        for one, other in pairwise(angles):
            points = (
                polar(radius, one),
                polar(radius * 0.86, (one + other) / 2),
                polar(radius, other),
            )
            pen.stroke(
                "M{0:.2f} {1:.2f}C{2:.2f} {3:.2f} {2:.2f} {3:.2f} {4:.2f} {5:.2f}".format(
                    *sum(points, ())
                ),
                colour,
                0.2,
            )
    pen.line((3.6, -19.5), (3.6, -30), colour, 0.15)
    for mirror in (False, True):
        with pen.at(3.6, -31, 1, 0, mirror):
            pen.stroke("M0 0L1.5 1L2 .4M0 0L1.8 .1L2.3 -.7M0 0L1.5 -.8L1.8 -1.8", colour, 0.2)
    pen.disc(3.6, -31, 1.05, colour)


def halloween_emblem(pen: Pen) -> None:
    with pen.at(0, -0.1, 1):
        things.pumpkin(pen, "#2a1a45")


def lanterns(pen: Pen, width: float, height: float) -> None:
    gold, glow = "#e9b44c", mix(pen.paper, "#ff9d4a", 0.16)
    colours = ("#e2452f", "#1f9c8f", "#f08a24", "#d9467e")
    places = spread(8, width - 8, 14)
    for n, x in enumerate(places):
        from_edge = min(n, len(places) - 1 - n)
        drop, size = (25, 5.2) if from_edge == 0 else (11, 4.6) if from_edge % 2 else (14.5, 4.4)
        pen.disc(x, height - drop, size * 1.5, glow)
        pen.line((x, height + 15), (x, height - drop), gold, 0.2)
        with pen.at(x, height - drop, size * (1.15 if from_edge % 2 else 0.92)):
            (things.glass_lantern if from_edge % 2 else things.round_lantern)(
                pen, colours[from_edge % len(colours)], gold
            )
    for start, end in pairwise(places):
        for x, y, _slope in swag((start, height - 1), (end, height - 1), 3, 1.75):
            pen.disc(x, y, 0.36, "#ffe3a8")
    sides = [(x, y) for y in spread(4, height - 40, 6) for x in (3.7, width - 3.7)]
    for x, y in [*sides, *((x, 4) for x in spread(3.7, width - 3.7, 6))]:
        with pen.at(x, y, 1.4):
            pen.fill(things.SPARKLE, gold)


def lanterns_emblem(pen: Pen) -> None:
    with pen.at(0, 0.28, 0.76):
        things.round_lantern(pen, "#e2452f", "#c98f22")


def seaside(pen: Pen, width: float, height: float) -> None:
    with pen.at(width - 11, height - 10.5):
        for n in range(14):
            pen.line(polar(7.6, n * 360 / 14), polar(8.9 + n % 2, n * 360 / 14), "#ffc233", 0.8)
        pen.disc(0, 0, 6, "#ffc233")
    for x, drop, size in ((13, 10, 9), (width * 0.4, 5, 5), (width - 21, 14, 5.4)):
        with pen.at(x, height - drop, size):
            things.cloud(pen)
    for x, drop, size in ((width * 0.56, 8, 2), (width * 0.62, 5, 1.5), (27, 12, 1.4)):
        with pen.at(x, height - drop, size):
            pen.stroke("M-1 .2C-.6 .55 -.2 .4 0 0C.2 .4 .6 .55 1 .2", "#0b6b8f", 0.16)
    for n, colour in enumerate(("#9bd8e6", "#4db4d1", "#1585ad")):
        level, crests = 13.5 - 3 * n, spread(-16, width + 16, 0.5)
        waves = [(x, level - 1.7 * abs(math.sin((x + 4 * n) / 2.9))) for x in crests]
        pen.fill(through([(-16, -16), *waves, (width + 16, -16)]) + "Z", colour)
        if n == 1:
            with pen.at(width - 14, 11.2, 5, -5):
                things.sailboat(pen)
    beach = f"M-16 -16L-16 8C10 10 25 6 45 2.5C70 0 {width:.1f} 2 {width + 16:.1f} 3"
    pen.fill(f"{beach}L{width + 16:.1f} -16Z", "#f7dfae")
    for x, y, size, colour in ((8, 4.4, 3.2, "#e8604c"), (17, 3, 1.9, "#f29a4a")):
        with pen.at(x, y, size, x * 2):
            things.starfish(pen, colour)


def seaside_emblem(pen: Pen) -> None:
    with pen.at(0, -0.05, 1, 10):
        things.starfish(pen, "#e8604c")


def autumn(pen: Pen, width: float, height: float) -> None:
    shapes, colours = cycle((plants.MAPLE, plants.BROAD, plants.OAK)), cycle(_AUTUMN)

    def fallen(x: float, y: float, size: float, angle: float) -> None:
        with pen.at(x, y, size, angle), pen.at(-0.5, 0):
            colour = next(colours)
            pen.line((-0.14, 0), (0.1, 0), colour, 0.035)
            plants.leaf(pen, next(shapes), colour)

    for x in spread(0, width, 12):
        with pen.at(x, height - 1, 1, -90 + pen.between(-30, 30)):
            plants.berries(pen, 9, 20, 0.55, "#a82a1f", "#6e4322")
    for x in spread(-3, width + 3, 4.6):
        edge = abs(x / width - 0.5) ** 2 * 4
        fallen(
            x, height - pen.between(2, 5.5) - 4 * edge, pen.between(8, 11), pen.between(-150, -30)
        )
    for x in (3.8, width - 3.8):
        fallen(x, height - 17, 9, pen.between(-120, -60))
        for y in spread(24, height - 32, 16):
            fallen(x, y + pen.between(-3, 3), pen.between(4, 5.4), pen.between(0, 360))
    for x in spread(-3, width + 3, 4.6):
        edge = abs(x / width - 0.5) ** 2 * 4
        fallen(x, pen.between(0, 3) + 3 * edge, pen.between(7, 10), pen.between(20, 160))
    for x, angle in ((width * 0.27, 25), (width * 0.74, -20)):
        with pen.at(x, 7, 2.6, angle):
            plants.acorn(pen)


def autumn_emblem(pen: Pen) -> None:
    with pen.at(0, -0.7, 1.7, 90):
        pen.line((-0.16, 0), (0.1, 0), _AUTUMN[0], 0.04)
        plants.leaf(pen, plants.MAPLE, _AUTUMN[0])
