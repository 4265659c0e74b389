"""Draws the ornament of each theme for an occasion, as vectors that suit any shape of card.

A scene fills the margins that its theme keeps. It is measured from the lower left corner, in
hundredths of the card's short side. An emblem fills a circle of radius 1.
"""

from collections.abc import Callable
from functools import lru_cache

from games.core.printing.boxes import Box
from games.core.printing.colours import Colour
from games.core.printing.themes.ornaments import family, gatherings, seasons
from games.core.printing.themes.ornaments.pen import Pen

_Scene = Callable[[Pen, float, float], None]
_Emblem = Callable[[Pen], None]
_ORNAMENTS: dict[str, tuple[_Scene, _Emblem]] = {
    "wedding": (family.wedding, family.wedding_emblem),
    "blossom": (family.blossom, family.blossom_emblem),
    "baby": (family.baby, family.baby_emblem),
    "birthday": (family.birthday, family.birthday_emblem),
    "christmas": (seasons.christmas, seasons.christmas_emblem),
    "halloween": (seasons.halloween, seasons.halloween_emblem),
    "lanterns": (seasons.lanterns, seasons.lanterns_emblem),
    "seaside": (seasons.seaside, seasons.seaside_emblem),
    "autumn": (seasons.autumn, seasons.autumn_emblem),
    "classroom": (gatherings.classroom, gatherings.classroom_emblem),
    "music": (gatherings.music, gatherings.music_emblem),
    "pub": (gatherings.pub, gatherings.pub_emblem),
    "conference": (gatherings.conference, gatherings.conference_emblem),
    "gala": (gatherings.gala, gatherings.gala_emblem),
}


@lru_cache(maxsize=32)
def ornament(theme: str, stage: Box, paper: Colour) -> str:
    """Returns PDF operators that draw the theme's scene. Some of it reaches beyond the stage."""
    pen, unit = Pen(paper), min(stage.width, stage.height) / 100
    with pen.at(stage.x, stage.y, unit):
        _ORNAMENTS[theme][0](pen, stage.width / unit, stage.height / unit)
    return str(pen)


def emblem(theme: str, box: Box, paper: Colour) -> str:
    """Returns PDF operators that draw the theme's emblem in the middle of the box."""
    pen = Pen(paper)
    with pen.at(box.x + box.width / 2, box.y + box.height / 2, min(box.width, box.height) / 2):
        _ORNAMENTS[theme][1](pen)
    return str(pen)
