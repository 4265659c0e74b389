"""Lets a view declare which threads answer it, and how large a body it takes."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple, TypeVar

View = TypeVar("View", bound=Callable[..., object])


class Pool(Enum):
    """Each has threads of its own, so that a crowd delays only its own kind."""

    GENERAL = auto()
    # These need neither the database nor storage.
    STATIC = auto()
    # These always ask storage.
    STORAGE = auto()
    # A rush of orders from scripts is served in turn, and keeps no page waiting.
    ORDERS = auto()
    # A hall of phones arrives all at once. Those who have a card go before those who want one.
    JOINS = auto()
    PHONES = auto()
    # A claim must not wait behind marks and joins.
    CLAIMS = auto()
    # The caller must not wait behind an organiser's uploads and previews.
    HOST = auto()
    # A press must not wait behind the screens that show other presses.
    SCREENS = auto()
    # Anyone may ask for these, and the first of each takes a moment to draw.
    ORNAMENTS = auto()
    # A page asks for dozens, and each is drawn when it is wanted.
    THUMBNAILS = auto()
    # The rest can take seconds. The server sends here any general request that brings a file.
    UPLOADS = auto()
    # And here a player's tap that brings a photo.
    PHOTOS = auto()
    PRINTING = auto()
    EXPORTS = auto()
    # A whole hall may check a sealed draw as the night ends.
    PROOFS = auto()


class Serving(NamedTuple):
    pool: Pool = Pool.GENERAL
    # Someone who is signed in may send so much.
    body_mb: int = 1
    # Given the route's arguments, this says whether its link may send as much with no sign-in.
    is_link_trusted: Callable[..., bool] | None = None


def served(
    pool: Pool = Pool.GENERAL,
    *,
    body_mb: int = 1,
    is_link_trusted: Callable[..., bool] | None = None,
) -> Callable[[View], View]:
    def declare(view: View) -> View:
        vars(view)["serving"] = Serving(pool, body_mb, is_link_trusted)
        return view

    return declare


def serving_of(view: Callable[..., object]) -> Serving:
    return getattr(view, "serving", Serving())


# This is more than any one file may have, so that its form can say when one is rather too large.
FILE_MB = 32
LIST_MB = 16
# This is room for a hundred photos at once.
PHOTOS_MB = 512
