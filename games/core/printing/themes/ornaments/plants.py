"""Draws leaves, branches and flowers. A leaf runs from x = 0 to 1; a flower has radius 1."""

from collections.abc import Sequence

from games.core.printing.themes.ornaments.pen import Pen, mix, oval, polar, through

SLIM = "M0 0C.25 .2 .65 .19 1 0C.7 -.15 .3 -.19 0 0Z"
BROAD = "M0 0C.1 .36 .65 .36 1 0C.65 -.34 .1 -.36 0 0Z"
ROUND = "M0 0C.08 .42 .62 .56 .9 .2C.96 .12 1 .05 1 0C.95 -.5 .15 -.58 0 0Z"
HOLLY = (
    "M0 0C.1 .05 .17 .13 .19 .27C.29 .18 .4 .2 .47 .33C.54 .2 .65 .17 .76 .25C.79 .12 .88 .04 1 0"
    "C.88 -.04 .79 -.12 .76 -.25C.65 -.17 .54 -.2 .47 -.33C.4 -.2 .29 -.18 .19 -.27"
    "C.17 -.13 .1 -.05 0 0Z"
)
OAK = (
    "M0 0C.1 .03 .1 .2 .24 .2C.3 .2 .3 .12 .33 .12C.37 .14 .4 .33 .53 .3C.6 .28 .56 .15 .6 .14"
    "C.65 .15 .7 .27 .79 .22C.84 .18 .79 .11 .82 .09C.9 .1 1 .08 1 0C1 -.08 .9 -.1 .82 -.09"
    "C.79 -.11 .84 -.18 .79 -.22C.7 -.27 .65 -.15 .6 -.14C.56 -.15 .6 -.28 .53 -.3"
    "C.4 -.33 .37 -.14 .33 -.12C.3 -.12 .3 -.2 .24 -.2C.1 -.2 .1 -.03 0 0Z"
)
_HALF_A_MAPLE = [
    *((0.08, 0.02), (0.02, 0.3), (0.12, 0.26), (0.26, 0.56), (0.32, 0.44), (0.58, 0.54)),
    *((0.52, 0.38), (0.62, 0.34), (0.46, 0.14), (0.78, 0.22), (0.75, 0.12), (1, 0)),
]
MAPLE = through([*_HALF_A_MAPLE, *((x, -y) for x, y in reversed(_HALF_A_MAPLE))]) + "Z"
_PETAL = (
    "M0 0C.15 .5 .7 .66 .92 .3C1 .2 1.02 .08 .96 0C1.02 -.1 1 -.22 .9 -.32C.66 -.64 .15 -.5 0 0Z"
)


def leaf(pen: Pen, shape: str, colour: str) -> None:
    pen.fill(shape, colour)
    pen.stroke("M.02 0C.3 .02 .55 .015 .8 0", mix(colour, "#ffffff", 0.4), 0.022)


def branch(
    pen: Pen,
    length: float,
    bend: float,
    size: float,
    shape: str,
    colours: Sequence[str],
    stem: str,
    leaves: int = 10,
) -> None:
    """Grows along x and turns through `bend` degrees. Leaves of `size` shrink towards the tip."""
    points = _arc(length, bend, leaves)
    pen.stroke(through(point for point, _angle in points), stem, size * 0.04)
    for n, ((x, y), angle) in enumerate(points[1:]):
        turn = 0 if n == leaves - 1 else (1 if n % 2 else -1) * pen.between(32, 56)
        with pen.at(x, y, size * (1 - 0.42 * n / leaves) * pen.between(0.88, 1.08), angle + turn):
            leaf(pen, shape, colours[n % len(colours)])


def berries(pen: Pen, length: float, bend: float, size: float, colour: str, stem: str) -> None:
    points = _arc(length, bend, 8)
    pen.stroke(through(point for point, _angle in points), stem, size * 0.25)
    for n, ((x, y), angle) in enumerate(points[3:]):
        across, up = polar(size * 3.4, angle + (0 if n == 5 else 42 if n % 2 else -42))
        pen.line((x, y), (x + across, y + up), stem, size * 0.22)
        pen.disc(x + across, y + up, size, colour)


def fir(pen: Pen, colour: str) -> None:
    needles = [
        through([(n / 11, 0), (n / 11 + 0.2, side * (0.2 - n * 0.008))])
        for n in range(10)
        for side in (1, -1)
    ]
    pen.stroke("".join(needles) + "M0 0L1.03 0", colour, 0.042)


def holly(pen: Pen) -> None:
    for angle, colour in ((25, "#2f7a4f"), (152, "#1f5a3c"), (268, "#3f8f5c")):
        with pen.at(0, 0, 1.05, angle):
            leaf(pen, HOLLY, colour)
    for x, y in ((-0.15, 0.02), (0.15, 0), (0, 0.24)):
        pen.disc(x, y, 0.17, "#c8242f")
        pen.disc(x - 0.05, y + 0.06, 0.04, "#f7c9c4")


def rose(pen: Pen, outer: str, inner: str, heart: str = "#e2b656") -> None:
    for layer, (size, petals) in enumerate(((1, 7), (0.76, 6), (0.52, 5))):
        colour = mix(outer, inner, layer / 2.6)
        for n in range(petals):
            with pen.at(0, 0, size * pen.between(0.93, 1.03), n * 360 / petals + 27 * layer):
                pen.fill(_PETAL, mix(colour, "#ffffff", pen.between(0, 0.18)))
                pen.stroke(_PETAL, mix(colour, inner, 0.6), 0.016 / size)
    pen.disc(0, 0, 0.17, inner)
    for n in range(9):
        pen.disc(*polar(0.17, n * 40), 0.04, heart)
    pen.disc(0, 0, 0.08, heart)


def daisy(pen: Pen, colour: str, heart: str) -> None:
    for n in range(5):
        with pen.at(0, 0, 1, n * 72 + 18):
            pen.fill(oval(0.56, 0, 0.44, 0.36), colour)
    pen.disc(0, 0, 0.24, heart)


def acorn(pen: Pen) -> None:
    pen.fill("M-.5 .2C-.55 -.5 -.2 -.8 0 -.95C.2 -.8 .55 -.5 .5 .2Z", "#c98a3f")
    pen.fill("M-.62 .1C-.65 .8 .65 .8 .62 .1C.2 0 -.2 0 -.62 .1Z", "#6e4322")
    pen.stroke("M0 .55C0 .75 .05 .85 .16 .95", "#6e4322", 0.13)


def barley(pen: Pen, colour: str) -> None:
    pen.stroke("M0 0L.9 0", colour, 0.014)
    for n in range(6):
        for turn in (30, -30):
            with pen.at(0.36 + n * 0.085, 0, 0.17, turn):
                pen.fill(SLIM, colour)
    with pen.at(0.85, 0, 0.18):
        pen.fill(SLIM, colour)


def _arc(length: float, bend: float, steps: int) -> list[tuple[tuple[float, float], float]]:
    points, x, y = [], 0.0, 0.0
    for n in range(steps + 1):
        points.append(((x, y), bend * n / steps))
        across, up = polar(length / steps, bend * (n + 0.5) / steps)
        x, y = x + across, y + up
    return points
