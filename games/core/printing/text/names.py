"""Sets a player's name and group, which take the place of a card's line to write a name on."""

from functools import lru_cache

from games.core.printing.boxes import Box
from games.core.printing.text.fonts import Font
from games.core.printing.text.shaping import Paragraph, Unprintable, han_language, has_kana, shape
from games.core.printing.text.typesetting import Block, fit

# Any name of the longest allowed fits the smallest ticket at this size, so none is ever cut off.
_SMALLEST = 1.5


def why_unprintable(text: str) -> str:
    """Returns the end of a sentence about the text, or nothing if it prints."""
    # The words of a long list repeat, so most need no shaping.
    if all(map(_is_printable_word, text.split(" "))):
        return ""
    return _fault_in(text)


def set_name(name: str, group: str, box: Box, size: float, font: Font | None) -> Block:
    paragraph = _shaped(" · ".join(filter(None, [name, group])), font)
    return fit(paragraph, box.width, box.height, size, _SMALLEST)


@lru_cache(maxsize=2_000)
def _shaped(text: str, font: Font | None) -> Paragraph:
    return shape(text, True, han_language(text, has_kana(text)), font)


@lru_cache(maxsize=30_000)
def _is_printable_word(word: str) -> bool:
    if word.isascii():
        return word.isprintable()
    # A mark at the start would join the space before it, so only the whole text can tell.
    return word[0].isalpha() and not _fault_in(word)


def _fault_in(text: str) -> str:
    try:
        _shaped(text, None)
    except Unprintable as why:
        return str(why)
    return ""
