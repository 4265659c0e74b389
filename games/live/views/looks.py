"""Tells a phone or the audience's screen how a round looks, and serves our fonts and ornaments."""

import gzip
import json
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.core.cards.rounds import Banner
from games.core.printing.colours import Colour
from games.core.printing.design import Design
from games.core.printing.text.typefaces import PLAIN_TYPEFACE, TYPEFACES
from games.core.printing.themes.catalogue import OCCASION_THEMES, THEMES
from games.core.screens import emoji_font, ornaments, web_fonts
from games.core.screens.colours import screen_colours
from games.core.screens.measures import screen_measures
from games.live import screen_files
from games.live.live_game import LiveGame
from games.web.serving import Pool, served

_WEIGHTS = {"regular": False, "bold": True}
# Small print is set in the squares' typeface if it is one of these.
_TEXT_TYPEFACES = ("serif", "book", "rounded", "geometric", "condensed", "school", "low-vision")


def look_of(live: LiveGame, picture_route: str, token: str) -> dict[str, Any]:
    """Returns what templates need. Its "json" is for look.js."""
    design = live.design
    shared = _built_in_look(design, live.manifest.banners[live.index])

    def address(name: str) -> str:
        return reverse(picture_route, args=[token, name])

    # A font is cut down to the cards' letters, and a correction may bring others.
    edition = f"?edition={live.deal.edition}" if live.deal.edition > 1 else ""
    own_fonts = [
        {"family": _family(name), "url": address(name) + edition, "weight": "1 1000"}
        for name in sorted(design.font_files)
    ]
    emoji = _emoji_fonts(live, picture_route, token)
    fonts = shared["fonts"] + own_fonts + emoji
    artwork = design.background and address(design.background)
    has_emblem = design.theme in OCCASION_THEMES and not design.background
    return {
        "json": json.dumps(shared | {"fonts": fonts, "artwork": artwork}),
        "has_emoji": bool(emoji),
        "title": design.shown_title,
        "emblem": has_emblem
        and reverse("emblem", args=[design.theme, shared["light"]["free"][1:]]),
    }


def host_fonts(live: LiveGame, token: str) -> str:
    """Returns the JSON for fonts.js, or nothing. The host sees the cards' emoji, but no design."""
    fonts = _emoji_fonts(live, "caller-picture", token)
    return json.dumps(fonts) if fonts else ""


def _emoji_fonts(live: LiveGame, picture_route: str, token: str) -> list[dict[str, str]]:
    if not (name := screen_files.emoji_font_name(live.event)):
        return []
    address = reverse(picture_route, args=[token, name])
    return [
        {"family": family, "url": address, "weight": "1 1000", "unicodeRange": characters}
        for family, characters in emoji_font.FAMILIES.items()
    ]


@lru_cache(maxsize=128)
def _built_in_look(design: Design, banner: Banner) -> dict[str, Any]:
    light, squares = screen_colours(design, banner), design.squares_typeface
    typefaces = {
        "title-face": design.title_typeface,
        "squares-face": squares,
        "small-face": squares if squares in _TEXT_TYPEFACES else PLAIN_TYPEFACE,
    }
    families = {use: _family(name) for use, name in typefaces.items()}
    fonts = [font for name in sorted(set(typefaces.values())) for font in _web_fonts(name)]
    look: dict[str, Any] = {
        "light": light,
        "dark": screen_colours(design, banner, in_the_dark=True),
        "properties": screen_measures(design) | families,
        "letters": THEMES[design.theme].letters,
        "fonts": fonts,
    }
    if design.theme in OCCASION_THEMES and not design.background:
        look["ornament"] = {
            "url": reverse("ornament", args=[design.theme, light["page"][1:], "SHAPE"]),
            "step": ornaments.SHAPE_STEP,
            "least": ornaments.SHAPES[0],
            "most": ornaments.SHAPES[-1],
        }
    return look


def _family(choice: str) -> str:
    return "card-" + choice.replace(".", "-")


def _web_fonts(name: str) -> Iterator[dict[str, str]]:
    for weight, bold in _WEIGHTS.items() if name in TYPEFACES else ():
        for part in web_fonts.PARTS:
            address = reverse("typeface", args=[name, weight, part])
            yield {
                "family": _family(name),
                "url": f"{address}?v={web_fonts.version_of(name, bold)}",
                "weight": "700" if bold else "400",
                "unicodeRange": web_fonts.unicode_range(part),
            }


@require_safe
@served(Pool.STATIC)
def typeface(request: HttpRequest, name: str, weight: str, part: str) -> HttpResponse:
    """Its address is a static file's, so the web server asks once and then answers from memory."""
    if name not in TYPEFACES or weight not in _WEIGHTS or part not in web_fonts.PARTS:
        raise Http404
    bold = _WEIGHTS[weight]
    response = HttpResponse(web_fonts.typeface_woff(name, bold, part), content_type="font/woff")
    if request.GET.get("v") == web_fonts.version_of(name, bold):
        response["Cache-Control"] = "max-age=31536000, public, immutable"
    return response


@require_safe
@served(Pool.ORNAMENTS)
def ornament(request: HttpRequest, theme: str, paper: str, shape: str) -> HttpResponse:
    if shape not in map(str, ornaments.SHAPES):
        raise Http404
    return _svg(request, ornaments.gzipped_ornament, theme, paper, int(shape))


@require_safe
@served(Pool.ORNAMENTS)
def emblem(request: HttpRequest, theme: str, paper: str) -> HttpResponse:
    return _svg(request, ornaments.gzipped_emblem, theme, paper)


def _svg(
    request: HttpRequest, draw: Callable[..., bytes], theme: str, paper: str, *shape: int
) -> HttpResponse:
    if theme not in OCCASION_THEMES or not re.fullmatch("[0-9a-f]{6}", paper):
        raise Http404
    packed = draw(theme, Colour.from_hex(paper), *shape)
    headers = {
        "Content-Type": "image/svg+xml",
        "Cache-Control": "public, max-age=86400",
        "Vary": "Accept-Encoding",
    }
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(gzip.decompress(packed), headers=headers)
    return HttpResponse(packed, headers=headers | {"Content-Encoding": "gzip"})
