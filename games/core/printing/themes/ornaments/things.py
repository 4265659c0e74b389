"""Draws the small things of which scenes are made. Each fits a circle of radius 1, or nearly."""

from games.core.printing.themes.ornaments.pen import Pen, block, mix, oval, polar, through

WHITE = "#ffffff"
STAR = through(polar(0.48 if n % 2 else 1, 90 + 36 * n) for n in range(10)) + "Z"
SPARKLE = (
    "M0 1C.08 .25 .25 .08 1 0C.25 -.08 .08 -.25 0 -1"
    "C-.08 -.25 -.25 -.08 -1 0C-.25 .08 -.08 .25 0 1Z"
)
HEART = "M0 -.9C-1.5 .1 -.75 1.3 0 .45C.75 1.3 1.5 .1 0 -.9Z"
CRESCENT = (
    "M.25 .97C-.45 1.13 -1 .6 -1 0C-1 -.55 -.55 -1 0 -1C.42 -1 .78 -.74 .93 -.37"
    "C.4 -.62 -.2 -.3 -.2 .25C-.2 .56 -.02 .83 .25 .97Z"
)
_HALF_A_BAT = (
    "M-.01 .16L.06 .17L.13 .34L.17 .12C.35 .12 .48 .25 .55 .42C.75 .36 .92 .2 1 -.02"
    "C.88 .06 .74 .03 .68 -.12C.56 0 .42 -.04 .36 -.2C.24 -.1 .1 -.16 -.01 -.36Z"
)


def star(pen: Pen, colour: str) -> None:
    pen.fill(STAR, colour)
    pen.stroke(STAR, colour, 0.2)


def cloud(pen: Pen, colour: str = WHITE) -> None:
    pen.fill(block(-1, -0.3, 2, 0.5, 0.25), colour)
    for x, y, radius in ((-0.45, 0.15, 0.32), (0.02, 0.27, 0.44), (0.5, 0.1, 0.3)):
        pen.disc(x, y, radius, colour)


def balloon(pen: Pen, colour: str, string: float) -> None:
    tail = f"M0 -1.1C.3 {-1.1 - string * 0.3} -.3 {-1.1 - string * 0.6} 0 {-1.1 - string}"
    pen.stroke(tail, "#8d88a3", 0.035)
    pen.fill("M0 -.9L.14 -1.16L-.14 -1.16Z", mix(colour, "#000000", 0.12))
    pen.fill(
        "M0 -1C.45 -.9 .82 -.35 .82 .18C.82 1.27 -.82 1.27 -.82 .18C-.82 -.35 -.45 -.9 0 -1Z",
        colour,
    )
    pen.stroke("M-.54 .25C-.53 .5 -.42 .66 -.24 .74", mix(colour, WHITE, 0.65), 0.11)


def cake(pen: Pen) -> None:
    pen.fill(block(-0.75, -0.85, 1.5, 0.95, 0.14), "#ef7ea4")
    pen.fill(block(-0.75, -0.56, 1.5, 0.12), "#d62f69")
    pen.fill(block(-0.78, -0.1, 1.56, 0.28, 0.12), WHITE)
    for n in range(5):
        pen.disc(-0.62 + n * 0.31, -0.08, 0.16, WHITE)
    pen.line((-0.92, -0.87), (0.92, -0.87), "#7d4fc9", 0.1)
    for x, colour in ((-0.4, "#2f74d0"), (0, "#17a398"), (0.4, "#7d4fc9")):
        pen.fill(block(x - 0.055, 0.16, 0.11, 0.42), colour)
        with pen.at(x, 0.62, 0.3):
            flame(pen, "#f28a1e")


def flame(pen: Pen, colour: str) -> None:
    pen.fill("M0 0C.5 .05 .4 .6 0 1.15C-.4 .6 -.5 .05 0 0Z", colour)


def bauble(pen: Pen, colour: str, trim: str) -> None:
    pen.fill(block(-0.2, 0.88, 0.4, 0.34, 0.06), "#b58a35")
    pen.disc(0, 0, 1, colour)
    pen.stroke("M-.9 .32C-.4 .1 .4 .1 .9 .32M-.92 -.26C-.4 -.5 .4 -.5 .92 -.26", trim, 0.08)
    for x, y in ((-0.72, -0.05), (-0.36, -0.12), (0, -0.14), (0.36, -0.12), (0.72, -0.05)):
        pen.disc(x, y, 0.09, trim)


def snowflake(pen: Pen, colour: str) -> None:
    for n in range(6):
        with pen.at(0, 0, 1, 30 + 60 * n):
            pen.stroke("M0 0L1 0M.82 .24L.58 0L.82 -.24", colour, 0.1)


def fir_tree(pen: Pen, colour: str) -> None:
    """Stands on the origin, and is 1 high."""
    pen.fill(block(-0.035, -0.04, 0.07, 0.2), "#6e4322")
    for y, half in ((0.12, 0.34), (0.36, 0.27), (0.6, 0.19)):
        tier = f"M{-half} {y}C-.1 {y - 0.04} .1 {y - 0.04} {half} {y}L0 {y + 0.42}Z"
        pen.fill(tier, mix(colour, WHITE, y * 0.16))


def pumpkin(pen: Pen, face: str = "") -> None:
    pen.fill("M-.13 .6C-.1 .8 -.08 .92 .06 1.02L.24 .92C.14 .84 .12 .74 .14 .6Z", "#5f8a3a")
    for x, across, colour in (
        (0.52, 0.48, "#dd6410"),
        (0.28, 0.46, "#f07b18"),
        (0, 0.38, "#ff9129"),
    ):
        pen.fill(oval(x, 0, across, 0.76 - x * 0.14) + oval(-x, 0, across, 0.76 - x * 0.14), colour)
    if face:
        pen.fill("M-.55 .08L-.2 .08L-.36 .38ZM.55 .08L.2 .08L.36 .38Z", face)
        pen.fill(
            "M-.6 -.14L-.3 -.24L-.2 -.35L-.1 -.26L.1 -.26L.2 -.35L.3 -.24L.6 -.14"
            "C.4 -.68 -.4 -.68 -.6 -.14Z",
            face,
        )


def bat(pen: Pen, colour: str) -> None:
    for mirror in (False, True):
        with pen.at(0, 0, mirror=mirror):
            pen.fill(_HALF_A_BAT, colour)


def ghost(pen: Pen, eyes: str) -> None:
    pen.fill(
        "M-.7 -.9C-.62 -.4 -.7 0 -.62 .35C-.48 1.15 .48 1.15 .62 .35C.7 0 .62 -.4 .7 -.9"
        "C.5 -.9 .45 -.68 .33 -.68C.2 -.68 .18 -.92 0 -.92C-.18 -.92 -.2 -.68 -.33 -.68"
        "C-.45 -.68 -.5 -.9 -.7 -.9Z",
        "#f6f1ff",
    )
    pen.fill(
        oval(-0.22, 0.34, 0.08, 0.13) + oval(0.22, 0.34, 0.08, 0.13) + oval(0, 0, 0.1, 0.12), eyes
    )


def round_lantern(pen: Pen, colour: str, gold: str) -> None:
    pen.fill(oval(0, 0, 1, 0.8), colour)
    pen.fill(oval(0, 0, 0.4, 0.78), mix(colour, "#ffe9a8", 0.35))
    for across in (0.74, 0.4):
        pen.stroke(oval(0, 0, across, 0.78), gold, 0.04)
    pen.fill(block(-0.36, 0.7, 0.72, 0.2, 0.05) + block(-0.36, -0.9, 0.72, 0.2, 0.05), gold)
    pen.stroke("M0 -.9L0 -1.65M0 -1.1L-.12 -1.6M0 -1.1L.12 -1.6", gold, 0.06)


def glass_lantern(pen: Pen, glass: str, gold: str) -> None:
    body = "M-.42 .4L.42 .4L.56 -.1L.3 -.78L-.3 -.78L-.56 -.1Z"
    pen.fill(body, glass)
    pen.fill("M-.15 .4L.15 .4L.2 -.1L.11 -.78L-.11 -.78L-.2 -.1Z", "#fff0bd")
    pen.stroke(body + "M-.15 .4L-.2 -.1L-.11 -.78M.15 .4L.2 -.1L.11 -.78", gold, 0.05)
    pen.fill("M-.5 .4C-.45 .75 -.1 .75 0 1.05C.1 .75 .45 .75 .5 .4Z", gold)
    pen.fill("M-.38 -.78L.38 -.78L0 -1.1Z", gold)


def starfish(pen: Pen, colour: str) -> None:
    arms = through(polar(0.33 if n % 2 else 0.9, 90 + 36 * n) for n in range(10)) + "Z"
    pen.fill(arms, colour)
    pen.stroke(arms, colour, 0.2)
    for n in range(15):
        pen.disc(*polar(0.22 * (n // 5 + 1), 90 + 72 * n), 0.045, "#fff3dc")


def sailboat(pen: Pen) -> None:
    pen.fill("M.05 1L.05 -.35L.85 -.35C.7 .2 .4 .7 .05 1Z", WHITE)
    pen.fill("M-.08 .75L-.08 -.35L-.7 -.35Z", "#ffc94a")
    pen.fill(
        "M-.95 -.48L.95 -.48C.8 -.8 .65 -.92 .5 -.92L-.55 -.92C-.7 -.92 -.85 -.75 -.95 -.48Z",
        "#e8604c",
    )


def pencil(pen: Pen, colour: str) -> None:
    """Has its tip at the origin, is 1 thick, and runs down y for 9."""
    pen.fill("M0 0L.5 -1.3L.5 -1.5L-.5 -1.5L-.5 -1.3Z", "#f2d3a2")
    pen.fill("M0 .02L.19 -.48L-.19 -.48Z", colour)
    pen.fill(block(-0.5, -9, 1, 7.7), colour)
    pen.fill(block(-0.17, -9, 0.34, 7.85, 0.16), mix(colour, WHITE, 0.25))


def apple(pen: Pen) -> None:
    pen.stroke("M0 .4C0 .65 -.04 .8 -.14 .92", "#6e4322", 0.1)
    pen.fill(
        "M0 .45C.7 .9 1.15 .15 .68 -.58C.45 -.95 .2 -.92 0 -.82"
        "C-.2 -.92 -.45 -.95 -.68 -.58C-1.15 .15 -.7 .9 0 .45Z",
        "#dc3f38",
    )
    pen.fill("M.03 .62C.1 .95 .4 1.02 .62 .95C.52 .68 .28 .58 .03 .62Z", "#3d9a52")
    pen.stroke("M-.58 -.05C-.6 .15 -.52 .28 -.4 .33", "#f7b5ae", 0.09)


def notes(pen: Pen, colour: str) -> None:
    for x, y in ((-0.55, -0.62), (0.42, -0.42)):
        with pen.at(x, y, 1, 20):
            pen.fill(oval(0, 0, 0.33, 0.24), colour)
        pen.fill(block(x + 0.21, y + 0.03, 0.11, 1.3), colour)
    pen.fill("M-.34 .46L.74 .68L.74 .96L-.34 .74Z", colour)


def record(pen: Pen, label: str) -> None:
    pen.disc(0, 0, 1, "#08080f")
    for n in range(7):
        pen.ring(0, 0, 0.97 - n * 0.085, "#3b3d5c", 0.012)
    for start in (25, 205):
        pen.stroke(through(polar(0.76, start + 4 * n) for n in range(10)), "#8c90b8", 0.03)
    pen.disc(0, 0, 0.34, label)
    pen.ring(0, 0, 0.24, mix(label, WHITE, 0.5), 0.015)
    pen.disc(0, 0, 0.05, "#08080f")


def tankard(pen: Pen, rim: str) -> None:
    pen.stroke(block(0.3, -0.5, 0.55, 0.8, 0.22), rim, 0.14)
    pen.fill(block(-0.66, -0.95, 1.16, 1.5, 0.14), rim)
    pen.fill(block(-0.57, -0.8, 0.98, 1.3, 0.08), "#e89a1c")
    pen.stroke("M-.36 -.6L-.36 .15M-.08 -.6L-.08 .15M.2 -.6L.2 .15", "#f8c65a", 0.1)
    for x, y, radius in (
        (-0.52, 0.55, 0.24),
        (-0.2, 0.7, 0.28),
        (0.14, 0.66, 0.24),
        (0.38, 0.54, 0.2),
    ):
        pen.disc(x, y, radius, "#fffdf5")
    pen.stroke("M-.5 .46L.36 .46M-.5 .46L-.5 .14", "#fffdf5", 0.22)


def fan(pen: Pen, colour: str) -> None:
    """Stands on the origin, and spreads upwards to a radius of 1."""
    for n in range(1, 12):
        pen.line(polar(0.26, 15 * n), polar(0.8 if n % 2 else 1, 15 * n), colour, 0.03)
    pen.fill(through(polar(0.18, 15 * n) for n in range(13)) + "Z", colour)
    pen.stroke(through(polar(0.55, 7.5 * n) for n in range(25)), colour, 0.03)
