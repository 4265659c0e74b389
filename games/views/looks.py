"""Tells a phone or the audience's screen how a round looks, and serves the files that it needs."""

import gzip
import json
import mimetypes
import re
import string
import threading
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.cards.manifest import Manifest
from games.cards.rounds import Banner
from games.events.live_game import LiveGame
from games.files import pictures
from games.orders import manifests
from games.printing.colours import Colour
from games.printing.design import Design
from games.printing.themes import OCCASION_THEMES, THEMES
from games.printing.typefaces import JOINED_TYPEFACES, PLAIN_TYPEFACE, TYPEFACES
from games.screens import ornaments, web_fonts
from games.screens.colours import screen_colours
from games.screens.measures import screen_measures

_WEIGHTS = {"regular": False, "bold": True}
# Small print is set in the squares' typeface if it is one of these.
_TEXT_TYPEFACES = ("serif", "book", "rounded", "geometric", "condensed", "school", "low-vision")
# A hall asks all at once, and one thread does the work for them all.
_DRAWING, _SHRINKING = threading.Lock(), threading.Lock()


def look_of(live: LiveGame, picture_route: str, token: str) -> dict[str, Any]:
    """Returns what templates need. Its "json" is for look.js."""
    design = live.design
    shared = _built_in_look(design, live.manifest.banners[live.index])

    def address(name: str) -> str:
        return reverse(picture_route, args=[token, name])

    own_fonts = [
        {"family": _family(name), "url": address(name), "weight": "1 1000"}
        for name in sorted(design.font_files)
    ]
    artwork = design.background and address(design.background)
    is_joined = design.title_typeface in JOINED_TYPEFACES and design.title == Design.title
    has_emblem = design.theme in OCCASION_THEMES and not design.background
    return {
        "json": json.dumps(shared | {"fonts": shared["fonts"] + own_fonts, "artwork": artwork}),
        "title": design.title.capitalize() if is_joined else design.title,
        "emblem": has_emblem and reverse("emblem", args=[design.theme, shared["light"]["free"][1:]]),
    }


@lru_cache(maxsize=128)
def _built_in_look(design: Design, banner: Banner) -> dict[str, Any]:
    light, squares = screen_colours(design, banner), design.squares_typeface
    typefaces = {
        "title-font": design.title_typeface,
        "squares-font": squares,
        "small-font": squares if squares in _TEXT_TYPEFACES else PLAIN_TYPEFACE,
    }
    fonts = [font for name in sorted(set(typefaces.values())) for font in _web_fonts(name)]
    look: dict[str, Any] = {
        "light": light,
        "dark": screen_colours(design, banner, in_the_dark=True),
        "properties": screen_measures(design) | {k: _family(v) for k, v in typefaces.items()},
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
def ornament(request: HttpRequest, theme: str, paper: str, shape: str) -> HttpResponse:
    if shape not in map(str, ornaments.SHAPES):
        raise Http404
    return _svg(request, ornaments.gzipped_ornament, theme, paper, int(shape))


@require_safe
def emblem(request: HttpRequest, theme: str, paper: str) -> HttpResponse:
    return _svg(request, ornaments.gzipped_emblem, theme, paper)


def _svg(
    request: HttpRequest, draw: Callable[..., bytes], theme: str, paper: str, *shape: int
) -> HttpResponse:
    if theme not in OCCASION_THEMES or not re.fullmatch("[0-9a-f]{6}", paper):
        raise Http404
    with _DRAWING:
        packed = draw(theme, Colour.from_hex(paper), *shape)
    headers = {
        "Content-Type": "image/svg+xml",
        "Cache-Control": "public, max-age=86400",
        "Vary": "Accept-Encoding",
    }
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(gzip.decompress(packed), headers=headers)
    return HttpResponse(packed, headers=headers | {"Content-Encoding": "gzip"})


def file_of(live: LiveGame, name: str) -> HttpResponse:
    """Serves one of the event's own pictures or fonts, no larger than a screen needs."""
    designs, event = _designs(live.manifest), live.event
    if any(name in design.font_files for design in designs):
        with _SHRINKING:
            data = _own_font(name, event.manifest_key, event.manifest_sha256)
        kind: str | None = "font/woff"
    elif any(name in (design.background, design.sponsor) for design in designs):
        with _SHRINKING:
            data = pictures.load_small(name)
        kind = mimetypes.guess_type(name)[0]
    else:
        return pictures.shown(name, live.pictures)
    return HttpResponse(data, kind, headers={"Cache-Control": "private, max-age=86400"})


def _designs(manifest: Manifest) -> list[Design]:
    return [Design.from_stored(game.design) for game in manifest.programme]


@lru_cache(maxsize=16)
def _own_font(name: str, manifest_key: str, sha256: str) -> bytes:
    """It has the letters of the whole event, so it says nothing of the calling order."""
    manifest = manifests.load_cached(manifest_key, sha256)
    texts = [string.printable, *(banner.label for banner in manifest.banners)]
    for design, game in zip(_designs(manifest), manifest.programme, strict=True):
        rules = game.rules
        texts += [design.title, design.letters, design.free_text, *rules.letters]
        texts += [*map(str, rules.labels), *rules.second_lines, *map("".join, rules.clues)]
    return web_fonts.own_font_woff(pictures.load_one(name), "".join(texts))
