"""Serves an event's own pictures and fonts to phones and screens, no larger than they need."""

import mimetypes
import string
import threading
from collections.abc import Iterator
from functools import lru_cache

from django.http import Http404, HttpResponse

from games.core.cards.manifest import Manifest
from games.core.printing.design import Design
from games.core.screens import emoji_font, web_fonts
from games.files import pictures
from games.live.live_game import LiveGame
from games.models import Deal, Event
from games.orders import manifests

_WOFF = "font/woff"
# A hall asks all at once, and one thread does the work for them all.
_SHRINKING = threading.Lock()


def shown(live: LiveGame, name: str) -> HttpResponse:
    """Raises Http404 for any file but this event's, and for a font that cannot be cut."""
    designs, manifest = _designs(live.manifest), _manifest_of(live.event)
    if name == emoji_font_name(live.event):
        with _SHRINKING:
            return pictures.private_response(_emoji_font(_emoji(*manifest)), _WOFF)
    if any(name in design.font_files for design in designs):
        with _SHRINKING:
            font = _own_font(name, *manifest)
        if font is None:
            # The page then uses the device's type.
            raise Http404
        return pictures.private_response(font, _WOFF)
    if any(name in (design.background, design.sponsor) for design in designs):
        with _SHRINKING:
            return pictures.private_response(
                pictures.load_small(name), mimetypes.guess_type(name)[0]
            )
    return pictures.shown(name, live.pictures)


def emoji_font_name(event: Event) -> str:
    """It is empty if the event has no emoji."""
    emoji = _emoji(*_manifest_of(event))
    return emoji and f"emoji-{emoji_font.version_of(emoji)}.woff"


def _manifest_of(event: Event) -> tuple[Deal, object]:
    """The version is there to key the caches."""
    return event.ready_deal, manifests.version_of(event.ready_deal)


def _designs(manifest: Manifest) -> list[Design]:
    return [Design.from_stored(game.design) for game in manifest.programme]


def _texts(deal: Deal) -> Iterator[str]:
    """A font is cut to the words of the whole event, so it says nothing of the calling order."""
    manifest = manifests.cached(deal)
    yield from (banner.label for banner in manifest.banners)
    for design in _designs(manifest):
        yield from (design.title, design.subtitle, design.letters, design.free_square_text)
    for rules in {game.rules for game in manifest.programme}:
        yield from (*rules.letters, *map(str, rules.labels), *map(" ".join, rules.clues))


@lru_cache(maxsize=1_024)
def _emoji(deal: Deal, version: object) -> str:
    return emoji_font.emoji_in(_texts(deal))


_emoji_font = lru_cache(maxsize=16)(emoji_font.woff)


@lru_cache(maxsize=16)
def _own_font(name: str, deal: Deal, version: object) -> bytes | None:
    text = "".join([string.printable, *_texts(deal)])
    return web_fonts.own_font_woff(pictures.load_one(name), text)
