"""Tells from a few of a list's items that all of them print with room to spare.

Placing an order then need not typeset the rest, which its first step does in any case.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from heapq import nlargest
from itertools import chain
from typing import Any

from games.core.cards.programme import PrintOptions
from games.core.cards.rules import Rules
from games.core.printing.looks import RoundLook
from games.core.printing.press import Press, press_for
from games.core.printing.text.fonts import advances_of
from games.core.refusal import Refusal

# In these alphabets, a text is about as wide as its letters, and every one of them prints.
_PLAIN = re.compile("[ -~¡-¬®-ſΆΈ-ΊΌΎ-ΡΣ-ώЀ-џ–—‘’‚“”„…€]*")
# The widest items are chosen in one typeface, and may not be quite the widest in another.
_SPARE, _OF_EACH_KIND = 1.25, 2


def press_at_a_glance(looks: Sequence[RoundLook], options: PrintOptions) -> Press | None:
    """Returns a press that has the whole one's warnings, or None if it takes a closer look."""
    abridged = {rules: _widest_of(rules) for rules in {look.rules for look in looks}}
    if not all(abridged.values()) or any(look.design.font_files for look in looks):
        return None
    try:
        shortened = tuple(replace(look, rules=abridged[look.rules] or look.rules) for look in looks)
        press = press_for(shortened, options, quick=True)
    except Refusal:
        return None
    lists = (plate.card_text.words for plate in press.plates)
    return press if all(words.has_room(_SPARE) for words in lists if words) else None


def _widest_of(rules: Rules) -> Rules | None:
    if rules.has_numbers:
        return rules
    lines = list(map(rules.lines, rules.values))
    clues = [clue for own in rules.clues for clue in own]
    if not _PLAIN.fullmatch("".join([*chain(*lines), *clues])):
        return None
    places = _widest([each.text for each in lines])
    if rules.second_lines:
        places |= _widest([each.name for each in lines]) | _widest(rules.second_lines)

    def some(values: Sequence[Any]) -> tuple[Any, ...]:
        return tuple(values[place] for place in sorted(places)) if values else ()

    return replace(
        rules,
        labels=some(rules.labels),
        clues=some(rules.clues),
        pictures=some(rules.pictures),
        second_lines=some(rules.second_lines),
    )


def _widest(texts: Sequence[str]) -> set[int]:
    """Returns the places of the widest texts, and of those with the widest words."""
    words = [[sum(map(_advance, word)) for word in text.split()] or [0] for text in texts]
    places = range(len(texts))
    by_word = nlargest(_OF_EACH_KIND, places, lambda place: max(words[place]))
    spaced = [sum(each) + len(each) * _advance(" ") for each in words]
    return {*by_word, *nlargest(_OF_EACH_KIND, places, spaced.__getitem__)}


@cache
def _advance(character: str) -> int:
    return advances_of([ord(character)])[ord(character)]
