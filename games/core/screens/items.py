"""Divides an item for a screen as the press divides it for paper."""

from functools import lru_cache
from typing import NamedTuple

from games.core.cards.rules import Lines
from games.core.printing.text.item_style import ItemStyle
from games.core.printing.text.segments import graphemes
from games.core.printing.text.shaping import Unprintable

# Only its sorting into kinds is used, which takes no measurements.
_STYLE = ItemStyle(0, 0, 0, 0, 0, among_kana=False, is_plain=False)


class ShownItem(NamedTuple):
    # Items of one kind share a size.
    kind: str
    # This stands large over the lines.
    emoji: str
    lines: Lines

    @property
    def emoji_count(self) -> int:
        return sum(not each.isspace() for each in graphemes(self.emoji))


@lru_cache(maxsize=10_000)
def shown_item(lines: Lines) -> ShownItem:
    try:
        item = _STYLE.shape(Lines(lines.text))
    except Unprintable:
        # The organiser's own font may have letters that ours lack.
        return ShownItem("words", "", lines)
    if item.emoji and item.caption:
        return ShownItem("captioned", item.emoji.text, Lines(item.caption.text, lines.second_line))
    return ShownItem(item.kind.name.lower(), "", lines)
