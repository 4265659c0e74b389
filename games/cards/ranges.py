"""Card numbers as people write them: 5, 10-20."""

import re
from collections.abc import Iterable
from itertools import groupby

import numpy as np

from games.cards.capacity import MAX_CARDS
from games.cards.manifest import Manifest
from games.language import gettext as _
from games.refusal import Refusal

_RANGE = re.compile(r"(\d{1,9})(?:-(\d{1,9}))?")


def as_ranges(numbers: Iterable[int]) -> str:
    runs = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    ends = ([number for _index, number in run] for _key, run in runs)
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in ends)


def as_card_numbers(text: str, manifest: Manifest, field: str) -> str:
    """Turns "books 3-4" into their cards' numbers, and leaves all else as it is."""
    if not manifest.per_book or not (prefix := re.match(r"(?i)\s*books?\b", text)):
        return text
    wanted, books = (
        numbers_in(text[prefix.end() :], field),
        manifest.cards.places // manifest.per_book + 1,
    )
    if wanted[0] < 1 or wanted[-1] > books.max():
        raise Refusal(field, _("These books run from 1 to {last}.", last=books.max()))
    return as_ranges(manifest.cards.numbers[np.isin(books, wanted)].tolist())


def numbers_in(text: str, field: str) -> list[int]:
    """Ascending, and each once."""
    parts = re.split(r"[,;\s]+", re.sub(r" ?[-–—] ?", "-", " ".join(text.split())).strip(", "))
    numbers: list[int] = []
    for part in parts:
        match = _RANGE.fullmatch(part)
        if not match or not (span := range(int(match[1]), int(match[2] or match[1]) + 1)):
            raise Refusal(field, _("Give card numbers, or ranges from low to high, like 5, 10-20."))
        if len(numbers) + len(span) > MAX_CARDS:
            raise Refusal(field, _("That is over {n:,} cards. Give fewer.", n=MAX_CARDS))
        numbers += span
    return sorted(set(numbers))
