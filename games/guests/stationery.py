"""Prepares what all of an event's mail to guests has in common, once for many mails."""

import logging
import threading
from dataclasses import dataclass
from functools import lru_cache

from cachetools import TTLCache, cached

from games.core.printing.design import Design
from games.core.printing.pages.cover import date_in_words
from games.core.screens import letterhead
from games.core.screens.letterhead import InlinePicture
from games.files import pictures, storage
from games.models import Event, LogEntry

# A logo that storage did not give is asked for again after this long.
_KEPT_SECONDS = 60

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Stationery:
    colours: dict[str, str]
    # This holds the "masthead" and the "logo", where the event has them.
    pictures: dict[str, InlinePicture]
    day: str
    # Each edit of the event raises this.
    revision: int


def stationery_of(event: Event) -> Stationery:
    """Until there are cards, the look follows saved games, which may change at any moment."""
    return _kept(event) if event.deal else _prepared(event)


def _version(event: Event) -> tuple[object, ...]:
    cards = event.deal and (event.deal.pk, event.deal.edition)
    return event.pk, event.name, event.date, event.logo, event.locale, cards


@cached(TTLCache(32, _KEPT_SECONDS), key=_version, lock=threading.Lock())
def _kept(event: Event) -> Stationery:
    return _prepared(event)


def _prepared(event: Event) -> Stationery:
    design, logo = design_and_logo_of(event)
    found = {"masthead": letterhead.masthead(design, event.name), "logo": _logo_if_there(logo)}
    return Stationery(
        colours=letterhead.mail_colours(design),
        pictures={name: picture for name, picture in found.items() if picture},
        day=date_in_words(event.date, event.locale) if event.date else "",
        revision=event.log.filter(kind=LogEntry.Kind.EDITED).count(),
    )


def design_and_logo_of(event: Event) -> tuple[Design, str]:
    """An event looks like its first round's game."""
    designs = _designs(event) or [Design()]
    return designs[0], next(filter(None, [event.logo, *(each.logo for each in designs)]), "")


def _designs(event: Event) -> list[Design]:
    """Reads them without the rounds' lists, which can be long."""
    stored = event.rounds.values_list("game__stored__design", "saved_game__stored_design")
    chosen = ((frozen or saved) if event.deal else (saved or frozen) for frozen, saved in stored)
    return [Design.from_stored(design) for design in chosen if design]


def _logo_if_there(name: str) -> InlinePicture | None:
    try:
        return _small_logo(name) if name else None
    except (storage.StorageDown, storage.FileLost) as error:
        logger.warning("Guests' mail goes without its logo: %r", error)
        return None


@lru_cache(maxsize=32)
def _small_logo(name: str) -> InlinePicture:
    """A stored picture never changes."""
    return letterhead.small_logo(pictures.load_one(name))
