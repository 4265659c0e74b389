"""Chooses how to set a list in the small squares of a shared page, so that it can still be read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from games.core.cards.rules import Lines
from games.core.printing.text.fonts import chosen_font
from games.core.printing.text.item_style import MOST_FOR_A_CAPTION, ItemStyle
from games.core.printing.text.items import typeset_items
from games.core.printing.text.spot_check import spot_check
from games.core.printing.text.typefaces import PLAIN_TYPEFACE
from games.core.refusal import Refusal

# Captions aim for the first size. Only one in five may be under it, and none under the second.
LEAST_CAPTION, _LEAST_LONG_CAPTION = 8, 7
# So many ems hold two lines of a caption.
_TWO_LINES = 2.5
_NARROWER_TYPEFACES = (PLAIN_TYPEFACE, "condensed")


def most_legible(
    lines: tuple[Lines, ...], style: ItemStyle, keeps_typeface: bool, shared_height: float = 0
) -> ItemStyle:
    """Returns the style nearest to this one that breaks no word and has no tiny caption.

    Failing that, it has the fewest such faults. A caption has `shared_height` with its uploaded
    picture. A long list is judged by a part, so that its preview and its order choose alike.
    """
    part, faults = spot_check(tuple(each.name for each in lines)), {}
    for each in _styles(style, keeps_typeface, shared_height):
        try:
            (items := typeset_items(lines, each, part)).check()
        except Refusal:
            continue
        captions = [stack.size for stack in items.checked if stack.emoji or shared_height]
        faults[each] = len(items.broken), _count_tiny(captions, each.largest)
        if not any(faults[each]):
            break
    return min(faults, key=faults.__getitem__, default=style)


def _styles(style: ItemStyle, keeps_typeface: bool, shared_height: float) -> Iterator[ItemStyle]:
    taller = min(_TWO_LINES * LEAST_CAPTION, MOST_FOR_A_CAPTION * shared_height)
    for typeface in ("", *(() if keeps_typeface else _NARROWER_TYPEFACES)):
        yield (each := replace(style, font=chosen_font(typeface, False)) if typeface else style)
        if taller > style.height:
            yield replace(each, height=taller)


def _count_tiny(captions: Sequence[float], largest: float) -> int:
    small = sum(size < min(LEAST_CAPTION, largest) for size in captions)
    tiny = sum(size < min(_LEAST_LONG_CAPTION, largest) for size in captions)
    return tiny + max(0, small - len(captions) // 5)
