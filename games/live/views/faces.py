"""Lays out a card as a page shows it."""

from collections.abc import Collection
from typing import Any

from django.utils.translation import gettext as _

from games.core.cards.manifest import Cards
from games.core.cards.rules import BLANK
from games.core.play.claims import name_of
from games.live.live_game import LiveGame


def face_of(
    live: LiveGame, card: Cards, marked: Collection[int] = (), lit: Collection[int] = ()
) -> dict[str, Any]:
    """`marked` holds values, and `lit` squares in reading order."""
    live = live if card.rounds[0] == live.index else live.at_round(int(card.rounds[0]))
    squares = [
        {
            "call": live.call(value),
            "free": value == BLANK and live.rules.free,
            "marked": value in marked,
            "lit": index in lit,
        }
        for index, value in enumerate(card.cut_to(live.rules).squares.ravel().tolist())
    ]
    columns, number = live.rules.columns, int(card.numbers[0])
    name, book = name_of(number, live.rules), live.manifest.books_of([number]).get(number)
    in_book = _("Book %(n)s") % {"n": book} if book else ""
    return {
        "live": live,
        "number": number,
        "name": name,
        "book": book,
        "caption": " · ".join(filter(None, [in_book, name, str(card.codes[0])])),
        "code": str(card.codes[0]),
        "banner": live.manifest.banners[card.rounds[0]],
        "rows": [squares[start : start + columns] for start in range(0, len(squares), columns)],
    }
